"""Models made of simple solids: reading them from `assets/miniatures`, posing them, and rendering them."""
