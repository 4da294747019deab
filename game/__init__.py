"""Inchfield, a miniature-wargame simulator."""
