"""A campaign: a warband, a land and its rivals, from battle to battle. `campaign.Campaign` is the way in.

- `definition` reads the TOML file that says what a campaign may hold.
- `state` is how one stands, and `course` has the rules that move it on.
- `saving` keeps it, `steward` is the computer in the player's part, and `exports` shows it.
"""

RULESET = "skirmish"
