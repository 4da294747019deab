"""Columns, against the lists that docs/records.md says they stand for."""

import base64
import json

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from game.core.faults import BadInput
from game.record.packing.frames import Frame, unfolded


def read(line, raw=b""):
    text = base64.b64encode(zstandard.compress(json.dumps(line).encode() + b"\n" + raw)).decode()
    return json.loads(unfolded(text, 0, 1))


# The steps 5, -2 and 300 are 10, 3 and 600 in zigzag.
STEPS = bytes([10, 3, 88, 0, 0, 2, 0, 0, 0, 0, 0, 0])


@pytest.mark.parametrize(
    ("column", "raw", "meant"),
    [
        ({"$integers": [1, 3]}, b"\n" + STEPS, [5, 3, 303]),
        ({"$decimals": [0, 3, 2]}, STEPS, [0.05, 0.03, 3.03]),
        ({"$doubles": [0, 2]}, bytes(12) + bytes([0xF8, 0x00, 0x3F, 0xC0]), [1.5, -2.0]),
        ({"$picks": [["a", None], [1, 0, 0]]}, b"", [None, "a", "a"]),
        ({"$runs": [{"$integers": [0, 3]}, [2, 0, 1]]}, STEPS, [[5, 3], [], [303]]),
        ({"$tuples": [[1, 2], [3, 4]]}, b"", [[1, 3], [2, 4]]),
        ({"$some": [[7], [0, 1, 0]]}, b"", [None, 7, None]),
        ({"$objects": [{"x": [1, 2]}, [{"y": 3}, {}]]}, b"", [{"x": 1, "y": 3}, {"x": 2}]),
    ],
)
def test_each_kind_of_column(column, raw, meant):
    assert read(column, raw) == meant


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8)
    | st.lists(st.integers(-(10**10), 10**10).map(lambda n: n / 1000), min_size=1, max_size=8)
    | st.lists(st.integers(-(2**62), 2**62), min_size=1, max_size=8)
    | st.just([0.0, -0.0, 1.0])
)
def test_numbers_come_back_to_the_last_bit(some):
    frame, numbers = Frame(), some * 64
    assert repr(json.loads(unfolded(frame.text(frame.numbers(numbers)), 0, 1))) == repr(numbers)


@pytest.mark.parametrize(
    "column",
    [
        {"$integers": [0, 4]},
        {"$doubles": [-1, 1]},
        {"$doubles": [0, "1"]},
        {"$picks": [["a"], [1]]},
        {"$runs": [[1, 2], [1]]},
        {"$runs": [[1, 2], [2, -2, 2]]},
        {"$tuples": [[1, 2], [3]]},
        {"$some": [[7], [1, 1]]},
        {"$objects": [{"x": [1]}, []]},
    ],
)
def test_a_column_that_does_not_fit_is_refused(column):
    with pytest.raises(BadInput, match="cannot be read"):
        read(column, STEPS)


def test_a_few_bytes_cannot_ask_for_gigabytes():
    column = "x" * 1_000
    for _ in range(3):
        column = {"$picks": [[column], [0] * 1_000]}
    with pytest.raises(BadInput, match="larger than any step"):
        read(column)
