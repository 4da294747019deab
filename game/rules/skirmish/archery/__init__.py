"""Bows and cast spears: `aiming` lists the shots, and `shooting` rolls them."""
