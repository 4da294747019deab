"""The least entry point that can be compiled. `report` says how its engine fared."""

import json
import sys
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from game.core.battle import DOCTRINES
from game.table.compiler.engine import Engine

STEP = len(DOCTRINES)


class Count(NamedTuple):
    cells: np.ndarray


def run(table, router, field, first, second, turns):
    table.cells[0] += STEP * turns


def specimen():
    return *(Count(np.zeros(1, np.int64)) for _ in range(3)), 0, 0, 21


RULESET = SimpleNamespace(specimen=specimen)


def report():
    engine, arguments = Engine(run, __name__), specimen()
    cached = engine.prepare(wait=False)
    compiled = engine.prepare(wait="--wait" in sys.argv)
    engine.run(*arguments)
    print(json.dumps({"cached": cached, "compiled": compiled, "count": int(arguments[0].cells[0])}))
