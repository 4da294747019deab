"""A letter has one meaning, over every ruleset and the battle screen's own keys."""

import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from game.core.faults import Refusal
from game.rules import RULESETS
from tests.rules.contract.scenes import scene
from tests.rules.contract.whims import next_orders

MANUAL = Path(__file__).parents[3] / "docs" / "playing.md"
LETTERS = {
    verb: letter
    for letter, verbs in re.findall(r"^\| ([A-Z]) \| (`.*?) \|", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    for verb in re.findall(r"`(.*?)`", verbs)
}


def decisions(name, seed):
    """Random orders meet the rare verbs, and the captain's meet the fighting."""
    chance, battle, tried = random.Random(seed), RULESETS[name].begin(scene(name), seed), Counter()
    while decision := battle.decision():
        yield decision
        for order in battle.advise("captain") if chance.random() < seed / 6 else next_orders(chance, battle, tried):
            with suppress(Refusal):
                battle.apply(order)
                tried[order.verb] += 1


def test_every_ruleset_gives_an_order_the_letter_in_the_manual_and_no_decision_uses_one_twice():
    met = {}
    for name in RULESETS:
        for decision in (decision for seed in range(7) for decision in decisions(name, seed)):
            letters = [verb.key for verb in decision.verbs if verb.key]
            assert len(letters) == len(set(letters)), decision
            for verb in decision.verbs:
                assert met.setdefault(verb.name, verb.key) == verb.key, (name, verb.name)
    assert met == {verb: LETTERS.get(verb, "") for verb in met}
    assert set(LETTERS) - set(met) <= {"aim", "mount", "parry", "volley"}  # which small battles may never offer


def test_no_order_has_a_letter_of_the_battle_screen_s_own(battle):
    watcher = battle(players=("recruit", "recruit"))
    own = {key.upper() for key in watcher.app.canvas.keys if re.fullmatch("[a-z]", key)}
    player = battle()
    player.press("enter")
    player.play_on()
    player.press("u")
    own |= {key.upper() for key in player.app.canvas.keys if re.fullmatch("[a-z]", key)}
    assert own == set("LPTUX")
    assert own.isdisjoint(LETTERS.values())
