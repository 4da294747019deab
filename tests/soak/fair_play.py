"""What a player at a real table would object to, though no base is out of place. A breach is an AssertionError."""

import math
import random
from collections import Counter
from dataclasses import replace

from game.core.faults import BadInput, Refusal
from game.core.orders import DONE, Order, Target
from game.core.terrain import Terrain
from game.play.match import Match
from game.rules import RULESETS
from game.table.squads.battle import SquadBattle

CAPTAINS = "captain", "captain"
_PATIENCE = 3  # turns
_STIRS = 0.1  # inches
_CONTACT = 0.25
_MARGIN = 1.5  # inches by which jostling may make or spoil a contact
_CHASES, _TWINS = 6, 4
_OPEN = Terrain(240, 240)
_MOVES = ("attack", "charge", "move")


def check_reasons(scenario, seed):
    """Between captains, no squad is idle for three turns unexplained; and, as it goes, each preview is kept (T19)."""
    match, chance = Match(RULESETS[scenario.ruleset].begin(scenario, seed), CAPTAINS), random.Random(seed)
    steps, before, idle, queued = [], match.battle.view(), Counter(), Counter()
    while thinker := match.computer():
        player, seen = thinker
        steps.append(match.order(*player(seen)))
        if match.battle.decision() and match.battle.turn > 0 and chance.random() < 0.3:
            check_preview(match.battle, chance)
        if match.battle.turn != before.turn:
            after = match.battle.view()
            _check_turn(before, after, steps, idle, queued)
            steps, before = [], after


def _check_turn(before, after, steps, idle, queued):
    squads = {piece.id: piece.squad for piece in before.pieces}
    events, orders = [e for step in steps for e in step.events], [o for step in steps for o in step.orders]
    now = {piece.id: piece for piece in after.pieces}
    fighters = [piece for piece in before.pieces if piece.status == "fighting"]
    busy = {piece.squad for piece in fighters if _between(piece, now[piece.id]) > _STIRS}
    busy |= {squads.get(who) for e in events if e.dice and e.kind != "initiative" for who in (e.actor, e.target)}
    busy |= {a.squad for a in fighters for b in fighters if a.side != b.side and _gap(a, b) <= _CONTACT}
    # Bands that shoot together make one throw, which names only one of them.
    shot_at = {squads.get(event.target) for event in events if event.dice}
    busy |= {order.squad for order in orders if order.verb == "shoot" and order.target.squad in shot_at}
    halts = {squads.get(event.actor): event.text for event in events if event.kind == "halt"}
    waiting = {order.squad for order in orders if order.intent and order.verb not in (*_MOVES, "shoot")}
    barred = {squad for squad, why in halts.items() if "behind friends" not in why}
    sides = {piece.squad: piece.side for piece in fighters}
    for squad, side in sides.items():
        ordered = any(order.squad == squad for order in orders)
        idle[squad] = idle[squad] + 1 if ordered and squad not in {*busy, *halts, *waiting} else 0
        # A queue is a reason only while it leads to a friend who is doing something, or has a reason of his own.
        held_up = "behind friends" in halts.get(squad, "") and all(
            sides.get(s) != side for s in (*busy, *waiting, *barred)
        )
        queued[squad] = queued[squad] + 1 if held_up else 0
        assert idle[squad] < _PATIENCE, f"squad {squad} is idle, with no reason given, by turn {before.turn}"
        assert queued[squad] < _PATIENCE, f"squad {squad} is held up by nobody, by turn {before.turn}"


def check_preview(battle, chance):
    """An order to attack, with the enemy standing still, goes where its preview said."""
    decision = battle.decision()
    verb = next((verb for verb in decision.verbs if verb.name in ("attack", "charge")), None)
    enemies = [card.squad for card in battle.view().cards if card.side != decision.side and card.count]
    if not (verb and verb.squads and enemies):
        return
    order = Order(verb.name, chance.choice(verb.squads), Target(squad=chance.choice(enemies)))
    try:
        preview = battle.preview(order)
    except Refusal:
        return
    trial = battle.seen_by(decision.side, chance.randrange(1, 100))
    before, turn, events = trial.view(), trial.turn, trial.apply(order)
    simultaneous = isinstance(trial, SquadBattle)
    if any(card.unseen for card in before.cards):
        return  # the trial has enemies that the preview leaves out (T27)
    while not verb.ends and (asked := trial.decision()) and trial.turn == turn and asked.kind == decision.kind:
        events += trial.apply(Order(DONE))
        if not simultaneous:
            break
    first_move = next((nth for nth, event in enumerate(events) if event.kind == "move"), len(events))
    ends = {track.piece: track.points[-1][1:3] for e in events if e.kind == "move" for track in e.cue.tracks}
    # Shots and parting blows come first, and their dice may change who moves.
    if any(event.dice for event in events[:first_move]) or trial.outcome():
        return
    if not (verb.ends or ends) and trial.decision().kind != decision.kind:
        return  # one who is shot at is being asked whether he stands, and nobody has moved yet
    moved = [replace(p, x=ends[p.id][0], y=ends[p.id][1]) if p.id in ends else p for p in before.pieces]
    own, theirs = (
        [p for p in moved if p.squad == s and p.status == "fighting"] for s in (order.squad, order.target.squad)
    )
    gap, said = min(_gap(a, b) for a in own for b in theirs), f"{order} in turn {turn}, after {preview.text!r}"
    if not simultaneous:
        ghost = next((mark.points[0] for mark in preview.overlays if mark.shape == "ghost"), None)
        assert not ghost or math.dist(ghost, (own[0].x, own[0].y)) < _STIRS, f"it ends elsewhere: {said}"
    elif "in contact this turn" in preview.text:
        assert gap <= _CONTACT + _MARGIN, f'it stops {gap:.1f}" short: {said}'
    elif "held in melee" in preview.text:
        assert any(_gap(a, b) <= _CONTACT + 0.01 for a in own for b in moved if a.side != b.side), f"it is free: {said}"


