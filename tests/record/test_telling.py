"""Whole battles in every ruleset, as their records tell them."""

import csv
import re
from dataclasses import replace
from functools import cache

import pytest

from game.play.match import Match
from game.record import narration
from game.record.exports.report import write_report
from game.record.exports.spreadsheet import write_events
from game.record.reading import read_record
from game.record.writing import Recorder
from game.rules import RULESETS
from tests.record.keep import KEPT
from tests.rules.contract.scenes import scene
from tests.table.sandtable import scenario, squad, terrain

RIDERS = (
    [squad("Riders", 6, (8, 12), horse="plain", armour="light", attack=-10, defence=5)],
    [squad("Halberds", 8, (22, 12), weapon="halberd", strike="horse", skill="shock")],
)


def fought(battle, seed, folder):
    match = Match(RULESETS[battle.ruleset].begin(battle, seed), ("captain", "recruit"))
    recorder = Recorder(match, folder / "a.battle", seed, RULESETS)
    match.fight()
    return read_record(recorder.path)


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    @cache
    def of(name):
        if name == "riders":
            battles = [scenario("skirmish", *RIDERS, turn_limit=8)] * 3
        else:
            battles = [replace(scene(name), turn_limit=10)] * 3
        kept = [read_record(path) for path in KEPT.glob(f"{name}-1.battle")]
        return kept + [fought(battle, seed, tmp_path_factory.mktemp(name)) for seed, battle in enumerate(battles)]

    return of


def died(turn, ruleset):
    """From the table before and after. A band's characters are on its chart, and an army or a figure is a piece."""
    if ruleset == "maiden-saga":
        before, after = (
            sum(gauge.note == "dead" for card in view.cards for gauge in card.chart)
            for view in (turn.before, turn.after)
        )
    else:
        before, after = (sum(p.status == "fallen" for p in view.pieces) for view in (turn.before, turn.after))
    return after - before


def read_as_dead(line):
    """What a reader would count."""
    told = sum(map(int, re.findall(r"(\d+) dead", line.text)))
    return told + (line.dead if re.search(r"(is|are) (dead|sunk|destroyed)\.$", line.text) else 0)


@pytest.mark.parametrize("most", [2, 12])
@pytest.mark.parametrize("name", [*RULESETS, "riders"])
def test_a_summary_s_dead_are_the_turn_s_dead(records, name, most):
    turns = [(record, record.turn(number)) for record in records(name) for number in record.turns]
    deaths = [died(turn, name) for _, turn in turns]
    assert sum(deaths) > 0
    assert [sum(map(read_as_dead, narration.summary(record, turn, most))) for record, turn in turns] == deaths


def test_those_battles_have_riders_killed_with_their_horses_and_by_their_falls(records):
    events = [e for record in records("riders") for turn in record.turns for e in record.turn(turn).events]
    assert {"horse blow", "fall"} <= {event.kind for event in events if event.cue and event.cue.falls}


@pytest.mark.parametrize("name", RULESETS)
def test_a_summary_is_in_the_order_of_the_events_and_has_every_halt(records, name):
    for record in records(name):
        for turn in map(record.turn, record.turns[1:]):
            lines, order = narration.summary(record, turn), [id(event) for event in turn.events]
            firsts = [order.index(id(line.events[0])) for line in lines if line.events and line.text[:4] != "Also"]
            assert firsts == sorted(firsts)
            assert {e.text for e in turn.events if e.kind == "halt"} <= {line.text for line in lines}


@pytest.mark.parametrize("arrives", [2, 3])
@pytest.mark.parametrize("name", RULESETS)
def test_a_squad_is_told_and_counted_from_the_turn_in_which_it_arrives(name, arrives, tmp_path):
    west = [squad("Van", 1, (6, 18)), squad("Late", 1, (6, 8), arrives=arrives)]
    record = fought(scenario(name, west, [squad("Foe", 1, (290, 18))], terrain(300, 36), turn_limit=4), 1, tmp_path)
    turns = [record.turn(number) for number in record.turns]
    assert [turn.after.fighters(0) for turn in turns] == [1 + (number >= arrives) for number in range(5)]
    assert [turn.number for turn in turns for event in turn.events if event.kind == "arrival"] == [arrives]
    arrival = turns[arrives].events[0]
    assert (arrival.kind, arrival.phase) == ("arrival", turns[arrives].before.phases[0])
    assert f"Turn {arrives} (West 2, East 1)\n  {arrival.text}" in "\n".join(narration.narrate(record))
    write_events(record, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as sheet:
        assert [row["turn"] for row in csv.DictReader(sheet) if row["kind"] == "arrival"] == [str(arrives)]
    if arrives == 3:
        list(write_report(record, tmp_path / "a.html"))
        chapters = (tmp_path / "a.html").read_text(encoding="utf-8").split('id="turn-')[1:]
        assert [arrival.text in chapter for chapter in chapters] == [number == 3 for number in range(5)]


def test_initiative_is_told_in_the_turn_that_it_is_rolled_for(records):
    for record in records("mail-and-steel"):
        for turn in map(record.turn, record.turns[1:]):
            kinds = [event.kind for event in turn.events if event.kind != "arrival"]
            armies = turn.before.fighters(0) + turn.before.fighters(1)
            assert kinds[:armies] == ["initiative"] * armies and kinds.count("initiative") == armies
