"""Forecasts, against icepool's reckoning from the rulebook's words."""

import icepool
import pytest

from game.core.words.summary import luck
from game.play.match import Match
from tests.rules.mail_and_steel.sandbox import RULES, army, duel, roll, scenario

DIE = icepool.Die([0] * 6 + [1] * 3 + [2])
DAMAGE = icepool.Die([0] * 6 + [1] * 4)
NONE = icepool.Die([0])


def levels(attack, defence, raw, soak, least):
    """A miss is -1."""
    return (attack - defence).map(lambda net: -1 if net < 1 else max(raw + net - soak, least) @ DAMAGE)


def agrees(forecast, lost, track, whole):
    def result(n):
        return (
            "miss"
            if n < 0
            else "soaked"
            if n == 0
            else "wounds"
            if n < track
            else "Magnitude lost"
            if n < whole
            else "destroyed"
        )

    named = lost.map(result)
    assert {c.result: c.probability for c in forecast.chances} == pytest.approx(
        {r: float(named.probability(r)) for r in named}
    )
    assert f"{float(lost.clip(0).mean()):.1f} health levels" in forecast.notes[0]


@pytest.mark.parametrize(
    ("options", "dice", "bought"), [({}, 8, 0), ({"attacks": 2, "saved": 1, "willpower": True}, 5, 1)]
)
def test_an_attack_undefended_and_dodged(options, dice, bought):
    table = duel(red={"willpower": 1}, blue={"magnitude": 2, "health": 4}).hold()
    taken, dodged = table.preview("melee", at="Blue", **options).forecasts
    attack = dice @ DIE + 2 + 2 + bought
    agrees(taken, levels(attack, NONE, 8, 10, 4), 4, 8)
    agrees(dodged, levels(attack, 6 @ DIE, 8, 10, 4), 4, 8)


def test_a_parry_by_a_much_smaller_army_never_helps_the_attack():
    table = duel(red={"magnitude": 1, "melee_bonus": 0}, blue={"magnitude": 5}).hold().order("guard", saved=1)
    parried = table.preview("melee", at="Red").forecasts[-1]
    agrees(parried, levels(8 @ DIE + 2 + 3, (7 @ DIE - 3).clip(0), 8, 10, 5), 7, 7)


def test_a_volley_and_a_spell():
    table = duel(gap=9, red={"missile": "longbow", "sorcerers": 1}, blue={"magnitude": 3, "formation": "close"}).hold()
    agrees(table.preview("volley", at="Blue").forecasts[0], levels(5 @ DIE + 3, 6 @ DIE, 7, 10, 4), 7, 21)
    agrees(table.preview("spell", at="Blue").forecasts[0], levels(8 @ DIE + 3, 6 @ DIE, 8, 10, 3), 7, 21)


def test_a_defence_once_the_attack_is_seen():
    table = duel(roll(8, 3), blue={"willpower": 1, "perfect_defences": 1}).hold().order("melee", at="Blue")
    dodged, taken = table.battle.decision().forecasts
    agrees(dodged, levels(NONE + 5, 6 @ DIE, 8, 10, 4), 7, 28)
    agrees(taken, levels(NONE + 5, NONE, 8, 10, 4), 7, 28)
    agrees(table.preview("dodge", willpower=True).forecasts[0], levels(NONE + 5, 6 @ DIE + 1, 8, 10, 4), 7, 28)
    assert table.preview("perfect").forecasts[0].chance("miss") == 1
    expected = float(levels(NONE + 5, 6 @ DIE, 8, 10, 4).clip(0).mean())
    assert table.order("dodge").last("attack").expected == pytest.approx(expected)


def test_a_charge_shows_both_attacks_and_both_valor_checks():
    preview = duel(gap=5, blue={"supernatural_leader": True, "valor": 2}).preview("charge", "Red", at="Blue")
    mine, theirs, my_valor, their_valor = preview.forecasts
    assert (mine.side, theirs.side) == (0, 1) and "into contact with Blue" in preview.text
    assert my_valor.chance("hesitates") == pytest.approx(float((3 @ DIE).probability("<", 2)))
    assert their_valor.chance("hesitates") == pytest.approx(0.6**2)


def test_the_rout_that_willpower_would_avert():
    table = duel(roll(3, 1), gap=5, red={"supernatural_leader": True}, blue={"willpower": 1})
    (rout,) = table.order("charge", "Red", at="Blue").battle.decision().forecasts
    short = (2 - 6 @ DIE).clip(0)
    assert [chance.probability for chance in rout.chances] == pytest.approx(
        [float(short.probability(n)) for n in range(3)]
    )


def test_real_dice_give_the_losses_that_the_odds_expect():
    keys = {"willpower": 3, "perfect_defences": 1}
    battle = scenario([army("Red", (20, 24), **keys)], [army("Blue", (23.1, 24), **keys)])
    steps = [step for seed in range(40) for step in Match(RULES.begin(battle, seed), ["captain"] * 2).advance()]
    both = [luck([event for step in steps for event in step.events], side) for side in (0, 1)]
    losses, expected = sum(each.losses for each in both), sum(each.expected for each in both)
    assert expected > 1000 and abs(losses - expected) < 4 * expected**0.5
