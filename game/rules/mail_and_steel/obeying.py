"""Orders: whether the rules allow one, and what it does. An order comes here in the shape that its verb asks for."""

from typing import cast

from game.core.faults import Refusal
from game.core.orders import DONE, Order
from game.rules.mail_and_steel import ground, marching
from game.rules.mail_and_steel.agenda import Blow, March, Shortfall, Strike
from game.rules.mail_and_steel.army import COMPUTER, STANDING, Army
from game.rules.mail_and_steel.briefs import give_plan
from game.rules.mail_and_steel.combat import morale, pools, striking
from game.rules.mail_and_steel.combat.pools import DEFENCES, HAND_TO_HAND, MEANS
from game.rules.mail_and_steel.display import events
from game.rules.mail_and_steel.field import Field, Question
from game.rules.mail_and_steel.schema import Formation, Means
from game.table.deployment.ground import Company, Crowd, check_deployment
from game.table.plans.briefing import PLAN

MOVES = ("move", "charge", "approach")


def subject(field: Field, question: Question, order: Order) -> Army:
    """The army that an order is given to: the one that it names, or else the one that the question is about."""
    return field.armies[cast(int, question.army if order.squad is None else order.squad)]


def target(field: Field, question: Question, order: Order) -> Army:
    number = order.target and order.target.squad
    if not isinstance(number, int) or not 0 <= number < len(field.armies) or not field.armies[number].fighting:
        raise Refusal("There is no such army on the table.")
    if field.armies[number].side == question.side:
        raise Refusal(f"{field.armies[number].name} is on your own side. Choose an enemy.")
    return field.armies[number]


def parts(order: Order) -> tuple[int, int, bool]:
    """An attack order's attacks, its saved parts, and whether it spends Willpower."""
    options = order.options
    return int(options.get("attacks", 1)), int(options.get("saved", 0)), bool(options.get("willpower"))


def march_of(field: Field, question: Question, order: Order) -> March:
    army = subject(field, question, order)
    if order.verb == "move":
        path = tuple((float(x), float(y)) for x, y in order.path)
        return March(army.id, path, None if order.facing is None else float(order.facing))
    # The troops' own weapon comes first among its shots.
    gap = army.shots[0][1] if order.verb == "approach" else 0.0
    return March(army.id, target=target(field, question, order).id, gap=gap)


def allow(field: Field, question: Question, order: Order) -> None:
    """Raise Refusal unless `obey` can carry the order out."""
    if order.verb in MOVES:
        _allow_move(field, march_of(field, question, order))
    elif order.verb in MEANS:
        army, (attacks, saved, _) = subject(field, question, order), parts(order)
        _allow_attack(field, army, target(field, question, order), order.verb)
        if attacks + saved > (most := pools.most_parts(army, order.verb, field.rules)):
            raise Refusal(f"{army.name} can split its action at most {most} ways, attacks and saved parts together.")
    elif order.verb == "aim":
        _allow_attack(field, subject(field, question, order), target(field, question, order), field.top(Strike).means)
    elif order.verb == "place":
        army, crowd = subject(field, question, order), Crowd()
        for other in ground.others(field, army):
            crowd.add(other.at, other.radius)
        check_deployment(field.scenario, Company(army.side, army.name, 1, army.radius), order.path, crowd)


def _allow_move(field: Field, move: March) -> None:
    army = field.armies[move.army]
    if move.target is not None:
        enemy = field.armies[move.target]
        if enemy in ground.foes(field, army):
            raise Refusal(f"{army.name} is already in contact with {enemy.name}. Hold, and it will fight.")
        if move.gap and ground.gap(army, enemy) <= move.gap and ground.sees(field, army, enemy):
            raise Refusal(f"{enemy.name} is already within range of {army.name}. Hold to shoot from here.")
    ground.way(field, move)


def _allow_attack(field: Field, army: Army, enemy: Army, means: Means) -> None:
    if enemy in striking.openings(field, army)[means]:
        return
    if means in HAND_TO_HAND:
        raise Refusal(f"{army.name} is not in contact with {enemy.name}.")
    if ground.foes(field, enemy):
        raise Refusal(f"{enemy.name} is in contact, and cannot be shot at.")
    if not ground.sees(field, army, enemy):
        raise Refusal(f"{army.name} cannot see {enemy.name}.")
    gap, reach = ground.gap(army, enemy), dict(army.shots)[means]
    raise Refusal(f"{enemy.name} is {field.rules.measure(gap)} away, and the range is {field.rules.measure(reach)}.")


def obey(field: Field, question: Question, order: Order) -> None:
    """Carry out an order that is allowed. What follows from it is left on the agenda."""
    verb = order.verb
    if verb == DONE:
        field.deploying = field.deploying[1:]
        field.asked = tuple(sorted({*field.asked, question.side}))
    elif verb in ("wait", "wait-all"):
        _wait(field, order)
    elif verb in ("standing", "delegate", "command", "form", "place"):
        _arrange(field, subject(field, question, order), order)
    elif question.kind in ("move", "interrupt"):
        _move(field, question, order)
    else:
        _fight(field, question, order)


def _wait(field: Field, order: Order) -> None:
    for army in list(field.interrupters()) if order.verb == "wait-all" or order.options.get("always") else ():
        if not army.delegated:
            army.patient = order.verb == "wait-all"
            if order.options.get("always"):
                army.stand("interrupt", "never")
    field.waived = True


def _arrange(field: Field, army: Army, order: Order) -> None:
    if order.verb == "standing":
        for question, answers in STANDING.items():
            if order.options[question] in answers:
                army.stand(question, str(order.options[question]))
    elif order.verb == "form":
        army.formation = cast(Formation, order.options["formation"])
        events.deed(field, army, "formation")
    elif order.verb == "place":
        army.x, army.y = map(float, order.path[0])
        field.moved(army)
        army.facing = army.facing if order.facing is None else float(order.facing % 360)
    else:
        army.delegated = order.verb == "delegate"
        if (plan := order.options.get(PLAN.name, PLAN.default)) != PLAN.default:
            give_plan(field, army.id, str(plan))


def _move(field: Field, question: Question, order: Order) -> None:
    army, due = subject(field, question, order), field.armies[cast(int, question.army)]
    field.waived = False
    if army is not due:
        events.deed(field, army, "interrupt", due)
    if order.verb in MOVES:
        marching.set_off(field, march_of(field, question, order))
        return
    army.moved, army.filed = True, 0.0
    events.deed(field, army, "hold", shown=False)


def _fight(field: Field, question: Question, order: Order) -> None:
    army, verb, always = subject(field, question, order), order.verb, order.options.get("always")
    if verb in MEANS:
        if always:
            army.stand("attack", COMPUTER)
        striking.act(field, army, target(field, question, order), verb, *parts(order))
    elif verb == "guard":
        striking.guard(army, int(order.options.get("saved", 0)))
        events.deed(field, army, "guard")
    elif verb in DEFENCES:
        if always:
            army.stand("defence", verb)
        blow = field.top(Blow)
        field.agenda.pop()
        striking.defend(field, blow, verb, bool(order.options.get("willpower")))
    elif verb in ("spend", "keep"):
        if always:
            army.stand("willpower", verb)
        shortfall = field.top(Shortfall)
        field.agenda.pop()
        morale.fall_short(field, shortfall, will=verb == "spend")
    else:
        strike, enemy = field.top(Strike), target(field, question, order)
        field.agenda[-1] = Strike(
            army.id, enemy.id, strike.means, strike.costs, aimed="next" if verb == "aim" else "all"
        )
