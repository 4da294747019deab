import pickle
from dataclasses import FrozenInstanceError

import numpy as np
import pytest

from game.core.columns import amended, in_bulk
from game.core.events import Cue, Event, Track, TrackTable


def test_objects_made_in_bulk_are_like_any_other():
    made = in_bulk(Event, 2, kind="blow", text=["One.", "Two."], dice=(1, 2))
    meant = [Event("blow", "One.", dice=(1, 2)), Event("blow", "Two.", dice=(1, 2))]
    assert made == pickle.loads(pickle.dumps(made)) == meant
    assert amended(made, side=[0, 1])[1] == Event("blow", "Two.", side=1, dice=(1, 2))
    with pytest.raises(FrozenInstanceError):
        made[0].text = "Three."


@pytest.mark.parametrize("given", [{}, {"text": ["One."]}, {"text": "", "txet": ""}])
def test_a_field_that_is_missing_short_or_unknown_is_an_error(given):
    with pytest.raises(TypeError):
        in_bulk(Event, 2, kind="blow", **given)


def test_a_table_of_tracks_stands_for_the_tuple_of_them():
    points = [(0.0, 1.0, 2.0, 90.0), (1.0, 3.0, 2.0, 90.0), (0.0, 5.0, 5.0, 0.0)]
    table = TrackTable(np.array([7, 4]), np.array([2, 1]), np.array(points))
    tracks = Track(7, tuple(points[:2])), Track(4, tuple(points[2:]))
    assert len({Cue("move", tracks=table), Cue("move", tracks=tracks)}) == 1
    assert (tracks, len(table), table[1:]) == (table, 2, tracks[1:])
    assert TrackTable.of(tracks).points.tolist() == list(map(list, points))
