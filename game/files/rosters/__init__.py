"""Armies kept in spreadsheets."""
