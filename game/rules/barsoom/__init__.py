"""Large-scale melee on the red planet: one die for each fighter."""
