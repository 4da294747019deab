"""Dice pools: attacks, defences and nerve."""
