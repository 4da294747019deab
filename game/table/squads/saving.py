"""A battle's state as plain data, by field name; and reading it back with every number checked.

Compiled rules index arrays unchecked, so a state that has passed here must be safe to run.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.core.battle import State
from game.core.checking.limits import MOST_FACES
from game.core.faults import BadInput
from game.core.scenario import PLANS
from game.table.commands import ANY_RISK
from game.table.compiler.compiling import columns
from game.table.compiler.plain import run_plainly
from game.table.contacts import refresh_all
from game.table.dice import NEXT, SCRIPT, SEED
from game.table.missions.errands import light_fires
from game.table.pieces import ATTACK, DUE, ESCAPED, FIGHTING, MOST_WAYPOINTS, MOVE, NO_FACING, NOBODY, WITHDRAW
from game.table.referee import is_possible
from game.table.squads import briefing
from game.table.squads.asking import MOST_RANKS
from game.table.squads.position import Bounds, Position
from game.table.victory import REASONS

Restored = TypeVar("Restored", bound=Position[Any])

FLAG = (0, 1)
COUNT = (0, 2**40)
_UNIT = (-1.001, 1.001)
_STRETCH = (-(2**40), 2**40)


def state(battle: Position[Any]) -> State:
    table, in_use = battle.table, int(battle.clock.squads)
    saved: State = {
        name: {field: records[field].tolist() for field in bounds} for name, records, bounds in _parts(battle, in_use)
    }
    for name, records, unseen, _, bounds in _memories(battle, in_use):
        saved[name] = {field: records[field][unseen].tolist() for field in bounds}
        saved["searched"] = table.memory.searched.tolist()
    counts, purposes = saved["commands"]["waypoints"], list(battle.intents)
    saved["purposes"] = [purposes[intent] for intent in columns(table.commands)["intent"][:in_use].tolist()]
    saved["waypoints"] = [table.waypoints[number, :count].tolist() for number, count in enumerate(counts)]
    saved["dice"] = {"seed": int(table.dice[SEED]), "script": table.dice[SCRIPT + table.dice[NEXT] :].tolist()}
    return saved


def restore(opening: Restored, saved: State) -> Restored:
    battle, place = opening.copy(), "squads"
    try:
        in_use = len(saved["squads"]["side"])
        if not opening.clock.squads <= in_use <= len(opening.table.squads):
            raise ValueError
        battle.clock.squads = in_use
        if "briefs" in saved:
            briefing.make_room(battle)
        if (searched := battle.table.memory.searched).size:
            place = "searched"
            searched[:] = _checked(saved[place], searched.shape, searched.dtype, *COUNT)
        for name, records, bounds in _parts(battle, in_use):
            for field, (low, high) in bounds.items():
                place = f"{name}.{field}"
                records[field] = _checked(saved[name][field], records[field].shape, records[field].dtype, low, high)
        for name, records, unseen, truth, bounds in _memories(battle, in_use):
            # What is not saved never changes, or is worked out afresh.
            records[:] = truth
            for field, (low, high) in bounds.items():
                place, shape = f"{name}.{field}", (int(unseen.sum()),)
                records[field][unseen] = _checked(saved[name][field], shape, records[field].dtype, low, high)
        place, intents = "purposes", list(battle.intents)
        if len(saved[place]) != in_use:
            raise ValueError
        columns(battle.table.commands)["intent"][:in_use] = list(map(intents.index, saved[place]))
        place = "waypoints"
        reach = max(battle.table.land.width, battle.table.land.height)
        for number, count in enumerate(saved["commands"]["waypoints"]):
            if count:
                points = _checked(saved["waypoints"][number], (count, 2), np.dtype(float), 0, reach)
                battle.table.waypoints[number, :count] = points
        place = "dice"
        seed, script = saved["dice"]["seed"], saved["dice"]["script"]
        _checked([seed], (1,), np.dtype(int), 0, 2**62)
        _checked(script, (len(script),), np.dtype(int), 1, MOST_FACES)
        place = "objectives"
        if not is_possible(battle.scoresheet, battle.table.victory):
            raise ValueError
        place = "armies"
        # The truth is checked first, since the memories are put in its place by the rules.
        for side in (None, 0, 1) if battle.scenario.foggy else (None,):
            known = battle if side is None else battle.as_known_to(side)
            if not (_is_sound(known) and known.check_state()):
                raise ValueError
    except (KeyError, IndexError, TypeError, ValueError, OverflowError):
        raise BadInput(f"the saved battle is damaged at {place}, or is not of this scenario.") from None
    run_plainly(refresh_all, battle.table)
    light_fires(battle.table.victory, battle.table.land.smoke)
    battle._decision = None
    return battle.with_dice(seed, script)


def from_version_1(saved: State, intents: Sequence[str]) -> State:
    """Version 1 numbered its intents, and kept no direction for a run-up.

    Nor did it keep the risk of a `shoot` order, which then takes none.
    """
    bases, squads, commands = saved["bases"], saved["squads"], saved["commands"]
    purposes = [("", *intents)[number] for number in commands["intent"]]
    new = dict.fromkeys(("beaten", "shaken"), [False] * len(bases["x"])) | {"run_x": bases["dx"], "run_y": bases["dy"]}
    for axis in "xy":
        new[f"leg_{axis}"] = [way * inches for way, inches in zip(bases[f"d{axis}"], bases["run_up"], strict=True)]
    return saved | {
        "armies": saved["armies"] | {"score": [0, 0]},
        "objectives": saved["objectives"] | {"scored": [0] * len(saved["objectives"]["held"])},
        "bases": bases | new,
        "squads": squads | {"balked": [False] * len(squads["side"])},
        "commands": {name: commands[name] for name in commands if name != "intent"} | {"risked": [0] * len(purposes)},
        "purposes": purposes,
    }


def _checked(values: Any, shape: tuple[int, ...], dtype: np.dtype[Any], low: float, high: float) -> NDArray[Any]:
    array = np.array(values)
    kinds = {"b": "b", "i": "i", "f": "if"}[dtype.kind]
    if array.shape != shape or (array.size and array.dtype.kind not in kinds):
        raise ValueError
    if not ((array >= low) & (array <= high)).all():
        raise ValueError
    return array


def _is_sound(battle: Position[Any]) -> bool:
    table, in_use = battle.table, battle.clock.squads
    bases, squads = columns(table.bases), columns(table.squads)[:in_use]
    commands, armies = columns(table.commands)[:in_use], columns(table.victory.armies)
    fighters = bases[np.isin(bases["status"], (FIGHTING, DUE))]
    aimed = commands["squad"] != NOBODY
    attacks = commands["verb"] == ATTACK
    return bool(
        (squads["side"][fighters["squad"]] == fighters["side"]).all()
        and (fighters["heads"] > 0).all()
        and (commands["waypoints"][np.isin(commands["verb"], (MOVE, WITHDRAW))] > 0).all()
        and aimed[attacks].all()
        and (squads["side"][commands["squad"][attacks]] != squads["side"][attacks]).all()
        and (battle.clock.over or not armies["ready"].all())
    )


def _memories(battle: Position[Any], in_use: int) -> Iterator[tuple[str, NDArray[Any], Any, NDArray[Any], Bounds]]:
    """Under fog: each kind of record that is remembered, which of its rows are, and the truth."""
    if battle.scenario.foggy:
        parts = {name: (records, bounds) for name, records, bounds in _parts(battle, in_use)}
        unseen, own = columns(battle.table.bases)["unseen"], next(iter(battle.schema))
        for name, memories in (("bases", battle.table.memory.bases), (own, battle.field.remembered)):
            yield f"remembered {name}", columns(memories)[:-1], unseen, *parts[name]


def _parts(battle: Position[Any], in_use: int) -> Iterator[tuple[str, NDArray[Any], Bounds]]:
    table, scenario = battle.table, battle.scenario
    x, y = (-0.01, table.land.width + 0.01), (-0.01, table.land.height + 0.01)
    origin = 0, sum(len(side.squads) for side in scenario.sides) - 1
    way = {"fx": _UNIT, "fy": _UNIT}
    base: dict[str, tuple[float, float]]
    squad: dict[str, tuple[float, float]]
    command: dict[str, tuple[float, float]]
    base = {"x": x, "y": y, **way, "radius": (0.25, 6), "status": (0, ESCAPED), "side": FLAG, "squad": (0, in_use - 1)}
    base |= {"origin": origin, "kills": COUNT, "beaten": FLAG, "shaken": FLAG, "dx": _UNIT, "dy": _UNIT}
    base |= {"run_up": COUNT, "run_x": _UNIT, "run_y": _UNIT, "leg_x": _STRETCH, "leg_y": _STRETCH}
    squad = {"side": FLAG, "origin": origin, "ordinal": (1, 2**20), "arrives": COUNT, "ranks": (1, 2**20)}
    squad |= {"banner_x": x, "banner_y": y, **way, "balked": FLAG}
    command = {"verb": (0, len(battle.verb_names) - 1), "gait": (0, len(battle.gait.choices) - 1 if battle.gait else 0)}
    command |= {
        "option": (0, battle.most_option),
        "squad": (NOBODY, in_use - 1),
        "piece": (NOBODY, len(table.bases) - 1),
    }
    command |= {"x": x, "y": y, "waypoints": (0, MOST_WAYPOINTS), "facing": (NO_FACING, 360), "ranks": (0, MOST_RANKS)}
    command |= {"risked": (ANY_RISK, 2**62), "delegated": FLAG}
    clock = {"turn": (0, scenario.turn_limit), "asking": FLAG, "figure_turns": COUNT, "over": FLAG}
    clock |= {"winner": (NOBODY, 1), "reason": (0, len(REASONS) - 1)}
    yield "clock", columns(table.victory.clock), clock
    yield "armies", columns(table.victory.armies), {"ready": FLAG, "conceded": FLAG, "score": COUNT}
    yield "objectives", columns(table.victory.goals), {"held": COUNT, "scored": COUNT}
    if len(table.victory.errands):
        yield "loads", columns(table.victory.loads), {"lot": COUNT, "bearer": COUNT, "x": x, "y": y}
        yield "errands", columns(table.victory.errands), {"laden": FLAG, "sallied": FLAG, "torch": _STRETCH}
    if scenario.foggy:
        base |= {"unseen": FLAG, "hurried": FLAG}
        yield "traces", columns(table.memory.traces), {"seen": COUNT, "exposed": COUNT, "x": x, "y": y}
    if len(table.briefs):
        brief = {"plan": (0, len(PLANS) - 1), "post": (NOBODY, in_use - 1), "turn": COUNT, "near": FLAG, "hurt": FLAG}
        ground = dict.fromkeys(("x", "y", "half_width", "half_height"), _STRETCH)
        yield "briefs", columns(table.briefs)[:in_use], {**brief, "mustered": COUNT, "advised": FLAG, **ground, **way}
    yield "bases", columns(table.bases), base
    yield "squads", columns(table.squads)[:in_use], squad
    yield "commands", columns(table.commands)[:in_use], command
    for name, bounds in battle.schema.items():
        yield name, getattr(battle.field, name), bounds
