"""Valor, hesitation, rout and fatigue (L11-L13)."""

from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.agenda import Check, Shortfall
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import pools, striking
from game.rules.mail_and_steel.display import events
from game.rules.mail_and_steel.field import Field


def roll_check(field: Field, check: Check) -> None:
    army = field.armies[check.army]
    pool = (pools.rout if check.rout else pools.valor)(army, field.rules)
    faces = field.roll(pool.dice, "rout" if check.rout else "valor", army)
    short = check.difficulty - pools.successes(faces, field.rules.dice)
    events.check(field, check, pool, faces, short)
    if short > 0:
        field.agenda.append(Shortfall(army.id, check.cause, check.difficulty, check.rout, short))


def can_be_bought(army: Army, shortfall: Shortfall) -> bool:
    """Whether one success more would change anything (L6)."""
    return army.willpower > 0 and shortfall.short <= (army.magnitude if shortfall.rout else 1)


def fall_short(field: Field, shortfall: Shortfall, will: bool) -> None:
    """Hesitate, or lose troops to a rout (L12)."""
    army, short = field.armies[shortfall.army], shortfall.short - will
    if will:
        army.willpower -= 1
        events.willpower(field, army)
    if short and shortfall.rout:
        foes = ground.foes(field, army)
        events.dwindled(field, army, army.dwindle(short, field.rules), "L12")
        field.moved(army)
        if foes and not army.fighting:
            foes[0].kills += 1
        striking.after_loss(field, army, foes)
    elif short:
        army.hesitating = army.moved = True
        army.saved = ()
        events.hesitation(field, army)
        field.agenda.append(Check(army.id, shortfall.cause, shortfall.difficulty, rout=True))


def tire(field: Field, army: Army) -> None:
    """A fatigue roll, whose failure costs a point of endurance (L13)."""
    if not (army.toiled and army.endurance):
        return
    pool, difficulty = pools.fatigue(army, field.rules, bool(ground.foes(field, army)))
    if difficulty > 0:
        faces = field.roll(pool.dice, "fatigue", army)
        failed = pools.successes(faces, field.rules.dice) < difficulty
        army.endurance -= failed
        events.fatigue(field, army, pool, faces, difficulty, failed)
