"""Dicts that refuse a change, for the parts of a scenario that were checked together."""

from collections.abc import Mapping
from typing import Any, NoReturn

_MEND = (
    "A loaded scenario cannot be changed in place. Make another with `settings`, as in "
    'game.load_scenario(scenario, {"Pikes.weapon": "club", "tie": "misses"}).'
)


class _ReadOnly(dict[str, Any]):
    """Unlike a MappingProxyType, it can be pickled and written as JSON."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(_MEND)

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return _ReadOnly, (dict(self),)


def read_only(values: Mapping[str, Any]) -> dict[str, Any]:
    """A copy that cannot be assigned to, nor can the tables within it."""
    return _ReadOnly({key: read_only(value) if isinstance(value, dict) else value for key, value in values.items()})
