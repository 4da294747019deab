"""What a hit does, and the odds of it."""
