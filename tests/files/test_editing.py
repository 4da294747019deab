"""Edits to a TOML text give the data that the same edits give to a dictionary, and disturb nothing else."""

import random

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from game import load_scenario
from game.core.faults import BadInput
from game.core.shipped import MAPS, SCENARIOS
from game.files.drafts import editing
from game.files.drafts.draft import Draft

TYPED = '''\
# Club night
Title   = 'The Mill'   # working title
table = [
  72,  # wide
  48,
]
briefing = """
[[side]]
# not a comment"""

[zones]
"the mill" = [1, 2, 3, 4]  # roughly

# ---- the defenders ----

[[side]]
name = "Lion"

  # The anvil.
  [[side.squad]]
  name = "Pikes"
  count = 10 # all I own

  # They have lost their shields.
  armor = "light"

  # The hammer.
  [[side.squad]]
  name = "Knights"

# ---- the attackers ----

[[side]]
name = "Boar"

[side.squad]
name = "Raiders"

# The end.
'''
INLINE = """\
title = "Inline"
zones.hill = [1, 2, 3, 4]
rulings = { tie = "misses" }

[[side]]
name = "Lion"
squad = [
  { name = "Pikes", count = 10 },  # the anvil
  { name = "Knights" },
]

[[side]]
name = "Boar"
squad = { name = "Raiders" }"""
TOML_1_1 = """\
title = "\\x41 Mill"
rulings = {
  tie = "misses",  # as the club plays it
}
side = [
  {
    name = "A",  # the defenders
    squad = [{ name = "x", count = 2, }],
  },
  { name = "B", squad = { name = "y", }, },
]
"""
ALL_INLINE = 'side = [{name = "A", squad = [{name = "x"}]}, {name = "B", squad = []}]\n'


def listed(data):
    """With each lone table as a list of one, and without what is empty."""
    for side in data["side"]:
        for key in ("squad", "objective"):
            side[key] = [side[key]] if isinstance(side.get(key), dict) else side.get(key, [])
    return {key: value for key, value in data.items() if value != {}}


def test_a_changed_value_keeps_its_spelling_spacing_and_comment(tmp_path):
    draft = Draft(TYPED, tmp_path)
    draft.put(("title",), "The Weir")
    draft.put(("side", 0, "squad", 0, "count"), 1, usual=True)
    draft.put(("side", 0, "squad", 0, "armour"), "plate")
    draft.rename(("zones", "the mill"), "weir")
    expected = TYPED.replace("'The Mill'", '"The Weir"').replace("= 10 #", "= 1 #").replace("light", "plate")
    assert draft.text == expected.replace('"the mill"', "weir")


def test_new_keys_and_tables_go_where_a_writer_would_put_them(tmp_path):
    draft = Draft(TYPED, tmp_path)
    draft.put(("side", 0, "squad", 0, "at"), [20.0, 36.5])
    draft.append(("side", 0, "squad"), {"name": "Bows"})
    draft.put(("rulings", "tie"), "misses")
    expected = TYPED.replace("all I own\n", "all I own\n  at = [20, 36.5]\n")
    expected = expected.replace('"Knights"\n', '"Knights"\n\n  [[side.squad]]\n  name = "Bows"\n')
    assert draft.text == expected.replace("roughly\n", 'roughly\n\n[rulings]\ntie = "misses"\n')


def test_a_removed_squad_takes_its_own_comments_and_no_others(tmp_path):
    draft = Draft(TYPED, tmp_path)
    draft.remove(("side", 0, "squad", 0))
    assert draft.text == TYPED[: TYPED.index("  # The anvil")] + TYPED[TYPED.index("  # The hammer") :]
    draft.remove(("side", 0, "squad", 0))
    draft.remove(("side", 1, "squad", 0))
    assert draft.text.endswith('"Lion"\n\n# ---- the attackers ----\n\n[[side]]\nname = "Boar"\n\n# The end.\n')


