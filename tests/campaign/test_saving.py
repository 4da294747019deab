"""Whole campaigns, by the real rules: the same however they are stopped, moved, killed or cut."""

import hashlib
import json
import random
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.campaign.campaign import Campaign
from game.campaign.exports.standing import digest_of, standing
from game.campaign.saving import changes, read_save
from game.campaign.steward import Steward
from game.core.faults import BadInput
from game.record.reading import read_record
from game.rules import RULESETS
from tests.campaign.little import little, written
from tests.files import commands
from tests.killing import cuts, killed
from tests.promises.test_formats import pared

shell = commands.shell
pytestmark = pytest.mark.filterwarnings("ignore:.*cut short")

SEED = 2
KEPT = Path(__file__).with_name("kept")
ADVANCE = """
import sys, time, game
from game.campaign.saving import Save
from game.record.writing import Recorder

add, record, steps = Save.add, Recorder.__call__, []
Save.add = lambda *step: (add(*step), steps.append(step), tell(len(steps)))
Recorder.__call__ = lambda *step: (record(*step), tell(len(steps)))
game.advance_campaign(sys.argv[1], 2)
time.sleep(60)
"""


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The folder of a campaign that was played in one go, and how it ended."""
    folder = tmp_path_factory.mktemp("whole")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INCHFIELD_HOME", str(tmp_path_factory.mktemp("home")))
        game.new_campaign(written(little(), folder / "little.toml"), folder / "a.campaign", seed=SEED)
        return folder, game.advance_campaign(folder / "a.campaign")


@pytest.fixture
def copy(whole, tmp_path):
    return shutil.copytree(whole[0], tmp_path / "copy") / "a.campaign"


def steps_of(path):
    return [json.loads(line).get("step") for line in path.read_bytes().splitlines()]


def keep_lines(path, count):
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:count]))


def test_its_battles_are_ordinary_records_that_bear_out_the_roll(whole):
    folder, ended = whole
    assert ended["outcome"] and len(ended["battles"]) >= 3 and ended == game.show_campaign(folder / "a.campaign")
    records = [read_record(folder / path) for path in ended["battles"]]
    assert [record.result.outcome.winner == 0 for record in records] == [each == "won" for each in ended["results"]]
    for fighter in ended["warband"]:
        fates = [f for r in records for f in r.result.fates if f.id == fighter["id"] and f.status != "absent"]
        assert (len(fates), sum(fate.kills for fate in fates)) == (fighter["battles"], fighter["kills"])
        assert {fate.name.split()[0] for fate in fates} <= {fighter["name"].split()[0]}
    assert game.replay(folder / ended["battles"][0], verify=True)["verified"]


def test_the_same_seed_gives_the_same_campaign_turn_by_turn_from_folder_to_folder(whole, tmp_path):
    folder, turn = tmp_path / "0", 0
    stands = game.new_campaign(whole[0] / "little.toml", folder / "a.campaign", seed=SEED)
    while not stands["outcome"]:
        folder = folder.rename(tmp_path / str(turn := turn + 1))
        stands = game.advance_campaign(folder / "a.campaign", 1)
    assert stands == whole[1] and (folder / "a.campaign").read_bytes() == (whole[0] / "a.campaign").read_bytes()
    assert all(Path(read_record(folder / path).scenario.map).is_relative_to(folder) for path in stands["battles"])
    assert str(tmp_path).encode() not in b"".join(path.read_bytes() for path in folder.rglob("*.[bct]*"))


def test_a_simulated_campaign_is_the_one_that_is_played_on_any_workers(whole, shell):
    found = shell.json("campaign", "simulate", whole[0] / "little.toml", "-n", 1, "--seed", SEED)
    assert found["digest"] == hashlib.sha256(whole[1]["digest"].encode()).hexdigest()
    assert (found[whole[1]["outcome"]], found["battles"]["median"]) == (1, len(whole[1]["battles"]))
    both = game.simulate_campaigns(whole[0] / "little.toml", 2, seed=SEED, jobs=2)
    assert both["rows"][0] == found["rows"][0] and both["won"] + both["lost"] == both["campaigns"] == 2
    assert sum(band["battles"] for band in both["chances"]) == sum(row["battles"] for row in both["rows"])


def test_a_stopped_simulation_keeps_what_it_finished(whole):
    def stop(done, planned):
        raise KeyboardInterrupt

    with pytest.raises(game.Interrupted, match="after 1 campaigns") as raised:
        game.simulate_campaigns(whole[0] / "little.toml", 50, seed=SEED, jobs=1, player="reckless", progress=stop)
    assert [band["withdrew"] for band in raised.value.findings["chances"] if band["withdrew"]] == []


def test_a_cut_at_any_byte_loses_at_most_the_step_that_it_falls_in(copy):
    lines = copy.read_bytes().splitlines(keepends=True)
    ends = [len(b"".join(lines[: n + 1])) - 1 for n in range(len(lines))]
    for size in cuts(copy, random.Random(1), 40, least=ends[0] - 2000):
        if size < ends[0]:
            with pytest.raises(BadInput, match="cut short before its first turn"):
                read_save(copy)
        else:
            assert read_save(copy).lines == lines[: sum(end <= size for end in ends)]


def test_play_goes_on_from_a_cut_to_the_same_end_with_no_battle_fought_twice(whole, copy):
    dice, save = random.Random(2), copy.read_bytes()
    for _ in cuts(copy, dice, 2, least=len(save) - (len(save) - save.index(b"\n")) // 2):
        assert game.advance_campaign(copy) == whole[1] and copy.read_bytes() == save
    marched = max(n for n, step in enumerate(steps_of(copy)) if step == "march")
    record = copy.parent / whole[1]["battles"][-1]
    fought = record.read_bytes()
    for size in (0, 500, dice.randrange(fought.index(b"\n"), len(fought))):
        keep_lines(copy, marched + 1)
        record.write_bytes(fought[:size])
        assert game.advance_campaign(copy) == whole[1] and record.read_bytes() == fought
    assert len(list(copy.parent.rglob("*.battle"))) == len(whole[1]["battles"])


def test_a_kill_at_any_moment_loses_only_the_step_in_hand(whole, tmp_path):
    dice, save = random.Random(3), (whole[0] / "a.campaign").read_bytes()
    for attempt in range(2):
        path = tmp_path / str(attempt) / "a.campaign"
        game.new_campaign(whole[0] / "little.toml", path, seed=SEED)
        taken = killed(ADVANCE, path, dice=dice, steps=14)
        assert len(read_save(path).lines) - 1 >= taken
        assert game.advance_campaign(path, 2)["turn"] >= 3 and save.startswith(path.read_bytes())


def test_another_battle_in_its_place_is_never_taken_for_it_or_written_over(whole, copy):
    keep_lines(copy, steps_of(copy).index("march") + 1)
    first, second = (copy.parent / path for path in whole[1]["battles"][:2])
    shutil.copy(second, first)
    with pytest.raises(BadInput, match="holds another battle"):
        game.advance_campaign(copy, 1)
    keep_lines(copy, steps_of(copy).index("march"))
    assert game.advance_campaign(copy, 1)["battles"] == [whole[1]["battles"][0].replace(".battle", "-2.battle")]
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ([["silver"], "plenty"], "silver: Input should be a valid integer"),
        ([["leader"], 99], "its leader and home cannot be"),
        ([["fighters", 50, "kills"], 1], "this line is not a step"),
        ([["battles", 0, "record"], "../../elsewhere.battle"], "its records cannot be"),
        ([["battles", 0, "record"], "//server/share/a.battle"], "its records cannot be"),
    ],
)
def test_damage_is_placed_on_its_line_and_nothing_is_written(shell, copy, change, why):
    lines = copy.read_bytes().splitlines(keepends=True)
    place = steps_of(copy).index("settle") + 1
    copy.write_bytes(damaged := b"".join([*lines[:place], json.dumps({"step": "x", "changes": [change]}).encode()]))
    assert f"a.campaign, line {place + 1}: the campaign is damaged: {why}" in shell.refusal("campaign", "advance", copy)
    assert copy.read_bytes() == damaged


def test_a_save_that_an_editor_has_touched_reads_the_same_and_a_later_format_is_refused(whole, copy, shell):
    text = copy.read_text(encoding="utf-8")
    copy.write_text(text + "\n", encoding="utf-8-sig", newline="\r\n")
    assert game.show_campaign(copy) == whole[1]
    copy.write_text(text.replace('"format":1', '"format":2', 1), encoding="utf-8")
    assert "in format 2" in shell.refusal("campaign", "show", copy)
    copy.write_text(text.replace('"weapon":"sword","bow"', '"weapon":"laser","bow"'), encoding="utf-8")
    assert 'no weapon "laser"' in shell.refusal("campaign", "show", copy)


def test_no_file_is_replaced_unasked(shell, copy):
    save = copy.read_bytes()
    assert "add --overwrite" in shell.refusal("campaign", "new", "marches", "--out", copy)
    assert "ends in .campaign" in shell.refusal("campaign", "new", "marches", "--out", "levy.csv", "--overwrite")
    assert "never" in shell.refusal("campaign", "show", copy, "--html", copy, "--overwrite")
    assert "add --overwrite" in shell.refusal("campaign", "show", copy, "--html", "levy.csv")
    assert "already finished" in shell.run("campaign", "advance", copy)[2] and copy.read_bytes() == save
    copy.unlink()
    assert "another campaign's battles" in shell.refusal("campaign", "new", "marches", "--out", copy)
    assert shell.json("campaign", "new", "marches", "--out", copy, "--overwrite")["turn"] == 1
    assert not copy.with_name("a-battles").exists() and any(copy.with_name("a-battles-2").glob("01-*.battle"))
    assert (
        shell.json("campaign", "new", "marches", "--out", copy, "--overwrite", "--name", "The Owls")["name"] == "Owls"
    )


def test_two_who_play_one_save_at_once_each_keep_their_own(whole, tmp_path):
    game.new_campaign(whole[0] / "little.toml", path := tmp_path / "a.campaign", seed=SEED)
    warnings = []
    first, second = (Campaign.open(path, RULESETS, warnings.append) for _ in range(2))
    first.rename(0, "One")
    second.rename(0, "Two")
    assert [read_save(each.save.path).state.fighters[0].name for each in (first, second)] == ["One", "Two"]
    assert "this campaign is being saved as a-2.campaign" in warnings[0]


def test_the_chronicle_is_one_page_in_which_names_stay_text(whole, copy, shell):
    copy.write_bytes(copy.read_bytes().replace(whole[1]["name"].encode(), b"<b>Rooks</b>"))
    (copy.parent / whole[1]["battles"][0]).unlink()
    status, out, err = shell.run("campaign", "show", copy, "--html", "story.html")
    page = Path("story.html").read_text(encoding="utf-8")
    assert status == 0 and "is told without its picture" in err and "The <b>Rooks</b> in The Marches" in out
    assert "<b>Rooks" not in page and "The Chronicle of the &lt;b&gt;Rooks&lt;/b&gt;" in page
    assert page.count("The turning point") == len(whole[1]["battles"]) - 1
    assert all(source.startswith("data:image/") for source in re.findall(r'src="([^"]*)"', page))
    dead = [fighter["name"] for fighter in whole[1]["warband"] if fighter["status"] == "dead"]
    assert dead and all(name in page.partition("The roll of the dead")[2] for name in dead)


def test_a_kept_save_opens_whole_and_plays_on(tmp_path):
    """It was stopped in the middle of a battle. The files in `kept` are never edited."""
    path = shutil.copytree(KEPT, tmp_path / "kept") / "format-1.campaign"
    campaign, then = Campaign.open(path, RULESETS), json.loads((KEPT / "format-1.json").read_text(encoding="utf-8"))
    assert pared(standing(campaign.world), then) == then
    Steward().take_turn(campaign)
    assert campaign.state.turn == then["turn"] + 1 and digest_of(read_save(path).state) == digest_of(campaign.state)


PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
)


@given(PLAIN, PLAIN)
def test_changes_turn_any_data_into_any_other_in_its_order(old, new):
    data = {"it": json.loads(json.dumps(old))}
    for (*keys, last), value in changes({"it": old}, {"it": new}):
        holder = data
        for key in keys:
            holder = holder[key]
        holder.append(value) if isinstance(holder, list) and last == len(holder) else holder.__setitem__(last, value)
    assert json.dumps(data["it"]) == json.dumps(new)
