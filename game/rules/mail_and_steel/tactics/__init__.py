"""The computer's doctrines."""
