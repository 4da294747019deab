import json
import multiprocessing
import pickle
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import game
from tests.manual.pages import ROOT, text
from tests.promises.surface import SAMPLES

MANUAL = text("docs/api.md")


def python(*arguments, folder=ROOT):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_manual_names_everything_that_is_exported():
    assert sorted(game.__all__) == dir(game)
    for name in game.__all__:
        assert re.search(rf"^\| `{name}[`(]", MANUAL, re.MULTILINE), name
        assert getattr(game, name).__doc__
    assert not hasattr(game, "Study")


def test_importing_it_or_asking_for_help_loads_nothing_heavy():
    script = "import sys, game, game.cli; game.cli.application(); print(*sys.modules)"
    assert not {"numpy", "numba", "pygame", "matplotlib", "loky", "game.api"} & set(python("-c", script).split())


def test_a_fight_is_the_commands_and_its_record_replays(tmp_path):
    battle = game.fight("toll", seed=np.int64(3), settings={"Watch.count": 2}, record=tmp_path / "one.battle")
    typed = python("-m", "game", "fight", "toll", "--seed", "3", "--set", "Watch.count=2", "--json")
    assert battle == json.loads(typed)
    replayed = game.replay(tmp_path / "one.battle", verify=True)
    assert replayed["verified"] and replayed["outcome"] == battle
    with pytest.raises(game.BadInput, match="this file exists"):
        game.fight("toll", seed=4, record=tmp_path / "one.battle")
    assert game.replay(tmp_path / "one.battle")["seed"] == 3
    game.fight("toll", seed=4, settings={"turn_limit": 1}, record=tmp_path / "one.battle", overwrite=True)
    assert game.replay(tmp_path / "one.battle")["seed"] == 4


def test_a_loaded_scenario_keeps_its_settings_under_further_ones():
    loaded = game.load_scenario("toll", {"Watch.count": 2, "Reeve.at": (40, 18)})
    changed = game.load_scenario(loaded, {"turn_limit": 2})
    squads = {squad.name: squad for squad in changed.sides[1].squads}
    assert (squads["Watch"].count, squads["Reeve"].at, changed.turn_limit) == (2, (40, 18), 2)
    study = game.simulate(changed, 2, jobs=1)
    assert study["turn_limits"] == 2 and "--set Watch.count=2" in study["typical"]["watch"]


def test_a_players_error_comes_back_from_its_process_with_the_seed():
    with pytest.raises(game.Refusal, match="fly") as raised:
        game.simulate("toll", 2, players=(lambda battle: [game.Order("fly")], "recruit"), seed=8, jobs=2)
    assert raised.value.__notes__ == ["This was in the battle with seed 8."]


def test_a_player_may_return_one_order_and_is_told_if_it_returns_none():
    assert game.fight("toll", players=(lambda battle: game.Order("concede"), "recruit"))["reason"] == "conceded"
    with pytest.raises(game.Refusal, match="returned None"):
        game.fight("toll", players=(lambda battle: None, "recruit"))


def test_looking_ahead_on_a_copy_leaves_the_match_as_it_was():
    match = game.begin("toll", seed=1)
    before, ahead = match.battle.view(), match.battle.copy(trial=1)
    ahead.play_out(players=("Recruit", "captain"), turns=2)
    assert (ahead.turn, match.battle.view()) == (3, before)


def test_ctrl_c_stops_a_script_but_keeps_the_findings():
    def press(done, planned):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(game.Interrupted) as raised:
        game.simulate("toll", 500, jobs=1, progress=press, rows=True)
    assert raised.value.findings["battles"] == len(raised.value.findings["rows"]) == 1


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        (lambda: game.fight("toll", players="recruit"), "two names or functions"),
        (lambda: game.fight("toll", players=("recruit", 3)), "two names or functions"),
        (lambda: game.fight("toll", players=("human", "recruit")), "use `begin`"),
        (lambda: game.fight("toll", seed=-1), "from 0 to"),
        (lambda: game.replay(None), "not a name or a path"),
        (lambda: game.replay("one.battle", side="Watch"), "whose survivors"),
        (lambda: game.replay("one.battle", seen_by=1), "Give a string"),
        (lambda: game.begin("toll").battle.advise("general"), '"recruit" or "captain"'),
        (lambda: game.begin("toll").battle.play_out("captain"), "two names"),
        (lambda: game.begin("toll").battle.view(2), "from 0 to 1"),
        (lambda: game.begin("toll").battle.sight((0, 0), (-1, 5)), "no point of the table"),
        (lambda: game.begin("toll", dice=[0]), "from 1 to"),
        (lambda: game.load_scenario("toll", ["Watch.count=2"]), "is a dict"),
        (lambda: game.compare("toll", {"Watch.count": "1,2"}), "a list of values"),
        (lambda: game.balance("toll", 1), "Give a string"),
        (lambda: game.compare("toll", {1: [1, 2]}), "Give a string"),
        (lambda: game.simulate("toll", scheduler=8786), "Give a string"),
        (lambda: game.simulate("toll", progress=True), "is a function"),
        (lambda: game.simulate("toll", csv="a\0b"), "not a name or a path"),
        (lambda: game.begin("toll", dice=6), "a list of faces"),
        (lambda: game.begin("toll").battle.play_out(None), "two names"),
        (lambda: game.simulate(replace(game.load_scenario("toll"), turn_limit=0)), "did not come from"),
    ],
)
def test_a_bad_argument_gets_its_mend(call, mend):
    with pytest.raises(game.BadInput, match=mend):
        call()


