"""The long turn (L2), as single steps that stop wherever a side has a choice."""

from collections.abc import Mapping
from itertools import groupby

from game.rules.mail_and_steel import briefs, ground, marching
from game.rules.mail_and_steel.agenda import Blow, Check, March, Shortfall, Strike, Task
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import morale, pools, striking
from game.rules.mail_and_steel.display import events
from game.rules.mail_and_steel.field import Field, Question, counters

# A roll-off ties one time in ten; after this many the order of listing may as well decide.
_MOST_ROLL_OFFS = 12


def step(field: Field) -> Question | None:
    """Do the next thing that needs nobody's choice; or else change nothing, and say what must be asked."""
    if field.agenda:
        return _work_on(field, field.agenda[-1])
    if field.phase == "deployment":
        if field.deploying:
            return Question("deploy", field.deploying[0])
        _begin(field)
        return None
    if field.phase == "movement":
        return _movement(field)
    return _combat(field) if field.phase == "combat" else _end(field)


def _work_on(field: Field, task: Task) -> Question | None:
    army = field.armies[task.target if isinstance(task, Blow) else task.army]
    if not army.fighting:
        field.agenda.pop()
        return None
    match task:
        case Strike():
            marks = striking.marks(field, task)
            if len(marks) > 1:
                return Question("aim", army.side, army.id)
            field.agenda.pop()
            if marks:
                striking.roll_attack(field, task, marks[0])
        case Blow():
            if not striking.harmless(field, task):
                return Question("defence", army.side, army.id)
            field.agenda.pop()
            striking.defend(field, task, "take", will=False)
        case Check():
            field.agenda.pop()
            morale.roll_check(field, task)
        case Shortfall():
            if morale.can_be_bought(army, task):
                return Question("willpower", army.side, army.id)
            field.agenda.pop()
            morale.fall_short(field, task, will=False)
        case March():
            field.agenda.pop()
            if army.hesitating:
                events.halt(field, army, "it hesitates, and does not break off")
            else:
                marching.march(field, task)
    return None


def _begin(field: Field) -> None:
    field.turn += 1
    field.phase, field.sequence, field.waived, field.asked = "movement", 0, False, ()
    field.called = field.marched = 0
    marching.bring_on(field)
    briefs.open_turn(field)
    if field.sheet.errands:
        field.sheet = field.setting.referee.open_turn(counters(field.armies, _engaged(field)), field.sheet)
    armies = [army for army in field.armies if army.fighting]
    field.figure_turns += len(armies)
    for army in armies:
        army.moved = army.patient = army.toiled = army.shot_at = army.hesitating = False
        army.called = army.idle = army.spent = False
        army.dodges, army.saved = 0, ()
        army.initiative = pools.total(pools.initiative(army)) + field.roll(1, "initiative", army)[0]
    ranks = {army.id: (army.initiative, pools.base_initiative(army)) for army in armies}
    field.order = tuple(_ranked(field, ranks, _MOST_ROLL_OFFS))
    events.initiative(field)


def _ranked(field: Field, ranks: Mapping[int, tuple[int, ...]], roll_offs: int) -> list[int]:
    """Armies from the highest down, with ties rolled off."""
    order = []
    for _, group in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), key=ranks.__getitem__):
        tied = list(group)
        if len(tied) > 1 and roll_offs:
            tied = _ranked(field, {n: tuple(field.roll(1, "initiative", field.armies[n])) for n in tied}, roll_offs - 1)
        order += tied
    return order


def _movement(field: Field) -> Question | None:
    due = field.due()
    if due is None:
        field.phase, field.sequence = "combat", 1
        striking.note_the_idle(field)
        return None
    if not field.waived and any(field.interrupters()):
        return Question("interrupt", 1 - due.side, due.id)
    return Question("move", due.side, due.id)


def _combat(field: Field) -> Question | None:
    while field.called < len(field.order):
        army = field.armies[field.order[field.called]]
        if not army.called and army.status == "fighting":
            if not (army.spent or army.hesitating or army.idle) and striking.has_opening(field, army):
                return Question("action", army.side, army.id)
            striking.guard(army, 0)
        field.called += 1
    if field.sequence == field.rules.turn.sequences:
        field.phase = "fatigue"
        return None
    field.sequence, field.called = field.sequence + 1, 0
    for army in field.in_order():
        army.called = army.spent = False
        army.dodges = 0
    striking.note_the_idle(field)
    return None


def _end(field: Field) -> Question | None:
    # A side that the computer plays for must get the chance to take command, and no turn may pass unseen.
    for side in (0, 1):
        if side not in field.asked and any(_delegated(army, side) for army in field.armies):
            return Question("pause", side)
    if not field.asked:
        return Question("pause", 0)
    for army in field.in_order():
        morale.tire(field, army)
    field.judge(turn_over=True, engaged=_engaged(field))
    if field.outcome is None:
        _begin(field)
    return None


def _engaged(field: Field) -> set[int]:
    """It matters only to errands."""
    return {army.id for army in field.armies if field.sheet.errands and army.fighting and ground.foes(field, army)}


def _delegated(army: Army, side: int) -> bool:
    return army.side == side and army.delegated and army.fighting
