"""What a Quick Battle may be fought for. Both sides have the same task, so that only the armies need evening out."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from game.core.ruleset import Ruleset

_HOLD_TURNS, _LOADS = 4, 5
_LONG, _SHORT = 30, 14  # turn limits


class Terms(NamedTuple):
    task: str
    objectives: list[list[dict[str, Any]]]
    """Each side's, as a scenario has them."""
    zones: dict[str, list[float]]
    turn_limit: int


def aims_for(ruleset: Ruleset, guards: bool) -> list[str]:
    return ["rout", "hold", "points", *["slay"] * guards, *ruleset.errands]


def terms_of(
    aim: str, field: Mapping[str, Any], ends: Sequence[str], guards: Sequence[str], figures: Sequence[int]
) -> Terms:
    """`field` is one of fields.toml. The rest give each side's zone, the name of its guard, and its numbers."""
    ground, camps = field["ground"], [f"{end} camp" for end in ends]
    middle = {ground: field["box"]} if "box" in field else {}
    tents = {camp: field[f"{end}_camp"] for camp, end in zip(camps, ends, strict=True)}
    exits = {f"{end} exit": field[f"{end}_camp"] for end in ends}
    task, zones = {
        "rout": ("Neither army has any errand but to break the other.", {}),
        "hold": (f"Hold the {ground} alone for {_HOLD_TURNS} turns running, or break the enemy.", middle),
        "slay": ("Each army has a guard round its banner. Slay the enemy's to the last, or break the army.", {}),
        "points": (f"Each turn alone on the {ground} scores 1, and each in the enemy's camp 2.", middle | tents),
        "escape": (
            "Each army must get a third of its number away by the exit that lies beyond the enemy's flank.",
            exits,
        ),
        "carry": (f"There is plunder at the {ground}. Carry {_LOADS} loads home, or break the enemy.", middle),
        "burn": ("Set the enemy's camp alight, or break its army.", tents),
    }[aim]

    def goals(side: int) -> list[dict[str, Any]]:
        every: dict[str, list[dict[str, Any]]] = {
            "rout": [],
            "hold": [{"hold": ground, "turns": _HOLD_TURNS}],
            "slay": [{"slay": guards[1 - side]}],
            "points": [{"hold": ground, "points": 1}, {"hold": camps[1 - side], "points": 2}],
            "escape": [{"escape": f"{ends[1 - side]} exit", "count": max(figures[side] // 3, 1)}],
            "carry": [{"carry": ground, "to": ends[side], "count": min(_LOADS, figures[side])}],
            "burn": [{"burn": camps[1 - side]}],
        }
        return every[aim]

    return Terms(task, [goals(0), goals(1)], zones, _SHORT if aim == "points" else _LONG)
