"""Actions, attacks, defences and damage (L5-L10)."""

from collections.abc import Iterable, Iterator

from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.agenda import Blow, Check, Strike
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import pools
from game.rules.mail_and_steel.combat.pools import HAND_TO_HAND, Defence, Harm, Pool
from game.rules.mail_and_steel.display import events
from game.rules.mail_and_steel.field import Field, kept
from game.rules.mail_and_steel.roster import radius
from game.rules.mail_and_steel.schema import Means


def openings(field: Field, army: Army) -> dict[Means, list[Army]]:
    """Each way in which it can attack now, with the enemies that it can attack so (L4, L9)."""
    if foes := ground.foes(field, army):
        return {"melee": foes, "hero": foes} if army.heroes else {"melee": foes}
    found: dict[Means, list[Army]] = {}
    for means, inches in army.shots:
        if marks := ground.in_range(field, army, inches):
            found[means] = marks
    return found


def has_opening(field: Field, army: Army) -> bool:
    """Whether it has any, which is sooner told."""
    if field.layout.foes(army.id):
        return True
    if not (shots := army.shots):
        return False
    return ground.has_mark(field, army, shots[0][1] if len(shots) == 1 else max([inches for _, inches in shots]))


def note_the_idle(field: Field, armies: Iterable[Army] | None = None) -> None:
    """Among them all as a sequence begins, and among those to whom a loss may have opened or closed a target."""
    if field.phase == "combat":
        for army in field.in_order() if armies is None else armies:
            army.idle = not has_opening(field, army)


def after_loss(field: Field, army: Army, foes: list[Army]) -> None:
    """What follows from any loss of Magnitude by an army that was in contact with these."""
    ground.close_ranks(field, army, foes)
    note_the_idle(field, _affected(field, army, foes))
    field.judge()


def _affected(field: Field, army: Army, foes: list[Army]) -> Iterator[Army]:
    """Those whose contact a loss may have made or broken, and any who could shoot at them."""
    layout, before = field.layout, {army.id, *[foe.id for foe in foes]}
    touching = {other for number in before if number in layout.bases for other in layout.foes(number)}
    # Its base may have been larger.
    inches = field.setting.longest_shot + radius(army.roster.magnitude)
    for each in map(field.armies.__getitem__, before ^ touching):
        if each.fighting:
            yield each
        yield from (enemy for enemy in ground.within(field, each, inches) if enemy.shots)


def cover_from(field: Field, army: Army, enemy: Army, means: Means) -> int:
    return 0 if means in HAND_TO_HAND else ground.cover(field, army, enemy)


def attack_pool(field: Field, army: Army, enemy: Army, means: Means, cost: int = 0, will: bool = False) -> Pool:
    return _attack_pool(field, army, enemy, means, cost, cover_from(field, army, enemy, means), will)


@kept
def _attack_pool(field: Field, army: Army, enemy: Army, means: Means, cost: int, cover: int, will: bool) -> Pool:
    return pools.attack(army, enemy, means, field.rules, cost, cover, will)


def harm_of(field: Field, blow: Blow) -> Harm:
    return _harm(field, field.armies[blow.army], field.armies[blow.target], blow.means)


@kept
def _harm(field: Field, army: Army, enemy: Army, means: Means) -> Harm:
    return pools.harm(army, enemy, means, field.rules)


def act(field: Field, army: Army, enemy: Army, means: Means, attacks: int, saved: int, will: bool) -> None:
    """Spend the sequence's action on attacks, and on parts saved for defence (L7)."""
    costs = pools.split(attacks + saved)
    army.called = army.spent = True
    army.saved = costs[attacks:]
    field.agenda.append(Strike(army.id, enemy.id, means, costs[:attacks], will))


def guard(army: Army, parries: int) -> None:
    """Make no attack: save every part of the action, or with none keep it whole for dodging."""
    army.called = True
    army.saved = pools.split(parries)
    army.spent = army.spent or parries > 0


