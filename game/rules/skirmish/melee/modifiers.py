"""A blow's modifiers, and who strikes first."""

from game.rules.skirmish.horses import helpless, running
from game.rules.skirmish.state import Arc, Blow, Fighter, Kit, Law, Limb, Mark, Part, Stroke
from game.table.compiler.compiling import rule


@rule
def strike_range(law: Law, kit: Kit, stroke: int) -> float:
    """The greater strikes first (S3, S8, S32)."""
    if stroke == Stroke.OVER:
        return law.second_rank_range
    return law.dragon_combat_range if kit.dragon else kit.range


@rule
def weigh(law: Law, blow: Blow, attacker: Fighter, kit: Kit, victim: Fighter, foe: Kit, part: Part) -> None:
    """Fill in every term of a blow from its facts. `part` is the location, if its mark is one."""
    blow.attacker_kit = attacker.kit
    blow.victim_kit = victim.kit
    _weigh_weapon(law, blow, attacker, kit)
    blow.skill = kit.skill_attack
    blow.gift = kit.gift_attack
    blow.weariness = attacker.weary_attack
    blow.shaken = law.morale_shaken_blows if blow.wavering else 0
    blow.height = law.melee_height if _higher(attacker, kit, victim, foe, blow.rise) else 0
    blow.behind = law.melee_behind if blow.arc == Arc.REAR else 0
    blow.unexpected = law.melee_unexpected if victim.unaware or blow.sudden else 0
    blow.tie = law.tie
    charging_rider = foe.mounted and blow.victim_speed > 0 and blow.closing >= law.melee_charge_speed
    blow.merciful = kit.wooden and blow.stroke <= Stroke.OVER and not charging_rider
    if blow.mark == Mark.HORSE:
        _weigh_horse(blow, foe)
        return
    blow.armour = -part.armour if foe.dragon else -foe.armour
    blow.shield = 0 if blow.arc == Arc.REAR else -blow.guard
    blow.foe_skill = -foe.skill_defence
    blow.foe_gift = -foe.gift_defence
    blow.foe_weariness = -victim.weary_defence
    blow.foe_height = -law.melee_height if _higher(victim, foe, attacker, kit, -blow.rise) else 0
    blow.foe_speed = -law.riding_running_defence if running(victim, foe) else 0
    blow.foe_down = -law.riding_down_defence if helpless(victim) else 0


@rule
def modifier(blow: Blow) -> int:
    """The sum of a blow's terms. With 2d6 it makes the margin (S1)."""
    weapon = blow.weapon + blow.braced + blow.charge + blow.might + blow.crippled
    attack = blow.skill + blow.gift + blow.weariness + blow.shaken + blow.height + blow.behind + blow.unexpected
    defence = blow.armour + blow.shield + blow.foe_skill + blow.foe_gift + blow.foe_weariness
    return weapon + attack + defence + blow.foe_height + blow.foe_speed + blow.foe_down + blow.tie


@rule
def _weigh_weapon(law: Law, blow: Blow, attacker: Fighter, kit: Kit) -> None:
    """The weapon's columns (S8, S10, S12-S14), and a dragon's own strength (S31, S32)."""
    blow.weapon = blow.braced = blow.charge = 0
    blow.might = kit.might
    lamed = attacker.arms if blow.stroke == Stroke.CLAW else attacker.tail
    blow.crippled = law.dragon_combat_crippled if blow.stroke >= Stroke.CLAW and lamed == Limb.CRIPPLED else 0
    charge = blow.closing >= law.melee_charge_speed
    times = 2 if blow.closing > law.melee_double_speed else 1
    if blow.stroke == Stroke.OVER:
        blow.charge = law.second_rank_charge if charge else 0
        blow.weapon = 0 if charge else law.second_rank_normal
    elif blow.stroke == Stroke.CAST:
        blow.charge = law.thrown_charge * times if charge else 0
        blow.weapon = 0 if charge else law.thrown_normal
    elif kit.armed and (blow.stroke == Stroke.WEAPON or blow.stroke == Stroke.CLAW):
        couched = kit.couched and kit.mounted and charge and blow.attacker_speed > 0
        braced = kit.can_brace and (blow.held or couched)
        if charge:
            # Speed never makes a poor weapon poorer.
            blow.charge = kit.charge * times if kit.charge > 0 else kit.charge
            blow.braced = kit.braced if braced else 0
        elif braced and kit.braced > kit.normal:
            blow.braced = kit.braced
        else:
            blow.weapon = kit.normal


@rule
def _weigh_horse(blow: Blow, rider: Kit) -> None:
    """A horse has its own number and nothing else (S25)."""
    blow.armour = -rider.horse_front if blow.arc == Arc.FRONT else -rider.horse_side
    blow.shield = blow.foe_skill = blow.foe_gift = blow.foe_weariness = 0
    blow.foe_height = blow.foe_speed = blow.foe_down = 0


@rule
def _higher(fighter: Fighter, kit: Kit, other: Fighter, others: Kit, rise: int) -> bool:
    """Whether a fighter, on ground `rise` above the other's, has the height bonus (S24)."""
    if running(fighter, kit):
        return False
    return rise + _saddle(fighter, kit, others) > _saddle(other, others, kit)


@rule
def _saddle(fighter: Fighter, kit: Kit, foe: Kit) -> int:
    return 1 if kit.mounted and not running(fighter, kit) and not foe.mounted and not foe.dragon else 0
