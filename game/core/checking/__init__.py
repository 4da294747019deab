"""Limits on input, and the checks that orders and house rules need under any rules."""
