"""Running one source of the rules both as plain Python and as machine code."""
