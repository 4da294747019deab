"""Help from the computer: suggested orders, the chance to win, and a turn fought again."""
