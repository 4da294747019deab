"""Users' files, into a Scenario, with every fault gathered. `scenario` is the way in.

- Bytes and text: `storage` reads and writes, `kinds` tells what a file is, and `catalogue` finds one by name.
- Typed values that know their place: `documents` (TOML), `rosters` and `settings` (`--set`) each fill `forms`.
- The parts of a scenario: `battlefield` (from `tiled`), `sides`, `squads` and `house_rules`.
- For the editor: `drafts`, which keep the user's text.
"""
