"""The window: its loop, its screens and the kit that they are drawn with. It knows no ruleset by name."""