@pytest.mark.parametrize("text", [TYPED, INLINE, ALL_INLINE, TOML_1_1], ids=["headings", "inline", "all inline", "1.1"])
@pytest.mark.parametrize("seed", range(4))
def test_random_edits_agree_with_a_dictionary(text, seed, tmp_path):
    rng, draft, model = random.Random(seed), Draft(text, tmp_path), listed(tomli.loads(text))
    for step in range(40):
        side, kind, deed = rng.randrange(2), rng.choice(("squad", "objective")), rng.randrange(6)
        members, value = model["side"][side][kind], rng.choice((step, True, "a # 'b' \"c\"", [1, 2.5]))
        n, key = rng.randrange(len(members) or 1), rng.choice(("count", "at", "odd key"))
        if deed == 0 or not members:
            members.append({"name": str(step)})
            draft.append(("side", side, kind), members[-1])
        elif deed == 1:
            del members[n]
            draft.remove(("side", side, kind, n))
        elif deed == 2:
            members[n].pop(key, None)
            draft.remove(("side", side, kind, n, key))
        elif deed == 3:
            table = rng.choice(("zones", "rulings"))
            model.setdefault(table, {})[key] = value
            draft.put((table, key), value)
        else:
            members[n][key] = value
            draft.put(("side", side, kind, n, key), value)
        assert listed(tomli.loads(draft.text)) == model, draft.text
    while draft.history.can_undo:
        draft.history.undo()
    assert draft.text == text


@given(
    st.lists(
        st.text("a #=[]'é龍\t\r\0\u2028")
        | st.sampled_from(['"', '"""', "\\", "\n", "  ", "\x1b", "\x7f", "word " * 30])
    ).map("".join)
)
def test_any_text_is_stored_as_text(words):
    text = editing.put(editing.put(TYPED, ("briefing",), words), ("zones", words[:20] + "!"), 1)
    data = tomli.loads(editing.put(text, ("side", 0, "name"), "Bear"))
    assert (data["briefing"], data["zones"][words[:20] + "!"], data["side"][0]["name"]) == (words, 1, "Bear")


def test_a_long_briefing_is_written_in_short_lines():
    text = editing.put("", ("briefing",), 'Hold the 12" bridge. ' * 40)
    assert max(map(len, text.splitlines())) <= 120
    assert '12" bridge' in text


def test_saving_keeps_windows_line_ends_and_every_other_byte(tmp_path):
    path = tmp_path / "mill.toml"
    path.write_bytes(TYPED.replace("\n", "\r\n").encode())
    draft = Draft.open(path)
    draft.put(("side", 1, "name"), "Bär")
    draft.save(path)
    assert path.read_bytes() == TYPED.replace("Boar", "Bär").replace("\n", "\r\n").encode()
    assert [each.name for each in tmp_path.iterdir()] == ["mill.toml"]


def test_saved_elsewhere_it_still_finds_its_files_and_so_does_an_undone_step(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "levy.csv").write_text("name\nFyrd\n")
    draft = Draft('map = "ford.tmx"\n[[side]]\nroster = "levy.csv"\n', tmp_path / "old")
    draft.put(("title",), "Moved")
    draft.save(tmp_path / "moved.toml")
    draft.history.undo()
    assert tomli.loads(draft.text) == {"map": "ford.tmx", "side": [{"roster": "old/levy.csv"}]}
    (tmp_path / "ford.tmx").touch()
    assert draft.reference(MAPS / "ford.tmx") == (MAPS / "ford.tmx").as_posix()


def test_a_failed_save_changes_nothing(tmp_path):
    (tmp_path / "file").touch()
    draft = Draft(TYPED, tmp_path)
    draft.put(("title",), "Lost?")
    for path in (tmp_path / "file" / "mill.toml", SCENARIOS / "mill.toml"):
        with pytest.raises(BadInput, match=r"mill\.toml"):
            draft.save(path)
    assert (draft.changed, draft.path, draft.folder) == (True, None, tmp_path)


@pytest.mark.parametrize(("title", "stem"), [("../A/b: c?", "a-b-c"), ("CON", "con-battle"), ("…", "scenario")])
def test_a_title_gives_a_safe_file_name(title, stem, home):
    draft = Draft("", home)
    draft.put(("title",), title)
    assert draft.fresh_path() == home / "scenarios" / f"{stem}.toml"
    draft.save(draft.fresh_path())
    assert draft.fresh_path().name == f"{stem}-2.toml"


def test_a_scenario_is_not_saved_over_its_own_house_rules(tmp_path):
    (tmp_path / "house.toml").write_text("# mine\n")
    with pytest.raises(BadInput, match="being read"):
        Draft('house_rules = "house.toml"\n', tmp_path).save(tmp_path / "house.toml")
    assert (tmp_path / "house.toml").read_text() == "# mine\n"


def test_toml_1_1_is_read_on_every_python(tmp_path):
    (tmp_path / "a.toml").write_text("table = [48, 36]\n" + TOML_1_1)
    scenario = load_scenario(tmp_path / "a.toml")
    assert (scenario.title, scenario.figures) == ("A Mill", 3)
