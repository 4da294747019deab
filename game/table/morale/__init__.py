"""Leaders, and the ladder of morale, for the rulesets that move by squads (T20, T23 to T25)."""
