"""A record in words, and as the plain data of `--json`."""

from collections.abc import Iterable, Iterator
from typing import Any

from game.core.events import Event
from game.core.outcome import Result
from game.core.scenario import Scenario
from game.core.view import View
from game.core.words.deeds import deeds, secret_tempers
from game.core.words.summary import MOST_LINES, Line, Luck, luck, summarise
from game.record.record import Record, Turn


def narrate(record: Record, rolls: bool = False, turns: Iterable[int] | None = None) -> Iterator[str]:
    """The battle, line by line: each turn's summary, or with `rolls` every event with its dice."""
    scenario = record.scenario
    yield f"{scenario.title} ({scenario.ruleset}, seed {record.seed})"
    yield commanders(scenario, record.opening.players)
    fortune = Fortune()
    for number in record.turns if turns is None else turns:
        turn = record.turn(number)
        fortune.add(turn)
        yield ""
        yield f"{turn_title(number)} ({head_count(scenario, turn.after)})"
        lines = _roll_by_roll(turn) if rolls and turn.moments else (line.text for line in summary(record, turn))
        yield from (f"  {line}" for line in lines)
    if turns is None:
        yield ""
        yield ending(record)
        yield from (deed.text for deed in (deeds(record.result, scenario) if record.result else ()))
        yield from secret_tempers(scenario, record.seed, record.opening.players) if record.result else ()
        for side, found in zip(scenario.sides, fortune.sides, strict=True):
            yield f"{side.name} caused losses of {found.losses:,g}, where the odds gave {found.expected:,.1f}."


class Fortune:
    """Each side's luck, summed over turns."""

    def __init__(self) -> None:
        self.sides = [Luck(0.0, 0.0), Luck(0.0, 0.0)]

    def add(self, turn: Turn) -> None:
        events = turn.events
        for side, so_far in enumerate(self.sides):
            more = luck(events, side)
            self.sides[side] = Luck(so_far.losses + more.losses, so_far.expected + more.expected)


def turn_title(number: int) -> str:
    return f"Turn {number}" if number else "Deployment"


def commanders(scenario: Scenario, players: tuple[str, str]) -> str:
    return " against ".join(f"{side.name} ({player})" for side, player in zip(scenario.sides, players, strict=True))


def head_count(scenario: Scenario, view: View) -> str:
    heads = ", ".join(f"{side.name} {view.fighters(number):,}" for number, side in enumerate(scenario.sides))
    return heads + f"; score {view.scores[0]:,} to {view.scores[1]:,}" * scenario.scored


def ending(record: Record) -> str:
    """How the battle ended, or that it has not."""
    umpire = " An umpire made edits." if record.umpired else ""
    if record.result:
        return record.result.outcome.describe(record.scenario) + umpire
    return f"The battle is unfinished, in {turn_title(record.table.turn).lower()}.{umpire}"


def summary(record: Record, turn: Turn, most: int = MOST_LINES) -> list[Line]:
    """A turn in a few lines. It is never empty: the deployment lists the armies, and a quiet turn says so."""
    lines = summarise(turn.events, turn.before, most)
    if turn.number:
        return lines or [Line("The armies manoeuvre." if turn.moments else "Nothing happens.", None, turn.events)]
    for number, side in enumerate(record.scenario.sides):
        squads = ", ".join(f"{c.name} ({c.count:,})" for c in turn.after.cards if c.side == number and c.count)
        lines.insert(number, Line(f"{side.name}: {squads or 'none on the table yet'}", number, ()))
    return lines


def modifiers(event: Event) -> str:
    """An event's terms and ruling, such as `+1 crack; -2 armour; rule S1`."""
    return "; ".join(
        [f"{term.value:+} {term.label}" for term in event.terms] + [f"rule {event.rule}"] * bool(event.rule)
    )


def result_data(result: Result, scenario: Scenario, seed: int, players: tuple[str, str]) -> dict[str, Any]:
    """A finished battle, as `fight --json` gives it."""
    outcome, squads = result.outcome, [squad.name for _, squad in scenario.squads()]
    return {
        "winner": None if outcome.winner is None else scenario.sides[outcome.winner].name,
        "reason": outcome.reason,
        "turns": outcome.turns,
        "survivors": {side.name: int(count) for side, count in zip(scenario.sides, result.survivors, strict=True)},
        "scores": {side.name: score for side, score in zip(scenario.sides, outcome.scores, strict=True)},
        "tempers": {side.name: scenario.temper(number, seed) for number, side in enumerate(scenario.sides)},
        "digest": result.digest,
        "seed": seed,
        "players": list(players),
        "fates": [
            {"id": fate.id, "side": scenario.sides[fate.side].name, "squad": squads[fate.squad], "name": fate.name}
            | {"fate": fate.status, "wounds": fate.wounds, "kills": fate.kills}
            for fate in result.fates
        ],
    }


def outcome_data(record: Record) -> dict[str, Any] | None:
    """The same of a record; None if it is unfinished."""
    return result_data(record.result, record.scenario, record.seed, record.players) if record.result else None


def replay_data(record: Record, turns: Iterable[int] | None = None) -> dict[str, Any]:
    """A record, as `replay --json` gives it."""
    scenario = record.scenario
    return {
        "title": scenario.title,
        "ruleset": scenario.ruleset,
        "seed": record.seed,
        "players": list(record.opening.players),
        "umpired": record.umpired,
        "cut_short": bool(record.source and record.source.torn and not record.result),
        "outcome": outcome_data(record),
        "turns": [_turn_data(record.turn(number), scenario) for number in (record.turns if turns is None else turns)],
    }


def _roll_by_roll(turn: Turn) -> Iterator[str]:
    phase = ""
    for event in turn.events:
        if event.phase and event.phase != phase:
            phase = event.phase
            yield f"{phase[:1].upper()}{phase[1:]}:"
        dice = f"d{event.faces}: {' '.join(map(str, event.dice))}" if event.dice else ""
        sums = "; ".join(filter(None, (dice, modifiers(event))))
        yield f"  {event.text} [{sums}]" if sums else f"  {event.text}"


def _turn_data(turn: Turn, scenario: Scenario) -> dict[str, Any]:
    sides = [side.name for side in scenario.sides]
    squads = {card.squad: card.name for card in (*turn.before.cards, *turn.after.cards)}
    pieces = [
        {"id": p.id, "side": sides[p.side], "squad": squads.get(p.squad, p.name), "name": p.name}
        | {"x": p.x, "y": p.y, "radius": p.radius, "facing": p.facing, "alive": p.status == "fighting"}
        for p in turn.after.pieces
        if p.status != "loose"
    ]
    events = [
        {"kind": e.kind, "actor": e.actor, "target": e.target, "dice": list(e.dice)}
        | {"terms": [{"label": term.label, "value": term.value} for term in e.terms]}
        | {"result": e.result, "text": e.text, "phase": e.phase, "rule": e.rule, "faces": e.faces}
        | {"weapon": e.weapon, "part": e.part, "effect": e.effect, "numbers": dict(e.numbers)}
        for e in turn.events
    ]
    return {"turn": turn.number, "pieces": pieces, "events": events}
