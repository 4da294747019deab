"""A readable transcript of each ruleset's small battle, so that a change in the rules shows as a diff.

After a change that is meant, write them again with

    python -m tests.rules.contract.transcripts RULESET...

and read the diff. If the same orders and dice now give another battle, raise that ruleset's version.
"""

import argparse
from pathlib import Path

from game.core.battle import DOCTRINES
from game.play.match import Match
from game.rules import RULESETS
from tests.rules.contract.scenes import scene

SEED = 1


def path_of(name):
    return Path(__file__).with_name("transcripts") / f"{name}.txt"


def transcript(name):
    rules, scenario = RULESETS[name], scene(name)
    match, turn = Match(rules.begin(scenario, SEED), DOCTRINES[::-1]), None
    lines = [f"{rules.title}, version {rules.version}, seed {SEED}: {' against '.join(match.players)}"]
    while thinker := match.computer():
        player, seen = thinker
        view, decision = match.battle.view(), match.battle.decision()
        if view.turn != turn:
            turn = view.turn
            lines += ["", f"== Turn {turn} ==", *_positions(view)]
        step = match.order(*player(seen))
        lines.append(f"{scenario.sides[decision.side].name} is asked for {decision.kind}:")
        lines += [f"  > {_order(order, view)}" for order in step.orders]
        lines += [f"  {_event(event)}" for event in step.events]
    ending = match.battle.outcome().describe(scenario)
    return "\n".join([*lines, "", "== The end ==", *_positions(match.battle.view()), ending, ""])


def _point(x, y):
    return f"({x:.1f}, {y:.1f})"


def _positions(view):
    for card in view.cards:
        own = [piece for piece in view.pieces if piece.squad == card.squad and piece.status == "fighting"]
        if own:
            yield f"{card.name}: " + "; ".join(" ".join((_point(p.x, p.y), *p.badges)) for p in own)


def _order(order, view):
    squads, pieces = {card.squad: card.name for card in view.cards}, {piece.id: piece.name for piece in view.pieces}
    words = [order.verb if order.squad is None else f"{squads[order.squad]}: {order.verb}"]
    if target := order.target:
        words.append(squads.get(target.squad) or pieces.get(target.piece) or _point(*target.spot))
    words += [_point(*point) for point in order.path]
    words += [f"{name}={value}" for name, value in sorted(order.options.items())]
    return " ".join(words)


def _event(event):
    terms = "".join(f", {term.label} {term.value:+}" for term in event.terms)
    roll = f" [{' '.join(map(str, event.dice))}{terms}]" if event.dice else ""
    return f"{event.text}{roll}{f' ({event.rule})' if event.rule else ''}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write the transcripts that the contract suite holds rulesets to.")
    parser.add_argument("rulesets", nargs="+", choices=list(RULESETS))
    for ruleset in parser.parse_args().rulesets:
        path_of(ruleset).write_text(transcript(ruleset), encoding="utf-8", newline="\n")
