"""The words for those results that the picture cannot tell, placed clear of the figures."""

from collections.abc import Iterator, Mapping, Sequence

import pygame

from game.core.view import Piece
from game.paint import strokes
from game.paint.action.schedule import Act
from game.paint.camera import Camera
from game.paint.figures.stands import traits_of
from game.paint.overlays import TONES, covered

_MOST = 8
_CROWD = 300  # figures, among which there is no room for words


def paint_results(
    surface: pygame.Surface, camera: Camera, acts: Sequence[Act], pieces: Mapping[int, Piece], unit: float
) -> None:
    """The costliest first. One with no free place near its piece is left to the turn's summary."""
    told = [(act, piece) for act in acts if (piece := subject(act, pieces)) and _needs_words(act, piece)]
    told.sort(key=lambda pair: (not pair[0].event.headline, not pair[0].cue.falls, -pair[0].event.losses))
    near = [pygame.FRect(piece.x - 12, piece.y - 8, 24, 16) for _, piece in told[:_MOST]]
    if not near:
        return
    around = near[0].unionall(near)
    left, top, right, bottom = *around.topleft, *around.bottomright
    crowd = [piece for piece in pieces.values() if left < piece.x < right and top < piece.y < bottom]
    if len(crowd) > _CROWD:
        return
    taken = covered(camera, crowd)
    for act, piece in told[:_MOST]:
        plate, own = _plate(act, unit), covered(camera, [piece], fallen=True)[0]
        for box in _beside(own, plate.get_rect(), 7 if act.event.headline else 3):
            if camera.frame.contains(box) and box.collidelist(taken) < 0:
                taken.append(box.inflate(2, 2))
                if not box.inflate(box.height, box.height).colliderect(own):
                    edge = own.clipline(own.center, box.center)
                    strokes.line(surface, strokes.CREAM, [edge[1] if edge else own.center, box.center], unit)
                surface.blit(plate, box)
                break


def subject(act: Act, pieces: Mapping[int, Piece]) -> Piece | None:
    """The piece that an act's result is about: its target, or else its actor."""
    number = act.event.actor if act.event.target is None else act.event.target
    return None if number is None else pieces.get(number)


def _needs_words(act: Act, piece: Piece) -> bool:
    """A blow at one figure is seen to miss, to hurt or to fell him. What it does to a band or a ship is not."""
    if act.event.headline:
        return True
    if len(piece.models) > 1 or traits_of(piece.models).get("sturdy"):
        return act.harms or len(piece.models) > 1
    return act.cue.act not in ("strike", "shot") and not act.cue.falls and not act.cue.badges


def _plate(act: Act, unit: float) -> pygame.Surface:
    """The louder, the more it cost."""
    words = act.event.result[:60]
    if act.cue.falls:
        return strokes.tag(words, round(13 * unit), (255, 255, 255), (158, 28, 28))
    loud = act.harms or act.event.headline
    return strokes.tag(words, round((13 if loud else 11) * unit), TONES["order" if loud else "faint"])


def _beside(own: pygame.Rect, plate: pygame.Rect, rings: int) -> Iterator[pygame.Rect]:
    for ring in range(rings):
        clear = own.inflate(6 + 2 * ring * plate.height, 6 + 2 * ring * plate.height)
        yield plate.move_to(midbottom=clear.midtop)
        yield plate.move_to(midtop=clear.midbottom)
        yield plate.move_to(midright=clear.midleft)
        yield plate.move_to(midleft=clear.midright)
