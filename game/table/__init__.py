"""The tabletop that the rulesets share: dice, terrain, sight, routes, formations, movement and victory."""
