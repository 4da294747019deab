"""The captain in a fight: splitting actions, choosing defences and spending Willpower by the odds."""

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from game.core.orders import DONE, Order, Target
from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.agenda import Blow, Shortfall, Strike
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import pools, striking
from game.rules.mail_and_steel.combat.odds import Odds
from game.rules.mail_and_steel.combat.pools import Defence
from game.rules.mail_and_steel.field import Field, Question
from game.rules.mail_and_steel.schema import Means
from game.rules.mail_and_steel.tactics import appraisal, manoeuvre
from game.rules.mail_and_steel.tactics.appraisal import Attack, Guards, levels, most_levels, size_up, worth

# Health levels that are worth a perfect defence, or a point of Willpower.
_PERFECT, _WILL = 2.5, 0.6
_MOST_WEIGHED = 6
# A Plan's fields. Those that are only weighed are bare tuples, which are much quicker to make.
_Bare = tuple[float, Means, int, int, int]
_VALUE = itemgetter(0)


class Plan(NamedTuple):
    value: float
    means: Means
    target: int
    attacks: int
    saved: int

    def order(self) -> Order:
        return _attack(self.means, self.target, self.attacks, self.saved)


@lru_cache(maxsize=2**12)
def _attack(means: Means, target: int, attacks: int, saved: int) -> Order:
    """The same few orders are given again and again, and finding one is quicker than making it."""
    options = {"attacks": attacks, "saved": saved} if attacks + saved > 1 else {}
    return Order(means, target=Target(target), options=options)


@lru_cache(maxsize=32)
def plain(verb: str) -> Order:
    """An order that has no inputs."""
    return Order(verb)


class _Threat(NamedTuple):
    attack: Attack
    part: tuple[int, int]
    likelihood: float


def advise(field: Field, question: Question) -> list[Order]:
    if question.army is None:
        return [Order(DONE)]
    army = field.armies[question.army]
    match question.kind:
        case "interrupt":
            return manoeuvre.interrupt(field, delegated=False) or [plain("wait")]
        case "move":
            return manoeuvre.move(field, army)
        case "action":
            return [best_action(field, army).order()]
        case "aim":
            return [Order("aim", target=Target(next_mark(field, field.top(Strike)).id))]
        case "defence":
            return [_defence(field, field.top(Blow))]
    return [plain("spend" if _worth_willpower(field, army, field.top(Shortfall)) else "keep")]


def alternatives(field: Field, question: Question) -> list[list[Order]]:
    """Only for a move. In a fight the exact odds are a better guide than play-outs."""
    if question.army is None or question.kind != "move":
        return []
    return manoeuvre.other_moves(field, field.armies[question.army])


def best_action(field: Field, army: Army) -> Plan:
    """The attack and the split that do most harm, less the harm that they leave it open to.

    Against an enemy that hits harder, the harm that it is spared counts for less: to parry much and strike little
    only draws out a fight that it is losing.
    """
    odds, threats, plans = field.odds, _threats(field, army), []
    for means, marks in striking.openings(field, army).items():
        for enemy in _nearest(army, marks):
            attack, guards = size_up(field, army, enemy, means), appraisal.guards_of(field, enemy, army, means)
            prize, fright, left = _prize(field, enemy), _fright(field, army, enemy, means), enemy.levels
            for attacks, saved, harm in _splits(odds, attack, guards, bool(threats)):
                plans.append((prize * min(harm + fright, left), means, enemy.id, attacks, saved))
    best = max(plans, key=_VALUE)
    if threats:
        best = _most_prudent(odds, plans, best, threats, worth(field, army))
    return Plan(*best)


def _most_prudent(
    odds: Odds, plans: list[_Bare], boldest: _Bare, threats: Sequence[_Threat], own_worth: float
) -> _Bare:
    """The first whose value, less its danger, is greatest. One that would lose even with no danger is not weighed."""
    caution = min(_VALUE(boldest) / (own_worth * _danger(odds, threats, 1, 0) + 0.01), 1.0)
    best, most = boldest, -math.inf
    for plan in sorted(plans, key=_VALUE, reverse=True):
        value, _, _, attacks, saved = plan
        if value < most:
            break
        value -= caution * (own_worth * _danger(odds, threats, attacks, saved))
        if value > most or (value == most and plans.index(plan) < plans.index(best)):
            best, most = plan, value
    return best


def _nearest(army: Army, enemies: list[Army]) -> list[Army]:
    """As many of them as are worth weighing."""
    if len(enemies) <= _MOST_WEIGHED:
        return enemies
    return sorted(enemies, key=lambda enemy: ground.gap(army, enemy))[:_MOST_WEIGHED]


@lru_cache(maxsize=2**12)
def _splits(odds: Odds, attack: Attack, guards: Guards, saving: bool) -> list[tuple[int, int, float]]:
    """Each way to split an action, as its attacks, its saved parts and the levels to expect."""
    return [
        (parts - saved, saved, levels(odds, attack, parts - saved, saved, guards))
        for parts in range(1, attack.most_parts + 1)
        for saved in range(parts if saving else 1)
    ]


