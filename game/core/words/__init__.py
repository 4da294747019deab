"""Events and tables in words."""
