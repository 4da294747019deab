import pytest

from game.core.faults import BadInput, Fault
from game.core.keys import Key, recognise, suggest

FLAG = Key("shield", False)
WEAPON = Key("weapon", "sword", choices=("sword", "battle-axe"))
ARROWS = Key("arrows", "unlimited", choices=("unlimited",), span=(-2, 1_000))
RANGE = Key("range", 1.0, span=(0.0, 5.0))


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        *((FLAG, typed, True) for typed in (True, "Yes", " x ", 1, 1.0, "ON")),
        *((FLAG, typed, False) for typed in (False, "no", 0, "FALSE")),
        *((WEAPON, typed, "battle-axe") for typed in ("Battle Axe", "battleaxe", " BATTLE_AXE ")),
        *((ARROWS, typed, 12) for typed in (12, 12.0, "12", "+12", "12.0")),
        (ARROWS, "−2", -2),
        (ARROWS, "Unlimited", "unlimited"),
        (RANGE, "2.5", 2.5),
        (RANGE, 5, 5.0),
        (Key("joins", ""), " Old Guard ", "Old Guard"),
    ],
)
def test_a_value_is_read_as_people_type_it(key, typed, value):
    read = key.read(typed)
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("key", "typed", "mend"),
    [
        (FLAG, "maybe", "Use true or false."),
        (WEAPON, "swrod", 'Did you mean "sword"?'),
        (WEAPON, "gun", "Use one of: sword, battle-axe."),
        (WEAPON, ["sword"], 'takes a single value, such as "sword".'),
        *(
            (ARROWS, typed, 'Use "unlimited" or a whole number from -2 to 1,000.')
            for typed in (1_001, -3, 2.5, "nan", float("inf"), True, "")
        ),
        (RANGE, 5.1, "Use a number from 0.0 to 5.0."),
    ],
)
def test_a_bad_value_is_refused_with_the_key_and_the_mend(key, typed, mend):
    with pytest.raises(ValueError) as error:
        key.read(typed)
    assert str(error.value).startswith(key.name) and str(error.value).endswith(mend)


def test_american_spelling_is_understood_and_a_misspelling_is_only_suggested():
    known = ("armour", "defence")
    assert [recognise(word, known) for word in ("Armor", "defense", "armuor")] == ["armour", "defence", None]
    assert suggest("armuor", known) == 'Did you mean "armour"?'


def test_a_fault_keeps_its_own_place_and_gains_a_file():
    faults = Fault("too many.", "row 4").within("levy.csv", "somewhere"), "no map."
    assert str(BadInput(*faults)) == "levy.csv, row 4: too many.\nno map."


def test_full_width_letters_are_read_as_plain_ones():
    assert Key("weapon", "sword", choices=("sword", "battle-axe")).read("Ｂａｔｔｌｅ　ａｘｅ") == "battle-axe"


def test_choices_that_include_true_and_false_are_read_as_a_flag_is():
    key = Key("supernatural", "usual", choices=("usual", "true", "false"))
    assert [key.read(typed) for typed in ("Yes", True, 0, "Usual")] == ["true", "true", "false", "usual"]
