"""Inchfield, a miniature-wargame simulator."""

import os

# pygame greets on import, which would spoil a command's JSON.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
