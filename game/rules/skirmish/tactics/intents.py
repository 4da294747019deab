"""What a doctrine means by an order, to follow the squad's name. Records store the numbers, so add at the end."""

_LINES = [""]


def _intent(line: str) -> int:
    _LINES.append(line)
    return len(_LINES) - 1


CLOSE = _intent("closes with the nearest enemy")
FIGHT = _intent("fights on")
VOLLEY = _intent("stands and shoots")
RISK = _intent("shoots into the melee, whatever the risk")
BIDE = _intent("waits for a clear shot")
MAKE_FOR = _intent("makes for the objective")
GUARD = _intent("holds the objective")
REMOUNT = _intent("goes back to its horses")
BRACE = _intent("braces to meet the attack")
WAIT = _intent("waits")
ADVANCE = _intent("advances with the line")
DRESS = _intent("waits for the line to come up")
RESERVE = _intent("stays in reserve until the lines meet")
LET_SHOOT = _intent("holds while the bows do their work")
STAND_GROUND = _intent("stands its ground, with time on its side")
HURRY = _intent("hurries through the arrows")
CHARGE = _intent("charges")
ENGAGE = _intent("closes to fight")
GANG_UP = _intent("falls on an enemy that is already fighting")
SILENCE = _intent("goes for the archers")
FLANK = _intent("goes round to take the enemy from behind")
GO_ROUND = _intent("takes another way, since the nearest is choked")
WEAK_SPOT = _intent("goes for the dragon's weak spot")
DUEL = _intent("shoots at the enemy's archers")
LOB = _intent("drops arrows on an enemy that it cannot aim at")
SEEK_SHOT = _intent("moves up for a better shot")
PICK_OFF = _intent("picks off those on the edge of the melee")
KEEP_SAFE = _intent("keeps out of harm's way")
HEAD_OFF = _intent("heads the enemy off from its objective")
RECEIVE = _intent("stands to take the force out of the charge")
AWAIT = _intent("holds the line, and lets the enemy come")
SHY = _intent("keeps off an enemy that is set to meet it")
STALK = _intent("trots up, looking for a way round")
LET_GO = _intent("lets a beaten enemy go")
LEAD_ON = _intent("shoots on the march, so as not to hold up those behind")
QUEUE = _intent("waits its turn to get at the enemy")
CUT_OFF = _intent("stands, with no way to the enemy")

INTENTS = tuple(_LINES)
