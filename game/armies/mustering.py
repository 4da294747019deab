"""Drawing an army to a budget, from a theme and a seed."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from game.armies.army import MOST_POINTS, Army, Row, cost, has_leaders, recruit, resized, size
from game.core.checking.limits import MAX_FIGURES, whole
from game.core.faults import BadInput
from game.core.heraldry import COLOURS, EMBLEMS, alike, rgb
from game.core.keys import recognise, suggest
from game.files.squads import Armoury

_HOSTS = ("Company", "Host", "Band", "Guard", "Muster", "Banner")
_WHIM = 0.35  # how far a type's share may stray from its theme's, as a logarithm
_DRAWS, _NEAR = 12, 0.985  # for an enemy: how many at most, and the share of the points that ends them
_USUAL_UP_TO = 2  # middling armies; a larger one has larger squads rather than ever more of them


def muster_army(armoury: Armoury, points: int, seed: int, theme: str | None = None) -> Army:
    """It costs no more than `points`. The same arguments give the same army, while the rules stay the same.

    Without a theme, the seed draws one. Raises BadInput.
    """
    points, troops = whole("The points", points, 1, MOST_POINTS), armoury.troops
    if not troops.themes:
        raise BadInput(f"The {armoury.ruleset.name} rules have no themes, so no army can be mustered for them.")
    dice = random.Random(f"army {seed}")
    drawn = dice.choice(list(troops.themes))
    if (name := recognise(theme or drawn, troops.themes)) is None:
        raise BadInput(f'There is no theme "{theme}". {suggest(theme or "", troops.themes)}')
    title, colour, emblem = draw_arms(dice)
    shares = {type_: share * math.exp(dice.uniform(-_WHIM, _WHIM)) for type_, share in troops.themes[name].items()}
    squads = spend(_whole_squads(shares, armoury, points), armoury, points)
    if not squads:
        least = min(cost(resized(recruit(type_, armoury), armoury, 1), armoury) for type_ in shares)
        raise BadInput(f"{points:,} points buy nobody of the theme {name}. Give at least {math.ceil(least):,}.")
    army = Army(title, armoury.ruleset.name, tuple(squads), colour, emblem, points)
    if army.figures > MAX_FIGURES:
        raise BadInput(f"{points:,} points buy {army.figures:,} figures, and the limit is {MAX_FIGURES:,}. Give fewer.")
    return army.led_by(_fittest_to_lead(squads, armoury)) if has_leaders(armoury) else army


def muster_enemy(armoury: Armoury, points: float, seed: int, unlike: str = "") -> Army:
    """Of several draws, the one that comes nearest to the points, in a colour that is not like that one."""
    budget, dice, theirs = min(max(1, round(points)), MOST_POINTS), random.Random(f"enemy {seed}"), rgb(unlike)
    drawn: list[Army] = []
    for attempt in range(_DRAWS):
        try:
            drawn.append(muster_army(armoury, budget, dice.getrandbits(48)))
        except BadInput:
            if not drawn and attempt == _DRAWS - 1:
                raise
        if drawn and drawn[-1].points(armoury) >= _NEAR * budget:
            break
    # Of several, the colour that is least like the other's: grey and navy differ, but not at a glance.
    arms = [draw_arms(dice) for _ in range(4)]
    name, colour, emblem = max(arms, key=lambda each: math.dist(theirs, COLOURS[each[1]]) if theirs else 0)
    while theirs and alike(theirs, COLOURS[colour]):
        name, colour, emblem = draw_arms(dice)
    return replace(max(drawn, key=lambda army: army.points(armoury)), name=name, colour=colour, emblem=emblem)


def draw_arms(dice: random.Random) -> tuple[str, str, str]:
    """A name, and the colour and the emblem that it tells of."""
    colour, emblem = dice.choice(list(COLOURS)), dice.choice(EMBLEMS)
    return f"{colour.title()} {emblem.title()} {dice.choice(_HOSTS)}", colour, emblem


def spend(squads: Sequence[Row], armoury: Armoury, budget: float) -> list[Row]:
    """The squads, grown or shrunk in proportion until they cost as much of the budget as they can."""
    rows, weights = list(squads), [size(row, armoury) for row in squads]
    costs = [cost(row, armoury) for row in rows]
    if (total := math.fsum(costs)) > budget:
        rows = [resized(row, armoury, max(1, int(size(row, armoury) * budget / total))) for row in rows]
        costs = [cost(row, armoury) for row in rows]
    growing = list(range(len(rows)))
    while growing:
        n = min(growing, key=lambda n: size(rows[n], armoury) / weights[n])
        spare = budget - math.fsum(costs)
        # Long strides at first, so that a great budget is not spent a figure at a time.
        stride = max(1, int(size(rows[n], armoury) * spare / budget / 4))
        for step in {stride: 0, 1: 0}:
            larger = resized(rows[n], armoury, size(rows[n], armoury) + step)
            if costs[n] < (dearer := cost(larger, armoury)) <= costs[n] + spare:
                rows[n], costs[n] = larger, dearer
                break
        else:
            growing.remove(n)
    return rows


def _whole_squads(shares: Mapping[str, float], armoury: Armoury, budget: int) -> list[Row]:
    """Each next squad is of the type that is furthest below its share."""
    scale = max(1.0, budget / (_USUAL_UP_TO * (armoury.troops.points or budget))) ** 0.75
    usual, all_shares = {}, math.fsum(shares.values())
    for type_, share in shares.items():
        # Dear troops come in a smaller squad, rather than crowd out the rest or stay at home.
        row = recruit(type_, armoury)
        within_share = budget * share / all_shares / cost(row, armoury)
        usual[type_] = _scaled(row, armoury, min(scale, max(0.6, within_share)))
    prices = {type_: cost(row, armoury) for type_, row in usual.items()}
    squads: list[Row] = []
    spent = dict.fromkeys(shares, 0.0)
    # One that is half paid for is taken, and all are then trimmed.
    while within := [type_ for type_ in shares if math.fsum(spent.values()) + prices[type_] / 2 <= budget]:
        type_ = min(within, key=lambda type_: (spent[type_] + prices[type_] / 2) / shares[type_])
        squads.append({**usual[type_], "name": recruit(type_, armoury, squads)["name"]})
        spent[type_] += prices[type_]
    while squads and math.fsum(cost(row, armoury) for row in spend(squads, armoury, budget)) > budget:
        squads.pop()
    lone = min((resized(row, armoury, 1) for row in usual.values()), key=lambda row: cost(row, armoury))
    return squads or [lone] * (cost(lone, armoury) <= budget)


def _scaled(row: Row, armoury: Armoury, scale: float) -> Row:
    """No larger than the rules allow."""
    sizes = range(max(1, round(size(row, armoury) * scale)), 0, -1)
    return next((each for to in sizes if cost(each := resized(row, armoury, to), armoury) < math.inf), row)


def _fittest_to_lead(squads: Sequence[Row], armoury: Armoury) -> int:
    """A guard if there is one, and otherwise the dearest foot."""
    roles = [armoury.troops.types[str(row["type"])].role for row in squads]
    each = [cost(row, armoury) / size(row, armoury) for row in squads]
    return max(range(len(squads)), key=lambda n: (roles[n] == "guard", roles[n] == "foot", each[n]))
