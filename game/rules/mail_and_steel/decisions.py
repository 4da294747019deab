"""Each question as a player meets it: its prompt, its verbs and its odds."""

from dataclasses import replace
from typing import Any

from game.core.keys import Key
from game.core.orders import CONCEDE, DONE, UMPIRE_VERBS, Decision, Verb
from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.agenda import Blow, Shortfall, Strike
from game.rules.mail_and_steel.army import STANDING, Army
from game.rules.mail_and_steel.combat import pools, striking
from game.rules.mail_and_steel.combat.pools import Defence
from game.rules.mail_and_steel.display import forecasts
from game.rules.mail_and_steel.display.events import CAUSES, NOUNS, count
from game.rules.mail_and_steel.field import Field, Question
from game.rules.mail_and_steel.schema import FORMATIONS, Means
from game.rules.mail_and_steel.tactics import captain
from game.table.plans.briefing import PLAN

UNCHANGED = "unchanged"

_MARCH = Verb("move", "March", "Go as far along a path as one move allows.", "M", path=8, facing=True, ends=True)
_AT_ENEMY: dict[str, Any] = {"aims": ("enemy",), "ends": True}
_CHARGE = Verb("charge", "Charge", "Close with an enemy, or get as near as one move allows.", "C", **_AT_ENEMY)
_APPROACH = Verb("approach", "To range", "Advance on an enemy, and halt as soon as it is in range.", "I", **_AT_ENEMY)
_FORM = Verb("form", "Formation", "Change order before moving or holding. It costs nothing.", "F")

_ATTACKS: dict[Means, tuple[str, str, str]] = {
    "melee": ("Attack", "A", "Attack an enemy in contact."),
    "volley": ("Volley", "S", "Shoot at an enemy in range and in sight."),
    "spell": ("Spell", "", "The sorcerer casts in the leader's place. A hit is a hard test of Valor."),
    "archer": ("Archer", "", "The master archer shoots in the leader's place, and outranges the troops."),
    "hero": ("Hero", "", "A hero fights in the leader's place, whatever the two armies' Magnitude."),
}
_DEFENCE_LETTERS = {"dodge": "V", "parry": "Y"}
_STANDING_HELP = {
    "defence": "How it meets every attack.",
    "attack": "Whether the computer chooses its attacks.",
    "willpower": "Whether it spends Willpower against hesitation and rout.",
    "interrupt": "Whether it is offered the chance to move early.",
}


def decision(field: Field, question: Question) -> Decision:
    if question.army is None:
        return _deploy(field, question.side) if question.kind == "deploy" else _pause(field, question.side)
    ask = {"interrupt": _interrupt, "move": _move, "action": _action, "aim": _aim, "defence": _defence}
    return ask.get(question.kind, _willpower)(field, field.armies[question.army])


def _always(help: str) -> Key:
    return Key("always", False, f"{help} The Standing button can undo it.")


def _will(army: Army, roll: str) -> tuple[Key, ...]:
    key = Key("willpower", False, f"Buy {roll} one success; {count(army.willpower, 'point')} left.")
    return (key,) if army.willpower else ()


def _ids(armies: list[Army]) -> tuple[int, ...]:
    return tuple(army.id for army in armies)


def _general(field: Field, side: int, umpire: bool = False) -> tuple[Verb, ...]:
    """The verbs of every decision. The umpire steps in only between one army's doings and the next's."""
    own = [army for army in field.armies if army.side == side and army.status in ("fighting", "waiting")]
    led, handed = _ids([army for army in own if not army.delegated]), _ids([army for army in own if army.delegated])
    keys = tuple(
        Key(name, UNCHANGED, _STANDING_HELP[name], (UNCHANGED, *answers)) for name, answers in STANDING.items()
    )
    verbs = (
        Verb("standing", "Standing", 'Answer a question once and for all; "ask" undoes it.', "N", led, options=keys),
        Verb("delegate", "Delegate", "The computer commands this army.", "D", _ids(own), options=(PLAN,)),
        Verb("command", "Take command", "Take this army back from the computer.", "", handed),
    )
    return (*(verb for verb in verbs if verb.squads), CONCEDE, *(UMPIRE_VERBS if umpire else ()))


