"""The screens before a battle: the start, saved battles, Quick Battle, the settings and the rulebook."""
