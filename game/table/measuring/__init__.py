"""The table for code in ordinary Python. A Ruler measures the ground, and `walking` moves a base among others."""

from game.table.measuring.discs import Disc, Others, near
from game.table.measuring.route import Route
from game.table.measuring.ruler import Ruler, remembered

__all__ = ["Disc", "Others", "Route", "Ruler", "near", "remembered"]
