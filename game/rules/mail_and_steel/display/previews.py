"""What an order would do, before it is given."""

from game.core.forecast import Forecast
from game.core.orders import Decision, Order
from game.core.view import Overlay, Preview
from game.rules.mail_and_steel import ground, marching, obeying
from game.rules.mail_and_steel.agenda import Blow, March, Strike
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import pools, striking
from game.rules.mail_and_steel.combat.pools import DEFENCES, HAND_TO_HAND, MEANS
from game.rules.mail_and_steel.decisions import formation_effect
from game.rules.mail_and_steel.display import forecasts
from game.rules.mail_and_steel.display.events import NOUNS, count
from game.rules.mail_and_steel.field import Field, Question
from game.rules.mail_and_steel.schema import Means
from game.table.movement.passing import in_the_way


def preview(field: Field, question: Question, decision: Decision, order: Order) -> Preview:
    """For an order that is allowed."""
    verb = order.verb
    if verb in obeying.MOVES:
        return _move(field, obeying.march_of(field, question, order))
    if verb in MEANS or verb in ("aim", "press"):
        return _attack(field, obeying.subject(field, question, order), obeying.target(field, question, order), order)
    if verb in DEFENCES:
        odds = forecasts.defence(field, field.top(Blow), verb, bool(order.options.get("willpower")))
        return Preview(decision.verb(verb).help, forecasts=(odds,))
    if verb == "place":
        army = obeying.subject(field, question, order)
        facing = army.facing if order.facing is None else order.facing
        ghost = Overlay("ghost", order.path, "order", radius=army.radius, facing=facing, squad=army.id)
        return Preview(f"{army.name} stands here.", (ghost,))
    if verb == "form":
        army, name = obeying.subject(field, question, order).copy(), str(order.options["formation"])
        army.formation = next(formation for formation in field.rules.formations if formation == name)
        return Preview(f"{name.title()} order: {formation_effect(field, name)}.", (_pace(field, army),))
    return Preview(decision.verb(verb).help)


def _pace(field: Field, army: Army) -> Overlay:
    inches = army.pace()
    label = f"{army.formation} {field.rules.measure(inches)}"
    return Overlay("ring", (army.at,), "order", label, inches, squad=army.id)


def reach(field: Field, army: Army) -> tuple[Overlay, ...]:
    """A move is drawn to where the base's centre can go, and a range to where an enemy's edge must be."""
    rings = [_pace(field, army)]
    ranges: dict[float, list[str]] = {}
    for means, inches in () if ground.foes(field, army) else army.shots:
        ranges.setdefault(inches, []).append(means)
    for inches, names in ranges.items():
        label = f"{', '.join(names)} {field.rules.measure(inches)}"
        rings.append(Overlay("ring", (army.at,), "danger", label, inches + army.radius, squad=army.id))
    return tuple(rings)


def _line(field: Field, army: Army, enemy: Army, means: Means) -> Overlay:
    if means in HAND_TO_HAND:
        return Overlay("route", (army.at, enemy.at), "danger", squad=army.id)
    label = field.rules.measure(ground.gap(army, enemy))
    return Overlay("flight", (army.at, enemy.at), "danger", label, squad=army.id)


def _attack(field: Field, army: Army, enemy: Army, order: Order) -> Preview:
    if order.verb in MEANS:
        attacks, saved, will = obeying.parts(order)
        text = forecasts.describe(enemy, order.verb, attacks, saved)
        odds = forecasts.action(field, army, enemy, order.verb, attacks, saved, will)
        return Preview(text, (_line(field, army, enemy, order.verb),), odds)
    strike = field.top(Strike)
    text = f"The next {NOUNS[strike.means]} goes at {enemy.name}"
    return Preview(text, (_line(field, army, enemy, strike.means),), forecasts.next_attack(field, strike, enemy))


def _move(field: Field, move: March) -> Preview:
    way, army = ground.way(field, move), field.armies[move.army]
    left = marching.left_behind(field, army, way)
    odds = [forecasts.action(field, foe, army, "melee")[0] for foe in left]
    after = field.copy()
    moved = after.armies[army.id]
    moved.x, moved.y = way.end
    after.moved(moved)
    met = [foe for foe in ground.foes(after, moved) if field.armies[foe.id] not in ground.foes(field, army)]
    met.sort(key=lambda foe: foe.id != move.target)
    text = field.rules.measure(way.inches) if way.inches else "No move"
    if met:
        text += f", into contact with {met[0].name}" + ", which is in the way" * (move.target not in (None, met[0].id))
    elif enemies := after.enemies(moved):
        enemy = (
            min(enemies, key=lambda each: ground.gap(moved, each)) if move.target is None else after.armies[move.target]
        )
        text += f", ending {field.rules.measure(ground.gap(moved, enemy))} from {enemy.name}"
    text += "".join(
        f"; {note}" for note in (marching.hitch(field, move, way) or _outlook(field, after, move, met),) if note
    )
    if left:
        text += f"; it is in melee, and breaks off after {count(len(left), 'free attack')} unless it then hesitates"
    overlays = (
        Overlay("route", way.points, "danger" if left else "order", squad=army.id),
        Overlay("ghost", (way.end,), "order", radius=army.radius, facing=way.facing, squad=army.id),
    )
    return Preview(text, overlays[len(way.points) < 2 :], (*odds, *_prospects(after, moved, met, move.target)))


def _outlook(field: Field, after: Field, move: March, met: list[Army]) -> str:
    """What a player should know of a move at an enemy that does not end with a blow or a shot at it."""
    if move.target is None or met:
        return ""
    army, enemy = field.armies[move.army], field.armies[move.target]
    if move.gap:
        return f"{enemy.name} is in contact, and cannot be shot at" if ground.foes(field, enemy) else ""
    if not ground.can_meet(field, army, enemy):
        return "the ground leaves it no way there"
    moved, rest = after.armies[army.id], ground.whole_way(after, move)
    first = in_the_way(field.setting.ruler, ground.disc(moved), rest, ground.others(after, moved))
    if blocker := next(
        (each for each in field.enemies(army) if each is not enemy and ground.disc(each) == first), None
    ):
        return f"{blocker.name} is in the way"
    formation = ground.arrives_in(field, army, enemy)
    return f"it would get there in {formation} order" if formation else ""


def _prospects(after: Field, army: Army, met: list[Army], target: int | None) -> list[Forecast]:
    """The odds from where a move ends, if the enemy stays as it is."""
    if met:
        foe = met[0]
        return [
            forecasts.action(after, army, foe, "melee")[0],
            forecasts.action(after, foe, army, "melee")[0],
            forecasts.valor(after, army, max(pools.dread(each, after.rules) for each in met)),
            forecasts.valor(after, foe, pools.dread(army, after.rules)),
        ]
    for means, marks in striking.openings(after, army).items():
        mark = min(marks, key=lambda enemy: (enemy.id != target, ground.gap(army, enemy)))
        return list(forecasts.action(after, army, mark, means))
    return []
