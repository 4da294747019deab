"""Paints tables and pieces onto pygame surfaces, with no window."""
