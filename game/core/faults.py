"""The two ways of saying no: to a file or argument, and to an order."""

from collections.abc import Callable
from dataclasses import dataclass, replace

Warn = Callable[[str], None]
"""Told of something doubtful that does not stop the work."""


@dataclass(frozen=True)
class Fault:
    """One thing wrong with a user's input. The message says what, and how to mend it."""

    message: str
    place: str = ""
    file: str = ""

    def within(self, file: str = "", place: str = "") -> "Fault":
        """The same fault, given a file and a place wherever it had none."""
        return replace(self, file=self.file or file, place=self.place or place)

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.file, self.place) if part)
        return f"{where}: {self.message}" if where else self.message


class BadInput(ValueError):
    """A file or an argument that cannot be used, with every fault that was found in it."""

    def __init__(self, *faults: Fault | str) -> None:
        self.faults = tuple(Fault(fault) if isinstance(fault, str) else fault for fault in faults)
        super().__init__(*self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class Refusal(ValueError):
    """An order that the rules do not allow. The battle is as it was before the order."""
