"""The soak's maps, as Tiled would save them. Each is made from its number alone."""

import itertools
import math
import random

MAPS = 200
"""Those with higher numbers are all vast, for hosts."""
_PIXELS = 8  # to the inch
_WIDTHS = ((8, 14), (20, 48), (48, 96), (120, 160))
_SLOW = ("rough", "woods", "hedge", "ford", "road")


class _Sketch:
    """Marked shapes, in inches. A later one lies over an earlier."""

    def __init__(self, chance, width, height):
        self.chance, self.width, self.height, self.shapes = chance, width, height, []

    def anywhere(self):
        return self.chance.uniform(0, self.width), self.chance.uniform(0, self.height)

    def box(self, kind, x, y, width, height, **more):
        inches = {"x": x, "y": y, "width": width, "height": height}
        self.shapes.append({"type": kind, **{key: value * _PIXELS for key, value in inches.items()}, **more})

    def blob(self, kind, at, largest, **more):
        across, down = (self.chance.uniform(1, max(largest, 2)) for _ in "xy")
        self.box(kind, at[0] - across / 2, at[1] - down / 2, across, down, ellipse=self.chance.random() < 0.7, **more)

    def polygon(self, kind, points, **more):
        self.box(kind, 0, 0, 0, 0, polygon=[{"x": x * _PIXELS, "y": y * _PIXELS} for x, y in points], **more)

    def gap(self):
        """From too narrow for anybody to wide enough for a dragon."""
        return self.chance.choice((0.5, 1, 1, 1.5, 2, 3, 4, 7))


def _river(sketch):
    chance, width, height = sketch.chance, sketch.width, sketch.height
    breadth, sway, phase = chance.uniform(1, width / 5), chance.uniform(0, width / 8), chance.uniform(0, 6)
    bank = [((width - breadth) / 2 + sway * math.sin(phase + n / 2), height * n / 12) for n in range(13)]
    sketch.polygon("water", bank + [(x + breadth, y) for x, y in reversed(bank)])
    for x, y in chance.sample(bank[:-1], chance.choice((0, 1, 1, 2, 3))):
        sketch.box(chance.choice(("road", "ford")), x - sway, y, breadth + 2 * sway, sketch.gap())


def _gates(sketch):
    chance = sketch.chance
    for _ in range(chance.randint(1, 3)):
        x, thickness = chance.uniform(0.3, 0.7) * sketch.width, chance.choice((0.2, 0.5, 1, 3))
        sketch.box("wall", x, 0, thickness, sketch.height)
        for _ in range(chance.choice((0, 1, 1, 1, 2))):
            sketch.box("road", x - 0.5, sketch.anywhere()[1], thickness + 1, sketch.gap())


def _maze(sketch):
    """Every room is open to the north or the west, so all are joined."""
    chance = sketch.chance
    room, thickness, kind = chance.choice((2, 3, 5, 8)), chance.choice((0.5, 1)), chance.choice(("wall", "water"))
    for x, y in itertools.product(range(room, sketch.width, room), range(room, sketch.height, room)):
        sketch.box(kind, x, y, *chance.sample((thickness, room + thickness), 2))


def _islands(sketch):
    sketch.box("water", 0, 0, sketch.width, sketch.height)
    shores = [(sketch.width * share, sketch.anywhere()[1]) for share in (0.15, 0.5, 0.85)]
    for (ax, ay), (bx, by) in itertools.pairwise(shores):
        if sketch.chance.random() < 0.7:
            gap = sketch.gap()
            sketch.polygon("ford", [(ax, ay), (bx, by), (bx, by + gap), (ax, ay + gap)])
    for x, y in shores:
        across, down = sketch.width / 3.5, sketch.height / 1.5
        sketch.box("open", x - across / 2, y - down / 2, across, down, ellipse=True)


def _hills(sketch):
    for _ in range(sketch.chance.randint(2, 6)):
        top, step = sketch.anywhere(), sketch.chance.choice((1, 1, 1, -1, 33))
        for level in (1, 2, 3):
            height = [{"name": "elevation", "type": "int", "value": level * step}]
            sketch.blob("", top, sketch.width / (1 + level), properties=height)


def _ruins(sketch):
    """Walls at any angle, and boulders."""
    chance = sketch.chance
    for _ in range(2 + sketch.width * sketch.height // 150):
        size = chance.choice((0.3, 0.5, 1, 2)), chance.uniform(0.5, 9)
        sketch.box("wall", *sketch.anywhere(), *size, rotation=chance.choice((0, 45, 90, chance.uniform(0, 180))))


def _country(sketch):
    for _ in range(sketch.chance.randint(2, 9)):
        sketch.blob(sketch.chance.choice((*_SLOW, "water", "wall")), sketch.anywhere(), sketch.width / 3)


LANDSCAPES = (_river, _gates, _maze, _islands, _hills, _ruins, _country)


def tiled_map(number, widths=None):
    """The contents of a .tmj file, with the zones `west`, `east`, `middle` and `corner`."""
    chance = random.Random(f"map {number}")
    least, most = widths or (chance.choices(_WIDTHS, (3, 12, 4, 1))[0] if number < MAPS else (120, 240))
    width = chance.randint(least, most)
    height = chance.randint(width // 2, width)
    sketch = _Sketch(chance, width, height)
    for _ in range(chance.randint(0, 4)):
        sketch.blob(chance.choice(_SLOW), sketch.anywhere(), width / 3)
    LANDSCAPES[number % len(LANDSCAPES)](sketch)
    if chance.random() < 0.4:
        chance.choice((_hills, _country))(sketch)
    sketch.box("zone", 0, 0, width * 0.4, height, name="west")
    sketch.box("zone", width * 0.6, 0, width * 0.4, height, name="east")
    sketch.box("zone", width * 0.35, height * 0.3, width * 0.3, height * 0.4, name="middle", ellipse=True)
    sketch.polygon("zone", [(0, 0), (width * 0.7, 0), (0, height * 0.7)], name="corner")
    objects = [{"id": nth, **shape} for nth, shape in enumerate(sketch.shapes, 1)]
    return {
        **{"type": "map", "orientation": "orthogonal", "width": width, "height": height},
        **{"tilewidth": _PIXELS, "tileheight": _PIXELS, "tilesets": []},
        "layers": [{"type": "objectgroup", "name": "Ground", "objects": objects}],
    }
