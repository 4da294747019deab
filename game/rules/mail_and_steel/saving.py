"""A battle as plain data, and back. Nothing is restored that play could not carry on from."""

import json
import math
from dataclasses import asdict, fields
from itertools import combinations
from typing import Annotated, Any, get_type_hints

import pydantic

from game.core.battle import State
from game.core.faults import BadInput, Fault
from game.core.outcome import Outcome
from game.core.scenario import Scenario
from game.rules.mail_and_steel import ground, running
from game.rules.mail_and_steel.agenda import Blow, March, Shortfall, Strike, Task
from game.rules.mail_and_steel.army import STANDING, Army
from game.rules.mail_and_steel.field import Field
from game.table.dice import Dice
from game.table.missions.scoresheet import from_turns_held
from game.table.plans.briefing import NO_BRIEF

_ARMY = [field.name for field in fields(Army) if field.name not in ("id", "side", "name", "roster")]
_FIELD = (
    "turn",
    "phase",
    "sequence",
    "order",
    "deploying",
    "waived",
    "asked",
    "untold",
    "sheet",
    "figure_turns",
    "outcome",
)
_STRICT = pydantic.ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)
_STORES = ("magnitude", "endurance", "spells", "relays", "heroes", "archers", "sorcerers")
# Far above any pool, cost or difficulty that the tables can give.
_LARGEST = 1_000


def _model(name: str, source: type, names: Any, **more: Any) -> type[pydantic.BaseModel]:
    hints = get_type_hints(source)
    types: dict[str, Any] = {field: (kind, ...) for field, kind in {**{n: hints[n] for n in names}, **more}.items()}
    return pydantic.create_model(name, __config__=_STRICT, **types)


_SavedArmy: Any = _model("SavedArmy", Army, _ARMY)
_Saved = _model(
    *("Saved", Field, _FIELD),
    armies=list[_SavedArmy],
    agenda=list[Annotated[Task, pydantic.Field(discriminator="kind")]],
    dice=dict[str, Any],
)


def save(field: Field) -> State:
    plain: State = json.loads(json.dumps(fields_of(field)))
    return plain


def fields_of(field: Field) -> State:
    """The same as JSON, but it has tuples, and shares its parts."""
    state = {name: getattr(field, name) for name in _FIELD}
    state["outcome"] = field.outcome and vars(field.outcome)
    state["sheet"] = vars(field.sheet)
    state["armies"] = [{name: getattr(a, name) for name in _ARMY} | {"brief": vars(a.brief)} for a in field.armies]
    state["agenda"] = [asdict(task) for task in field.agenda]
    state["dice"] = field.dice.state()
    return state


def restore(scenario: Scenario, state: State) -> Field:
    """Raises BadInput if the state is damaged, or is not of this scenario."""
    try:
        saved: Any = _Saved.model_validate_json(json.dumps(state))
    except pydantic.ValidationError as error:
        raise _damaged(".".join(str(step)[:40] for step in error.errors()[0]["loc"]) or "its top level") from None
    except (TypeError, ValueError, RecursionError):
        raise _damaged("its top level") from None
    field = Field.opening(scenario, Dice.restore(saved.dice))
    if len(saved.armies) != len(field.armies):
        raise _damaged("armies")
    for name in (*_FIELD, "agenda"):
        setattr(field, name, getattr(saved, name))
    for army, saved_army in zip(field.armies, saved.armies, strict=True):
        for name in _ARMY:
            setattr(army, name, getattr(saved_army, name))
    if place := _flaw(field):
        raise _damaged(place)
    before = save(field)
    running.run(field)
    if save(field) != before or before["agenda"] != json.loads(json.dumps(state["agenda"])):
        raise _damaged("the pending decision")
    return field


def from_first_version(state: State) -> State:
    """Version 1 noted whom each action had hit, and no army filed through another."""
    new = {"filed": 0.0, "brief": asdict(NO_BRIEF)}
    armies = [{name: army[name] for name in army if name != "bled"} | new for army in state["armies"]]
    kept = {name: value for name, value in state.items() if name != "held"}
    return {**kept, "armies": armies, "sheet": from_turns_held(state["held"])}


def _damaged(place: str) -> BadInput:
    return BadInput(Fault(f"the saved battle is damaged, or is of another scenario: see {place}."))


def _flaw(field: Field) -> str | None:
    """The first part that no battle could have come to."""
    for army in field.armies:
        if not (_sound_army(field, army) and army.brief.fits(range(len(field.armies)))):
            return f"armies.{army.id}"
        field.moved(army)
    on_table = [army for army in field.armies if army.fighting]
    ids, begun = set(range(len(field.armies))), field.turn > 0
    ordered = {army.id for army in on_table if begun} <= set(field.order) <= ids
    sound = {
        "turn": 0 <= field.turn <= field.scenario.turn_limit and begun == (field.phase != "deployment"),
        "sequence": (field.phase == "combat") <= field.sequence <= field.rules.turn.sequences,
        "order": ordered and len(set(field.order)) == len(field.order),
        "deploying": field.deploying in (((),) if begun else ((0,), (1,), (0, 1))),
        "asked": field.asked in ((), (0,), (1,), (0, 1)),
        "sheet": field.setting.referee.fits(field.sheet) and all(n <= field.turn + len(ids) for n in field.sheet.held),
        "figure_turns": 0 <= field.figure_turns <= field.turn * len(ids),
        "armies": all(ground.gap(a, b) > -1e-6 for a, b in combinations(on_table, 2)),
        "agenda": all(_sound_task(field, task) for task in field.agenda) and (begun or not field.agenda),
    }
    flaw = next((name for name, holds in sound.items() if not holds), None)
    return flaw or (None if _sound_outcome(field, field.outcome) else "outcome")


def _sound_outcome(field: Field, outcome: Outcome | None) -> bool:
    if outcome:
        return outcome.winner in (0, 1, None) and outcome.turns == field.turn
    judged = field.copy()
    judged.judge()
    return judged.outcome is None


def _sound_army(field: Field, army: Army) -> bool:
    roster, leader = army.roster, army.roster.leader
    within = [(getattr(army, store), getattr(roster, store)) for store in _STORES]
    within += [
        (army.willpower, leader.willpower),
        (army.perfects, leader.perfect_defences),
        (army.wounds, leader.health - 1),
    ]
    within += [(army.kills, len(field.armies)), (army.facing, 360), (army.filed, math.inf)]
    within += [(number, _LARGEST) for number in (army.dodges, abs(army.initiative), *army.saved)]
    return (
        all(0 <= value <= most for value, most in within)
        and (army.magnitude == 0) == (army.status == "fallen")
        and field.scenario.terrain.holds(army.at)
        and all(answer in STANDING.get(question, ())[1:] for question, answer in army.standing)
    )


def _sound_task(field: Field, task: Task) -> bool:
    ids = range(len(field.armies))
    target = getattr(task, "target", None)
    if task.army not in ids or (target is not None and target not in ids):
        return False
    army = field.armies[task.army]
    if target is not None and field.armies[target].side == army.side:
        return False
    match task:
        case March():
            return (
                (target is None) == bool(task.path)
                and task.gap >= 0
                and all(map(field.scenario.terrain.holds, task.path))
            )
        case Strike():
            numbers = task.costs if 0 < len(task.costs) < _LARGEST else (-1,)
        case Blow():
            numbers = (task.successes if task.means != "volley" or army.roster.missile else -1,)
        case Shortfall():
            numbers = task.short - 1, task.difficulty - task.short
        case _:
            numbers = (task.difficulty,)
    return all(0 <= number <= _LARGEST for number in numbers)
