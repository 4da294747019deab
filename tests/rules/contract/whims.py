"""Random orders, built from nothing but a Decision's verbs and a View, as a window builds them."""

from dataclasses import replace

from game.core.orders import CONCEDE, Order, Target


def whim(chance, battle, verb):
    """An order of the shape that the verb asks for. The rules may still refuse it."""
    side, view, terrain = battle.decision().side, battle.view(), battle.scenario.terrain
    squad = None if verb.squads is None else chance.choice(verb.squads or (None,))
    standing = [piece for piece in view.pieces if piece.status == "fighting"]
    own = [piece for piece in standing if piece.squad == squad]

    def spot():
        near = chance.choice(own or standing) if chance.random() < 0.6 else None
        x = near.x + chance.uniform(-6, 6) if near else chance.uniform(0, terrain.width)
        y = near.y + chance.uniform(-6, 6) if near else chance.uniform(0, terrain.height)
        return min(max(x, 0), terrain.width), min(max(y, 0), terrain.height)

    target, pieces = None, ()
    if verb.aims:
        aim = chance.choice(verb.aims)
        mark = chance.choice([piece for piece in standing if (piece.side == side) == (aim == "friend")] or view.pieces)
        if aim == "friend" and own and (friends := [p for p in standing if p.side == side and p.squad != squad]):
            mark = min(friends, key=lambda piece: abs(piece.x - own[0].x) + abs(piece.y - own[0].y))
        targets = {"spot": Target(spot=spot()), "figure": Target(piece=mark.id)}
        target = targets.get(aim, Target(squad=mark.squad))
    if verb.pieces:
        pieces = tuple({chance.choice(own or view.pieces).id for _ in range(chance.choice((1, 1, 2)))})
    waypoints = min(chance.choice((0, 0, 1) if verb.aims else (1, 1, 2)), verb.path)
    facing = chance.uniform(-360, 720) if verb.facing and chance.random() < 0.5 else None
    options = {key.name: _value(chance, key) for key in verb.options if chance.random() < 0.4}
    return Order(verb.name, squad, target, tuple(spot() for _ in range(waypoints)), facing, pieces, options)


def blunder(chance, battle):
    """A whim with one of its inputs spoilt, as a user's own player might spoil it."""
    order = whim(chance, battle, chance.choice([verb for verb in battle.decision().verbs if verb != CONCEDE]))
    anything = chance.choice((-1, 999, *range(8)))
    spoilt = (
        {"verb": "dance"},
        {"squad": anything},
        {"target": Target(squad=anything)},
        {"target": Target(piece=anything)},
        {"target": Target()},
        {"pieces": (anything,)},
        {"path": ((-1.0, 5.0),)},
        {"path": ((14.5, 2.0),)},
        {"facing": float("nan")},
        {"options": dict.fromkeys(order.options or ["haste"], "never")},
    )
    return replace(order, **chance.choice(spoilt))


def next_orders(chance, battle, tried):
    """Orders to try next. `tried` counts the verbs obeyed so far, so that rare ones get their turn.

    The computer's advice is mixed in, since armies that only wander never come to blows.
    """
    verbs = [verb for verb in battle.decision().verbs if verb != CONCEDE]
    luck = chance.random()
    if luck < 0.1:
        return battle.advise("captain")
    if luck < 0.25:
        return [blunder(chance, battle)]
    weights = [1.5 if verb.ends else 15 if not tried[verb.name] else 0.2 if verb.umpire else 1 for verb in verbs]
    return [whim(chance, battle, chance.choices(verbs, weights)[0])]


def _value(chance, key):
    if isinstance(key.default, bool):
        return chance.random() < 0.5
    if key.choices:
        return chance.choice(key.choices)
    low, high = key.span
    return chance.randint(int(low), int(min(high, low + 4)))
