import json
from dataclasses import replace

import pytest

from game.core.faults import BadInput
from game.core.orders import DONE, Order
from game.play.match import Match
from game.record import format as record_format
from game.record.reading import read_record
from game.record.resuming import branch, carry_on, resume
from game.record.verifying import verify
from game.record.writing import Recorder
from tests.record.brawl import RULES, BrawlRules, fought, recorded, scenario, unexpected

BOLD = Order("stance", options={"stance": "bold"})


def at_first_orders(path):
    recorder = recorded(path, ("human", "human"))
    recorder.match.order(Order(DONE))
    recorder.match.order(Order(DONE))
    return recorder


def at_a_defence(path):
    recorder = at_first_orders(path)
    for order in (BOLD, Order(DONE), Order(DONE)):
        recorder.match.order(order)
    return recorder


def test_half_given_orders_come_back_and_can_still_be_taken_back(tmp_path):
    recorder = at_first_orders(tmp_path / "a.battle")
    recorder.match.order(BOLD)
    recorder.match.undo()
    recorder.match.redo()
    match = resume(read_record(recorder.path), RULES, unexpected)
    assert match.battle.state() == recorder.match.battle.state()
    assert match.battle.state()["stance"] == ["bold", "wary"]
    match.undo()
    assert match.battle.state()["stance"] == ["wary", "wary"]


def test_a_turns_orders_are_those_that_stood(tmp_path):
    recorder = at_first_orders(tmp_path / "a.battle")
    wary = Order("stance", options={"stance": "wary"})
    for order in (BOLD, wary, Order("undo"), Order("undo"), Order("redo"), Order(DONE), wary):
        recorder.match.order(order)
    assert read_record(recorder.path).turn(1).orders == ((0, BOLD), (0, Order(DONE)), (1, wary))


def test_a_defence_half_chosen_comes_back(tmp_path):
    recorder = at_a_defence(tmp_path / "a.battle")
    match = resume(read_record(recorder.path), RULES, unexpected)
    assert match.battle.decision().kind == "defence"
    assert match.battle.state() == recorder.match.battle.state()


def test_a_side_handed_over_stays_handed_over(tmp_path):
    recorder = at_first_orders(tmp_path / "a.battle")
    recorder.match.hand_over(1, "captain")
    recorder.match.order(Order(DONE))
    recorder.match.advance()
    recorder.match.order(Order("parry"))
    assert resume(read_record(recorder.path), RULES, unexpected).players == ("human", "captain")


def test_a_users_own_player_is_replaced_with_a_warning(tmp_path):
    match = Match(RULES["brawl"].begin(scenario(), 1), (lambda battle: [Order(DONE)], "human"))
    Recorder(match, tmp_path / "a.battle", 1, RULES)
    warnings = []
    assert resume(read_record(tmp_path / "a.battle"), RULES, warnings.append).players[0] in ("recruit", "captain")
    assert '"custom"' in warnings[0]


def test_a_record_cut_at_any_byte_opens_says_so_and_resumes_to_the_same_file(tmp_path):
    fought(tmp_path / "whole.battle", needs=2)
    whole, cut = (tmp_path / "whole.battle").read_bytes(), tmp_path / "cut.battle"
    ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]
    edges = {end + near for end in ends[:-1] for near in (0, 1, 2)} | {end - 1 for end in ends[1:]}
    for size in sorted(edges | {*range(ends[0], ends[1]), *range(ends[1], ends[-1], 67)}):
        cut.write_bytes(whole[:size])
        record = read_record(cut)
        assert len(record.lines) == sum(end <= size for end in ends)
        assert ("unfinished" if size in ends or size - 1 in ends else "cut short") in record.notice()
        carry_on(record, RULES, warn=unexpected).match.fight()
        assert cut.read_bytes() == whole, size


def test_a_finished_battle_is_not_resumed(tmp_path):
    fought(tmp_path / "a.battle")
    with pytest.raises(BadInput, match=r"a\.battle: this battle is over"):
        resume(read_record(tmp_path / "a.battle"), RULES)


def test_the_records_own_tables_are_used_and_newer_ones_fill_the_gaps(tmp_path):
    class Later(BrawlRules):
        def tables(self):
            return {"morale": {"breaks": 3}, "blow": {"reach": 1, "needs": 6}}

    recorded(tmp_path / "a.battle", needs=2)
    tables = resume(read_record(tmp_path / "a.battle"), {"brawl": Later()}).battle.scenario.tables
    assert tables == {"blow": {"needs": 2, "reach": 1}, "morale": {"breaks": 3}}


