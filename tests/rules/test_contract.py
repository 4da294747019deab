"""What every registered ruleset promises, shown on random play.

INCHFIELD_SOAK=N plays N battles of each instead of a few. A failure names its seed in the test's id.
"""

import json
import os
import random
from collections import Counter
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import get_args

import pytest

from game.core.battle import DOCTRINES, Battle
from game.core.checking.limits import MOST_FACES
from game.core.events import Effect, Event
from game.core.faults import Refusal
from game.core.orders import CONCEDE, DONE, Order
from game.core.scenario import Figure
from game.files.catalogue import catalogue
from game.files.scenario import load_scenario
from game.play.match import Match
from game.rules import RULESETS
from tests.rules.contract.scenes import scene
from tests.rules.contract.transcripts import path_of, transcript
from tests.rules.contract.whims import next_orders

SEEDS = range(int(os.environ.get("INCHFIELD_SOAK", 2)))
MOST_ORDERS = 3_000
# In barsoom a figure is whole or dead.
_WOUNDS_KEPT = {"barsoom": (0,), "skirmish": (1,), "maiden-saga": (1,), "mail-and-steel": (1,)}

every_ruleset = pytest.mark.parametrize("name", RULESETS)
every_game = pytest.mark.parametrize(("name", "seed"), [(name, seed) for name in RULESETS for seed in SEEDS])


@dataclass(frozen=True)
class Attempt:
    """An order, with copies of the battle on each side of it. Tests copy those again before changing them."""

    before: Battle
    order: Order
    events: list[Event] | None
    """None if it was refused."""
    after: Battle


@cache
def game(name, seed):
    chance, battle, attempts, tried = random.Random(seed), RULESETS[name].begin(scene(name), seed), [], Counter()
    after = battle.copy()
    while battle.decision() and len(attempts) < MOST_ORDERS:
        for order in next_orders(chance, battle, tried):
            try:
                events = battle.apply(order)
                tried[order.verb] += 1
            except Refusal:
                events = None
            before, after = after, battle.copy()
            attempts.append(Attempt(before, order, events, after))
    return attempts


def obeyed(name, seed):
    return [attempt for attempt in game(name, seed) if attempt.events is not None]


def fresh_decisions(name, seed):
    """The battle as each decision is first put."""
    steps = obeyed(name, seed)
    closing = [step.after for step in steps[:-1] if step.before.decision().verb(step.order.verb).ends]
    return [steps[0].before, *closing]


def saved(battle):
    return json.dumps(battle.state(), allow_nan=False)


def reloaded(battle):
    return RULESETS[battle.scenario.ruleset].restore(battle.scenario, json.loads(saved(battle)))


@every_game
def test_random_play_ends_within_the_turn_limit(name, seed):
    end = game(name, seed)[-1].after
    result = end.result()
    assert end.decision() is None
    assert result.outcome == end.outcome()
    assert result.outcome.turns == end.turn <= end.scenario.turn_limit
    assert result.strength == end.strength()
    assert len(result.squad_survivors) == len(result.squad_kills) == len(list(end.scenario.squads()))
    assert sum(result.squad_survivors) == sum(result.survivors)
    assert end.advise("captain") == []
    for question in (end.copy().apply, end.preview):
        with pytest.raises(Refusal):
            question(Order(DONE))


@every_ruleset
def test_a_battle_that_is_not_over_has_no_result(name):
    with pytest.raises(Refusal, match="not over"):
        RULESETS[name].begin(scene(name), 1).result()


@every_game
def test_every_figure_leaves_with_a_fate_that_the_table_bears_out(name, seed):
    end = game(name, seed)[-1].after
    fates, view = end.result().fates, end.view()
    assert [(f.id, f.name, f.side, f.squad) for f in fates] == [member[:4] for member in end.scenario.roll()]
    assert len({fate.id for fate in fates}) == end.scenario.figures
    for side in (0, 1):
        standing = sum(fate.status == "standing" for fate in fates if fate.side == side)
        assert standing == sum(card.count for card in view.cards if card.side == side)


