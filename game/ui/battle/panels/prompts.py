"""Asking the player: the options of the order in hand, and questions with a button for each answer."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.core.keys import Key
from game.core.orders import Decision, Verb
from game.paint.lettering import Colour
from game.ui.battle.ordering import marks, plans
from game.ui.battle.ordering.command import Command
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, columns, stepper

_ANSWERS_ACROSS = 4


def draw_order_bar(canvas: Canvas, box: FRect, question: Decision, command: Command, tool: str) -> None:
    """What to do next, and the options of the verb in hand."""
    keys = [] if tool else command.options
    needed = min(sum(_breadth(canvas, key) + 12 for key in keys), box.width - 90)
    _options(canvas, FRect(box.right - needed, box.y, needed, box.height), keys, command)
    room, text = box.width - needed - 12, _advice(question, command, tool)
    if keys and len(canvas.wrap(text, room, theme.SMALL)) > 2:
        text = command.draft.verb.label if command.draft.verb else ""
    colour = theme.GOLD if command.draft.verb or tool or command.umpire else theme.TEXT
    lines = canvas.fold(text, room, theme.SMALL, 2)
    if len(lines) < 2:
        canvas.text(text, box.midleft, colour=colour, anchor="midleft", width=room)
    else:
        canvas.lines(lines, (box.x, box.centery - theme.SMALL.line), theme.SMALL, colour, width=room)


def draw_question(canvas: Canvas, table: FRect, question: Decision, command: Command, low: bool, remark: str) -> None:
    """A panel over the top of the table, or over the bottom if it is to be `low`. A lesson may add a `remark`."""
    verbs = plans.answers(question)
    keys = list({key.name: key for verb in verbs for key in verb.options}.values())
    width = min(table.width - 40, max(620, sum(_breadth(canvas, key) + 12 for key in keys) + 28))
    lines = canvas.wrap(question.prompt, width - 28, theme.HEADING)
    rows = -(-len(verbs) // _ANSWERS_ACROSS)
    taught = len(canvas.wrap(remark, width - 28)) * theme.BODY.line if remark else 0
    box = FRect(0, 0, width, 24 + len(lines) * theme.HEADING.line + taught + 36 * bool(keys) + 40 * rows)
    box.midtop = (table.centerx, table.bottom - box.height - 14 if low else table.y + 14)
    canvas.spot("question", box)
    canvas.panel(box, theme.BACKGROUND, 9, canvas.side_text(question.side))
    y = canvas.paragraph(question.prompt, (box.x + 14, box.y + 9), width - 28, theme.HEADING) + 8
    if remark:
        y = canvas.paragraph(remark, (box.x + 14, y - 6), width - 28, colour=theme.GOLD) + 6
    if keys:
        _options(canvas, FRect(box.x + 2, y, width - 16, 28), keys, command)
        y += 36
    for row in range(rows):
        some = verbs[row * _ANSWERS_ACROSS : (row + 1) * _ANSWERS_ACROSS]
        for cell, verb in zip(columns(FRect(box.x + 14, y + 40 * row, width - 28, 34), len(some)), some, strict=True):
            _answer(canvas, cell, verb, command)


def draw_appraisal(canvas: Canvas, table: FRect, command: Command) -> None:
    """What the order in hand would do, or why it may not, along the foot of the table, with any remedy's button."""
    appraisal, remedies = command.appraisal, command.remedies[:1]
    if appraisal is None:
        return
    texts = [preview.text for preview in appraisal.previews]
    # Of several squads' orders, only one that needs a remedy is worth the room.
    urgent = [text for text in texts if remedies and remedies[0].label in text]
    untold = len(texts) == 1 and not marks.is_told_on_the_table(appraisal.previews[0])
    text = appraisal.refusal or next(iter(urgent or texts * untold), "")
    beside = 130 * len(remedies)
    if not (lines := canvas.wrap(text, min(620, table.width - 310 - beside), theme.BOLD)[:5] if text else ()):
        return
    box = canvas.around(lines, theme.BOLD, (28 + beside, 12))
    box.height = max(box.height, 42 * len(remedies))
    box.midbottom = (table.centerx, table.bottom - 8)
    alarm = theme.BAD if appraisal.refusal else theme.WARNING if remedies else None
    canvas.panel(box, theme.WELL, 9, alarm)
    top = box.centery - len(lines) * theme.BOLD.line / 2
    canvas.lines(lines, (box.x + 14, top), theme.BOLD, alarm or theme.TEXT)
    for verb in remedies:
        cell, label = FRect(box.right - beside, box.centery - 15, beside - 8, 30), labelled(verb)
        button(canvas, cell, label, partial(command.take, verb), tip=verb.help, primary=True, name="remedy")


