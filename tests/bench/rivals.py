"""Players with one idea each, for any ruleset. They leave every question but where to go to the recruit."""

from game.core.faults import Refusal
from game.core.geometry import ahead, bearing, centre, distance
from game.core.orders import DONE, Order

_MANOEUVRES = ("orders", "move")
_TOO_NEAR, _STEP_BACK = 14, 8


def still(battle):
    """It stands, and shoots at will."""
    decision = battle.decision()
    if decision.kind not in _MANOEUVRES:
        return battle.advise("recruit")
    return [Order(DONE) if decision.squad is None else Order("hold", decision.squad)]


def rush(battle):
    """Everything goes at the nearest enemy."""
    return _by(battle, "rash")


def flanker(battle):
    """Everything goes round the left."""
    return _by(battle, "left")


def skirmisher(battle):
    """It stands and shoots, and falls back from an enemy who comes near."""
    decision, places = battle.decision(), {}
    if decision.kind not in _MANOEUVRES or not any(verb.name == "move" for verb in decision.verbs):
        return still(battle)
    for piece in battle.view(decision.side).pieces:
        if piece.status == "fighting":
            places.setdefault((piece.side, piece.squad), []).append((piece.x, piece.y))
    enemies, orders = [centre(at) for (side, _), at in places.items() if side != decision.side], []
    for squad in decision.verb("move").squads if decision.squad is None else (decision.squad,):
        here = centre(places[decision.side, squad])
        near = min(enemies, key=lambda at: distance(here, at), default=None)
        back = near and distance(here, near) < _TOO_NEAR and ahead(here, bearing(near, here), _STEP_BACK)
        for order in (*[Order("move", squad, path=(back,))] * bool(back), Order("hold", squad)):
            try:
                battle.preview(order)
            except Refusal:
                continue
            orders.append(order)
            break
    return [*orders, Order(DONE)] if decision.squad is None else orders or still(battle)


def _by(battle, stratagem):
    if battle.decision().kind in _MANOEUVRES:
        battle.adopt(battle.decision().side, stratagem)
    return battle.advise("recruit")


RIVALS = {player.__name__: player for player in (still, rush, skirmisher, flanker)}
