"""Armies of one's own.

- `army` is one as a value, and `mustering` draws one to a budget.
- `keeping` reads and writes them as rosters, and `page` prints one. `filing` does both for the commands.
- `bringing` puts them into a scenario in place of its own.
"""
