"""The battle as a screen draws it."""

from game.core.view import Card, Gauge, Overlay, Piece, View, arrival_turns
from game.rules.mail_and_steel.agenda import Blow
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import pools
from game.rules.mail_and_steel.display.events import count
from game.rules.mail_and_steel.field import Field
from game.rules.mail_and_steel.roster import radius
from game.table.deployment.ground import zone_of
from game.table.missions.marks import objective_marks

_STANDING_WORDS = {
    ("defence", "dodge"): "always dodges",
    ("defence", "parry"): "always parries",
    ("defence", "take"): "takes every blow",
    ("defence", "computer"): "the computer defends",
    ("attack", "computer"): "the computer attacks",
    ("willpower", "spend"): "always spends Willpower",
    ("willpower", "keep"): "keeps its Willpower",
    ("interrupt", "never"): "never interrupts",
}


def view(field: Field, side: int | None) -> View:
    sequences = (f"Sequence {number + 1}" for number in range(field.rules.turn.sequences))
    phases = ("Deployment",) if field.turn == 0 else ("Initiative", "Movement", *sequences, "Fatigue")
    pieces = tuple(_piece(army, army.side == side) for army in field.armies)
    cards = tuple(_card(field, army, army.side == side) for army in field.armies)
    return View(
        field.turn, field.phase_name, phases, pieces, cards, _overlays(field), field.sheet.scores(field.scenario)
    )


def _piece(army: Army, own: bool) -> Piece:
    badges = {
        "hesitating": army.hesitating,
        "tired": not army.endurance,
        "wounded": army.wounds * 2 >= army.roster.leader.health,
        "braced": army.formation == "close",
        "shielding": bool(army.saved),
        "delegated": army.delegated and own,
    }
    # The fallen are drawn as the last of the army.
    size = max(army.magnitude, 1)
    return Piece(
        *(army.id, army.side, army.id, army.name, army.x, army.y, radius(size), army.facing),
        models=army.roster.models(size, army.sorcerers),
        badges=tuple(badge for badge, worn in badges.items() if worn and army.fighting),
        status=army.status if army.status == "fighting" or army.status == "fallen" else "gone",
    )


def _left(label: str, value: int, limit: int, note: str = "") -> Gauge:
    return Gauge(label, value, limit, note=note, rising_is_bad=False)


def _card(field: Field, army: Army, own: bool) -> Card:
    roster, leader = army.roster, army.roster.leader
    health = leader.health - army.wounds if army.magnitude else 0
    gauges = _left("size", army.magnitude, roster.magnitude, "Magnitude"), _left("health", health, leader.health)
    stores = (
        _left("stamina", army.endurance, roster.endurance, "endurance"),
        _left("will", army.willpower, leader.willpower, "Willpower"),
        _left("perfects", army.perfects, leader.perfect_defences),
        _left("spells", army.spells, roster.spells),
    )
    chart = tuple(gauge for gauge in stores if gauge.limit)
    models, squad = (tuple(roster.troops.looks),), field.setting.squads[army.id]
    order = _doing(field, army) if own else ""
    return Card(
        army.id,
        army.side,
        army.name,
        int(army.fighting),
        roster.summary,
        models,
        order,
        gauges,
        chart,
        _notes(field, army, own),
        squad.arrives if army.status == "waiting" else None,
        squad.arrives_by if army.status == "waiting" else 0,
        delegated=army.delegated and own,
    )


def _arrival(field: Field, army: Army) -> str:
    squad = field.setting.squads[army.id]
    return f"Arrives {arrival_turns(squad.arrives, squad.arrives_by)}"


def _doing(field: Field, army: Army) -> str:
    if army.status == "waiting":
        return _arrival(field, army)
    if not army.fighting:
        return ""
    if army.delegated:
        return " · ".join(filter(None, ("Computer commands", army.brief.given)))
    state = "Hesitating" if army.hesitating else army.formation.title()
    if field.phase == "movement" and army.moved:
        return f"{state} · moved"
    return f"{state} · init {army.initiative}" if field.turn else f"{state} order"


def _notes(field: Field, army: Army, own: bool) -> tuple[str, ...]:
    if end := {"fallen": "Destroyed.", "gone": "Taken off the table.", "escaped": "Safely away."}.get(army.status):
        return (end,)
    roster, rules = army.roster, field.rules
    notes = [f"Soak {roster.soak}, Valor {roster.valor}, Drill {roster.troops.drill}, {army.formation} order."]
    notes += [
        f"Led by {name}." for name in [field.setting.squads[army.id].figure(0).name] if name not in ("", army.name)
    ]
    notes += [f"{_arrival(field, army)}."] * (army.status == "waiting")
    ranges = (f"{means} {rules.measure(inches)}" for means, inches in army.shots[:1])
    notes.append(f"{', '.join((f'Move {rules.measure(army.pace())}', *ranges))}.")
    company = (army.relays, "relay"), (army.heroes, "hero"), (army.archers, "archer"), (army.sorcerers, "sorcerer")
    notes.append(f"{', '.join(count(*each) for each in company if each[0]) or 'No relays'}.")
    if army.id in field.order:
        notes.append(f"Initiative {army.initiative}: {field.order.index(army.id) + 1} of {len(field.order)} to act.")
    conditions = {
        "Its troops are supernatural.": roster.troops.supernatural_troops,
        "Its leader is supernatural.": roster.leader.supernatural_leader and not roster.troops.supernatural_troops,
        "Hesitating: it can only dodge.": army.hesitating,
        f"Exhausted: -{rules.fatigue.penalty} dice.": not army.endurance,
        f"{count(len(army.saved), 'part')} saved for defence.": bool(army.saved),
    }
    notes += [note for note, true in conditions.items() if true]
    if own and army.standing:
        notes.append(f"Standing: {', '.join(_STANDING_WORDS[pair] for pair in army.standing)}.")
    return tuple(notes)


def _overlays(field: Field) -> tuple[Overlay, ...]:
    marks, question = objective_marks(field.scenario, field.sheet), field.question
    if question and question.kind == "deploy":
        name = field.scenario.sides[question.side].name
        marks.append(Overlay("area", zone_of(field.scenario, question.side), "order", f"{name} deploys here"))
    elif question and question.kind == "defence":
        blow = field.top(Blow)
        ends = field.armies[blow.army].at, field.armies[blow.target].at
        near = blow.means in pools.HAND_TO_HAND
        marks.append(Overlay("route" if near else "flight", ends, "danger", count(blow.successes, "success")))
    elif question and question.army is not None:
        army, early = field.armies[question.army], question.kind == "interrupt"
        marks.append(Overlay("ring", (army.at,), "warning" if early else "order", radius=army.radius + 0.4))
    return tuple(marks)
