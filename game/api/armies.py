"""Armies: to muster, and to show or print."""

import os

from game.api.arguments import Data, File, checked_seed, optional_path, path, text, warn
from game.armies import filing
from game.rules import RULESETS


def new_army(
    points: int,
    *,
    out: File | None = None,
    seed: int | None = None,
    theme: str | None = None,
    ruleset: str | None = None,
    house_rules: File | None = None,
    html: File | None = None,
    overwrite: bool = False,
) -> Data:
    """An army mustered to a budget, as `inchfield army new --json` gives it. `out` names the roster to write."""
    theme = None if theme is None else text("theme", theme, "saxon")
    asked = filing.Muster(points, checked_seed(seed), theme, _ruleset(ruleset), optional_path(house_rules))
    return filing.file_new_army(asked, RULESETS, optional_path(out), optional_path(html), overwrite, warn).data()


def show_army(army: File, *, ruleset: str | None = None, html: File | None = None, overwrite: bool = False) -> Data:
    """A roster or a kept army, as `inchfield army show --json` gives it. `html` names a page to write."""
    typed = os.fspath(path(army))
    return filing.show_army(typed, RULESETS, _ruleset(ruleset), optional_path(html), overwrite, warn).data()


def _ruleset(typed: str | None) -> str | None:
    return None if typed is None else text("ruleset", typed, "barsoom")
