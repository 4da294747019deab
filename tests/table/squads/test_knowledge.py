"""A side's doctrine, view and previews go by what it remembers of a squad that it cannot see."""

import json

import pytest

from game.core.orders import Order, Target
from game.rules import RULESETS
from game.table.knowledge import lose_sight_of
from tests.table.sandtable import scenario, squad, terrain

NEAR, FAR = 1, 2


def battle_with_near_moved_unseen(name, place):
    """Red last saw Near at 20 inches, with Far at 40. Near has since gone to `place`."""
    rules = RULESETS[name]
    armies = [squad("Red", 1, (10, 24))], [squad("Near", 1, (30, 24)), squad("Far", 1, (50, 24))]
    battle = rules.begin(scenario(name, *armies, terrain(96, 48)), 1)
    battle.make_room_to_remember()
    lose_sight_of(battle.table, getattr(battle.field, next(iter(battle.schema))), battle.field.remembered, NEAR)
    battle.apply(Order("umpire-move", pieces=(NEAR,), path=(place,)))
    return battle


both = pytest.mark.parametrize("name", ["skirmish", "barsoom"])


@both
@pytest.mark.parametrize("compiled", [False, True])
def test_a_doctrine_makes_for_where_it_remembers_the_enemy(name, compiled, monkeypatch):
    monkeypatch.setenv("INCHFIELD_COMPILE", "on-demand" if compiled else "never")
    battle = battle_with_near_moved_unseen(name, (90, 24))
    assert battle.prepare(wait=True) == compiled
    assert battle.advise("recruit")[0].target == Target(NEAR)
    before = battle.view()
    battle.engine.run(battle.table, battle.router, battle.field, 0, -1, 0)
    assert battle.table.commands[0].squad == NEAR
    assert battle.view() == before, "the truth is put back"
    battle.make_room_to_remember()
    assert battle.advise("recruit")[0].target == Target(FAR)


@both
def test_nothing_that_a_side_is_handed_depends_on_where_an_unseen_squad_is(name):
    here, there = (battle_with_near_moved_unseen(name, place) for place in ((90, 24), (70, 5)))
    attack = Order("attack", 0, Target(NEAR))
    assert here.view(0) == there.view(0) and here.view(0).pieces[NEAR].x == 30
    assert here.preview(attack) == there.preview(attack)
    assert here.seen_by(0).view() == there.seen_by(0).view()
    assert (here.view(1).pieces[NEAR].x, there.view().pieces[NEAR].x) == (90, 70)


@both
def test_a_memory_is_saved(name):
    battle = battle_with_near_moved_unseen(name, (90, 24))
    again = RULESETS[name].restore(battle.scenario, json.loads(json.dumps(battle.state())))
    assert again.state() == battle.state()
    assert (again.view(0).pieces[NEAR].x, again.view().pieces[NEAR].x) == (30, 90)
