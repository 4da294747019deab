"""How each coat looks, from its edge inwards, and what the rules make of it.

Tiles are flipped freely, so nothing here is lit from one side: `sun` and `shade` add that.
"""

from functools import partial

import numpy as np

from game.terrain_box.noise import ramp
from game.terrain_box.sheets import INSIDE, OUTSIDE

from .coats import Coat, Patch
from .picture import SHADOW, Picture, Sketch, gradient, stack, wash


def _stones(patch: Patch, count: float, largest: float, colour: str, rim: str) -> Picture:
    sketch = Sketch(1, 1)
    for radius in largest * np.array([0.35, 0.35, 0.6, 1]):
        for centre in patch.spots(count * (0.15 if radius == largest else 0.3), radius + 0.02):
            turns = np.linspace(0, 2 * np.pi, 6, endpoint=False) + patch.rng.uniform(0, 0.8, 6)
            spokes = np.c_[np.cos(turns), np.sin(turns)] * patch.rng.uniform(0.7, 1, (6, 1))
            light = patch.rng.uniform(0.85, 1.1)
            for reach, ink, shine in (
                (radius + 0.02, rim, 1),
                (radius, colour, light),
                (radius / 2, colour, light + 0.1),
            ):
                sketch.polygon([(x, y) for x, y in centre + spokes * reach], ink, shine)
    return sketch.picture()


def _tussocks(patch: Patch, count: float, colour: str) -> Picture:
    sketch = Sketch(1, 1)
    for x, y in patch.spots(count, 0.12, depth=0):
        for dx, dy in patch.rng.uniform(-0.12, 0.12, (10, 2)):
            sketch.line([(x, y), (x + dx, y + dy)], 0.022, colour, patch.rng.uniform(0.7, 1.3))
    return sketch.picture()


def _ripples(patch: Patch) -> Picture:
    crests = ramp(np.abs(patch.grain(4.5)), 0.2, 0) * ramp(patch.blotches(7), 0.2, 1.6)
    return wash("#d5ecee", 0.2 * crests * ramp(patch.depth, 0, 0.3))


def water(patch: Patch) -> Picture:
    depth = patch.depth
    earth = gradient(depth, {-0.45: "#7f8248", -0.25: "#a8966a", -0.12: "#93815a", -0.02: "#585238"})
    flow = gradient(depth, {0: "#8db3a8", 0.2: "#67a0a4", 0.6: "#528fa1", 1: "#49849c"})
    bank = wash(earth, ramp(depth, -0.52, -0.32), 1 + 0.05 * patch.grain())
    return stack(bank, wash(flow, ramp(depth, -0.03, 0.02)), _ripples(patch))


def sea(patch: Patch) -> Picture:
    depth = patch.depth
    swell = gradient(depth, {0: "#a6cdc2", 0.4: "#6db0b2", 1: "#4f96a8"})
    surf = ramp(np.abs(depth - 0.03), 0.11, 0.02) + 0.4 * ramp(np.abs(depth - 0.5), 0.09, 0)
    return stack(
        wash("#5c5238", 0.35 * ramp(depth, -0.55, -0.1)),
        wash(swell, ramp(depth, -0.04, 0.02)),
        wash("#f1f7f2", surf * (0.7 + 0.16 * patch.grain(1.2))),
        _ripples(patch),
    )


def ford(patch: Patch) -> Picture:
    bed = wash("#9dbcae", 0.88 * ramp(patch.depth, -0.55, 0.6), 1 + 0.025 * patch.grain(1.6))
    return stack(bed, _ripples(patch), 0.85 * _stones(patch, 5, 0.16, "#bdb9a2", "#5f837e"))


def stream(patch: Patch) -> Picture:
    """A ford with banks of its own, for water that can be waded anywhere."""
    return stack(water(patch), ford(patch) * 0.5 * ramp(patch.depth, 0, 0.2)[..., None])


def road(patch: Patch) -> Picture:
    stops = {-0.1: "#7d7443", 0.08: "#9b8456", 0.3: "#b49d6e", 1: "#bfaa7c"}
    light = 1 + 0.022 * patch.grain() + 0.012 * patch.blotches(3)
    dirt = wash(gradient(patch.depth, stops), ramp(patch.depth + 0.04 * patch.grain(), -0.2, 0.06), light)
    return stack(dirt, 0.6 * _stones(patch, 2.5 * (patch.depth.min() > 0.9), 0.06, "#cbbd9a", "#8d7850"))


def paving(patch: Patch) -> Picture:
    flags = Sketch(1, 1)
    flags.box((0, 0), (1, 1), "#ae9170")
    for x, y in ((0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5)):
        if patch.rng.random() > 0.05:
            flags.box((x + 0.015, y + 0.015), (0.465, 0.465), "#cbb18c", patch.rng.uniform(0.94, 1.04), 0.06)
    return wash(flags.picture()[..., :3], ramp(patch.depth, -0.15, 0.15), 1 + 0.016 * patch.grain(1.2))


def woods(patch: Patch) -> Picture:
    tone = 0.6 * patch.grain(1.5) + 0.4 * patch.blotches(4)
    floor = wash(gradient(tone, {-2: "#354d28", 0: "#415c2f", 2: "#546a36"}), ramp(patch.depth, -0.12, 0.1))
    return stack(wash(SHADOW, 0.16 * ramp(patch.depth, -0.55, 0)), floor, 0.7 * _tussocks(patch, 1.3, "#547838"))


def scrub(patch: Patch) -> Picture:
    earth = wash("#6e6b3c", 0.72 * ramp(patch.depth, -0.25, 0.2), 1 + 0.07 * patch.grain(1.3))
    return stack(earth, _tussocks(patch, 2.2, "#4f5a2c"), _tussocks(patch, 1.5, "#a39d5c"))