def check_chases(scenario, seed):
    """One who is caught as he moves was within his pursuer's reach at that very moment (T16)."""
    rules, chance = RULESETS[scenario.ruleset], random.Random(seed)
    for nth in range(_CHASES if isinstance(rules.begin(scenario, seed), SquadBattle) else 0):
        course, angle, apart = chance.uniform(0, math.tau), chance.uniform(0, math.tau), chance.uniform(7, 20)
        places = (120, 120), (120 + apart * math.cos(angle), 120 + apart * math.sin(angle))
        lone = [
            replace(chance.choice(side.squads), count=1, at=at, arrives=0, arrives_by=0)
            for side, at in zip(scenario.sides, places, strict=True)
        ]
        battle = rules.begin(_on_the_open(scenario, [lone[:1], lone[1:]]), seed + nth)
        goal = 120 + 100 * math.cos(course), 120 + 100 * math.sin(course)
        try:
            events = [
                event
                for order in (
                    Order("move", 0, path=(goal,)),
                    Order(DONE),
                    Order("attack", 1, Target(squad=0)),
                    Order(DONE),
                )
                for event in battle.apply(order)
            ]
        except Refusal:
            continue
        hare, hound = battle.table.bases[0], battle.table.bases[1]
        tracks = {
            track.piece: track.points for e in events if e.kind == "move" and e.rule == "T7" for track in e.cue.tracks
        }
        if any("blow" in event.kind for event in events) and 0 in tracks:
            end = tracks[0][-1][1:3]
            moment, way = math.dist(places[0], end) / hare.allowance, math.dist(places[1], end)
            reach = (
                hound.allowance * moment + sum(rules.muster(s.keys, scenario.tables).radius for s in lone) + _CONTACT
            )
            assert way <= reach + _MARGIN, (
                f'caught from {way:.1f}" at {moment:.0%} of the turn, with {reach:.1f}" of reach'
            )


def twins(scenario, seed):
    """The wins of the first and of the second side, when the first army meets its mirror image or lands on it (T10)."""
    chance, squads = random.Random(seed), scenario.sides[0].squads[:3]
    apart, arrives = chance.choice(((0, 0), (0, 2), (9, 0), (20, 0)))
    armies = [
        [
            replace(
                s,
                count=min(s.count, 12),
                at=(120 + way * apart, 90 + 25 * nth),
                facing=None,
                arrives=arrives,
                arrives_by=0,
                post="",
            )
            for nth, s in enumerate(squads)
        ]
        for way in (-1, 1)
    ]
    try:
        fought = RULESETS[scenario.ruleset].fight(_on_the_open(scenario, armies), range(seed, seed + _TWINS), CAPTAINS)
    except BadInput:
        return Counter()  # ships
    return Counter(
        f"twins won by side {result.outcome.winner}" for result in fought if result.outcome.winner is not None
    )


def check_twins(counts):
    first, second = (counts[f"twins won by side {side}"] for side in range(2))
    assert abs(first - second) <= 4 * math.sqrt(first + second), f"twins win {first} to {second}"


def _on_the_open(scenario, armies):
    sides = tuple(
        replace(side, squads=tuple(army), zone="", objectives=(), temper=scenario.sides[0].temper)
        for side, army in zip(scenario.sides, armies, strict=True)
    )
    # In the maiden saga one side has the first go, which is an advantage unless it is rolled for.
    rulings = {
        **scenario.rulings,
        **{key.name: key.default for key in RULESETS[scenario.ruleset].switches() if key.name == "first_go"},
    }
    return replace(scenario, terrain=_OPEN, sides=sides, rulings=rulings, turn_limit=15, limit_winner=None, map="")


def _between(a, b):
    return math.hypot(a.x - b.x, a.y - b.y)


def _gap(a, b):
    return _between(a, b) - a.radius - b.radius