def _prize(field: Field, enemy: Army) -> float:
    """A level is worth more the nearer it brings the enemy to losing Magnitude, or to its end."""
    return worth(field, enemy) * (1 + 0.3 * enemy.wounds / enemy.roster.leader.health + 0.5 / enemy.magnitude)


def _fright(field: Field, army: Army, enemy: Army, means: Means) -> float:
    """The levels that the Valor check which follows a shot is worth."""
    if means in pools.HAND_TO_HAND or (enemy.shot_at and means != "spell"):
        return 0.0
    difficulty = field.rules.valor.spell if means == "spell" else field.rules.valor.difficulty
    fails = field.odds.short(pools.valor(enemy, field.rules).dice, difficulty)
    routs = field.odds.short(pools.rout(enemy, field.rules).dice, difficulty)
    return fails * (1 + routs * enemy.roster.leader.health) * (0.6 if means == "spell" else 1.0)


def _threats(field: Field, army: Army) -> list[_Threat]:
    """The attacks that may come before its saved parts lapse."""
    last, threats = field.sequence == field.rules.turn.sequences, []
    for enemy in ground.foes(field, army) or _nearest(army, _shooters_at(field, army)):
        if enemy.hesitating or (last and (enemy.called or enemy.spent)):
            continue
        means, marks = next(iter(striking.openings(field, enemy).items()), ("melee", []))
        if army in marks:
            part = appraisal.best_part(field, army, enemy, means)
            threats.append(_Threat(size_up(field, enemy, army, means), part, 1 / len(marks)))
    return threats


def _shooters_at(field: Field, army: Army) -> list[Army]:
    near = field.layout.enemies_within(army.id, field.setting.longest_shot + 0.01)
    return [field.armies[number] for _, number in near if field.armies[number].roster.missile]


def _danger(odds: Odds, threats: Sequence[_Threat], attacks: int, saved: int) -> float:
    """The levels that it would lose to the worst threat, having split its action so."""
    return max([likelihood * _loss(odds, attack, part, attacks, saved) for attack, part, likelihood in threats])


@lru_cache(maxsize=2**15)
def _loss(odds: Odds, attack: Attack, part: tuple[int, int], attacks: int, saved: int) -> float:
    return most_levels(odds, attack, appraisal.saved_guards(part, pools.split(attacks + saved)[attacks:]))


def next_mark(field: Field, strike: Strike) -> Army:
    army = field.armies[strike.army]

    def value(enemy: Army) -> float:
        attack = size_up(field, army, enemy, strike.means)
        attack = attack._replace(dice=max(attack.dice - strike.costs[0], 0))
        guards = appraisal.guards_of(field, enemy, army, strike.means)
        return _prize(field, enemy) * levels(field.odds, attack, 1, 0, guards)

    return max(_nearest(army, striking.marks(field, strike)), key=value)


def _defence(field: Field, blow: Blow) -> Order:
    army, enemy, harm = field.armies[blow.target], field.armies[blow.army], striking.harm_of(field, blow)
    kinds = pools.defences(army, blow.means)
    forgone = _forgone(field, army) if "dodge" in kinds else 0.0

    def loss(kind: Defence, will: bool = False) -> float:
        if kind == "perfect":
            return min(_PERFECT, army.levels / 3)
        pool = pools.defence(army, enemy, kind, field.rules, will)
        _, lost = field.odds.outlook(0, blow.successes, pool.dice, pool.bonus, harm.raw - harm.soak, harm.least)
        return lost + (forgone if kind == "dodge" else 0.0)

    losses = {kind: loss(kind) for kind in kinds}
    kind = min(kinds, key=losses.__getitem__)
    to_spare = army.willpower > 2 or (army.willpower > 0 and army.magnitude == 1)
    if to_spare and kind in ("dodge", "parry") and losses[kind] - loss(kind, will=True) > _WILL:
        return Order(kind, options={"willpower": True})
    return plain(kind)


def _forgone(field: Field, army: Army) -> float:
    """What a dodge would cost it in attacks not made, counted in its own health levels."""
    if army.saved or pools.dodges_freely(army):
        return 0.0
    attacks = (
        worth(field, enemy)
        * most_levels(field.odds, size_up(field, army, enemy, means), appraisal.guards_of(field, enemy, army, means))
        for means, marks in striking.openings(field, army).items()
        for enemy in _nearest(army, marks)
    )
    return max(attacks, default=0.0) / worth(field, army)


def _worth_willpower(field: Field, army: Army, shortfall: Shortfall) -> bool:
    """Always against a rout. Against hesitation, when there is fighting to lose or a rout to fear."""
    if shortfall.rout or field.odds.short(pools.rout(army, field.rules).dice, shortfall.difficulty) > 0.25:
        return True
    actions_left = field.rules.turn.sequences - field.sequence + (field.phase == "combat" and not army.spent)
    return not army.hesitating and actions_left > 1 and striking.has_opening(field, army)