@every_ruleset
def test_a_figure_keeps_his_name_and_his_id_and_may_come_wounded(name):
    plain = scene(name)
    first, *rest = plain.sides[0].squads
    somebody = replace(first, figures=(Figure("Aldous", 907, wounds=1),))
    scenario = replace(plain, sides=(replace(plain.sides[0], squads=(somebody, *rest)), plain.sides[1]))
    fate = reloaded(RULESETS[name].begin(scenario, 1)).fates()[0]
    assert fate.figure() in (Figure("Aldous", 907, wounds=wounds) for wounds in _WOUNDS_KEPT.get(name, (0, 1)))


@every_game
def test_the_umpire_s_edits_are_told_alike(name, seed):
    edits = [step for step in obeyed(name, seed) if step.before.decision().verb(step.order.verb).umpire]
    assert edits
    for step in edits:
        assert [e.target for e in step.events if e.kind == "umpire"] == sorted(set(step.order.pieces))


@every_ruleset
def test_random_play_covers_the_verbs_on_offer(name):
    attempts = [attempt for seed in SEEDS for attempt in game(name, seed)]
    offers = Counter(verb.name for attempt in attempts for verb in attempt.before.decision().verbs)
    used = {attempt.order.verb for attempt in attempts if attempt.events is not None}
    assert {verb for verb, times in offers.items() if times > len(attempts) / 2} - used == {CONCEDE.name}
    assert {"place", "delegate"} <= used
    assert any(event.dice for attempt in attempts for event in attempt.events or ())
    assert any(attempt.events is None for attempt in attempts)


@every_game
def test_an_order_runs_on_no_further_than_the_next_turn(name, seed):
    for step in obeyed(name, seed):
        assert step.after.turn - step.before.turn in (0, 1), step.order
        assert (step.after.decision() is None) == (step.after.outcome() is not None)


@every_game
def test_a_refused_order_changes_nothing(name, seed):
    for attempt in game(name, seed):
        if attempt.events is None:
            assert saved(attempt.after) == saved(attempt.before), attempt.order
            assert attempt.after.decision() == attempt.before.decision()


@every_game
def test_a_preview_refuses_exactly_when_the_order_would_be_refused(name, seed):
    for attempt in game(name, seed):
        if attempt.events is None:
            with pytest.raises(Refusal, match=r"\w"):
                attempt.before.preview(attempt.order)
            continue
        preview = attempt.before.preview(attempt.order)
        assert preview.text, attempt.order
        for forecast in (*preview.forecasts, *attempt.before.decision().forecasts):
            assert not forecast.chances or sum(c.probability for c in forecast.chances) == pytest.approx(1), forecast


@every_game
def test_a_battle_saved_and_restored_after_every_order_is_the_same_battle(name, seed):
    battle = RULESETS[name].begin(scene(name), seed)
    for step in obeyed(name, seed):
        assert battle.decision() == step.before.decision()
        assert battle.apply(step.order) == step.events, step.order
        battle = reloaded(battle)
        assert saved(battle) == saved(step.after), step.order
    assert battle.view() == step.after.view()
    assert battle.result() == step.after.result()


@every_game
def test_questions_and_copies_disturb_nothing(name, seed):
    battle, turn = RULESETS[name].begin(scene(name), seed), None
    for step in obeyed(name, seed):
        battle.preview(step.order)
        if battle.turn != turn:
            turn = battle.turn
            for side in (None, 0, 1):
                battle.view(side)
            for card in battle.view().cards:
                battle.reach(card.squad)
            battle.sight((2, 2), (28, 3))
            battle.strength()
            for doctrine in DOCTRINES:
                battle.advise(doctrine)
            (battle.copy(), battle.copy(3), battle.seen_by(0), battle.seen_by(1))[turn % 4].play_out(DOCTRINES, 1)
        assert battle.apply(step.order) == step.events, step.order
    assert saved(battle) == saved(step.after)


