"""Finding a way over the ground."""
