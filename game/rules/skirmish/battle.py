"""Skirmish's hooks for a battle on the simultaneous turn."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from game.core.columns import grouped
from game.core.faults import Refusal
from game.core.keys import Key
from game.core.orders import Order, Verb
from game.rules.skirmish import equipping, muster, turn
from game.rules.skirmish.archery.arrow import has_arrows
from game.rules.skirmish.display import events, previews, views
from game.rules.skirmish.equipping import Battle
from game.rules.skirmish.field import FIRES, GAITS, NO_FIRE, Field
from game.rules.skirmish.harm.casualties import leave_saddle
from game.rules.skirmish.melee.meeting import STRIKES
from game.rules.skirmish.movement.fatigue import tire
from game.rules.skirmish.movement.phase import has_loose_horse
from game.rules.skirmish.state import Fighter, Horse, Limb
from game.rules.skirmish.tables import LOCATIONS
from game.rules.skirmish.tactics.intents import INTENTS
from game.table.compiler.compiling import columns
from game.table.compiler.engine import Engine
from game.table.morale.pursuit import takes_orders
from game.table.neighbours.places import lift
from game.table.pieces import DEAD, FIGHTING
from game.table.squads.battle import SquadBattle

_FIRE_AT_WILL = Key("fire", FIRES[0], "How it shoots meanwhile: aimed if it can, one way only, or not at all.", FIRES)
_FIRE = Key("fire", FIRES[0], "Aimed if it can and area if not, or one way only.", FIRES[:NO_FIRE])
_STRIKE = Key("strike", STRIKES[0], "Rider or horse; or where to strike a dragon, when that is within reach.", STRIKES)
_STRIKE_RIDERS = Key("strike", STRIKES[0], "Whether to strike at a rider or at his horse.", STRIKES[: -len(LOCATIONS)])


class SkirmishBattle(SquadBattle[Field]):
    engine = Engine(turn.run, "game.rules.skirmish.ruleset")
    radii = (muster.FOOT_RADIUS,)
    gait = Key("gait", GAITS[0], "How fast to go. Only horses trot; foot run instead.", GAITS)
    own_verbs = ("mount", "dismount", "shield")
    most_option = len(STRIKES) - 1
    intents = INTENTS
    shared = equipping.SHARED
    scratch = ("blows", "shots", "staff")

    with_log = equipping.with_log
    saved = equipping.saved
    check_state = equipping.check_state
    wounds = equipping.wounds
    looks = views.looks
    card = views.card
    paces = views.paces
    ranges = views.ranges
    add_odds = previews.preview
    events = events.events

    def verbs(self, side: int, usual: Mapping[str, Verb]) -> list[Verb]:
        field, table = self.field, self.table
        fighters, squad_of = columns(field.fighters), columns(table.bases)["squad"]
        members = [
            n for n in self.squads(side) if _obeys(field.fighters[self.figures(n)[0]]) and takes_orders(table, n)
        ]
        standing = (columns(table.bases)["status"] == FIGHTING) & np.isin(squad_of, members)
        archer, mounted, shield = (
            columns(field.kits)[name][fighters["kit"]] for name in ("archer", "mounted", "shield")
        )

        def having(likely: NDArray[np.bool_], test: Callable[[Fighter], bool] = lambda _: True) -> tuple[int, ...]:
            figures = np.flatnonzero(standing & likely)
            squads = grouped(figures, squad_of[figures]).items()
            return tuple(number for number, own in squads if any(test(field.fighters[index]) for index in own))

        at_will, obeying = (_FIRE_AT_WILL,) * bool(having(archer | fighters["spear"])), set(members)
        verbs = {name: replace(v, squads=tuple(n for n in v.squads or () if n in obeying)) for name, v in usual.items()}
        unspent = archer & (fighters["loosed"] != field.laws[0].quiver)
        supplied = having(unspent, lambda fighter: has_arrows(field.laws[0], fighter, field.kits[fighter.kit]))
        verbs["shoot"] = replace(verbs["shoot"], squads=supplied, aims=("enemy", "figure", "spot"), options=(_FIRE,))
        for name, options in (("hold", at_will), ("move", at_will), ("attack", _strikes(self, side))):
            verbs[name] = replace(verbs[name], options=(*verbs[name].options, *options))
        unhorsed = having(fighters["steed"] > 0, lambda fighter: has_loose_horse(table, fighter))
        bearers = having((shield > 0) & ~mounted) if len(members) > 1 else ()
        return [
            *verbs.values(),
            Verb("mount", "Mount", "Go back to the horses, and take some turns to mount (S28).", "O", unhorsed),
            Verb("dismount", "Dismount", "Get down, and leave the horses loose.", "E", having(mounted)),
            Verb(
                "shield",
                "Shield",
                "Follow a squad, and cover it in place of attacking (S5).",
                "B",
                bearers,
                ("friend",),
            ),
        ]

    def check_order(self, order: Order) -> None:
        target = order.target
        if order.verb == "join" and target and target.squad is not None:
            if not _obeys(self.field.fighters[self.figures(target.squad)[0]]):
                raise Refusal(f"{self.squad_name(target.squad)} is taking no orders, and cannot be joined.")
        elif order.verb == "shoot" and target and target.spot and order.options["fire"] == "aimed":
            raise Refusal("Aimed fire is at a squad or a figure. A spot takes area fire.")

    def wound(self, index: int) -> None:
        """A dragon loses a tenth of its life."""
        law, fighter = self.field.laws[0], self.field.fighters[index]
        kit = self.field.kits[fighter.kit]
        if kit.dragon:
            fighter.damage += max(1, kit.life // 10)
        else:
            fighter.wounds += 1
        fighter.slain = fighter.damage >= kit.life if kit.dragon else fighter.wounds >= law.harm_wounds
        if fighter.slain:
            lift(self.table, index, DEAD)
            if kit.mounted:
                leave_saddle(self.table, self.field, index)

    def heal(self, index: int) -> None:
        """One that is brought back shares its squad's alertness. A lame horse stays lost."""
        field = self.field
        fighter, kit = field.fighters[index], field.kits[field.fighters[index].kit]
        others = [other for other in self.figures(int(self.table.bases[index].squad)) if other != index]
        fighter.wounds = fighter.damage = fighter.down = 0
        fighter.slain = fighter.stunned = fighter.retreating = fighter.penned = False
        fighter.arms = fighter.legs = fighter.tail = Limb.SOUND
        fighter.horse = Horse.SOUND if fighter.horse == Horse.HOBBLED else fighter.horse
        tire(fighter, field.weariness, -fighter.fatigue)
        if others:
            fighter.unaware = field.fighters[others[0]].unaware
            fighter.retreating = field.fighters[others[0]].retreating and not kit.dragon
        self.table.bases[index].beaten = self.table.bases[index].shaken = fighter.retreating
        if kit.dragon:
            columns(field.parts)["damage"][fighter.body : fighter.body + len(LOCATIONS)] = 0


def _obeys(leader: Fighter) -> bool:
    return not (leader.unaware or leader.retreating)


def _strikes(battle: Battle, side: int) -> tuple[Key, ...]:
    """It goes by the enemy as mustered, so that the choice in a standing order is always on offer."""
    enemies = [squad.keys for squad in battle.scenario.sides[1 - side].squads]
    if not battle.field.laws[0].rolls_locations and any(keys.get("dragon", "none") != "none" for keys in enemies):
        return (_STRIKE,)
    return (_STRIKE_RIDERS,) * any(keys.get("horse", "none") != "none" for keys in enemies)
