"""Gaits, fatigue and the movement phase."""
