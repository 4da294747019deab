"""The table of limits gives the numbers that the code holds to."""

import importlib
import re
from pathlib import Path

LIMITS = """
core.checking.limits.MAX_FIGURES rules.maiden_saga.cast.MOST_FIGURES rules.mail_and_steel.field.MAX_ARMIES
core.checking.limits.MAX_TURNS core.checking.limits.MAX_TABLE_INCHES files.objectives.MOST_OBJECTIVES
core.checking.limits.MOST_POINTS core.checking.limits.MOST_LOADS files.battlefield.MOST_CORNERS files.forms.LONGEST_NAME
core.checking.limits.MAX_FILE_BYTES core.checking.limits.MAX_RECORD_BYTES files.documents.MOST_VALUES
files.house_rules.MOST_ENTRIES files.troops.MOST_TYPES files.rosters.sheets.WIDEST files.rosters.markup.MOST_CELLS
armies.army.MOST_POINTS core.checking.limits.MAX_PICTURE_PIXELS files.tiled.tile_data.MOST_TILES
files.tiled.normalising.MOST_LAYERS files.tiled.normalising.DEEPEST_GROUP files.tiled.normalising.MOST_CHUNKS
files.tiled.trees.MOST_ELEMENTS files.tiled.normalising.MOST_PARTS files.tiled.survey.MOST_WORK
terrain_box.landscape.MOST_FEATURES terrain_box.features.MOST_POINTS
lab.study.MAX_BATTLES lab.comparing.MAX_VARIANTS lab.workers.hiring.MAX_JOBS
"""


def test_each_row_is_a_limit_in_the_code():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\|[^|]*\| ([^|]+) \| ([\d,]+) \|$", page)
    for (what, stated), place in zip(rows, LIMITS.split(), strict=True):
        module, _, name = place.rpartition(".")
        unit = 2**20 if what.startswith("MB") else 1
        assert int(stated.replace(",", "")) * unit == getattr(importlib.import_module(f"game.{module}"), name), what
