"""The steps of an edit, to be undone and redone."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

State = TypeVar("State")

_MOST_STEPS = 500


class History(Generic[State]):
    """`present` gives the state of what is being edited, and `restore` puts another in its place."""

    def __init__(self, present: Callable[[], State], restore: Callable[[State], None]) -> None:
        self._present, self._restore = present, restore
        self._done: deque[State] = deque(maxlen=_MOST_STEPS)
        self._undone: deque[State] = deque()

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def add(self, before: State) -> None:
        """A step was taken from that state."""
        self._done.append(before)
        self._undone.clear()

    def clear(self) -> None:
        """A step was taken that cannot be undone."""
        self._done.clear()
        self._undone.clear()

    def undo(self) -> None:
        self._travel(self._done, self._undone)

    def redo(self) -> None:
        self._travel(self._undone, self._done)

    def _travel(self, source: deque[State], sink: deque[State]) -> None:
        if source:
            sink.append(self._present())
            self._restore(source.pop())
