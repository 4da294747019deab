"""Objectives that change the table, and what a player is shown of them all."""
