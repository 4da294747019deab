"""The recruit: it closes with the nearest enemy, strikes once an action, and defends only when that costs nothing."""

from game.core.orders import DONE, Order, Target
from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.agenda import Blow
from game.rules.mail_and_steel.combat import pools, striking
from game.rules.mail_and_steel.field import Field, Question
from game.rules.mail_and_steel.tactics.manoeuvre import on_errand

_MOST_WAYS = 4
"""The enemies to which an army's way is measured."""


def advise(field: Field, question: Question) -> list[Order]:
    if question.army is None:
        return [Order(DONE)]
    army = field.armies[question.army]
    match question.kind:
        case "move":
            if not ground.foes(field, army) and (orders := on_errand(field, army)):
                return orders
            enemies = [field.armies[number] for _, number in field.layout.nearest(army.id, _MOST_WAYS)]
            if not enemies or ground.foes(field, army):
                return [Order("hold", army.id, intent="fights on" if enemies else "waits for the enemy")]
            nearest = next((enemy for enemy in enemies if ground.can_meet(field, army, enemy)), enemies[0])
            return [Order("charge", army.id, Target(nearest.id), intent=f"closes with {nearest.name}")]
        case "action":
            means, marks = next(iter(striking.openings(field, army).items()))
            return [Order(means, target=Target(min(marks, key=lambda enemy: ground.gap(army, enemy)).id))]
        case "defence":
            first = pools.defences(army, field.top(Blow).means)[0]
            return [Order(first if army.saved or pools.dodges_freely(army) else "take")]
    return [Order({"interrupt": "wait", "aim": "press", "willpower": "spend"}[question.kind])]
