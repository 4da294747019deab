"""Running a battle on to its next real question, past those that are already answered."""

from dataclasses import replace

from game.core.orders import Order, Target
from game.rules.mail_and_steel import turn
from game.rules.mail_and_steel.agenda import Blow, Strike
from game.rules.mail_and_steel.army import ASK, COMPUTER, Army
from game.rules.mail_and_steel.combat import pools
from game.rules.mail_and_steel.display import events
from game.rules.mail_and_steel.field import Field, Question
from game.rules.mail_and_steel.obeying import obey, subject
from game.rules.mail_and_steel.tactics import captain, manoeuvre


def run(field: Field) -> None:
    """It changes nothing in a battle that is already at rest."""
    while field.outcome is None:
        question = turn.step(field)
        if question is None:
            continue
        orders = _answered(field, question)
        if orders and orders[0].verb != "wait" and not field.asked:
            # No army moves in a new long turn until someone has seen it begin.
            question, orders = Question("pause", question.side), []
        if not orders:
            field.question = question
            if question.kind != "pause" and question.side not in field.asked:
                field.asked = tuple(sorted((*field.asked, question.side)))
            return
        for order in orders:
            if (army := subject(field, question, order)).delegated:
                events.intent(field, army, order.intent)
            obey(field, question, order)
    field.question = None
    field.agenda.clear()
    events.outcome(field, field.outcome)


def spelt_out(field: Field, question: Question, order: Order) -> Order:
    """An order that leaves its choice to the computer, with the choice made; any other as it is."""
    if order.verb == "advised":
        chosen = captain.best_action(field, subject(field, question, order)).order()
        return replace(chosen, options={**chosen.options, **order.options})
    if order.verb == "press":
        return replace(order, target=Target(captain.next_mark(field, field.top(Strike)).id))
    return order


def _answered(field: Field, question: Question) -> list[Order]:
    """The answer of a delegated army, of a standing choice, or to a question that has only one."""
    if question.army is None:
        return []
    if question.kind == "interrupt":
        orders = manoeuvre.interrupt(field, delegated=True)
        return orders or ([Order("wait")] if all(army.delegated for army in field.interrupters()) else [])
    army = field.armies[question.army]
    standing = army.answer("attack" if question.kind in ("action", "aim") else question.kind) if army.standing else ASK
    if army.delegated or standing == COMPUTER:
        return captain.advise(field, question)
    if question.kind == "defence":
        return _defence(field, army, standing)
    return [] if standing == ASK else [Order(standing)]


def _defence(field: Field, army: Army, standing: str) -> list[Order]:
    kinds = pools.defences(army, field.top(Blow).means)
    if standing == "take" and "take" not in kinds:
        standing = "dodge"
    if standing in kinds:
        return [Order(standing)]
    return [captain.plain(kinds[0])] if len(kinds) == 1 else []
