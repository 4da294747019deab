"""A small kit of widgets that are drawn afresh each frame, in units that scale with the window."""
