"""The part of every rulebook that is about the table."""

from pathlib import Path

_TEXT = Path(__file__).with_name("rulebook.md").read_text(encoding="utf-8")
_TABLE = _TEXT.partition("## The simultaneous turn")[0]

TABLE_RULES = _TABLE.rstrip() + "\n"
"""Bases, terrain, victory and missions, for every ruleset."""

SIMULTANEOUS_TURN = _TEXT[len(_TABLE) :]
"""The turn, leaders, morale and fog, for the rulesets that use them."""
