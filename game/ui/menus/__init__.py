"""The screens round a battle: the start, the settings, the rulebook and the result."""
