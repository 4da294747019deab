"""The benchmark's battles, written as the scenario and map files that a user would write."""

import itertools
import random
from dataclasses import dataclass

import tomlkit

ARMS = {
    "Swords": {"armour": "medium", "shield": "standard", "weapon": "sword"},
    "Pikes": {"armour": "medium", "weapon": "pike"},
    "Knights": {"armour": "heavy", "shield": "standard", "weapon": "lance", "horse": "plain", "skill": "crack"},
    "Longbows": {"armour": "light", "bow": "longbow"},
    "Halberds": {"armour": "heavy", "weapon": "halberd"},
    "Spears": {"armour": "light", "shield": "standard", "weapon": "spear", "skill": "green"},
    "Crossbows": {"armour": "light", "bow": "crossbow"},
}
KINDS = {
    "skirmish": ARMS,
    "barsoom": {"Warriors": {}},
    "maiden-saga": {"Spears": {"weapon": "spear"}, "Bows": {"weapon": "longbow"}, "Mail": {"armour": "chain"}},
    "mail-and-steel": {
        "Guards": {"troops": "guards", "leader": "marshal"},
        "Bowmen": {"troops": "bowmen", "leader": "huntmaster"},
        "Lancers": {"troops": "lancers", "leader": "outrider"},
    },
}
GAP = 72
"""Inches between the two front lines on a large table."""


@dataclass(frozen=True)
class Case:
    squads: tuple[int, int]
    """How many each side has. Their arms go round those of KINDS."""
    size: int
    """Figures in a squad."""
    table: tuple[int, int] | None = None
    """None is the river map."""
    obstacles: bool = True
    ruleset: str = "skirmish"
    rulings: tuple[str, ...] = ()
    """The switches that are on."""

    @property
    def figures(self):
        return sum(self.squads) * self.size

    @property
    def armies(self):
        return " v ".join(f"{squads * self.size:,}" for squads in self.squads)

    @property
    def ground(self):
        if self.table is None:
            return "river map"
        return f'{self.table[0]:,}" x {self.table[1]:,}", {"obstacles" if self.obstacles else "open"}'

    def write(self, folder):
        """Write the scenario, and its map if it needs one, and give the scenario's path."""
        words = (self.figures, "in", sum(self.squads), "on", "x".join(map(str, self.table or ["ford"])), self.ruleset)
        path = folder / f"{'-'.join(map(str, (*words, *self.rulings)))}.toml"
        if self.table is None:
            field = {"map": "ford.tmx"}
        elif self.obstacles:
            path.with_suffix(".tmx").write_text(_obstacle_map(*self.table))
            field = {"map": path.with_suffix(".tmx").name}
        else:
            field = {"table": list(self.table)}
        sides = [self._side(0, "West"), self._side(1, "East")]
        field |= {"rulings": dict.fromkeys(self.rulings, True)} if self.rulings else {}
        path.write_text(tomlkit.dumps({"format": 1, "ruleset": self.ruleset, **field, "side": sides}))
        return path

    def _side(self, side, name):
        arms = itertools.islice(itertools.cycle(KINDS[self.ruleset].items()), self.squads[side])
        squads = [{"name": f"{kind} {n}", "count": self.size, **keys} for n, (kind, keys) in enumerate(arms, 1)]
        if self.table is None:
            return {"name": name, "zone": name.lower(), "squad": squads}
        return {"name": name, "squad": [squad | self._place(side, n) for n, squad in enumerate(squads)]}

    def _place(self, side, number):
        """The squads stand in lines that face each other, and the front line fills first."""
        width, height = self.table
        ranks = 5 if self.size >= 25 else 2
        frontage, depth = 1.7 * -(-self.size // ranks) + 0.5, 1.7 * ranks + 2
        if self.ruleset in ("maiden-saga", "mail-and-steel"):
            frontage = depth = 6  # for one large base
        abreast = min(int((height - 4) / frontage), self.squads[side])
        line, file = divmod(number, abreast)
        x = width / 2 + (1 if side else -1) * (GAP / 2 + (line + 0.5) * depth)
        y = height / 2 + (file - (abreast - 1) / 2) * frontage
        return {"at": [round(x, 2), round(y, 2)], "facing": 270 if side else 90, "ranks": ranks}


def _obstacle_map(width, height):
    """Walls, ponds, woods and hedges between the armies, with woods and rough ground among them."""
    dice, shapes = random.Random(1), []
    for x, y in itertools.product(range(0, width - 23, 24), range(0, height - 23, 24)):
        between = abs(x + 12 - width / 2) <= GAP / 2 - 12
        kind = dice.choice(["wall", "water", "woods", "hedge"] if between else ["woods", "rough", None, None, None])
        across, down = (1 if kind in ("wall", "hedge") else dice.randint(6, 12)), dice.randint(8, 14)
        left, top = x + dice.randint(3, 21 - across), y + dice.randint(3, 21 - down)
        if kind:
            box = f'x="{8 * left}" y="{8 * top}" width="{8 * across}" height="{8 * down}"'
            shapes.append(f'<object id="{len(shapes) + 1}" type="{kind}" {box}/>')
    return (
        f'<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="8" tileheight="8">'
        f'<objectgroup id="1" name="obstacles">{"".join(shapes)}</objectgroup></map>'
    )


SIZES = {
    Case((6, 5), 5): 28,
    Case((10, 10), 10): 50,
    Case((20, 20), 50, (240, 180)): 160,
    Case((200, 200), 50, (480, 360)): 500,
}
"""Each with the map size at which the peer has about as many agents."""


def _tenfold(ruleset, squads, size, table, obstacles=False):
    """An army, and one with ten times the squads on a table that is ten times as long."""
    tables = table, (table[0], 10 * table[1])
    return tuple(
        Case((n, n), size, each, obstacles, ruleset) for n, each in zip((squads, 10 * squads), tables, strict=True)
    )


GROWTH = (
    _tenfold("skirmish", 20, 50, (240, 168), obstacles=True),
    _tenfold("skirmish", 400, 1, (240, 192)),
    _tenfold("barsoom", 20, 50, (240, 168), obstacles=True),
    _tenfold("barsoom", 400, 1, (240, 192)),
    _tenfold("maiden-saga", 25, 1, (240, 60)),
    _tenfold("mail-and-steel", 10, 1, (240, 36)),
)
SHIPPED = ("gull-head", "toll", "tusks", "beacon-ridge", "salt-road", "tusks-at-sundown")
"""The scenarios of the rulesets in ordinary Python."""
