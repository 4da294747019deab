"""The table of limits gives the numbers that the code holds to."""

import importlib
import re
from pathlib import Path

import pytest

from game.campaign.definition.schema import Definition, JobKind, Warband
from game.core.faults import BadInput
from game.files.documents import parse_document
from game.terrain_box.landscape import SIDES

LIMITS = """
core.checking.limits.MAX_FIGURES rules.maiden_saga.cast.MOST_FIGURES rules.mail_and_steel.field.MAX_ARMIES
core.checking.limits.MAX_TURNS core.checking.limits.MAX_TABLE_INCHES files.objectives.MOST_OBJECTIVES
core.checking.limits.MOST_POINTS core.checking.limits.MOST_LOADS files.battlefield.MOST_CORNERS files.forms.LONGEST_NAME
core.checking.limits.MAX_SEED core.checking.limits.MOST_FACES table.pieces.MOST_WAYPOINTS table.squads.asking.MOST_RANKS
api.playing._MOST_ORDERS play.match._MOST_STEPS_A_DECISION play.match._MOST_STEPS_A_TURN
core.checking.limits.MAX_FILE_BYTES files.forms.MOST_FAULTS files.troops.MOST_TYPES files.documents.MOST_VALUES parts
files.house_rules.MOST_ENTRIES files.house_rules.DEEPEST files.house_rules.LARGEST
core.checking.limits.MAX_RECORD_BYTES record.reading.LONGEST_OPENING record.reading._LONGEST_STEP
record.packing.frames._LARGEST record.checks._LONGEST_TEXT record.checks._MOST_MODELS record.checks._WIDEST_BASE
files.rosters.sheets.WIDEST files.rosters.markup.MOST_CELLS files.rosters.sheets._MOST_ROWS
files.rosters.sheets._LONGEST_LINE
armies.army.MOST_POINTS core.checking.limits.MAX_PICTURE_PIXELS files.tiled.tile_data.MOST_TILES
files.tiled.normalising.MOST_LAYERS files.tiled.normalising.DEEPEST_GROUP files.tiled.normalising.MOST_CHUNKS
files.tiled.trees.MOST_ELEMENTS files.tiled.normalising.MOST_PARTS files.tiled.survey.MOST_WORK
paint.ground.map_art._MOST_WORK
terrain_box.landscape.MOST_FEATURES terrain_box.features.MOST_POINTS terrain_box.features.LARGEST side
campaign.definition.schema.MOST_HOLDINGS rivals fighters troops jobs happenings turns name text campaign.steward.LONGEST
lab.study.MAX_BATTLES campaign.simulating.MOST_CAMPAIGNS lab.comparing.MAX_VARIANTS
lab.workers.hiring.MAX_JOBS
"""
MOST_PARTS = 100


def most(model, field):
    bounds = model.model_fields[field].metadata
    return next(found for bound in bounds for name in ("le", "max_length") if (found := getattr(bound, name, None)))


UNNAMED = {
    "parts": MOST_PARTS,
    "side": SIDES[1],
    "rivals": most(Definition, "rival"),
    "fighters": most(Warband, "most"),
    "troops": most(Definition, "troop"),
    "jobs": most(Definition, "job"),
    "happenings": most(Definition, "happening"),
    "turns": most(JobKind, "turn_limit"),
    "name": most(Definition, "campaign"),
    "text": most(Definition, "victory"),
}


def test_each_row_is_a_limit_in_the_code():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\|[^|]*\| ([^|]+) \| ([\d,]+) \|$", page)
    for (what, stated), place in zip(rows, LIMITS.split(), strict=True):
        module, _, name = place.rpartition(".")
        held = getattr(importlib.import_module(f"game.{module}"), name) if module else UNNAMED[name]
        assert int(stated.replace(",", "")) * (2**20 if what.startswith("MB") else 1) == held, what


def test_a_key_may_have_so_many_parts():
    assert parse_document(".".join("a" * MOST_PARTS) + " = 1").data
    with pytest.raises(BadInput, match="dotted parts"):
        parse_document(".".join("a" * (MOST_PARTS + 1)) + " = 1")
