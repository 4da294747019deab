"""Exact odds of attacks, defences and checks, put into words."""

import numpy as np

from game.core.forecast import Chance, Forecast, Term
from game.rules.mail_and_steel.agenda import Blow, Strike
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import pools, striking
from game.rules.mail_and_steel.combat.pools import Defence, Harm, Pool
from game.rules.mail_and_steel.display.events import NOUNS, count, dice_of, terms
from game.rules.mail_and_steel.field import Field
from game.rules.mail_and_steel.schema import Means

ITS_ACTION = "this sequence's action"
_IF: dict[Defence, str] = {"take": "undefended", "dodge": "if dodged", "parry": "if parried"}


def cost_of(army: Army, kind: Defence) -> str:
    if kind == "parry" or (kind == "dodge" and pools.dodges_with_part(army)):
        return "a saved part"
    return ITS_ACTION if kind == "dodge" and not pools.dodges_freely(army) else "nothing"


def describe(enemy: Army, means: Means, attacks: int, saved: int) -> str:
    return f"{count(attacks, NOUNS[means])} at {enemy.name}" + f", {count(saved, 'part')} saved" * (saved > 0)


def action(
    field: Field, army: Army, enemy: Army, means: Means, attacks: int = 1, saved: int = 0, will: bool = False
) -> tuple[Forecast, ...]:
    """An action's first attack against each defence that the enemy could roll, with notes on its other parts."""
    costs = pools.split(attacks + saved)
    harm = pools.harm(army, enemy, means, field.rules)
    notes = []
    for number, cost in enumerate(costs[1:attacks], 2):
        pool = striking.attack_pool(field, army, enemy, means, cost)
        _, levels = field.odds.outlook(pool.dice, pool.bonus, 0, 0, harm.raw - harm.soak, harm.least)
        notes.append(f"Attack {number}, undefended: {count(pool.dice, 'die')}, {levels:.1f} levels.")
    if saved:
        notes.append(f"{count(saved, 'part')} saved, at {' and '.join(f'-{cost}' for cost in costs[attacks:])} dice.")
    pool = striking.attack_pool(field, army, enemy, means, costs[0], will)
    return _against_each(field, army, enemy, means, pool, harm, notes)


def next_attack(field: Field, strike: Strike, enemy: Army) -> tuple[Forecast, ...]:
    army = field.armies[strike.army]
    pool = striking.attack_pool(field, army, enemy, strike.means, strike.costs[0])
    harm = pools.harm(army, enemy, strike.means, field.rules)
    return _against_each(field, army, enemy, strike.means, pool, harm, [])


def _against_each(
    field: Field, army: Army, enemy: Army, means: Means, pool: Pool, harm: Harm, notes: list[str]
) -> tuple[Forecast, ...]:
    forecasts: list[Forecast] = []
    for kind in (kind for kind in _IF if kind in pools.defences(enemy, means)):
        guard = pools.defence(enemy, army, kind, field.rules)
        chances, levels = _outcomes(field, enemy, pool.dice, pool.bonus, guard, harm)
        lines = [
            f"Expect {levels:.1f} health levels" + (f", against {count(guard.dice, 'die')}." if guard.dice else ".")
        ]
        if not forecasts:
            lines += [f"{dice_of(pool)}.", _harm_note(harm), *notes]
            lines += [f"It has {count(enemy.perfects, 'perfect defence')}."] * (enemy.perfects > 0)
        title = f"{NOUNS[means].capitalize()} on {enemy.name}, {_IF[kind]}"
        forecasts.append(
            Forecast(title, () if forecasts else terms(pool.bonus_parts), chances, tuple(lines), army.side)
        )
    return tuple(forecasts)


def defence(field: Field, blow: Blow, kind: Defence, will: bool = False) -> Forecast:
    """What an attack already rolled will do, if it is met so."""
    army = field.armies[blow.target]
    guard, harm = pools.defence(army, field.armies[blow.army], kind, field.rules, will), striking.harm_of(field, blow)
    chances, levels = _outcomes(field, army, 0, 0 if kind == "perfect" else blow.successes, guard, harm)
    notes = [f"Expect to lose {levels:.1f} health levels."]
    if kind in ("dodge", "parry"):
        notes.append(f"{dice_of(guard)}. It costs {cost_of(army, kind)}.")
    elif kind == "take":
        notes.append(f"It rolls {count(harm.dice(blow.successes), 'die')} of damage.")
    title = {"take": "If it is taken", "perfect": "With a perfect defence"}.get(kind, f"With a {kind}")
    return Forecast(title, terms(guard.bonus_parts), chances, tuple(notes), 1 - army.side)


def _harm_note(harm: Harm) -> str:
    least = f", at least {count(harm.least, 'die')}" if harm.least else ""
    return f"Damage {harm.raw} + net against soak {harm.soak}{least}."


def _outcomes(
    field: Field, victim: Army, dice: int, bonus: int, guard: Pool, harm: Harm
) -> tuple[tuple[Chance, ...], float]:
    """The chances of one attack before any rout, and the health levels to expect."""
    net = field.odds.net(dice, bonus, guard.dice, guard.bonus)
    levels = field.odds.levels(net, harm.raw - harm.soak, harm.least)
    track = victim.roster.leader.health - victim.wounds
    shares = {
        "miss": net[0],
        "soaked": levels[0],
        "wounds": levels[1:track].sum(),
        "Magnitude lost": levels[track : victim.levels].sum(),
        "destroyed": levels[victim.levels :].sum(),
    }
    chances = tuple(Chance(result, float(share)) for result, share in shares.items() if share > 0)
    return chances, float(levels @ np.arange(len(levels)))


def valor(field: Field, army: Army, difficulty: int) -> Forecast:
    pool = pools.valor(army, field.rules)
    short = field.odds.short(pool.dice, difficulty)
    notes = (f"{dice_of(pool)}, before Willpower ({army.willpower} left).",)
    chances = Chance("stands firm", 1 - short), Chance("hesitates", short)
    return Forecast(f"Valor of {army.name}", (Term("difficulty", -difficulty),), chances, notes, army.side)


def rout(field: Field, army: Army, difficulty: int) -> Forecast:
    pool = pools.rout(army, field.rules)
    losses = [0.0] * (min(difficulty, army.magnitude) + 1)
    for rolled, share in enumerate(field.odds.rolled(pool.dice).tolist()):
        losses[min(max(difficulty - rolled, 0), army.magnitude)] += share
    chances = tuple(Chance(f"-{lost} Magnitude" if lost else "no rout", share) for lost, share in enumerate(losses))
    return Forecast("If it hesitates", (Term("difficulty", -difficulty),), chances, (f"{dice_of(pool)}.",), army.side)
