"""An army while it is being built: what can be done to it, and undone."""

import math
import random
from dataclasses import replace
from pathlib import Path

from game.armies.army import MOST_POINTS, Army, Row, cost, has_leaders, profile, recruit, resized, size
from game.armies.keeping import armoury_for, keep
from game.armies.mustering import draw_arms, muster_army, spend
from game.core.checking.limits import MAX_FIGURES
from game.core.faults import BadInput
from game.core.keys import Value, plain
from game.core.ruleset import Registry
from game.core.seeds import chosen_seed
from game.files.drafts.history import History
from game.files.forms import LONGEST_NAME, one_line
from game.files.squads import Armoury
from game.files.troops import shipped_troops


def blank_army(ruleset: str) -> Army:
    name, colour, emblem = draw_arms(random.Random(chosen_seed()))
    return Army(name, ruleset, (), colour, emblem, shipped_troops(ruleset).points)


class Building:
    """Each change raises BadInput if it cannot be made, and leaves the army as it was."""

    def __init__(self, registry: Registry, army: Army, path: Path | None = None) -> None:
        self.path, self.chosen = path, 0
        self._registry = registry
        self._armouries: dict[tuple[str, str], Armoury] = {}
        self.history = History(lambda: self.army, self._show)
        self._show(army)
        self._show(replace(army, budget=army.budget or min(max(1, math.ceil(self.points)), MOST_POINTS)))
        self._kept = self.army

    @property
    def spare(self) -> float:
        return self.army.budget - self.points

    @property
    def unsaved(self) -> bool:
        return bool(self.army.squads) and self.army != self._kept

    @property
    def row(self) -> Row | None:
        return self.army.squads[self.chosen] if self.army.squads else None

    def become(self, army: Army) -> None:
        if army.figures > MAX_FIGURES:
            raise BadInput(f"An army may have {MAX_FIGURES:,} figures.")
        if army != (before := self.army):
            self._show(army)
            self.history.add(before)

    def keep(self) -> Path:
        self.path = keep(self.army, self.path)
        self._kept = self.army
        return self.path

    def affordable(self, type_: str) -> Row | None:
        """A squad of a type: of its usual size, or of as many as there are points for."""
        row = recruit(type_, self.armoury, self.army.squads)
        usual, price = size(row, self.armoury), cost(row, self.armoury)
        most = min(usual, int(self.spare * usual / price + 1e-9))
        return resized(row, self.armoury, most) if most > 0 else None

    def add(self, type_: str) -> None:
        if (row := self.affordable(type_)) is None:
            raise BadInput("There are no points left for that. Raise the budget, or make a squad smaller.")
        self._become_led(self.army.with_squad(len(self.army.squads), row))
        self.chosen = len(self.army.squads) - 1

    def remove(self, nth: int) -> None:
        self._become_led(self.army.with_squad(nth, None))

    def resize(self, nth: int, by: int) -> None:
        row, self.chosen = self.army.squads[nth], nth
        changed = resized(row, self.armoury, max(1, size(row, self.armoury) + by))
        profile(changed, self.armoury)
        self.become(self.army.with_squad(nth, changed))

    def equipped(self, key: str, value: Value) -> Row:
        """The chosen squad as it would be. Another kind of fighter might not live with its wounds."""
        return {name: each for name, each in (self.row or {}).items() if name != "wounds"} | {key: value}

    def equip(self, key: str, value: Value) -> None:
        profile(row := self.equipped(key, value), self.armoury)
        self.become(self.army.with_squad(self.chosen, row))

    def rename(self, typed: str) -> None:
        self.become(replace(self.army, name=_name(typed)))

    def rename_squad(self, nth: int, typed: str) -> None:
        name, rows = _name(typed), self.army.squads
        if any(plain(str(row["name"])) == plain(name) for n, row in enumerate(rows) if n != nth):
            raise BadInput(f'There is already a squad named "{name}".')
        old = plain(str(rows[nth]["name"]))
        # Under some rules a squad may join another by name.
        rows = tuple({**row, "joins": name} if plain(str(row.get("joins", ""))) == old else row for row in rows)
        self.become(replace(self.army, squads=rows).with_squad(nth, {**rows[nth], "name": name}))

    def set_budget(self, points: int) -> None:
        self.become(replace(self.army, budget=min(max(points, 1), MOST_POINTS)))

    def set_rules(self, ruleset: str, house_rules: str = "") -> None:
        """The squads that the new rules allow are kept."""
        army = replace(self.army, ruleset=ruleset, house_rules=house_rules)
        if ruleset != self.army.ruleset:
            army = replace(army, squads=(), budget=shipped_troops(ruleset).points)
        armoury = self._armoury(army)
        rows = (
            {key: value for key, value in row.items() if key != "type" or value in armoury.troops.types}
            for row in army.squads
            if cost(row, armoury) < math.inf
        )
        self.become(replace(army, squads=tuple(rows)))

    def fit(self) -> None:
        self.become(replace(self.army, squads=tuple(spend(self.army.squads, self.armoury, self.army.budget))))

    def muster(self, theme: str) -> None:
        self.become(replace(self.army, squads=muster_army(self.armoury, self.army.budget, chosen_seed(), theme).squads))

    def _become_led(self, army: Army) -> None:
        leaderless = has_leaders(self.armoury) and not any(row.get("leader") is True for row in army.squads)
        self.become(army.led_by(0) if leaderless else army)

    def _armoury(self, army: Army) -> Armoury:
        if (rules := (army.ruleset, army.house_rules)) not in self._armouries:
            self._armouries[rules] = armoury_for(self._registry[army.ruleset], army.house_rules)
        return self._armouries[rules]

    def _show(self, army: Army) -> None:
        self.armoury = self._armoury(army)
        self.army, self.chosen = army, max(0, min(self.chosen, len(army.squads) - 1))
        self.profiles = [profile(row, self.armoury) for row in army.squads]
        self.points = math.fsum(
            int(r.get("count", 1)) * p.points for r, p in zip(army.squads, self.profiles, strict=True)
        )


def _name(typed: str) -> str:
    if not plain(name := one_line(typed)) or len(name) > LONGEST_NAME:
        raise BadInput(f"Give it a name of 1 to {LONGEST_NAME} characters.")
    return name
