"""An army's keys, and the unchanging figures that they give."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from game.core.checking.schema import Row
from game.core.faults import BadInput
from game.core.keys import Key, Value
from game.core.view import Model
from game.rules.mail_and_steel.schema import (
    FORMATIONS,
    MAX_MAGNITUDE,
    NO_MISSILE,
    Champion,
    Formation,
    Leader,
    Means,
    Missile,
    Rules,
    Troops,
    Weapon,
)

USUAL = "usual"
"""A key's value when the army takes the figure of its kind of leader or troops."""

_FULL_PACE = 7
_WEAPON_ART = {"daiklave": "greatsword", "great-axe": "battle-axe"}


@dataclass(frozen=True, slots=True, eq=False)
class Roster:
    """An army as it takes the field. Armies that have the same keys share one."""

    kind: str
    leader: Leader
    troops: Troops
    weapon: Weapon
    missile: Missile | None
    sorcerer: Champion
    magnitude: int
    formation: Formation
    relays: int
    heroes: int
    archers: int
    sorcerers: int
    spells: int
    endurance: int
    paces: Mapping[Formation, float]
    """A move in each order, in inches (L4)."""
    ranges: Mapping[Means, float]
    """In inches, of each way of attacking from afar that it could have (L5, L9)."""

    @property
    def valor(self) -> int:
        return min(self.leader.valor, self.troops.troop_valor)

    @property
    def soak(self) -> int:
        return self.leader.soak + self.troops.armour

    @property
    def summary(self) -> str:
        return (f"{self.kind} · {self.troops.missile}" if self.missile else self.kind).replace("-", " ")

    def models(self, magnitude: int, sorcerers: int) -> tuple[Model, ...]:
        """The leader, any sorcerer, and a block of troops that thins with its Magnitude."""
        mount = tuple(layer for layer in self.troops.looks if layer.startswith(("horse/", "beast/")))
        body = "body/beastman" if "body/beastman" in self.troops.looks else "body/plate"
        leader = (*mount, body, f"weapon/{_WEAPON_ART.get(self.leader.weapon, self.leader.weapon)}")
        troops = [tuple(self.troops.looks)] * (magnitude * (1 if mount else 2))
        return (leader, *troops, *[(*mount, "body/robed", "weapon/staff")] * (sorcerers > 0))


def radius(magnitude: int) -> float:
    """A base is 1 + Magnitude / 2 inches across (T1)."""
    return (1 + magnitude / 2) / 2


def army_keys(rules: Rules) -> tuple[Key, ...]:
    sorcerer = rules.champions.sorcerer
    named = {"weapon": (*rules.weapons,), "missile": (NO_MISSILE, *rules.missiles)}
    return (
        Key("troops", next(iter(rules.troops)), "The kind of troops.", tuple(rules.troops)),
        Key("leader", next(iter(rules.leaders)), "The kind of leader.", tuple(rules.leaders)),
        Key("magnitude", 4, "The army's size.", span=(1, MAX_MAGNITUDE)),
        Key("formation", FORMATIONS[0], "The order in which it starts.", FORMATIONS),
        Key("relays", USUAL, "Signallers; usually one for each Magnitude.", (USUAL,), (0, 30)),
        Key("heroes", 0, "Heroes, who may fight in the leader's place.", span=(0, 30)),
        Key("archers", 0, "Master archers, who may shoot in the leader's place.", span=(0, 30)),
        Key("sorcerers", 0, "Sorcerers, who may cast in the leader's place.", span=(0, 30)),
        Key("spells", USUAL, "Spells for the whole battle; usually two for each sorcerer.", (USUAL,), (0, 60)),
        Key("sorcerer_dice", sorcerer.dice, "The sorcerer's Perception + Occult.", span=(1, 30)),
        Key("sorcerer_essence", sorcerer.essence, "The sorcerer's Essence.", span=(0, 30)),
        *_figure_keys(Leader, named),
        *_figure_keys(Troops, named),
    )


@cache
def _schemas(row: type[Row]) -> Mapping[str, Any]:
    schemas: Mapping[str, Any] = row.model_json_schema()["properties"]
    return schemas


def _figure_keys(row: type[Row], named: Mapping[str, tuple[str, ...]]) -> list[Key]:
    keys = []
    for name, schema in _schemas(row).items():
        if "description" not in schema:
            continue
        if schema["type"] == "integer":
            keys.append(Key(name, USUAL, schema["description"], (USUAL,), (schema["minimum"], schema["maximum"])))
        else:
            keys.append(Key(name, USUAL, schema["description"], (USUAL, *named.get(name, ("true", "false")))))
    return keys


def enrol(keys: Mapping[str, Value], rules: Rules) -> Roster:
    """The army that a full set of keys describes. Raises BadInput if the rules allow none."""
    leader = rules.leaders[str(keys["leader"])].model_copy(update=_own_figures(Leader, keys))
    troops = rules.troops[str(keys["troops"])].model_copy(update=_own_figures(Troops, keys))
    magnitude, heroes, archers, sorcerers = (int(keys[k]) for k in ("magnitude", "heroes", "archers", "sorcerers"))
    room = magnitude * rules.command.specials_per_magnitude
    champions = heroes + archers + sorcerers
    relays = max(0, min(magnitude, room - champions)) if keys["relays"] == USUAL else int(keys["relays"])
    if relays + champions > room:
        raise BadInput(
            f"An army of Magnitude {magnitude} has room for {room} relays, heroes, archers and sorcerers, "
            f"not {relays + champions}. Take some away, or raise its magnitude."
        )
    spells = 2 * sorcerers if keys["spells"] == USUAL else int(keys["spells"])
    if spells and not sorcerers:
        raise BadInput("Spells need someone to cast them. Set sorcerers to 1, or spells to 0.")
    sorcery = {"dice": int(keys["sorcerer_dice"]), "essence": int(keys["sorcerer_essence"])}
    missile, yards = rules.missiles.get(troops.missile), leader.dexterity * rules.turn.yards_per_dexterity
    ranges: dict[Means, float] = {"spell": rules.champions.sorcerer.range, "archer": rules.champions.archer.range}
    if missile:
        ranges["volley"] = missile.range
    return Roster(
        kind=str(keys["troops"]),
        leader=leader,
        troops=troops,
        weapon=rules.weapons[leader.weapon],
        missile=missile,
        sorcerer=rules.champions.sorcerer.model_copy(update=sorcery),
        magnitude=magnitude,
        formation=next(formation for formation in FORMATIONS if formation == keys["formation"]),
        relays=relays,
        heroes=heroes,
        archers=archers,
        sorcerers=sorcerers,
        spells=spells,
        endurance=troops.drill + rules.fatigue.points,
        paces={name: rules.inches(yards * drill.pace / _FULL_PACE) for name, drill in rules.formations.items()},
        ranges={means: rules.inches(reach) for means, reach in ranges.items()},
    )


def _own_figures(row: type[Row], keys: Mapping[str, Value]) -> dict[str, Value]:
    return {
        name: keys[name] in (True, "true") if field.annotation is bool else keys[name]
        for name, field in row.model_fields.items()
        if keys.get(name, USUAL) != USUAL
    }