@every_game
def test_advice_is_lawful_and_closes_the_decision(name, seed):
    for nth, battle in enumerate(fresh_decisions(name, seed)):
        battle = battle.copy()
        *orders, last = battle.advise(DOCTRINES[nth % 2])
        for order in orders:
            assert not battle.decision().verb(order.verb).umpire
            battle.preview(order)
            battle.apply(order)
        assert battle.decision().verb(last.verb).ends
        battle.preview(last)


@every_ruleset
@pytest.mark.parametrize("doctrines", [DOCTRINES, DOCTRINES[::-1]], ids="-".join)
def test_a_match_and_a_whole_battle_at_once_give_one_result(name, doctrines):
    rules = RULESETS[name]
    from_fates = Match(rules.begin(scene(name), 5), doctrines).fight()
    assert from_fates.fates and [from_fates] == rules.fight(scene(name), [5], doctrines)


@every_ruleset
def test_the_seed_decides_the_battle(name):
    assert len({game(name, seed)[-1].after.result().digest for seed in SEEDS}) == len(SEEDS)
    assert saved(RULESETS[name].begin(scene(name), 1)) != saved(RULESETS[name].begin(scene(name), 2))


@every_ruleset
def test_a_side_sees_nothing_of_the_coming_dice(name):
    first, second = (RULESETS[name].begin(scene(name), *dice) for dice in ((1,), (2, [6] * 50)))
    for side in (0, 1):
        assert saved(first.seen_by(side)) == saved(second.seen_by(side))
        assert saved(first.seen_by(side)) != saved(first.seen_by(side, trial=1))


@every_ruleset
@pytest.mark.parametrize("planner", [0, 1])
def test_what_a_side_knows_can_be_restored_though_only_one_side_has_plans(name, planner):
    rules, sides = RULESETS[name], list(scene(name).sides)
    placed = iter({piece.squad: (piece.x, piece.y) for piece in rules.begin(scene(name), 1).view().pieces}.values())
    sides = [replace(side, squads=tuple(replace(s, at=s.at or next(placed)) for s in side.squads)) for side in sides]
    sides[planner] = replace(sides[planner], temper="rash")
    battle = rules.begin(replace(scene(name), sides=tuple(sides)), 1)
    for known in map(battle.seen_by, (0, 1)):
        assert saved(rules.restore(known.scenario, known.state())) == saved(known)


@every_game
def test_the_computer_orders_the_same_whatever_the_coming_dice(name, seed):
    for battle in fresh_decisions(name, seed):
        side, other_dice = battle.decision().side, battle.copy(trial=7)
        assert saved(battle.seen_by(side)) == saved(other_dice.seen_by(side))
        assert battle.advise("captain") == other_dice.advise("captain")


@every_game
def test_a_side_sees_nothing_of_secret_orders(name, seed):
    """Where orders are not secret, the enemy sees the table as an onlooker does, but for its own orders."""
    steps = [step for step in obeyed(name, seed) if step.before.turn]
    assert steps
    for step in steps:
        decision = step.before.decision()
        verb, enemy = decision.verb(step.order.verb), 1 - decision.side
        seen, whole = step.after.view(enemy), step.after.view()
        assert [replace(p, badges=()) for p in seen.pieces] == [replace(p, badges=()) for p in whole.pieces]
        assert not any(card.order for card in seen.cards if card.side != enemy)
        # Detaching, joining and an umpire's edits happen at once, in the open (T7).
        if decision.secret and not (verb.ends or verb.umpire or verb.name in ("detach", "join")):
            assert saved(step.after.seen_by(enemy)) == saved(step.before.seen_by(enemy)), step.order
            assert seen == step.before.view(enemy), step.order
            assert step.events == []


@every_game
def test_the_computer_orders_the_same_from_what_its_side_may_know(name, seed):
    for battle in fresh_decisions(name, seed):
        assert battle.advise("captain") == battle.seen_by(battle.decision().side).advise("captain")


