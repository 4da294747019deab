"""Switches and squad keys, and the fighter that a squad's keys describe."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from game.core.faults import BadInput
from game.core.keys import Key, Value
from game.core.ruleset import Profile
from game.core.scenario import Tables
from game.core.view import Model
from game.rules.skirmish.prices import USUAL_ARROWS, price
from game.rules.skirmish.tables import LOCATIONS
from game.table.fog.setting import FOG
from game.table.morale.setting import LEADER, MORALE, Heart
from game.table.referee import BREAK_POINT

Keys = Mapping[str, Value]

FOOT_RADIUS, RIDER_RADIUS = 0.5, 0.75

SWITCHES = (
    Key("tie", "stuns", "Whether a roll that only equals the defence stuns or misses (S1).", ("stuns", "misses")),
    Key("fatigue", "tracked", "Count fatigue, only limit sprints, or neither (S16).", ("tracked", "simple", "off")),
    Key("shields_stop_arrows", False, "Whether a shield counts against aimed shots from the front (S21)."),
    Key("arrows", "unlimited", "How many arrows each archer has (S22).", ("unlimited",), (0, 9999), 12),
    Key("dragon_hits", "chosen", "Whether a blow at a dragon picks its location (S30).", ("chosen", "rolled")),
    MORALE,
    FOG,
    BREAK_POINT,
)


def squad_keys(tables: Tables) -> tuple[Key, ...]:
    def choice(name: str, default: str, help: str) -> Key:
        return Key(name, default, help, tuple(dict.fromkeys((default, *tables[name]))))

    return (
        choice("armour", "none", "Harder to hurt, but slower and sooner tired."),
        choice("shield", "none", "Counts against one attacker a turn."),
        choice("weapon", "sword", "An archer's is a club, unless one is given."),
        choice("skill", "line", "Training, with blade and bow."),
        choice("bow", "none", "Shoots at a figure in sight, or at a spot."),
        choice("horse", "none", "Barding guards the horse and slows it."),
        choice("dragon", "none", "Makes each figure a dragon."),
        Key("blinders", False, "The horse is never spooked, but a fall is worse."),
        Key("berserk", False, "For shock troops: more attack, less defence."),
        Key("unaware", False, "Does nothing until it is alerted."),
        Key("thrown", False, "Carries one spear to cast, beside its weapon."),
        Key("strike", "best", "What it strikes at when it fights a rider.", ("best", "rider", "horse")),
        Key("attack", 0, "A gift of its own, added to its blows.", span=(-20, 20)),
        Key("defence", 0, "A gift of its own, added to its defence against blows.", span=(-20, 20)),
        Key("fatigue", 0, "How tired it is at the start.", span=(0, 9999)),
        LEADER,
    )


def muster(keys: Keys, tables: Tables, rulings: Keys | None = None) -> Profile:
    """The fighter that these keys describe. Raises BadInput if there can be none."""
    given, keys = keys, {key.name: keys.get(key.name, key.default) for key in squad_keys(tables)}
    if keys["bow"] != "none" and "weapon" not in given:
        keys["weapon"] = "club"
    if faults := list(_impossible(keys, tables)):
        raise BadInput(*faults)
    mounted = keys["horse"] != "none"
    model = (*horse_model(keys, tables), *fighter_model(keys, tables, mounted))
    points = price(keys, tables, (rulings or {}).get("arrows", USUAL_ARROWS))
    profile = Profile(
        keys, _summary(keys, tables), (model,), radius(keys, tables), points, numbers=_numbers(keys, tables)
    )
    if keys["dragon"] == "none":
        return replace(profile, most_wounds=tables["harm"]["wounds"] - 1)
    dragon = tables["dragon"][keys["dragon"]]
    # It must begin neither dead nor in flight, though it may have lost a limb (S31).
    body = {
        at: dragon[at]["str"] - 1 if at in ("head", "neck") else dragon[at]["cap"] - (at in ("belly", "back"))
        for at in LOCATIONS
    }
    return replace(profile, most_wounds=dragon["life"] - 1, body=body)


def heart(keys: Keys, tables: Tables) -> Heart:
    """Its skill's attack modifier is its mettle, and berserkers and dragons never test (S33)."""
    dragon, berserk = keys.get("dragon", "none") != "none", bool(keys.get("berserk"))
    return Heart(tables["skill"][keys.get("skill", "line")]["attack"], dragon or berserk, dragon, berserk)


def _impossible(keys: Keys, tables: Tables) -> Iterator[str]:
    if keys["dragon"] != "none":
        for name in ("armour", "shield", "bow", "horse", "thrown", "fatigue"):
            if keys[name] not in ("none", False):
                yield f'a dragon takes no "{name}", so leave that key out.'
    elif tables["weapon"][keys["weapon"]].get("two_handed") and keys["shield"] != "none":
        yield f"a {keys['weapon']} needs both hands, so it cannot go with a shield."
    if keys["blinders"] and keys["horse"] == "none":
        yield "blinders are for a horse, so give it one or leave them out."
    if keys["berserk"] and "berserk_attack" not in tables["skill"][keys["skill"]]:
        able = " or ".join(name for name, skill in tables["skill"].items() if "berserk_attack" in skill)
        yield f"{keys['skill']} troops cannot go berserk, so make the skill {able} or leave berserk out."


