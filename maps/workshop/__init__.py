"""The seeded code that paints the tilesets and lays out the shipped maps: `python -m maps.workshop`."""