def _deploy(field: Field, side: int) -> Decision:
    free = tuple(army.id for army in field.armies if army.side == side and field.placeable(army))
    verbs = (
        Verb("place", "Place", "Put the army anywhere in your zone.", "M", free, path=1, facing=True),
        Verb(DONE, "Deployed", "Leave the armies where they stand.", ends=True),
    )
    prompt = f"{field.scenario.sides[side].name}: draw up your armies in your zone."
    return Decision(side, "deploy", prompt, (*verbs, *_general(field, side)))


def _pause(field: Field, side: int) -> Decision:
    done = Verb(DONE, "Carry on", "Let the long turn go on.", ends=True)
    prompt = (
        f"Long turn {field.turn}: none of the armies of {field.scenario.sides[side].name} is waiting for your orders."
    )
    return Decision(side, "pause", prompt, (done, *_general(field, side, umpire=True)))


def _marching(field: Field, side: int) -> tuple[Verb, ...]:
    armies = [army for army in field.unmoved() if army.side == side and not army.delegated]
    ids, shooters = _ids(armies), _ids([army for army in armies if army.shots])
    effects = "; ".join(f"{name}, {formation_effect(field, name)}" for name in FORMATIONS[:3])
    formation = Key("formation", "close", f"{effects.capitalize()}.", FORMATIONS)
    verbs = (
        replace(_MARCH, squads=ids),
        replace(_CHARGE, squads=ids),
        replace(_APPROACH, squads=shooters),
        replace(_FORM, squads=ids, options=(formation,)),
    )
    return tuple(verb for verb in verbs if verb.squads)


def formation_effect(field: Field, name: str) -> str:
    drill = next(drill for formation, drill in field.rules.formations.items() if formation == name)
    effects = [f"{drill.pace}/7 move" if drill.pace != 7 else "full move"]
    effects += [
        f"{value:+} {what}" for value, what in ((drill.melee, "in melee"), (drill.target, "to volleys at it")) if value
    ]
    return ", ".join(effects)


def _interrupt(field: Field, due: Army) -> Decision:
    side = 1 - due.side
    higher = [army for army in field.interrupters() if not army.delegated]
    always = _always("Never offer these armies an interrupt.")
    waits = [
        Verb("wait", "Wait", f"Let {due.name} move first, and see where it goes.", "Z", options=(always,), ends=True)
    ]
    if sum(army.side == due.side for army in field.unmoved()) > 1:
        waits.append(Verb("wait-all", "Wait all turn", "Make no interrupt in this long turn.", ends=True))
    names = " or ".join(army.name for army in higher) if len(higher) < 3 else f"Any of {len(higher)} armies"
    prompt = f"{due.name} is about to move. {names} may interrupt by moving now, or wait."
    verbs = (*_marching(field, side), *waits, *_general(field, side, umpire=True))
    return Decision(side, "interrupt", prompt, verbs, squad=higher[0].id)


def _move(field: Field, army: Army) -> Decision:
    hold = Verb("hold", "Hold", f"{army.name} stays where it is.", "H", (army.id,), ends=True)
    if foes := ground.foes(field, army):
        prompt = f"{army.name} is in contact with {foes[0].name}: hold, or break off and suffer a free attack."
    else:
        pace = field.rules.measure(army.pace())
        prompt = f"{army.name} to move: up to {pace} in {army.formation} order."
    verbs = (*_marching(field, army.side), hold, *_general(field, army.side, umpire=True))
    return Decision(army.side, "move", prompt, verbs, squad=army.id)


def _action(field: Field, army: Army) -> Decision:
    openings = striking.openings(field, army)
    plan = captain.best_action(field, army)
    enemy = field.armies[plan.target]
    advice = forecasts.describe(enemy, plan.means, plan.attacks, plan.saved)
    always = _always("Let the computer choose its attacks.")
    advised = Verb("advised", "As advised", f"The computer's choice: {advice}.", options=(always,), ends=True)
    most = pools.most_parts(army, "melee", field.rules)
    saved = Key("saved", 0, "Parts to save for parries; with none, the whole action dodges.", span=(0, most))
    options = (saved,) if "melee" in openings else ()
    guard = Verb("guard", "Guard", "Make no attack, and keep the action for defence.", "G", options=options, ends=True)
    attacks = [_attack_verb(field, army, means) for means in openings]
    prompt = f"{army.name} acts. Advised: {advice}."
    verbs = (*attacks, advised, guard, *_general(field, army.side, umpire=True))
    odds = forecasts.action(field, army, enemy, plan.means, plan.attacks, plan.saved)
    return Decision(army.side, "action", prompt, verbs, squad=army.id, forecasts=odds)


