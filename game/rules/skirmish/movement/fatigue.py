"""Gaits, and what a turn takes out of a fighter."""

import math

from game.rules.skirmish.horses import helpless
from game.rules.skirmish.state import Activity, Fighter, Gait, Horse, Kit, Law, Limb, Weariness
from game.table.compiler.compiling import Rows, rule


@rule
def allowed(law: Law, fighter: Fighter, kit: Kit, wish: int) -> int:
    """The gait that a fighter can manage when he is asked for `wish` (S16, S26, S28, S31, S32)."""
    if wish == Gait.STAND or helpless(fighter) or fighter.unaware or fighter.legs == Limb.SEVERED:
        return Gait.STAND.value
    if wish == Gait.WALK or (kit.mounted and fighter.horse == Horse.HOBBLED):
        return Gait.WALK.value
    if wish == Gait.TROT:
        return Gait.TROT.value if kit.mounted else Gait.RUN.value
    limited = law.rests_horses if kit.mounted else law.limits_sprints
    if wish == Gait.RUN or kit.dragon or (limited and fighter.sprints >= law.fatigue_sprints):
        return Gait.RUN.value
    return Gait.SPRINT.value


@rule
def allowance(fighter: Fighter, kit: Kit, gait: int) -> float:
    """Inches a turn at a gait (S15, S23, S31)."""
    if gait == Gait.STAND:
        return 0.0
    inches = kit.walk
    if gait == Gait.TROT:
        inches = kit.trot
    elif gait == Gait.RUN:
        inches = kit.run
    elif gait == Gait.SPRINT:
        inches = kit.sprint
    return inches / 2 if fighter.legs == Limb.CRIPPLED else inches


@rule
def speed_after(law: Law, fighter: Fighter, kit: Kit, gait: int, run_up: float) -> float:
    """A figure's speed is its walk and so much for each inch of a run-up, up to its gait's allowance (S11)."""
    # A run-up is a sum of steps, and a crumb of rounding must not make or spoil a charge.
    run_up = math.floor(run_up * 1e6 + 0.5) / 1e6
    gained = law.melee_pick_up * run_up if run_up >= law.melee_run_up else 0.0
    return min(allowance(fighter, kit, Gait.WALK.value) + gained, allowance(fighter, kit, gait))


@rule
def effort(law: Law, kit: Kit, gait: int, activity: int) -> int:
    """The fatigue of a turn: the gait's cost and the activity's (S16)."""
    if kit.dragon or not law.tracks_fatigue:
        return 0
    cost = law.fatigue_rest
    if activity == Activity.ARCHERY:
        cost = law.fatigue_archery
    elif activity == Activity.SECOND_RANK:
        cost = law.fatigue_second_rank
    elif activity == Activity.MELEE:
        cost = law.fatigue_melee
    if kit.mounted or gait == Gait.STAND:
        return cost
    if gait == Gait.WALK:
        return cost + kit.walk_cost
    return cost + (kit.sprint_cost if gait == Gait.SPRINT else kit.run_cost)


@rule
def tire(fighter: Fighter, bands: Rows[Weariness], cost: int) -> None:
    """Add to a fighter's fatigue, and give him the penalties of the highest band that it reaches (S16)."""
    fighter.fatigue = max(0, fighter.fatigue + cost)
    fighter.weary_attack = fighter.weary_defence = 0
    for row in range(len(bands)):
        band = bands[row]
        if fighter.fatigue < band.start:
            break
        fighter.weary_attack = band.attack
        fighter.weary_defence = band.defence