@every_game
def test_no_question_has_one_answer(name, seed):
    """But for a pause: a side with nothing to order is stopped once a turn, to watch, concede or call the umpire."""
    pauses = Counter()
    for step in obeyed(name, seed):
        decision = step.before.decision()
        verbs = [verb for verb in decision.verbs if not verb.umpire and verb != CONCEDE]
        assert any(verb.ends for verb in verbs)
        assert all(verb.squads != () for verb in verbs), decision
        assert len({verb.name for verb in decision.verbs}) == len(decision.verbs)
        for key in (key for verb in verbs for key in verb.options):
            assert isinstance(key.default, bool) or len(key.choices) > 1 or key.span[0] < key.span[1], key
        closing = [verb for verb in verbs if verb.ends]
        if len(closing) == 1 and not closing[0].aims and closing[0].name != DONE:
            assert closing[0].options or closing[0].path, decision
        if len(verbs) == 1 and step.order.verb == DONE:
            pauses[step.before.turn, decision.side] += 1
    assert all(turn > 0 and times == 1 for (turn, _), times in pauses.items())


@every_game
def test_a_side_may_concede_at_any_decision(name, seed):
    for battle in fresh_decisions(name, seed):
        battle, side = battle.copy(), battle.decision().side
        told = battle.apply(Order(CONCEDE.name))[0]
        assert (told.kind, told.side, told.headline) == ("concession", side, True)
        assert (battle.outcome().winner, battle.outcome().reason) == (1 - side, "conceded")
        assert reloaded(battle).outcome() == battle.outcome()


@every_game
def test_events_and_views_hold_together(name, seed):
    book = RULESETS[name].rulebook()
    for step in obeyed(name, seed):
        if not step.events:
            continue
        view = step.after.view()
        ids = {piece.id for piece in (*view.pieces, *step.before.view().pieces)}
        assert len({piece.id for piece in view.pieces}) == len(view.pieces)
        assert not any(card.order for card in view.cards)
        assert {piece.squad for piece in view.pieces if piece.status == "fighting"} <= {c.squad for c in view.cards}
        for event in step.events:
            assert event.text and {event.actor, event.target} <= {None, *ids}, event
            assert all(1 <= face <= event.faces for face in event.dice), event
            assert not event.rule or f"**{event.rule}.**" in book, event
            json.dumps(asdict(replace(event, cue=None, terms=())), allow_nan=False)


@every_ruleset
def test_an_attack_says_what_struck_and_how_it_ended(name):
    match, attacks = Match(RULESETS[name].begin(scene(name), 1), ("captain", "captain")), []
    while thinker := match.computer():
        attacks += [event for event in match.order(*thinker[0](thinker[1])).events if event.expected is not None]
    assert attacks
    for attack in attacks:
        assert attack.weapon and attack.effect in get_args(Effect)[1:], attack
        assert attack.effect not in ("miss", "stopped") or not (attack.losses or attack.dead), attack


@every_ruleset
def test_any_face_that_may_be_scripted_can_be_restored(name):
    battle = RULESETS[name].begin(scene(name), 1, [3] * 100 + [MOST_FACES])
    assert saved(reloaded(battle)) == saved(battle)


@pytest.mark.parametrize("shipped", [entry.name for entry in catalogue() if entry.shipped])
def test_a_shipped_scenario_begins_and_can_be_saved(shipped):
    scenario = load_scenario(shipped, RULESETS)
    battle = RULESETS[scenario.ruleset].begin(scenario, 1)
    assert battle.decision() and battle.strength() == (1, 1)
    assert reloaded(battle).view() == battle.view()


@every_ruleset
def test_the_battle_is_the_one_in_the_stored_transcript(name):
    advice = f"If the change is meant, run: python -m tests.rules.contract.transcripts {name}"
    assert path_of(name).exists(), advice
    assert transcript(name).splitlines() == path_of(name).read_text(encoding="utf-8").splitlines(), advice
