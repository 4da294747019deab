"""How figures and squads look: models, badges, cards and rings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from game.core.view import Card, Gauge, Model
from game.rules.skirmish.book import Book
from game.rules.skirmish.display.terms import like_kits
from game.rules.skirmish.equipping import Battle, book_of
from game.rules.skirmish.field import GAITS
from game.rules.skirmish.horses import helpless
from game.rules.skirmish.movement.fatigue import allowance, allowed
from game.rules.skirmish.movement.gaits import fastest_with_loads
from game.rules.skirmish.movement.phase import has_loose_horse
from game.rules.skirmish.muster import Keys, fighter_model, horse_model, muster
from game.rules.skirmish.state import Fighter, Gait, Kit, Limb, Mark
from game.rules.skirmish.tables import LOCATIONS
from game.table.compiler.compiling import columns
from game.table.compiler.plain import as_objects

Look = tuple[tuple[Model, ...], tuple[str, ...]]

_LIMBS = ("arms", "legs", "tail")
_BADGES = ("wounded", "stunned", "unhorsed", "unaware", "retreating", "tired", "reloading", "berserk", "braced")


def looks(battle: Battle) -> list[Look]:
    book, bases, fighters = book_of(battle.scenario), columns(battle.table.bases), columns(battle.field.fighters)
    figures = battle.scenario.figures
    own = fighters[:figures]
    kits = {name: columns(book.kits)[name][own["kit"]] for name in ("fearless", "dragon", "braced", "mounted")}
    still = (own["gait"] == Gait.STAND) & (bases["contacts"][:figures] == 0) & (battle.turn > 1)
    flags = (
        own["wounds"] > 0,
        own["stunned"],
        (own["down"] > 0) | (own["mounting"] > 0),
        own["unaware"],
        own["retreating"],
        own["weary_attack"] + own["weary_defence"] < 0,
        own["reload"] > 0,
        kits["fearless"] & ~kits["dragon"],
        still & (kits["braced"] > 0) & ~kits["mounted"] & ~kits["dragon"] & ~own["unaware"] & (own["down"] == 0),
    )
    bits = np.stack(flags, axis=1) @ (1 << np.arange(len(flags)))
    lost = np.stack([own[limb] == Limb.SEVERED for limb in _LIMBS], axis=1) @ (1 << np.arange(len(_LIMBS)))
    for dragon in np.flatnonzero(kits["dragon"]):
        damage = columns(battle.field.parts)["damage"][own["body"][dragon] :][: len(LOCATIONS)]
        lost[dragon] |= (damage > 0) @ (1 << np.arange(len(_LIMBS), len(_LIMBS) + len(LOCATIONS)))
    shape = len(book.kits), 1 << len(flags), 1 << len(_LIMBS) + len(LOCATIONS)
    keys, places = np.unique(
        np.ravel_multi_index((like_kits(book)[own["kit"]], bits, lost), shape), return_inverse=True
    )
    unlike = [_look(book, *key) for key in np.transpose(np.unravel_index(keys, shape)).tolist()]
    shown = list(map(unlike.__getitem__, places.tolist()))
    horses = bases["origin"][figures:].tolist()
    return shown + [((horse_model(book.arms[2 * origin].keys, book.tables),), ()) for origin in horses]


@lru_cache(maxsize=1024)
def _look(book: Book, kit: int, badges: int, lost: int) -> Look:
    """`lost` has a bit for each limb that is gone, and then one for each location that is wounded."""
    keys, mounted = book.arms[kit].keys, bool(book.kits[kit].mounted)
    gone = tuple(f"-{limb}" for bit, limb in enumerate(_LIMBS) if lost >> bit & 1)
    layers = (layer for layer in fighter_model(keys, book.tables, mounted) if not layer.endswith(gone))
    hurt = (f"wound/{location}" for bit, location in enumerate(LOCATIONS, len(_LIMBS)) if lost >> bit & 1)
    wounds = (wound for wound in hurt if not wound.replace("/", "-").endswith(gone))
    model = (*(horse_model(keys, book.tables) if mounted else ()), *layers, *wounds)
    return (model,), tuple(badge for bit, badge in enumerate(_BADGES) if badges >> bit & 1)


def card(battle: Battle, card: Card, figures: Sequence[int]) -> Card:
    book, field = book_of(battle.scenario), battle.field
    leader = field.fighters[figures[0]]
    kit, summary = field.kits[leader.kit], _summary(book, int(leader.kit))
    if kit.dragon:
        hurt = max(figures, key=lambda index: field.fighters[index].damage)
        return _dragon_card(battle, replace(card, summary=summary), field.fighters[hurt], kit)
    if not card.count:
        return replace(card, summary=summary)
    fighters, rows, gauges = columns(field.fighters), np.array(figures), []

    def own(name: str) -> list[int]:
        values: list[int] = fighters[name][rows].tolist()
        return values

    if book.law.tracks_fatigue and len(book.weariness):
        starts = columns(book.weariness)["start"].tolist()
        worst = max(own("fatigue"))
        gauges.append(Gauge("fatigue", worst, max(worst, starts[min(1, len(starts) - 1)]), starts[0]))
    if kit.archer and (quiver := int(book.law.quiver)) > 0:
        gauges.append(Gauge("arrows", quiver - min(own("loosed")), quiver, rising_is_bad=False))
    notes = (*card.notes, *_arms_notes(book, int(leader.kit)), *_notes(battle, own, leader, kit))
    return replace(card, summary=summary, gauges=tuple(gauges), notes=notes)


@lru_cache(maxsize=1024)
def _summary(book: Book, kit: int) -> str:
    keys = book.arms[kit].keys
    afoot: Keys = {} if book.kits[kit].mounted else {"horse": "none", "blinders": False}
    return muster({**keys, **afoot}, book.tables).summary


@lru_cache(maxsize=1024)
def _arms_notes(book: Book, row: int) -> tuple[str, ...]:
    arms, kit, notes = book.arms[row], book.kits[row], []
    if kit.archer:
        bow = str(arms.keys["bow"]).capitalize()
        notes.append(f'{bow} {kit.bow_skill:+}: aimed under {kit.aimed_reach:g}", area under {kit.area_reach:g}".')
    braced = f", braced {kit.braced:+}" if kit.can_brace else ""
    notes.append(f"{arms.weapon.capitalize()} {kit.normal:+}{braced}, charge {kit.charge:+}; range {kit.range:g}.")
    defence = kit.armour + kit.skill_defence + kit.gift_defence
    shield = f", {defence + kit.shield} with the shield" * int(kit.shield > 0)
    return *notes, f"Skill {kit.skill_attack + kit.gift_attack:+}. Defence {defence}{shield}."


def _notes(battle: Battle, own: Callable[[str], list[int]], leader: Fighter, kit: Kit) -> Iterator[str]:
    """`own` gives a field of each of the squad's fighters."""
    if leader.unaware:
        yield "Unaware: it does nothing until it is alerted."
    if leader.weary_attack or leader.weary_defence:
        yield f"Tired: attack {leader.weary_attack:+}, defence {leader.weary_defence:+}."
    if spears := sum(own("spear")):
        yield f"Spears still to cast: {spears}."
    for name, doing in (("down", "down"), ("mounting", "remounting")):
        if busy := list(filter(None, own(name))):
            yield f"{len(busy)} {doing}; turns to go: {max(busy)}."
    if kit.saddled != leader.kit and has_loose_horse(battle.table, leader):
        yield "Their horses stand loose: order Mount."