def test_an_older_state_goes_through_the_rulesets_upgrade(tmp_path):
    class Later(BrawlRules):
        def upgrade(self, scenario, state, version):
            return state | {"came from": version}

    recorded(tmp_path / "a.battle")
    assert resume(read_record(tmp_path / "a.battle"), {"brawl": Later(3)}).battle.state()["came from"] == 1


def test_an_older_scenario_goes_through_the_rulesets_upgrade_however_often_it_is_taken_up(tmp_path):
    class Later(BrawlRules):
        def upgrade_scenario(self, scenario, version):
            return replace(scenario, tables={"blow": {"needs": scenario.tables["blow"]["needs"] + version}})

    path, later = recorded(tmp_path / "a.battle", needs=2).path, {"brawl": Later(3)}
    match = carry_on(read_record(path), later, warn=unexpected).match
    while match.battle.turn < 2:
        match.order(*match.battle.advise("recruit"))
    assert read_record(path).last_checkpoint()[1].version == 3
    assert resume(read_record(path), later, unexpected).battle.scenario.tables["blow"]["needs"] == 3


@pytest.mark.parametrize(
    ("registry", "words"),
    [({"brawl": BrawlRules(0)}, "version 1 of brawl, which is newer"), ({}, 'no ruleset "brawl"')],
)
def test_rules_that_this_release_lacks_are_refused_by_name(tmp_path, registry, words):
    recorded(tmp_path / "a.battle")
    with pytest.raises(BadInput, match=words):
        resume(read_record(tmp_path / "a.battle"), registry)


def test_a_turn_begun_under_other_rules_is_taken_up_from_the_last_step_that_holds(tmp_path):
    path, warnings = at_a_defence(tmp_path / "a.battle").path, []
    before, later = path.read_bytes(), {"brawl": BrawlRules(2, die=lambda face: 7 - face)}
    match = carry_on(read_record(path), later, warn=warnings.append).match
    assert "rules have changed" in warnings[0]
    assert (match.battle.decision().kind, match.battle.decision().side) == ("orders", 1)
    assert match.battle.state()["stance"][0] == "bold"
    assert read_record(path).table.view() == match.battle.view()
    match.order(Order(DONE))
    assert resume(read_record(path), later, unexpected).battle.state() == match.battle.state()
    assert path.read_bytes().startswith(before)


def test_a_branch_is_a_new_record_with_the_earlier_turns_in_it(tmp_path):
    path = tmp_path / "a.battle"
    result = fought(path)
    original, record = path.read_bytes(), read_record(path)
    recorder = branch(record, 3, RULES, tmp_path / "b.battle", unexpected)
    assert recorder.match.battle.view() == record.turn(3).before
    recorder.match.order(Order("umpire-remove", pieces=(2,)))
    assert recorder.match.fight() != result
    twig = read_record(tmp_path / "b.battle")
    assert twig.turn(2) == record.turn(2)
    assert not verify(twig, RULES).difference
    assert path.read_bytes() == original
    assert record.result == result


@pytest.mark.parametrize("turn", [0, 1, 2])
def test_a_branch_never_takes_its_parents_file(tmp_path, turn):
    path, warnings = tmp_path / "a.battle", []
    result = fought(path)
    original = path.read_bytes()
    assert branch(read_record(path), turn, RULES, path, warnings.append).match.fight() == result
    assert path.read_bytes() == original == (tmp_path / "a-2.battle").read_bytes()


def test_an_older_format_is_upgraded_in_memory_and_goes_on_in_a_new_file(tmp_path, monkeypatch):
    path, warnings = at_a_defence(tmp_path / "a.battle").path, []
    older = path.read_text().replace('"orders":[', '"commands":[')
    path.write_text(older)

    def rename(line):
        return {key.replace("commands", "orders"): value for key, value in line.items()}

    monkeypatch.setattr(record_format, "UPGRADES", [*record_format.UPGRADES, rename])
    recorder = carry_on(read_record(path), RULES, warn=warnings.append)
    recorder.match.order(Order("parry"))
    assert path.read_text() == older
    assert "older format" in warnings[0]
    assert json.loads(recorder.path.read_text().splitlines()[0])["format"] == 3
    assert read_record(recorder.path).table.turn == 2
