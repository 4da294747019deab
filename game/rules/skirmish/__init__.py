"""Skirmish: one figure is one fighter, with bows, horses and dragons. rulebook.md numbers the rulings cited here."""