def _attack_verb(field: Field, army: Army, means: Means) -> Verb:
    label, letter, help = _ATTACKS[means]
    options = _will(army, "the first attack")
    if (most := pools.most_parts(army, means, field.rules)) > 1:
        cost = f"An action has at most {most} parts, and each costs dice."
        attacks = Key("attacks", 1, f"How many attacks. {cost}", span=(1, most))
        options = (
            attacks,
            Key("saved", 0, "Parts kept to parry or dodge: an army that has acted has no others.", span=(0, most - 1)),
            *options,
        )
    return Verb(means, label, help, letter, aims=("enemy",), options=options, ends=True)


def _aim(field: Field, army: Army) -> Decision:
    strike = field.top(Strike)
    enemy = captain.next_mark(field, strike)
    verbs = (
        Verb("aim", "Next attack", "Send the next attack at this enemy.", "A", aims=("enemy",), ends=True),
        Verb("press", "Press on", f"Send every attack that is left at {enemy.name}.", ends=True),
    )
    prompt = f"{army.name} has {count(len(strike.costs), NOUNS[strike.means])} left: choose the next one's target."
    odds = forecasts.next_attack(field, strike, enemy)
    return Decision(army.side, "aim", prompt, (*verbs, *_general(field, army.side)), squad=army.id, forecasts=odds)


def _defence(field: Field, army: Army) -> Decision:
    blow = field.top(Blow)
    kinds = pools.defences(army, blow.means)
    attack = f"the {NOUNS[blow.means]} of {field.armies[blow.army].name}"
    prompt = f"{army.name} faces {count(blow.successes, 'success')} from {attack}."
    if later := striking.still_to_come(field, blow):
        prompt += f" Up to {later} more will follow."
    if "dodge" in kinds and forecasts.cost_of(army, "dodge") == forecasts.ITS_ACTION:
        prompt += " A dodge costs its action."
    verbs = (*(_defence_verb(field, blow, kind) for kind in kinds), *_general(field, army.side))
    odds = tuple(forecasts.defence(field, blow, kind) for kind in kinds if kind != "perfect")
    return Decision(army.side, "defence", prompt, verbs, squad=army.id, forecasts=odds)


def _defence_verb(field: Field, blow: Blow, kind: Defence) -> Verb:
    army = field.armies[blow.target]
    if kind == "perfect":
        return Verb(kind, f"Perfect ({army.perfects} left)", "Stop the attack outright.", ends=True)
    always = _always(f"Always {'take the blow' if kind == 'take' else kind} without being asked.")
    if kind == "take":
        return Verb(kind, "Take it", "Roll no defence, and spend nothing.", "K", options=(always,), ends=True)
    pool = pools.defence(army, field.armies[blow.army], kind, field.rules)
    cost = forecasts.cost_of(army, kind)
    help = f"Roll {count(pool.dice, 'die')}{f', {pool.bonus:+} successes' if pool.bonus else ''}. It costs {cost}."
    label = kind.title() + f" ({_price(field, army, cost)})" * (cost != "nothing")
    return Verb(kind, label, help, _DEFENCE_LETTERS[kind], options=(*_will(army, "it"), always), ends=True)


def _price(field: Field, army: Army, cost: str) -> str:
    """A defence's cost, short enough for its button."""
    if cost != forecasts.ITS_ACTION:
        return "uses a part"
    return f"loses its {NOUNS[next(iter(striking.openings(field, army)), 'melee')]}"


def _willpower(field: Field, army: Army) -> Decision:
    shortfall = field.top(Shortfall)
    if shortfall.rout:
        prompt = f"{army.name} is about to lose {shortfall.short} Magnitude to a rout. Willpower would save one."
    else:
        prompt = f"{army.name} wavers, {CAUSES[shortfall.cause]}: one success short. Willpower would steady it."
    fate = (
        "Let the troops run." if shortfall.rout else "Hesitate for the rest of the long turn, and roll against a rout."
    )
    left = f"Buy one success; {count(army.willpower, 'point')} left."
    verbs = (
        Verb("spend", "Spend it", left, options=(_always("Always spend it."),), ends=True),
        Verb("keep", "Keep it", fate, options=(_always("Never spend it."),), ends=True),
    )
    odds = () if shortfall.rout else (forecasts.rout(field, army, shortfall.difficulty),)
    return Decision(
        army.side, "willpower", prompt, (*verbs, *_general(field, army.side)), squad=army.id, forecasts=odds
    )
