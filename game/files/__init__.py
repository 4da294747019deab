"""Scenarios, rosters, house rules and Tiled maps, read into a Scenario."""
