"""What a doctrine of any ruleset may mean by an order for a mission or for morale. Its own intents follow these."""

SHARED_INTENTS = {
    "": "",
    "escape": "makes its escape",
    "fetch": "goes for the loads",
    "carry": "carries the loads home",
    "burn": "goes to set the fire",
    "take-ground": "makes for ground that scores",
    "keep-ground": "keeps the ground that it was sent to",
    "chase": "goes to stop the enemy's errand",
    "hang-back": "hangs back until the way is open",
    "rally": "stands to recover its nerve",
    "draw-off": "draws off to rally",
    "lead": "keeps the banner behind the line",
    "hearten": "brings the banner to those who waver",
}
ESCAPES, FETCHES, CARRIES, BURNS, TAKES_GROUND, KEEPS_GROUND, CHASES, HANGS_BACK = range(1, 9)
RALLIES, DRAWS_OFF, LEADS, HEARTENS = range(9, 13)
