"""Still pictures of a recorded turn, with the marks that tell what happened in it."""

from collections import defaultdict
from collections.abc import Sequence

import pygame

from game.core.geometry import Point, centre, distance
from game.core.scenario import Scenario
from game.core.view import Overlay, Piece, View
from game.paint.camera import Camera
from game.paint.figures.stands import outline
from game.paint.lettering import breadth, shorten
from game.paint.scene import Scene
from game.record.record import Turn

_LEAST_MARCH = 3.0  # inches that earn a squad an arrow
_MOST_NAMES = 30
_NAME_SIZE = 13


def frame_size(scenario: Scenario, width: int) -> tuple[int, int]:
    """A picture's size: the table's shape, unless that is very tall or very flat."""
    shape = scenario.terrain.height / scenario.terrain.width
    return width, round(width * min(max(shape, 0.45), 0.7))


def turn_picture(scene: Scene, size: tuple[int, int], turn: Turn) -> pygame.Surface:
    """The table as a turn ends, framed on those who stood in it."""
    surface = pygame.Surface(size, depth=32)
    camera = Camera(scene.table, surface.get_rect())
    camera.fit([*standing(turn.before), *standing(turn.after)], margin=7 if turn.number else 14)
    marks = [*squad_names(turn.after, camera.scale / 1.2), *marches(turn), *objectives(turn.after)]
    scene.paint(surface, camera, turn.after.pieces, marks, unit=1.2)
    return surface


def standing(view: View) -> list[Point]:
    return [(piece.x, piece.y) for piece in view.pieces if piece.status == "fighting"]


def squad_names(view: View, scale: float) -> list[Overlay]:
    """Each squad's name, on whichever side of it covers least. `scale` is the lettering's units to the inch."""
    squads = _squads(view.pieces)
    if len(squads) > _MOST_NAMES:
        return []
    bases = {squad: list(map(outline, members)) for squad, members in squads.items()}
    taken, names = [base for own in bases.values() for base in own], []
    for card in view.cards:
        if own := bases.get(card.squad):
            name = shorten(card.name, _NAME_SIZE, True, 200)
            plate = pygame.FRect(0, 0, (breadth(name, _NAME_SIZE, True) + 26) / scale, 28 / scale)
            place = min(_beside(own, plate), key=lambda box: len(box.collidelistall(taken)))
            taken.append(place)
            names.append(Overlay("label", (place.center,), label=name))
    return names


def objectives(view: View) -> list[Overlay]:
    """The view's lasting marks, without those that prompt whoever is to play next."""
    return [mark for mark in view.overlays if mark.tone in ("objective", "memory")]


def marches(turn: Turn) -> list[Overlay]:
    """An arrow for each squad that moved, from where its survivors began."""
    began = {piece.id: piece for piece in turn.before.pieces if piece.status == "fighting"}
    arrows = []
    for members in _squads([piece for piece in turn.after.pieces if piece.id in began]).values():
        start = centre([(began[piece.id].x, began[piece.id].y) for piece in members])
        end = centre([(piece.x, piece.y) for piece in members])
        if distance(start, end) >= _LEAST_MARCH:
            arrows.append(Overlay("route", (start, end), "faint"))
    return arrows


def _squads(pieces: Sequence[Piece]) -> dict[int, list[Piece]]:
    squads = defaultdict(list)
    for piece in pieces:
        if piece.status == "fighting":
            squads[piece.squad].append(piece)
    return squads


def _beside(bases: Sequence[pygame.FRect], plate: pygame.FRect) -> list[pygame.FRect]:
    """The plate above, below, left and right of the outermost bases."""
    gap = plate.height / 50
    return [
        plate.move_to(midbottom=min(bases, key=lambda base: base.top).midtop).move(0, -gap),
        plate.move_to(midtop=max(bases, key=lambda base: base.bottom).midbottom).move(0, gap),
        plate.move_to(midright=min(bases, key=lambda base: base.left).midleft).move(-gap, 0),
        plate.move_to(midleft=max(bases, key=lambda base: base.right).midright).move(gap, 0),
    ]
