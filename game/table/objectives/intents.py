"""What a doctrine of any ruleset may mean by an order for a mission, morale, a plan or fog. Its own come after."""

from game.core.scenario import PLANS
from game.table.plans.briefs import PLAN_WORDS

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
    **{f"plan-{plan}": words for plan, words in zip(PLANS[1:], PLAN_WORDS, strict=True)},
    "search": "looks for an enemy that it cannot see",
    "meet": "goes for an enemy that it can see",
    "waylay": "lies in wait",
}
ESCAPES, FETCHES, CARRIES, BURNS, TAKES_GROUND, KEEPS_GROUND, CHASES, HANGS_BACK = range(1, 9)
RALLIES, DRAWS_OFF, LEADS, HEARTENS = range(9, 13)
KEEPS_POST = 13
"""That of each later plan follows, in their order."""
SEARCHES, MEETS, LIES_IN_WAIT = range(19, 22)