def _dragon_card(battle: Battle, card: Card, dragon: Fighter, kit: Kit) -> Card:
    parts = [battle.field.parts[dragon.body + mark] for mark in range(len(LOCATIONS))]
    chart = tuple(
        Gauge(name, int(min(part.damage, part.cap)), int(part.cap), int(part.strength), f"armour {part.armour}")
        for name, part in zip(LOCATIONS, parts, strict=True)
    )
    limbs = {"Arms": dragon.arms, "Legs": dragon.legs, "Tail": dragon.tail}
    notes = [f"{name} {Limb(limb).name.lower()}." for name, limb in limbs.items() if limb != Limb.SOUND]
    if card.count and dragon.retreating:
        fleeing = "It is beaten, but fights on until it can flee." if dragon.penned else "It is beaten, and fleeing."
        notes.append("It is beaten, but cannot flee and fights on." if dragon.legs == Limb.SEVERED else fleeing)
    elif card.count:
        left, name = min((parts[m].strength - parts[m].damage, LOCATIONS[m]) for m in (Mark.HEAD, Mark.NECK))
        notes.append(f"{left} more to the {name} and it flees.")
    if dragon.unaware:
        notes.append("Unaware: it does nothing until it is alerted.")
    gauge = Gauge("damage", int(min(dragon.damage, kit.life)), int(kit.life))
    return replace(card, gauges=(gauge,), chart=chart, notes=(*card.notes, *notes))


def paces(battle: Battle, squad: int) -> list[tuple[str, float]]:
    field, figures = battle.field, battle.figures(squad)[:32]
    able = [fighter for fighter in as_objects(columns(field.fighters)[figures]) if not helpless(fighter)]
    kits, (law,) = as_objects(columns(field.kits)[[fighter.kit for fighter in able]]), as_objects(columns(field.laws))
    found: dict[int, float] = {}
    for wish in range(Gait.WALK, fastest_with_loads(battle.table, squad) + 1):
        gaits = [allowed(law, fighter, kit, wish) for fighter, kit in zip(able, kits, strict=True)]
        if inches := min(map(allowance, able, kits, gaits), default=0):
            found[min(gaits)] = float(inches)
    return [(GAITS[gait], inches) for gait, inches in found.items()]


def ranges(battle: Battle, squad: int) -> list[tuple[str, float]]:
    field, figures = battle.field, battle.figures(squad)
    own = columns(field.fighters)[figures]
    found = {float(field.laws[0].thrown_reach): "spear"} if own["spear"].any() else {}
    for kit in (field.kits[row] for row in set(own["kit"][own["loosed"] != field.laws[0].quiver].tolist())):
        for row in range(kit.bands_end - 1, kit.aimed_bands - 1, -1):
            band = field.bands[row]
            found[float(band.under)] = f"{'area' if row >= kit.area_bands else 'aimed'} {band.number + 1}+ to"
    seen = {inches: name for inches, name in found.items() if inches <= battle.clock.visibility}
    if len(seen) < len(found):
        seen[float(battle.clock.visibility)] = "sight"
    return [(name, inches) for inches, name in sorted(seen.items())]
