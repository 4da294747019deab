"""Who is in a battle, and in which bands they start: all that is worked out once for a scenario."""

from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from game.core.faults import BadInput, Fault
from game.core.keys import Key, recognise, suggest
from game.core.scenario import Scenario, Squad
from game.rules.maiden_saga.characters import Arms, Character, declare, individuals, pace, read_character, worth
from game.rules.maiden_saga.schema import MOST, NONE, Numbers
from game.table.measuring import Ruler
from game.table.referee import BREAK_POINT

MOST_FIGURES = 500

SWITCHES = (
    Key("weight_of_arms", False, "Multiply a throw's Constitution damage by the ratio of the Combat pools (M5)."),
    Key("flight", "band", "Whether NPCs run together, or each at his own Pride (M7).", ("band", "each")),
    Key("open_battle", False, "Anyone may shoot first, whatever his Greed (M11)."),
    Key("mounted_combat", True, "Mounts and lances add to Combat Points (M6)."),
    Key("first_go", "dice", "Which side, as listed, has the first go of each turn (M17).", ("dice", "first", "second")),
    BREAK_POINT,
)


@dataclass(frozen=True, slots=True)
class Role:
    """One individual of the battle. Its place in the cast is its number."""

    name: str
    side: int
    squad: int
    """Its place in `Scenario.squads()`."""
    character: Character
    arms: Arms
    pace: float
    worth: float
    wounds: int
    """The Constitution that he has lost before the battle."""


class Roll(NamedTuple):
    """A band as it starts."""

    name: str
    squad: int
    members: tuple[int, ...]


class Cast:
    """The individuals, bands, numbers and switches of a scenario. Raises BadInput if it has no such army."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.ruler = scenario, Ruler(scenario)
        self.numbers = Numbers.read(scenario.tables)
        self.sets = tuple(self.numbers.fight.sets)
        rulings = {key.name: scenario.rulings.get(key.name, key.default) for key in SWITCHES}
        self.weight_of_arms = bool(rulings["weight_of_arms"])
        self.each_flees = rulings["flight"] == "each"
        self.open_battle = bool(rulings["open_battle"])
        self.riding = bool(rulings["mounted_combat"])
        self.first_go = {"first": 0, "second": 1}.get(str(rulings["first_go"]))
        if scenario.figures > MOST_FIGURES:
            raise BadInput(
                f"maiden-saga takes at most {MOST_FIGURES} characters, not {scenario.figures:,}. "
                "Use fewer, with a scale of 10, 100 or 1000."
            )
        self.squads: list[tuple[int, Squad]] = list(scenario.squads())
        self.figures = list(scenario.roll())
        self.characters = self._read_characters()
        self.roles = [role for number in range(len(self.squads)) for role in self._roles(number)]
        self.rolls = self._rolls()
        """By band. A squad's first band has the squad's number, and any others follow the last squad's."""
        self.members: list[list[int]] = [[] for _ in self.squads]
        """Each squad's individuals."""
        for member, role in enumerate(self.roles):
            self.members[role.squad].append(member)
        self.berserkers = [member for member, role in enumerate(self.roles) if role.character.berserker]
        self.deft = {member for member, role in enumerate(self.roles) if role.character.deft}
        self._declared: dict[tuple[int, str], Arms] = {}
        self.npcs = lru_cache(maxsize=2**12)(self._npcs)

    def _npcs(self, line: tuple[int, ...]) -> tuple[list[int], int]:
        """Those of a line who are not PCs, and the least Pride among them."""
        npcs = [member for member in line if not self.roles[member].character.pc]
        return npcs, min([self.roles[member].character.pride for member in npcs], default=0)

    def arms(self, member: int, taken: str) -> Arms:
        """What he declares, having taken that weapon from the dead."""
        role = self.roles[member]
        if taken == NONE:
            return role.arms
        if (key := (role.squad, taken)) not in self._declared:
            self._declared[key] = declare(role.character, self.numbers, self.riding, taken)
        return self._declared[key]

    def _fault(self, number: int, message: str) -> Fault:
        side, squad = self.squads[number]
        return Fault(message, f"side {self.scenario.sides[side].name}, squad {squad.name}")

    def _read_characters(self) -> list[Character]:
        characters, faults = [], []
        for number, (_, squad) in enumerate(self.squads):
            try:
                characters.append(read_character(squad.keys, self.numbers))
            except BadInput as error:
                faults += [self._fault(number, fault.message) for fault in error.faults]
        if not faults:
            scale, first = characters[0].scale, self.squads[0][1].name
            mend = f"all characters in a battle share one scale, and {first} has {scale}. Give them the same."
            faults = [self._fault(number, mend) for number, who in enumerate(characters) if who.scale != scale]
        if faults:
            raise BadInput(*faults)
        return characters

    def _roles(self, number: int) -> list[Role]:
        (side, squad), who = self.squads[number], self.characters[number]
        count = squad.count * individuals(who, self.numbers)
        arms, inches, points = (
            declare(who, self.numbers, self.riding),
            pace(who, self.numbers),
            worth(who, self.numbers),
        )
        if count > squad.count:
            crew = [squad.figure(n * squad.count // count) for n in range(count)]
            return [
                Role(f"{figure.name or squad.name} {n}", side, number, who, arms, inches, points, figure.wounds)
                for n, figure in enumerate(crew, 1)
            ]
        return [
            Role(squad.name_of(nth), side, number, who, arms, inches, points, squad.figure(nth).wounds)
            for nth in range(count)
        ]

    def _leader(self, number: int) -> int:
        """The squad whose band this one is in."""
        side, typed = self.squads[number][0], self.characters[number].joins
        if not typed:
            return number
        friends = {squad.name: n for n, (of, squad) in enumerate(self.squads) if of == side and n != number}
        name = recognise(typed, friends)
        if name is None:
            mend = suggest(typed, friends) if friends else "Remove joins."
            raise BadInput(self._fault(number, f'its side has no other squad "{typed}" to join. {mend}'))
        leader, host = self.characters[friends[name]], self.squads[friends[name]][1]
        if leader.joins:
            raise BadInput(self._fault(number, f"{name} joins a band itself. Name the squad that leads the band."))
        if leader.vessel != NONE:
            raise BadInput(self._fault(number, f"a {leader.vessel} is a band by itself, so nobody can join it."))
        if (own := self.squads[number][1]).arrives and (own.arrives, own.arrives_by) != (host.arrives, host.arrives_by):
            raise BadInput(self._fault(number, f"it comes on with {name}, whose band it joins. Remove arrives."))
        return friends[name]

    def _rolls(self) -> dict[int, Roll]:
        leaders = [self._leader(number) for number in range(len(self.squads))]
        rolls, extra = {}, len(self.squads)
        for leader in sorted(set(leaders)):
            members = [n for n, role in enumerate(self.roles) if leaders[role.squad] == leader]
            members.sort(key=lambda n: self.roles[n].squad != leader)
            who, name = self.characters[leader], self.squads[leader][1].name
            bands = -(-len(members) // (MOST if who.vessel == NONE else individuals(who, self.numbers)))
            for part in range(bands):
                share = members[len(members) * part // bands : len(members) * (part + 1) // bands]
                # Letters, since "Lancers 2" is one of the lancers; a ship is its only character, and shares his name.
                mark = ascii_uppercase[part] if who.vessel == NONE and bands <= len(ascii_uppercase) else part + 1
                rolls[extra if part else leader] = Roll(f"{name} {mark}" if bands > 1 else name, leader, (*share,))
                extra += part > 0
        return dict(sorted(rolls.items()))
