"""Hand to hand: `pairing` lists the blows, and `striking` rolls them."""
