"""The battle screen."""
