"""What the mouse means on the table."""

import math

from pygame import FRect

from game.core.geometry import Point, bearing, centre
from game.core.view import Piece
from game.ui.battle.ordering import plans
from game.ui.battle.ordering.command import Command
from game.ui.battle.ordering.instruments import Instruments
from game.ui.battle.ordering.picking import Picker
from game.ui.battle.ordering.plans import Aim
from game.ui.battle.progress import Progress
from game.ui.kit.inputs import LEFT, RIGHT, Pointer
from game.ui.viewport.viewport import Viewport

_SLOP = 7  # units that a click may wander before it is a drag


class Gestures:
    """The left button selects, or carries a squad; the right one orders, and its drag gives the facing."""

    def __init__(self, progress: Progress, command: Command, instruments: Instruments, viewport: Viewport) -> None:
        self.box: FRect | None = None
        """The box of a selection that is being drawn, in units."""
        self.place: Point | None = None
        """Where the mouse is on the table."""
        self.doing = ""
        """What the held button is doing: `aim`, `carry`, `box`, `measure` or `pan`."""
        self._progress, self._command, self._instruments, self._viewport = progress, command, instruments, viewport
        self._press = Pointer("press", (0, 0))
        self._from: Point = (0, 0)
        self._dragged = False
        self._first: Piece | None = None
        self._picker = Picker(viewport)

    def hear(self, pointer: Pointer) -> None:
        width, height = self._viewport.scene.table
        x, y = self._viewport.inches(pointer.at)
        at = self.place = (round(min(max(x, 0), width), 1), round(min(max(y, 0), height), 1))
        piece = self._command.hovered = None if self._progress.performance else self._meant((x, y))
        if pointer.kind == "press":
            self._press, self._from, self._first, self._dragged = pointer, at, piece, False
            self.doing = self._meaning(pointer, piece)
        if not pointer.button:
            self.cancel()
            self._hover(pointer, at, piece)
            return
        self._dragged |= math.dist(pointer.at, self._press.at) > _SLOP
        if self.doing == "pan":
            self._viewport.drag(pointer)
        elif self.doing == "measure":
            self._instruments.stretch(at, piece, begin=pointer.kind == "press")
            self._command.deeds.add("measure")
        elif self.doing == "box":
            self._box(pointer)
        elif self.doing:
            self._order(pointer, at, piece)
        if pointer.kind == "release":
            self.doing = ""

    def cancel(self) -> bool:
        """Abandon the drag in progress. Returns whether there was one."""
        was, self.doing, self.box, self._command.aim = self.doing, "", None, None
        return bool(was)

    def leave(self) -> None:
        """The mouse is no longer over the table."""
        self.cancel()
        self.place = self._command.hovered = None
        self._picker.forget()

    def _meant(self, at: Point) -> Piece | None:
        """The piece at a place. Failing that, an enemy's name stands for it, and so does a near miss with an order."""
        command, position = self._command, self._progress.position
        piece = self._viewport.piece_at(position.view.pieces, at)
        verb = command.draft.verb
        if (
            (piece and piece.status == "fighting")
            or command.umpire
            or self._instruments.tool
            or (verb and not verb.aims)
        ):
            return piece
        # A squad that is carried goes where it is dropped, unless that is on the enemy himself.
        if self.doing == "carry":
            return piece
        named = self._picker.named(position, at)
        if named and (named.side != position.side or (verb and "friend" in verb.aims)):
            return named
        attacking = any({"enemy", "figure"} & {*verb.aims} for verb in command.in_hand)
        return (self._picker.enemy_near(position, at) if attacking else None) or piece

    def _meaning(self, pointer: Pointer, piece: Piece | None) -> str:
        command, question = self._command, self._progress.question
        verb = command.draft.verb
        if self._progress.performance:
            return "pan"
        if pointer.button == RIGHT:
            holding = command.draft.squads or command.draft.pieces or command.in_hand
            return "aim" if question and holding else "pan"
        if self._instruments.tool:
            return "measure"
        if verb and verb.pieces and not command.draft.pieces:
            return "box"
        if verb and plans.points(verb):
            return "aim"
        if piece and (command.umpire or piece.side == self._progress.position.side):
            self._pick(pointer, piece)
            return "carry" if question else ""
        return "box"

    def _pick(self, pointer: Pointer, piece: Piece) -> None:
        command = self._command
        if command.umpire:
            command.select([], [piece.id], add=pointer.shift)
        elif piece.status != "fighting":
            return
        elif pointer.ctrl or pointer.alt or pointer.double:
            command.select([piece.squad], [piece.id], add=pointer.ctrl and bool(command.draft.pieces))
        elif pointer.shift:
            command.choose_card(piece.squad, add=True)
        elif piece.squad not in command.draft.squads or command.draft.pieces:
            command.select([piece.squad])

    def _hover(self, pointer: Pointer, at: Point, piece: Piece | None) -> None:
        command, draft = self._command, self._command.draft
        enemy = piece is not None and piece.side != self._progress.position.side and not command.umpire
        aimed = enemy and any(verb.aims and plans.takers(verb, command.draft.squads) for verb in command.verbs)
        if not self._instruments.tool and (aimed or draft.verb or draft.waypoints or draft.route == "open"):
            command.aim = Aim(at, piece, single=pointer.ctrl or pointer.alt, adds=pointer.shift)

    def _order(self, pointer: Pointer, at: Point, piece: Piece | None) -> None:
        command, single = self._command, pointer.ctrl or pointer.alt
        if self.doing == "carry":
            aim = Aim(self._carried_to(at, piece), piece, single=single) if self._dragged else None
        elif self._dragged:
            aim = Aim(self._from, facing=bearing(self._from, at), adds=pointer.shift)
        else:
            aim = Aim(self._from, self._first, single=single, adds=pointer.shift)
        command.aim = aim
        if pointer.kind != "release":
            return
        if aim is None:
            if self._first and len(command.draft.squads) > 1 and not (pointer.shift or single):
                command.select([self._first.squad])
        elif self._viewport.box.collidepoint(pointer.at) or self.doing == "aim":
            command.point(aim)
        command.aim = None

    def _carried_to(self, at: Point, under: Piece | None) -> Point:
        """Where the selection's centre goes, when the figure that was picked up follows the mouse."""
        position = self._progress.position
        carried = [(p.x, p.y) for squad in self._command.draft.squads for p in position.squads.get(squad, ())]
        if not carried or (under and under.side != position.side):
            return at
        x, y = centre(carried)
        return round(x + at[0] - self._from[0], 1), round(y + at[1] - self._from[1], 1)

    def _box(self, pointer: Pointer) -> None:
        (ax, ay), (bx, by) = self._viewport.units(self._from), pointer.at
        box = FRect(min(ax, bx), min(ay, by), abs(ax - bx), abs(ay - by))
        self.box = box if self._dragged and pointer.kind != "release" else None
        if pointer.kind != "release" or self._press.button != LEFT:
            return
        command, position = self._command, self._progress.position
        caught = [self._first] if self._first else []
        if self._dragged:
            fighters = (piece for pieces in position.squads.values() for piece in pieces)
            caught = [piece for piece in fighters if box.collidepoint(self._viewport.units((piece.x, piece.y)))]
        own = [piece for piece in caught if command.umpire or piece.side == position.side]
        if caught and not own:
            command.inspected = caught[0].squad
        else:
            self._catch(own, pointer.shift)

    def _catch(self, pieces: list[Piece], add: bool) -> None:
        command = self._command
        verb = command.draft.verb
        command.select([] if command.umpire else [p.squad for p in pieces], [p.id for p in pieces], add)
        if not pieces:
            command.focus()
        elif verb and verb.pieces:
            command.take(verb)
