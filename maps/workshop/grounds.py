"""The cloth under everything: a seamless square of open ground, low in contrast so that no repeat shows."""

import numpy as np

from game.terrain_box.noise import clouds, seeded
from game.terrain_box.sheets import CLOTH_SIDE

from .picture import INCH, Sketch, gradient, stack, wash
from .tileset import Tileset, cut

# Dark, middling and light, and the number of tufts.
GROUNDS = {
    "grass": ("#688a43", "#7a9a4d", "#90a95b", 1100),
    "moor": ("#6b784c", "#7e8858", "#959768", 900),
    "savannah": ("#a09a52", "#b5a961", "#c7ba75", 1200),
    "red-sand": ("#ab6845", "#ba7750", "#c8895f", 0),
}


def ground(name: str) -> Tileset:
    dark, middling, light, tufts = GROUNDS[name]
    rng = seeded(name)
    shape = (CLOTH_SIDE * INCH, CLOTH_SIDE * INCH)
    tone = 0.16 * clouds(rng, shape, 9) + 0.2 * clouds(rng, shape, 2.5) + 0.24 * clouds(rng, shape, 0.8)
    blades = Sketch(CLOTH_SIDE, CLOTH_SIDE)
    for x, y in rng.uniform(0.1, CLOTH_SIDE - 0.02, (tufts, 2)):
        colour, brightness = (dark, 0.9) if rng.random() < 0.55 else (light, 1.08)
        for lean in rng.normal((-0.05, 0, 0.05), 0.015):
            blades.line([(x + lean / 2, y), (x + lean * 1.2, y - rng.uniform(0.05, 0.11))], 0.02, colour, brightness)
    cloth = wash(gradient(tone, {-1.2: dark, 0: middling, 1.2: light}), np.ones(shape))
    return Tileset(name, cut(stack(cloth, 0.55 * blades.picture())), columns=CLOTH_SIDE, colours=12)
