"""`--set KEY=VALUE`: each setting waits for the part of the scenario that it names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from game.core.faults import Fault
from game.core.keys import nearest, plain, recognise
from game.files.forms import Form, Report

_FORMS = "Name a ruling (tie=misses), a squad's key (Pikes.count=12), turn_limit, or a number under tables."


@dataclass
class Setting:
    typed: str
    key: str
    value: str
    takers: list[str] = field(default_factory=list)
    """The full name of each key that it has set."""


class Settings:
    """The settings of one command. Where two name the same key, the later wins."""

    def __init__(self, typed: Sequence[str], report: Report, file: str) -> None:
        self._report, self._file = report, file
        self._settings: list[Setting] = []
        self._offers: list[tuple[Sequence[str], Sequence[str]]] = []
        for text in typed:
            key, sign, value = text.partition("=")
            setting = Setting(text, key.strip(), _unquoted(value.strip()))
            if sign and setting.key:
                self._settings.append(setting)
            else:
                self.fault(setting, "write KEY=VALUE, such as Pikes.count=12.")

    def lay_over(self, form: Form, owners: Sequence[str], names: Sequence[str]) -> None:
        """Give the form each setting of one of `names` after one of `owners`, the fullest of which is last."""
        if not self._settings:
            return
        self._offers.append((owners, names))
        for setting in self._settings:
            owner, _, key = setting.key.rpartition(".")
            if recognise(owner, owners) is not None and (name := recognise(key, names)):
                form.override(name, setting.value, setting.typed)
                setting.takers.append(f"{owners[-1]}.{name}")

    def under(self, owner: str) -> Iterator[tuple[Setting, str]]:
        """Each setting not yet taken whose key starts `owner.`, with the rest of its key."""
        for setting in self._settings:
            first, dot, rest = setting.key.partition(".")
            if dot and plain(first) == owner and not setting.takers:
                setting.takers.append(setting.key)
                yield setting, rest

    def fault(self, setting: Setting, message: str) -> None:
        self._report.add(Fault(message, f"--set {setting.typed}", self._file))

    def close(self) -> None:
        """Report each setting that named nothing, or more than one thing."""
        for setting in self._settings:
            if not setting.takers:
                self.fault(setting, f'there is no "{setting.key}" to set. {self._mend(setting.key)}')
            elif len(set(setting.takers)) > 1:
                self.fault(setting, f"this could mean {' or '.join(setting.takers)}. Write one of those.")

    def _mend(self, typed: str) -> str:
        owner, _, key = typed.rpartition(".")
        if any(recognise(typed, owners) for owners, names in self._offers if "count" in names):
            return f'That is a squad. Add one of its keys, as in "{typed}.count".'
        close = nearest(owner, (owner for owners, _ in self._offers for owner in owners)) if owner else ""
        if close is None:
            squads = [owners[0] for owners, names in self._offers if "count" in names]
            return f"The squads are {_some(squads)}."
        names = [name for owners, names in self._offers if close in owners for name in names]
        if name := nearest(key, names):
            return f'Did you mean "{close}{"." * bool(close)}{name}"?'
        return f"The keys of {close} are {_some(names)}." if close else f"{_FORMS} The plain keys are {_some(names)}."


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value


def _some(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:40]) + " and more" * (len(distinct) > 40)