def mud(patch: Patch) -> Picture:
    earth = wash("#6f6343", 0.85 * ramp(patch.depth, -0.3, 0.25), 1 + 0.045 * patch.grain(1.4))
    wet = patch.blotches(5.5) * ramp(patch.depth, 0.2, 0.7) + patch.rng.normal(-0.5, 0.5) * ramp(patch.depth, 0, 1)
    wet = np.minimum(wet, 3 * np.abs(patch.blotches(20)))
    puddles = stack(wash("#51452f", 0.7 * ramp(wet, 0.5, 1.1)), wash("#7d8578", 0.8 * ramp(wet, 1.15, 1.35)))
    return stack(earth, puddles, _tussocks(patch, 0.6, "#72803f"))


def scree(bed: str, stone: str, rim: str, patch: Patch) -> Picture:
    grit = wash(bed, 0.85 * ramp(patch.depth, -0.3, 0.25), 1 + 0.06 * patch.grain(1.1))
    return stack(grit, 0.9 * _stones(patch, 12, 0.18, stone, rim))


def crag(dark: str, light: str, patch: Patch) -> Picture:
    face = gradient(patch.depth + 0.08 * patch.grain(1.5), {0: dark, 0.3: light, 0.5: dark, 0.8: light})
    rock = wash(face, ramp(patch.depth, -0.04, 0.02), 1 + 0.05 * patch.grain(1.2))
    return stack(wash(SHADOW, 0.4 * ramp(patch.depth, -0.5, 0.05)), rock)


def hill(patch: Patch) -> Picture:
    """See-through, so that it raises any ground: a dark slope up to a bright brow, and a paler top."""
    depth = patch.depth
    slope = 0.27 * ramp(depth, -0.6, 0) * ramp(depth, 0.05, -0.02)
    top = ramp(depth, -0.02, 0.05) * (0.14 + 0.12 * ramp(depth, 0.7, 0))
    return stack(wash("#262410", slope), wash("#f4eeb0", top))


def dusting(colour: str, cover: float, rough: float, patch: Patch) -> Picture:
    edge = ramp(patch.depth + 0.07 * patch.grain(), -0.35, 0.4)
    return wash(colour, cover * edge, 1 + rough * patch.grain(1))


def hoard(patch: Patch) -> Picture:
    heap = wash("#a67c26", ramp(patch.depth, 0, 0.4), 1 + 0.14 * patch.grain(1.2))
    return stack(heap, _stones(patch, 70, 0.07, "#e0b53f", "#8a6620"))


def moss(patch: Patch) -> Picture:
    """Specks that thicken into a mat, so that it has no edge to be taken for terrain."""
    thickness = ramp(patch.depth, OUTSIDE, INSIDE)
    specks = ramp(patch.grain(1.3) + 3.4 * thickness, 1, 3) * ramp(thickness, 0, 0.15)
    return wash("#c9a449", 0.42 * specks + 0.2 * thickness)


def tint(colour: str, cover: float, patch: Patch) -> Picture:
    return wash(colour, cover * (patch.depth - OUTSIDE) / (INSIDE - OUTSIDE))


COATS = {
    "lush": Coat(partial(tint, "#2f5a26", 0.26), ragged=0.07, colours=14),
    "dry": Coat(partial(tint, "#dccb86", 0.28), ragged=0.07, colours=14),
    "rust": Coat(partial(tint, "#70341f", 0.26), ragged=0.07, colours=14),
    "sun": Coat(partial(tint, "#fff6c4", 0.26), ragged=0, colours=24),
    "shade": Coat(partial(tint, "#141c14", 0.36), ragged=0, colours=32),
    "deep": Coat(partial(tint, "#1c4670", 0.42), ragged=0.03, colours=24),
    "sand": Coat(partial(dusting, "#d9c896", 1, 0.018), colours=24),
    "earth": Coat(partial(dusting, "#a39468", 0.72, 0.035), ragged=0.1, colours=24),
    "moss": Coat(moss, ragged=0.1, colours=12),
    "hoard": Coat(hoard, ragged=0.1, colours=16),
    "hill-1": Coat(hill, {"elevation": 1}, ragged=0.015),
    "hill-2": Coat(hill, {"elevation": 2}, ragged=0.015, image="hill-1"),
    "hill-3": Coat(hill, {"elevation": 3}, ragged=0.015, image="hill-1"),
    "road": Coat(road, {"terrain": "road"}, colours=32),
    "paving": Coat(paving, {"terrain": "road"}, ragged=0.12, colours=24),
    "water": Coat(water, {"terrain": "water"}, ragged=0.03, colours=64),
    "sea": Coat(sea, {"terrain": "water"}, ragged=0.03, colours=64),
    "ford": Coat(ford, {"terrain": "ford"}, colours=32),
    "stream": Coat(stream, {"terrain": "ford"}, ragged=0.03),
    "woods": Coat(woods, {"terrain": "woods"}, ragged=0.08, colours=24),
    "scrub": Coat(scrub, {"terrain": "rough"}, ragged=0.09, colours=24),
    "mud": Coat(mud, {"terrain": "rough"}, ragged=0.09, colours=24),
    "scree": Coat(partial(scree, "#5d5c53", "#96948a", "#45453e"), {"terrain": "rough"}, 0.09, colours=24),
    "rubble": Coat(partial(scree, "#7d4932", "#b07f5e", "#583222"), {"terrain": "rough"}, 0.09, colours=24),
    "crag": Coat(partial(crag, "#3f4042", "#62625f"), {"terrain": "wall"}, 0.06, colours=24),
    "red-crag": Coat(partial(crag, "#552d20", "#77432e"), {"terrain": "wall"}, 0.06, colours=24),
}