def labelled(verb: Verb) -> str:
    return f"{verb.label} ({verb.key.upper()})" if verb.key else verb.label


def plate(canvas: Canvas, table: FRect, text: str, edge: Colour | None = None) -> None:
    """A sentence along the top of the table. Clicks go through it."""
    if lines := canvas.wrap(text, table.width - 120, theme.BOLD)[:3] if text else ():
        box = canvas.around(lines, theme.BOLD, (28, 12)).move_to(midtop=(table.centerx, table.y + 8))
        canvas.panel(box, theme.WELL, 9, edge)
        canvas.lines(lines, (box.centerx, box.y + 6), theme.BOLD, anchor="midtop")


def _answer(canvas: Canvas, cell: FRect, verb: Verb, command: Command) -> None:
    label, give = labelled(verb), partial(command.give, verb)
    usual = verb == command.answer
    if button(canvas, cell, label, give, key=verb.key.lower(), tip=verb.help, primary=usual, name=f"verb {verb.name}"):
        command.considered = verb


def _options(canvas: Canvas, box: FRect, keys: Sequence[Key], command: Command) -> None:
    squeeze = min(1.0, box.width / max(sum(_breadth(canvas, key) + 12 for key in keys), 1))
    x = box.x
    for key in keys:
        width, name = _breadth(canvas, key) * squeeze, key.name.replace("_", " ")
        x += 12 * squeeze
        room = canvas.breadth(name, theme.SMALL) * squeeze
        label = canvas.text(name, (x, box.centery), theme.SMALL, theme.MUTED, "midleft", room)
        cell = FRect(label.right + 5, box.centery - 13, x + width - label.right - 5, 26)
        stepper(canvas, cell, key, command.option(key), partial(command.set_option, key.name), f"option {key.name}")
        x += width


def _breadth(canvas: Canvas, key: Key) -> float:
    longest = max(canvas.breadth(word) for word in (*key.choices, "keep"))
    return canvas.breadth(key.name, theme.SMALL) + 5 + longest + 46


def _advice(question: Decision, command: Command, tool: str) -> str:
    verb = command.draft.verb
    if tool:
        return "Drag from one place or figure to another. Escape puts the tool down."
    if verb is None:
        if command.umpire:
            return "You are the umpire: move, wound, heal or remove any figure. Press U to go back to your orders."
        if command.answer:
            return f"Enter gives {command.answer.label}, and Tab another answer. The captain's is offered first."
        if command.draft.waypoints or command.draft.route == "open":
            return "Shift+right-click adds a waypoint, and a plain right-click ends the route."
        if question.squad is None and not plans.is_plain_question(question):
            return question.prompt
        likely = next(iter(command.in_hand), None)
        return f"Right-click {'an enemy' if likely.aims else 'a place'}: {likely.label.lower()}." if likely else ""
    if verb.pieces and not command.draft.pieces:
        return f"{verb.label}: click a figure, or draw a box round several."
    if not plans.points(verb):
        return f"{verb.label}: choose, and press Enter."
    if not verb.aims:
        return f"{verb.label}: click the place{', and drag to face' * verb.facing}."
    words = {"enemy": "an enemy", "friend": "a friend", "spot": "a spot"}
    targets = " or ".join(words[aim] for aim in verb.aims if aim in words)
    single = "; Ctrl for one figure" if "figure" in verb.aims and "enemy" in verb.aims else ""
    return f"{verb.label}: click {targets or 'an enemy figure'}{single}."