def marks(field: Field, strike: Strike) -> list[Army]:
    """The enemies at which the next of these attacks may go."""
    army = field.armies[strike.army]
    if not army.fighting or army.hesitating:
        return []
    able = openings(field, army).get(strike.means, [])
    chosen = [] if strike.aimed == "no" else [enemy for enemy in able if enemy.id == strike.target]
    return chosen if chosen or strike.aimed == "only" else able


def roll_attack(field: Field, strike: Strike, enemy: Army) -> None:
    army = field.armies[strike.army]
    will = strike.will and army.willpower > 0
    pool = attack_pool(field, army, enemy, strike.means, strike.costs[0], will)
    faces = field.roll(pool.dice, "attack", army)
    blow = Blow(army.id, enemy.id, strike.means, max(0, pools.successes(faces, field.rules.dice) + pool.bonus))
    army.willpower -= will
    if strike.means == "spell":
        army.spells -= 1
        army.idle = not openings(field, army)
    army.toiled = True
    enemy.toiled = enemy.toiled or strike.means in HAND_TO_HAND
    if len(strike.costs) > 1:
        aimed = strike.aimed == "all"
        field.agenda.append(Strike(army.id, enemy.id, strike.means, strike.costs[1:], False, "all" if aimed else "no"))
    field.agenda.append(blow)
    events.attack(field, blow, pool, faces)


def still_to_come(field: Field, blow: Blow) -> int:
    """The attacks of the same action that follow the one which awaits its defence."""
    return sum(len(task.costs) for task in field.agenda if isinstance(task, Strike) and task.army == blow.army)


def harmless(field: Field, blow: Blow) -> bool:
    """Whether it would roll no damage even if nothing were done about it."""
    return not harm_of(field, blow).dice(blow.successes)


def defend(field: Field, blow: Blow, kind: Defence, will: bool) -> None:
    """Meet an attack, take what gets through, and call for the checks that follow (L6, L8, L11)."""
    army, enemy, rules = field.armies[blow.target], field.armies[blow.army], field.rules
    pool, harm = pools.defence(army, enemy, kind, rules, will), harm_of(field, blow)
    pay_for(army, kind, will)
    net = 0 if kind == "perfect" else blow.successes
    if kind in ("dodge", "parry"):
        faces = field.roll(pool.dice, "defence", army)
        stopped = max(0, pools.successes(faces, rules.dice) + pool.bonus)
        net -= stopped
        events.defence(field, blow, kind, pool, faces, stopped)
    faces = field.roll(harm.dice(net), "damage", enemy)
    levels = pools.successes(faces, rules.dice, damage=True)
    events.damage(field, blow, kind, pool, harm, net, faces, levels)
    if wound(field, army, levels) and not army.fighting:
        enemy.kills += 1
    if blow.means == "spell" and net > 0:
        field.agenda.append(Check(army.id, "spell", rules.valor.spell))
    elif blow.means not in HAND_TO_HAND and not army.shot_at:
        army.shot_at = True
        field.agenda.append(Check(army.id, "shot", rules.valor.difficulty))


def pay_for(army: Army, kind: Defence, will: bool = False) -> None:
    """Use up what a defence costs (L6)."""
    army.willpower -= will
    if kind == "perfect":
        army.perfects -= 1
    elif kind == "parry" or (kind == "dodge" and pools.dodges_with_part(army)):
        army.saved = army.saved[1:]
    elif kind == "dodge":
        army.spent = True
        army.dodges += 1


def wound(field: Field, army: Army, levels: int) -> int:
    """Mark damage, and return the Magnitude that it cost (L10, L11)."""
    if not levels:
        return 0
    foes = ground.foes(field, army)
    if lost := army.wound(levels, field.rules):
        field.moved(army)
        events.dwindled(field, army, lost, "L10")
        field.agenda.append(Check(army.id, "loss", field.rules.valor.difficulty))
        after_loss(field, army, foes)
    return lost
