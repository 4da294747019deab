"""A small battle for each ruleset, with as many of its arms as will fit. One that is not listed gets plain squads.

They are not the shipped scenarios, so that balancing those changes no transcript.
"""

from functools import cache

from game.core.scenario import Objective
from tests.table.sandtable import scenario, squad, terrain

_GROUND = {
    "wall": [(14, 0, 15, 5)],
    "woods": [(11, 16, 17, 20)],
    "hedge": [(19, 3, 20, 7)],
    "hill": [(20, 12, 25, 18)],
    "zones": {"west": (0, 0, 11, 20), "east": (19, 0, 30, 20), "well": (13, 8, 17, 12)},
}

_ARMIES = {
    "barsoom": (
        [
            squad("Panthans", 3, quality="elite", gun="pistol"),
            squad("Levy", 2, (9, 15), quality="green"),
            squad("Riders", 2, (3, 4), troop="red-trooper", arrives=2),
        ],
        [
            squad("Pirates", 3, troop="black-pirate", gun="javelin", quality="poor"),
            squad("Sentries", 2, (19, 10), 90, troop="yellow-warrior", unaware=True),
            squad("Jed", 1, (26, 4), troop="green-trooper", gun="revolver"),
        ],
    ),
    "skirmish": (
        [
            squad("Pikes", 3, weapon="pike", armour="medium", ranks=2),
            squad("Pavises", 2, (8, 15), shield="tower"),
            squad("Archers", 2, (3, 10), bow="longbow"),
            squad("Knight", 1, (3, 4), weapon="lance", horse="plain", armour="heavy", arrives=2),
        ],
        [
            squad("Axes", 2, weapon="battle-axe", skill="shock", berserk=True),
            squad("Sentry", 1, (19, 10), 90, weapon="spear", unaware=True),
            squad("Rider", 1, (23, 3), horse="barded", bow="crossbow"),
            squad("Wyrm", 1, (26, 16), dragon="sane", weapon="unarmed"),
        ],
    ),
    "maiden-saga": (
        [
            squad("Sunniva", people="aeg", pc=True, power=7, weapon="axe", potion=True),
            squad("Kin", 2, people="aeg", weapon="spear", joins="Sunniva"),
            squad("Bows", 2, (4, 16), weapon="longbow", spare="axe"),
            squad("Lancer", 1, (3, 4), weapon="lance", mount="horse", arrives=2),
        ],
        [
            squad("Reeve", pc=True, armour="chain", shield=True),
            squad("Watch", 6, (21, 10), weapon="spear", profession="guard"),
            squad("Hob", 1, (26, 4), people="mund", berserker=True, weapon="axe"),
        ],
    ),
    "mail-and-steel": (
        [
            squad("Guard", troops="guards", leader="storm-prince", magnitude=3, heroes=1),
            squad("Bows", 1, (4, 16), troops="bowmen", leader="huntmaster", magnitude=2, archers=1),
            squad("Lancers", 1, (3, 4), troops="lancers", leader="outrider", magnitude=2, arrives=2),
        ],
        [
            squad("Reavers", troops="reavers", leader="warlord", magnitude=4),
            squad("Host", 1, (26, 16), troops="levy", leader="oracle", magnitude=3, sorcerers=1, spells=2),
        ],
    ),
}


_PLAIN = ([squad("First", 3), squad("Second", 2, (8, 15))], [squad("Third", 3), squad("Fourth", 2, (22, 5))])


@cache
def scene(ruleset):
    objectives = (Objective("hold", zone="well", turns=4),), ()
    ground = terrain(30, 20, **_GROUND)
    return scenario(
        ruleset, *_ARMIES.get(ruleset, _PLAIN), ground, objectives=objectives, zones=("west", "east"), turn_limit=6
    )