def idle_gear(keys: Keys, tables: Tables, rulings: Keys) -> dict[str, str]:
    idle = {}
    if weapon_in_hand(keys, tables, keys["horse"] != "none") != keys["weapon"]:
        idle["weapon"] = (
            f"a {keys['weapon']} needs a horse, so these draw swords and are priced for swords. "
            "Give them a horse, or another weapon."
        )
    if keys["bow"] != "none" and rulings.get("arrows") == 0:
        idle["bow"] = f"the ruling arrows = 0 leaves a {keys['bow']} nothing to shoot. Raise it, or leave the bow out."
    return idle


def weapon_in_hand(keys: Keys, tables: Tables, mounted: bool) -> str:
    """A lancer on foot draws a sword (S14)."""
    drawn = tables["weapon"][keys["weapon"]].get("couched") and not mounted and keys["dragon"] == "none"
    return "sword" if drawn else str(keys["weapon"])


def radius(keys: Keys, tables: Tables) -> float:
    if keys["dragon"] != "none":
        return float(tables["dragon"][keys["dragon"]]["base"]) / 2
    return FOOT_RADIUS if keys["horse"] == "none" else RIDER_RADIUS


def horse_model(keys: Keys, tables: Tables) -> Model:
    if keys["horse"] == "none":
        return ()
    return (f"horse/{_looks(tables, 'horse', keys['horse'])}", *["horse/blinders"] * bool(keys["blinders"]))


def fighter_model(keys: Keys, tables: Tables, mounted: bool) -> Model:
    """The layers of a figure without its horse, or of a whole dragon."""
    if keys["dragon"] != "none":
        kind = _looks(tables, "dragon", keys["dragon"])
        kind = kind if kind in ("sane", "real") else "real" if radius(keys, tables) > 2.5 else "sane"
        return tuple(f"dragon/{kind}-{part}" for part in ("tail", "legs", "body", "arms", "head"))
    layers = [f"body/{_looks(tables, 'armour', keys['armour'])}"]
    if keys["shield"] != "none":
        layers.append(f"shield/{_looks(tables, 'shield', keys['shield'])}")
    if keys["bow"] != "none":
        layers.append(f"weapon/{_looks(tables, 'bow', keys['bow'])}")
    elif keys["weapon"] != "unarmed":
        layers.append(f"weapon/{_looks(tables, 'weapon', weapon_in_hand(keys, tables, mounted))}")
    return tuple(layers)


def _looks(tables: Tables, section: str, name: Value) -> str:
    return str(tables[section][name].get("looks", name))


def _numbers(keys: Keys, tables: Tables) -> dict[str, str]:
    """Its fastest gait, what it adds to a blow, and the number that a blow at it must reach with its shield up."""
    mounted, skill = keys["horse"] != "none", tables["skill"][keys["skill"]]
    weapon, armour = tables["weapon"][weapon_in_hand(keys, tables, mounted)], tables["armour"][keys["armour"]]
    rage = "berserk_" * bool(keys["berserk"])
    attack = skill[f"{rage}attack"] + int(keys["attack"])
    if dragon := tables["dragon"].get(keys["dragon"]):
        return {"move": f'{dragon["run"]:g}"', "attack": f"{dragon['attack'] + attack:+}", "life": str(dragon["life"])}
    paces = tables["riding"]["paces"]
    pace = paces[min(armour["load"] + tables["horse"][keys["horse"]]["load"], len(paces) - 1)] if mounted else armour
    defence = armour["number"] + tables["shield"][keys["shield"]]["defence"] + int(keys["defence"])
    numbers = {"move": f'{pace["sprint"]:g}"', "attack": f"{attack + weapon['normal']:+}"}
    numbers |= {"charge": f"{attack + weapon['charge']:+}"}
    numbers |= {"defence": str(defence + skill.get(f"{rage}defence", skill["defence"]))}
    if bow := tables["bow"].get(keys["bow"]):
        return numbers | {"range": f'{max((band["under"] for band in bow["aimed"] or bow["area"]), default=0):g}"'}
    return numbers | {"reach": f'{weapon["range"]:g}"'}


def _summary(keys: Keys, tables: Tables) -> str:
    weapon = weapon_in_hand(keys, tables, keys["horse"] != "none")
    if keys["dragon"] != "none":
        words = [f"{keys['dragon']} dragon", weapon * (weapon != "unarmed")]
    else:
        words = [
            "no armour" if keys["armour"] == "none" else str(keys["armour"]),
            str(keys["bow"]) * (keys["bow"] != "none"),
            weapon * (keys["bow"] == "none" or weapon != "club"),
            {"none": "", "standard": "shield"}.get(str(keys["shield"]), f"{keys['shield']} shield"),
            {"none": "", "plain": "horse"}.get(str(keys["horse"]), f"{keys['horse']} horse"),
            "thrown spear" * bool(keys["thrown"]),
        ]
    words.append("berserk" if keys["berserk"] else str(keys["skill"]) * (keys["skill"] != "line"))
    words += [f"{gift} {keys[gift]:+}" for gift in ("attack", "defence") if keys[gift]]
    return " · ".join(word for word in words if word)
