"""The terrain box's screen, on which a scenario's table is laid."""
