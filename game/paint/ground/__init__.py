"""What lies flat on the table, and the scenery that a map stands on it."""
