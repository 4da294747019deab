"""A battle's Field: laying it out at the start, and what of it is saved."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from game.core.scenario import Scenario
from game.rules.skirmish.book import Book
from game.rules.skirmish.display.forecasts import no_odds
from game.rules.skirmish.field import Bout, Field, Ledger, Note, Plan
from game.rules.skirmish.harm.margins import suffer_dragon
from game.rules.skirmish.muster import muster
from game.rules.skirmish.state import Blow, Fighter, Gait, Horse, Limb, Part, Shot
from game.rules.skirmish.tables import LOCATIONS
from game.rules.skirmish.tactics.staff import new_staff
from game.table.compiler.compiling import Rows, columns, rows
from game.table.pieces import FIGHTING, LOOSE, Table
from game.table.squads.position import Position, Schema
from game.table.squads.saving import COUNT, FLAG

Battle = Position[Field]

SHARED = ("laws", "kits", "bands", "weariness", "scatter", "locations", "tempers")

# In one turn a figure may be dazed twice, bolt at each range, fall, get up and be detached; few do any of it.
_NOTES_EACH = 8


@lru_cache(maxsize=8)
def book_of(scenario: Scenario) -> Book:
    kinds = scenario.for_each_kind(lambda keys: muster(keys, scenario.tables).keys)
    return Book(scenario.tables, scenario.rulings, kinds)


def spare_bases(scenario: Scenario) -> int:
    """One for each horse to stand on when it has no rider."""
    return sum(squad.count for _, squad in scenario.squads() if squad.keys.get("horse", "none") != "none")


def equip(scenario: Scenario, table: Table) -> Field:
    book, bases = book_of(scenario), columns(table.bases)
    counts = [squad.count for _, squad in scenario.squads()]
    enlisted, parts = book.enlist(range(len(counts)), counts)
    # A horse's base has a blank row, so that every base has one.
    fighters = np.zeros(len(bases), columns(enlisted).dtype)
    fighters[: len(enlisted)] = enlisted
    kits = columns(book.kits)[columns(enlisted)["kit"]]
    riders = np.flatnonzero(kits["mounted"])
    fighters["steed"][riders] = steeds = len(enlisted) + np.arange(len(riders))
    for name in ("side", "squad", "origin", "radius", "x", "y"):
        bases[name][steeds] = bases[name][riders]
    _bring_wounds(scenario, book, fighters, parts)
    blows = len(enlisted) + int(fighters["spear"].sum()) + 2 * int(kits["dragon"].sum())
    shots = int(kits["archer"].sum()) * int(columns(book.bands)["arrows"].max(initial=0))
    # Each list has a row to spare, on which the next entry is tried out.
    scratch = rows(Bout, len(bases)), rows(Plan, len(table.squads)), rows(Blow, blows + 1), rows(Shot, shots + 1)
    numbers = book.laws, book.kits, book.bands, book.weariness, book.scatter, book.locations
    return Field(
        *numbers,
        fighters,
        rows(Fighter, 0),
        parts,
        *scratch,
        rows(Note, 1),
        rows(Ledger, 1),
        no_odds(),
        new_staff(len(table.squads)),
    )


def _bring_wounds(scenario: Scenario, book: Book, fighters: Rows[Fighter], parts: Rows[Part]) -> None:
    """Nobody begins dead, and no dragon begins in flight."""
    first = 0
    for _, squad in scenario.squads():
        for index, figure in enumerate(squad.figures[: squad.count], first):
            fighter = fighters[index]
            if not book.kits[fighter.kit].dragon:
                fighter.wounds = min(figure.wounds, book.law.harm_wounds - 1)
                continue
            body, left = muster(squad.keys, scenario.tables).body, book.kits[fighter.kit].life - 1
            # Wounds that have no location go where they matter least.
            injuries = figure.injuries or {"back": figure.wounds}
            for mark, location in enumerate(LOCATIONS):
                points = min(injuries.get(location, 0), body[location], left - fighter.damage)
                suffer_dragon(fighter, parts[fighter.body + mark], mark, points)
        first += squad.count


def wounds(battle: Battle) -> list[tuple[int, Mapping[str, int]]]:
    """A dragon's wounds are its points of damage."""
    fighters, damage = columns(battle.field.fighters)[: battle.scenario.figures], columns(battle.field.parts)["damage"]
    found: list[tuple[int, Mapping[str, int]]] = [(n, {}) for n in (fighters["wounds"] + fighters["damage"]).tolist()]
    for dragon in np.flatnonzero(fighters["body"]):
        taken = zip(LOCATIONS, damage[fighters["body"][dragon] :].tolist(), strict=False)
        found[dragon] = found[dragon][0], {location: points for location, points in taken if points}
    return found


def with_log(battle: Battle) -> Field:
    return battle.field._replace(notes=rows(Note, _NOTES_EACH * (len(battle.field.fighters) + 2)))


def saved(battle: Battle) -> Schema:
    modifier, limb = (-99, 99), (0, len(Limb) - 1)
    fighter: dict[str, tuple[float, float]] = {"kit": (0, len(battle.field.kits) - 1), "wounds": COUNT, "slain": FLAG}
    fighter |= {"stunned": FLAG, "unaware": FLAG, "gait": (0, len(Gait) - 1), "speed": COUNT, "sprints": COUNT}
    fighter |= {"fatigue": COUNT, "weary_attack": modifier, "weary_defence": modifier}
    fighter |= {"loosed": COUNT, "reload": COUNT, "spear": FLAG}
    fighter |= {"horse": (0, len(Horse) - 1), "down": COUNT, "mounting": COUNT}
    fighter |= {"damage": COUNT, "arms": limb, "legs": limb, "tail": limb, "retreating": FLAG, "penned": FLAG}
    fighter |= {"bitten_by": (0, len(battle.table.bases) - 1), "bitten_turn": COUNT}
    return {"fighters": fighter, "parts": {"damage": COUNT}}


def check_state(battle: Battle) -> bool:
    """Whether each figure still has the kit that it was mustered with, for which the lists were sized."""
    book, figures = book_of(battle.scenario), battle.scenario.figures
    fighters, bases = columns(battle.field.fighters)[:figures], columns(battle.table.bases)
    origins = np.repeat(np.arange(len(battle.origins)), [squad.count for squad in battle.origins])
    kits, casts = columns(book.kits)[fighters["kit"]], np.array([bool(arms.keys["thrown"]) for arms in book.arms])
    riding = kits["mounted"] & (bases["status"][:figures] == FIGHTING)
    return bool(
        (fighters["kit"] // 2 == origins).all()
        and (bases["origin"][:figures] == origins).all()
        and (bases["radius"][:figures] == kits["radius"]).all()
        and (fighters["spear"] <= casts[fighters["kit"]]).all()
        and (bases["status"][fighters["steed"][riding]] != LOOSE).all()
        and (bases["status"][:figures] != LOOSE).all()
    )
