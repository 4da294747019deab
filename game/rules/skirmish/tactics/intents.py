"""What a doctrine means by an order: the name that records store, and words to follow the squad's own name."""

from game.table.objectives.intents import SHARED_INTENTS

INTENTS = dict(SHARED_INTENTS)


def _intent(name: str, words: str) -> int:
    INTENTS[name] = words
    return len(INTENTS) - 1


CLOSE = _intent("close", "closes with the nearest enemy")
FIGHT = _intent("fight", "fights on")
VOLLEY = _intent("volley", "stands and shoots")
RISK = _intent("risk", "shoots into the melee, whatever the risk")
BIDE = _intent("bide", "waits for a clear shot")
MAKE_FOR = _intent("make-for", "makes for the objective")
GUARD = _intent("guard", "holds the objective")
REMOUNT = _intent("remount", "goes back to its horses")
BRACE = _intent("brace", "braces to meet the attack")
WAIT = _intent("wait", "waits")
ADVANCE = _intent("advance", "advances with the line")
DRESS = _intent("dress", "waits for the line to come up")
RESERVE = _intent("reserve", "stays in reserve until the lines meet")
LET_SHOOT = _intent("let-shoot", "holds while the bows do their work")
STAND_GROUND = _intent("stand-ground", "stands its ground, with time on its side")
HURRY = _intent("hurry", "hurries through the arrows")
CHARGE = _intent("charge", "charges")
ENGAGE = _intent("engage", "closes to fight")
GANG_UP = _intent("gang-up", "falls on an enemy that is already fighting")
SILENCE = _intent("silence", "goes for the archers")
FLANK = _intent("flank", "goes round to take the enemy from behind")
GO_ROUND = _intent("go-round", "takes another way, since the nearest is choked")
WEAK_SPOT = _intent("weak-spot", "goes for the dragon's weak spot")
DUEL = _intent("duel", "shoots at the enemy's archers")
LOB = _intent("lob", "drops arrows on an enemy that it cannot aim at")
SEEK_SHOT = _intent("seek-shot", "moves up for a better shot")
PICK_OFF = _intent("pick-off", "picks off those on the edge of the melee")
KEEP_SAFE = _intent("keep-safe", "keeps out of harm's way")
HEAD_OFF = _intent("head-off", "heads the enemy off from its objective")
RECEIVE = _intent("receive", "stands to take the force out of the charge")
AWAIT = _intent("await", "holds the line, and lets the enemy come")
SHY = _intent("shy", "keeps off an enemy that is set to meet it")
STALK = _intent("stalk", "trots up, looking for a way round")
LET_GO = _intent("let-go", "lets a beaten enemy go")
LEAD_ON = _intent("lead-on", "shoots on the march, so as not to hold up those behind")
PRESS = _intent("press", "presses an enemy that is shaken")
QUEUE = _intent("queue", "waits its turn to get at the enemy")
CUT_OFF = _intent("cut-off", "stands, with no way to the enemy")
TAKE_COVER = _intent("take-cover", "takes cover from the arrows")
STEAL_UP = _intent("steal-up", "comes on by a way that is sheltered from the arrows")
