"""The rulebook: rulebook.md, with its tables filled in from the numbers that the rules really use."""

from fractions import Fraction
from pathlib import Path

from game.core.scenario import Tables
from game.core.words.markdown import keys_table, table
from game.rules.skirmish.muster import SWITCHES, squad_keys
from game.rules.skirmish.tables import LOCATIONS, own_tables
from game.table.rulebook import SIMULTANEOUS_TURN, TABLE_RULES

_NOTES = {"two_handed": "two-handed", "second_rank": "S8", "wooden": "S9", "couched": "S14"}


def rulebook() -> str:
    tables, text = own_tables(), Path(__file__).with_name("rulebook.md").read_text(encoding="utf-8")
    keys = {"switches": keys_table("switch", SWITCHES), "keys": keys_table("key", squad_keys(tables))}
    own = text.format(**_melee(tables), **_movement(tables), **_archery(tables), **_beasts(tables), **keys)
    return "\n".join([own, SIMULTANEOUS_TURN, TABLE_RULES])


def _melee(tables: Tables) -> dict[str, str]:
    harm = tables["harm"]
    margins = [
        ("below 0", "miss"),
        (0, "stun"),
        (harm["wound"], "wound"),
        (harm["unhorse"], "wound, and a rider is thrown"),
        (f"{harm['kill']} or more", "dead"),
    ]
    skills = [(name, _signed(row["attack"]), _signed(row["defence"])) for name, row in tables["skill"].items()]
    shock = tables["skill"]["shock"]
    skills.append(("shock, berserk", _signed(shock["berserk_attack"]), _signed(shock["berserk_defence"])))
    weapons = [
        (
            name,
            *(_signed(row.get(column)) for column in ("normal", "braced", "charge")),
            Fraction(row["range"]),
            ", ".join(note for flag, note in _NOTES.items() if row.get(flag)),
        )
        for name, row in tables["weapon"].items()
    ]
    return {
        "harm": table(("margin", "result"), margins),
        "armour": table(("armour", "number"), [(name, row["number"]) for name, row in tables["armour"].items()]),
        "shields": table(("shield", "defence"), [(n, _signed(r["defence"])) for n, r in tables["shield"].items()]),
        "skills": table(("skill", "attack", "defence"), skills),
        "weapons": table(("weapon", "Normal", "Braced", "Charge", "range", "notes"), weapons),
    }


def _movement(tables: Tables) -> dict[str, str]:
    fatigue = tables["fatigue"]
    gaits = [
        (name, *(f'{row[gait]}", fatigue {row[f"{gait}_cost"]}' for gait in ("walk", "run", "sprint")))
        for name, row in tables["armour"].items()
    ]
    activities = {"rest": "no combat", "archery": "archery", "second_rank": "striking over a friend", "melee": "melee"}
    bands = [(band["from"], _signed(band["attack"]), _signed(band["defence"])) for band in fatigue["bands"]]
    return {
        "gaits": table(("armour", "walk", "run", "sprint"), gaits),
        "activities": table(("activity", "fatigue"), [(name, _signed(fatigue[k])) for k, name in activities.items()]),
        "weariness": table(("fatigue from", "attack", "defence"), bands),
    }


def _archery(tables: Tables) -> dict[str, str]:
    bows = tables["bow"]
    skills = [(skill, *(_signed(bow["skill"][skill]) for bow in bows.values())) for skill in tables["skill"]]
    bands = [
        (name, fire, f'{band["under"]}"', band["number"], Fraction(band["rate"]))
        for name, bow in bows.items()
        for fire in ("aimed", "area")
        for band in bow[fire]
    ]
    return {
        "bow_skills": table(("skill", *bows), skills),
        "bands": table(("bow", "fire", "under", "number", "rate"), bands),
    }


def _beasts(tables: Tables) -> dict[str, str]:
    paces = [(load, *(f'{inches}"' for inches in row.values())) for load, row in enumerate(tables["riding"]["paces"])]
    dragons = tables["dragon"]
    body = [
        (location, *(f"{d[location]['armour']}; {d[location]['str']} / {d[location]['cap']}" for d in dragons.values()))
        for location in LOCATIONS
    ]
    body.append(("total", *(dragon["life"] for dragon in dragons.values())))
    return {
        "paces": table(("load", "walk", "trot", "run", "sprint"), paces),
        "horses": table(("horse", "front", "side"), [(n, r["front"], r["side"]) for n, r in tables["horse"].items()]),
        "dragons": table(("location", *(f"{name}: armour; Str / Cap" for name in dragons)), body),
        "locations": table(("2d6", "location"), enumerate(tables["dragon_combat"]["locations"], 2)),
    }


def _signed(number: int | None) -> str:
    return "none" if number is None else f"{number:+}" if number else "0"
