"""Fog of war: who sees whom, and what a side believes of the rest (T26 to T28)."""
