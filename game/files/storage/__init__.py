"""Finding, reading and writing a user's files."""