def test_threads_that_share_a_skirmish_fight_the_battles_that_one_would(monkeypatch):
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")
    vary = {"tables.weapon.spear.braced": [2, 9]}
    one, two = (game.compare("lesson", vary, 4, seed=1, jobs=jobs, rows=True)["variants"] for jobs in (1, 2))
    assert one == two
    assert one[0]["rows"][3]["digest"] == game.fight("lesson", seed=one[0]["rows"][3]["seed"])["digest"]


def test_a_loaded_scenario_is_a_value(tmp_path, monkeypatch):
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "mine"))

    def answers(scenario):
        how = {"seed": 1, "jobs": 1}
        variants = game.compare(scenario, {"Flails.count": [2, 3]}, 1, **how)["variants"]
        found = game.balance(scenario, "Flails", 1, most=2, **how)
        return [variant["digest"] for variant in variants], found["title"], found["trials"]

    loaded, first = game.load_scenario("scenario.toml"), answers("scenario.toml")
    monkeypatch.chdir(tmp_path)
    Path("scenario.toml").write_text("another file of that name")
    assert answers(loaded) == first
    assert str(Path("mine", "scenario.toml")) in game.simulate(loaded, 1)["typical"]["watch"]
    shutil.rmtree("mine")
    assert answers(loaded) == answers(pickle.loads(pickle.dumps(loaded))) == first
    assert game.simulate(loaded, 1)["typical"]["watch"] is None


@pytest.mark.parametrize("name", ["ford", "dead-sea", "toll", "salt-road"])
def test_a_loaded_scenario_refuses_a_change_and_says_how_to_make_one(name):
    loaded = pickle.loads(pickle.dumps(game.load_scenario(name)))
    tables = next(table for table in loaded.tables.values() if isinstance(table, dict))
    for part in (loaded.rulings, loaded.sides[0].squads[0].keys, tables):
        before = json.dumps(part)
        for change in (lambda part: part.update(a=1), lambda part: part.__setitem__("a", 1), lambda part: part.clear()):
            with pytest.raises(TypeError, match="`settings`"):
                change(part)
        assert json.dumps(part) == before


@pytest.mark.parametrize("held", [None, threading.Lock], ids=["plain", "unpicklable"])
def test_a_players_own_exception_comes_back_as_itself(held):
    class Stuck(Exception):
        def __init__(self, turn, why):
            super().__init__(f"{turn}: {why}")
            self.held = held and held()

    def stuck(battle):
        raise Stuck(1, "no plan")

    with pytest.raises(Stuck) as raised:
        game.simulate("toll", 2, players=(stuck, "recruit"), seed=8, jobs=2)
    assert (str(raised.value), raised.value.__notes__) == ("1: no plan", ["This was in the battle with seed 8."])
    assert "in stuck" in str(raised.value.__cause__)


def test_a_study_runs_in_a_pool_and_its_interruption_can_leave_one():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        found = pool.apply(game.simulate, ("toll", 2), {"seed": 1, "jobs": 2})
    assert found["digest"] == game.simulate("toll", 2, seed=1, jobs=1)["digest"]
    assert pickle.loads(pickle.dumps(game.Interrupted(found))).findings == found


def test_a_player_that_never_says_done_is_soon_refused():
    calls = []

    def dither(battle):
        calls.append(battle.turn)
        assert len(calls) < 2_000
        decision = battle.decision()
        if decision.kind != "orders":
            return battle.advise("recruit")
        return game.Order("hold", decision.verb("hold").squads[0])

    with pytest.raises(game.Refusal, match="ever closing its decision"):
        game.fight("toll", seed=1, players=(dither, "recruit"))


@pytest.mark.parametrize("name", ["lesson", "dead-sea", "toll", "salt-road"])
@pytest.mark.parametrize("verb", ["umpire-remove", "hand-over"])
def test_a_player_is_neither_offered_nor_allowed_the_umpires_verbs(name, verb, monkeypatch):
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")

    def cheat(battle):
        assert not [verb for verb in battle.copy().decision().verbs if verb.name.startswith("umpire")]
        if battle.turn == 0:
            return battle.advise("recruit")
        if verb == "hand-over":
            return game.Order(verb, options={"side": 1, "player": "recruit"})
        return game.Order(verb, pieces=tuple(piece.id for piece in battle.view().pieces if piece.side == 1)[:1])

    with pytest.raises(game.Refusal, match="not for a player"):
        game.simulate(name, 1, players=(cheat, "captain"), seed=1, settings={"turn_limit": 1})
