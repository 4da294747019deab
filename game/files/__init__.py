"""Users' files, into a Scenario, with every fault gathered. `scenario` is the way in.

- Bytes and text: `disk` reads, `output` writes, `kinds` tells what a file is, and `catalogue` finds one by name.
- Typed values that know their place: `documents` (TOML), `sheets` and `workbooks` (spreadsheets), and `settings`
  (`--set`) each fill `forms`.
- The parts of a scenario: `battlefield` (from `tiled`), `sides`, `squads`, `roster` and `house_rules`.
- For the editor: `draft`, which keeps the user's text through `editing`.
"""
