"""Troop types, which are ready squads, and the themes that mix them: the shipped ones, and those of house rules."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from game.core.checking.limits import MAX_FIGURES
from game.core.faults import BadInput
from game.core.keys import Key, Value, plain, recognise, singulars, suggest
from game.core.shipped import ASSETS
from game.files.forms import Form

# These import numpy, which `inchfield list` does without.
if TYPE_CHECKING:
    from game.core.ruleset import Ruleset
    from game.core.scenario import Tables

LISTS = ASSETS / "armies"
MOST_TYPES = 1_000
"""And as many themes."""

_COUNT = Key("count", 1, span=(1, MAX_FIGURES))


@dataclass(frozen=True)
class TroopType:
    name: str
    """What a squad of it is called at first."""
    role: str
    keys: Mapping[str, Value]
    """A squad's, with its usual size."""


@dataclass(frozen=True)
class Troops:
    """What can be recruited under one ruleset. With no list of its own, that is nothing."""

    types: Mapping[str, TroopType] = field(default_factory=dict)
    themes: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """Each type's share of an army's points."""
    points: int = 0
    """A middling army's."""
    rulings: Mapping[str, Value] = field(default_factory=dict)
    """Those under which armies are priced and Quick Battles fought."""
    roles: Sequence[str] = ()
    size_key: str = "count"
    options: Sequence[str] = ()
    """The keys that the army builder offers."""
    words: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    """By key and choice, what else people call it."""

    def type_named(self, typed: object) -> str | None:
        """By its key or its name, in the singular or the plural."""
        spellings = {plain(name): key for key, troop in self.types.items() for name in (troop.name, key)}
        word = str(typed)[:200]
        forms = (word, *singulars(word), f"{word}s", plain(word).replace("man", "men"))
        return next((spellings[plain(form)] for form in forms if plain(form) in spellings), None)

    def data(self, before: "Troops | None" = None) -> dict[str, Any]:
        """As house rules spell them. What there was `before`, and is no more, is false."""
        types = {key: {"name": troop.name, "role": troop.role, **troop.keys} for key, troop in self.types.items()}
        gone = before or self
        return {
            "type": dict.fromkeys(gone.types, False) | types,
            "theme": {**dict.fromkeys(gone.themes, False), **self.themes},
        }

    def usual_word(self, typed: object, key: Key) -> object:
        """The choice that a plural, a yes or no, or another list's word stands for; or else what was typed."""
        word = ("yes" if typed else "no") if isinstance(typed, bool) else typed
        if not key.choices or key.span or not isinstance(word, str) or recognise(word, key.choices):
            return typed
        meanings = {"no": "none", "n/a": "none", "nil": "none"}
        for choice, words in self.words.get(key.name, {}).items():
            meanings |= dict.fromkeys(map(plain, words), choice)
        meanings |= {plain(choice): choice for choice in key.choices}
        said = {"y": "yes", "true": "yes", "x": "yes", "n": "no", "false": "no"}.get(plain(word), word)
        for form in map(plain, (said, *singulars(said))):
            # "Heavy armour" and "no shield" repeat their key.
            for bare in (form, form.removesuffix(plain(key.name))):
                if meanings.get(bare) in key.choices:
                    return meanings[bare]
        return typed


@cache
def shipped_troops(ruleset: str) -> Troops:
    path = next((path for path in LISTS.glob("*.toml") if path.stem == ruleset), None)
    if path is None:
        return Troops()
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    types = {
        key: TroopType(row.pop("name", _titled(key)), row.pop("role"), row) for key, row in data.pop("type").items()
    }
    return Troops(types, data.pop("theme"), **data)


def lay_type(form: Form, troops: Troops) -> None:
    """Give a squad's form those keys of its `type` that it lacks."""
    if not form.has("type"):
        return
    typed = form.text("type")
    if (name := troops.type_named(typed)) is None:
        mend = suggest(typed, troops.types) if troops.types else "These rules have none, so leave it out."
        form.fault("type", f'there is no troop type "{typed[:80]}". {mend}')
        return
    form.values |= {key: value for key, value in troops.types[name].keys.items() if not form.has(key)}


def housed_troops(top: Form, troops: Troops, ruleset: "Ruleset", tables: "Tables") -> Troops:
    """The troops under the tables `type` and `theme` of a file of house rules. `false` takes an entry away."""
    types, themes = dict(troops.types), dict(troops.themes)
    listed = _entries(top, "type")
    for spelling, value in listed.values.items():
        key = recognise(spelling, types) or _keyed(spelling)
        if value is False:
            types.pop(key, None)
        else:
            types[key] = _troop(listed, spelling, types.get(key), ruleset, tables)
    troops, listed = replace(troops, types=types), _entries(top, "theme")
    for spelling, value in listed.values.items():
        key = recognise(spelling, themes) or _keyed(spelling)
        own = {} if value is False else _shares(_entry(listed, spelling, None), troops)
        themes[key] = {} if value is False else {**themes.get(key, {}), **own}
    left = {key: {name: n for name, n in mix.items() if n and name in types} for key, mix in themes.items()}
    return replace(troops, themes={key: mix for key, mix in left.items() if mix})


def _entries(top: Form, name: str) -> Form:
    typed = top.values.get(name)
    if isinstance(typed, Mapping) and len(typed) > MOST_TYPES:
        top.fault(name, f"a table may have {MOST_TYPES:,} entries. Remove the rest.")
        top.values.pop(name)
    listed = top.table(name, None)
    for spelling in [spelling for spelling in listed.values if not plain(spelling)]:
        listed.fault(spelling, f"an entry of {name} has no name. Give it one.")
        del listed.values[spelling]
    return listed


def _entry(listed: Form, spelling: str, known: Sequence[str] | None) -> Form:
    typed: Any = listed.values[spelling]
    form = Form(listed.report, listed.document, (*listed.address, spelling), f"{listed.label} {spelling[:80]}")
    if isinstance(typed, Mapping):
        return form.fill(typed, known)
    form.fault("", f"this takes keys under the heading [{listed.label}.{spelling[:80]}], or false to remove it.")
    return form


def _troop(listed: Form, spelling: str, old: TroopType | None, ruleset: "Ruleset", tables: "Tables") -> TroopType:
    known = (_COUNT, *ruleset.squad_keys(tables))
    form = _entry(listed, spelling, ("name", "role", *(key.name for key in known)))
    old, words = old or TroopType(_titled(spelling), "foot", {}), shipped_troops(ruleset.name)
    form.values |= {key.name: words.usual_word(form.values[key.name], key) for key in known if form.has(key.name)}
    keys = {**old.keys, **{key.name: value for key in known if (value := form.read(key)) is not None}}
    try:
        ruleset.muster({name: value for name, value in keys.items() if name != "count"}, tables)
    except BadInput as error:
        for fault in error.faults:
            form.fault(fault.place, fault.message)
    return TroopType(form.name() or old.name, form.text("role") or old.role, keys)


def _shares(form: Form, troops: Troops) -> dict[str, float]:
    shares = {}
    for spelling in form.values:
        if (name := troops.type_named(spelling)) is None:
            form.fault(spelling, f'there is no troop type "{spelling[:80]}". {suggest(spelling, troops.types)}')
        elif (share := form.number(spelling, 0, 1_000)) is not None:
            shares[name] = share
    return shares


def _keyed(spelling: str) -> str:
    return "-".join(spelling.lower().split())[:200]


def _titled(key: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in key[:200].replace("-", " ").replace("_", " ").split())
