"""The records that the rules work on. They are laid out before the battle, by `game.table.compiler.compiling.rows`."""

from enum import IntEnum
from typing import Protocol


class Gait(IntEnum):
    STAND = 0
    WALK = 1
    TROT = 2
    RUN = 3
    SPRINT = 4


class Arc(IntEnum):
    FRONT = 0
    FLANK = 1
    REAR = 2


class Harm(IntEnum):
    """What a blow or an arrow does: to a figure, to a horse, or to a dragon."""

    MISS = 0
    STUN = 1
    WOUND = 2
    DEAD = 3
    SPOOK = 4
    THROW = 5
    LAME = 6
    HURT = 7
    CRIPPLE = 8
    SEVER = 9
    BEATEN = 10
    """Out of the fight, alive (S9)."""


class Mark(IntEnum):
    """What is struck: one of a dragon's locations, a figure or its horse."""

    HEAD = 0
    NECK = 1
    BELLY = 2
    BACK = 3
    ARMS = 4
    LEGS = 5
    TAIL = 6
    FIGURE = 7
    HORSE = 8
    BEST = 9
    """Only as a wish: whichever is best."""


class Stroke(IntEnum):
    """How a blow is dealt."""

    WEAPON = 0
    OVER = 1
    """Over a friend, from the second rank."""
    CAST = 2
    BITE = 3
    CLAW = 4
    TAIL = 5


class Limb(IntEnum):
    SOUND = 0
    CRIPPLED = 1
    SEVERED = 2


class Horse(IntEnum):
    NONE = 0
    SOUND = 1
    HOBBLED = 2
    """Able only to walk."""
    LAME = 3


class Activity(IntEnum):
    """What a figure did in a turn. The most strenuous counts."""

    REST = 0
    ARCHERY = 1
    SECOND_RANK = 2
    MELEE = 3


class Switches(Protocol):
    tie: int
    tracks_fatigue: bool
    limits_sprints: bool
    rests_horses: bool
    shields_stop_arrows: bool
    quiver: int
    """Arrows for each archer, or -1 for no limit."""
    rolls_locations: bool


class Law(Switches, Protocol):
    """The switches, and the numbers that hold for everyone, which are tables.toml's as `section_key`."""

    second_rank_normal: int
    second_rank_charge: int
    second_rank_range: float
    second_rank_reach: float
    thrown_normal: int
    thrown_charge: int
    thrown_reach: float
    melee_behind: int
    melee_unexpected: int
    melee_height: int
    melee_charge_speed: float
    melee_double_speed: float
    melee_run_up: float
    melee_pick_up: float
    melee_bearer_reach: float
    melee_alert_range: float
    harm_wound: int
    harm_unhorse: int
    harm_kill: int
    harm_wounds: int
    fatigue_rest: int
    fatigue_archery: int
    fatigue_second_rank: int
    fatigue_melee: int
    fatigue_sprints: int
    archery_cover: int
    archery_last_arrows: int
    archery_fair_chance: float
    riding_running_defence: int
    riding_down_defence: int
    riding_throw: int
    riding_lame: int
    riding_fall_speed: float
    riding_fast_fall: int
    riding_blinders_fall: int
    dragon_combat_range: float
    dragon_combat_crippled: int
    morale_shaken_blows: int


class Kit(Protocol):
    """What the tables give one kind of fighter. Riders have two: one in the saddle, and one on foot."""

    radius: float
    armour: int
    shield: int
    skill_attack: int
    skill_defence: int
    gift_attack: int
    gift_defence: int
    fearless: bool
    strike: Mark

    armed: bool
    """False for a dragon's bare claws."""
    normal: int
    can_brace: bool
    braced: int
    charge: int
    range: float
    second_rank: bool
    couched: bool
    wooden: bool

    walk: float
    trot: float
    run: float
    sprint: float
    walk_cost: int
    run_cost: int
    sprint_cost: int

    archer: bool
    bow_skill: int
    moving_rate: int
    aimed_bands: int
    area_bands: int
    bands_end: int
    """Its bow's bands are the rows from aimed_bands to area_bands, and from there to bands_end."""
    aimed_reach: float
    area_reach: float

    mounted: bool
    horse_front: int
    horse_side: int
    blinders: bool
    afoot: int
    saddled: int
    """The rows of its two kits."""

    dragon: bool
    might: int
    life: int


class Band(Protocol):
    """A row of an archery table."""

    under: float
    number: int
    arrows: int
    reload: int
    """Turns that pass without a shot afterwards."""


class Weariness(Protocol):
    """A row of the fatigue table."""

    start: int
    attack: int
    defence: int


class Part(Protocol):
    """One location of one dragon."""

    armour: int
    strength: int
    cap: int
    damage: int


class Fighter(Protocol):
    """What has become of one figure."""

    kit: int
    wounds: int
    slain: bool
    """It falls once everything that happens at the same moment has happened."""
    spared: bool
    """What slew it cannot kill, so it leaves the fight alive instead (S9)."""
    stunned: bool
    unaware: bool

    gait: int
    """This turn's once it has moved, and last turn's until then."""
    speed: float
    """Inches a turn as its move ended; 0 if it had halted (S11)."""
    sprints: int
    fatigue: int
    weary_attack: int
    weary_defence: int

    loosed: int
    reload: int
    spear: bool

    horse: Horse
    steed: int
    """The base on which his horse stands when he is off it."""
    thrown: bool
    spooked: bool
    down: int
    mounting: int
    """Upkeeps until he is on his feet, and until he is in the saddle."""

    body: int
    """The row of a dragon's head among the parts. The other locations follow it."""
    damage: int
    arms: Limb
    legs: Limb
    tail: Limb
    retreating: bool
    penned: bool
    """It tried to retreat last turn, and could not get away."""
    bitten_by: int
    bitten_turn: int


class Blow(Protocol):
    """One attack with a hand weapon: the facts of it, a signed field for each term, and what came of it."""

    attacker: int
    victim: int
    attacker_kit: int
    victim_kit: int
    stroke: int
    mark: int
    arc: int
    """The victim's arc in which the attacker stands."""
    closing: float
    attacker_speed: float
    victim_speed: float
    held: bool
    """The attacker held still, and was met in his front."""
    rise: int
    """How much higher the attacker's ground is."""
    guard: int
    """The shield that is turned to this blow."""
    wavering: bool
    sudden: bool

    weapon: int
    braced: int
    charge: int
    might: int
    crippled: int
    skill: int
    gift: int
    weariness: int
    shaken: int
    height: int
    behind: int
    unexpected: int
    armour: int
    shield: int
    foe_skill: int
    foe_gift: int
    foe_weariness: int
    foe_height: int
    foe_speed: int
    foe_down: int
    tie: int

    merciful: bool
    """It cannot kill (S9)."""

    range: float
    pending: bool
    beat: int
    """When it was struck, or 0 if it never was."""
    place1: int
    place2: int
    die1: int
    die2: int
    harm: Harm
    slew: bool
    spared: bool
    toll: float
    expected: float


class Shot(Protocol):
    """One arrow: the facts of it, a signed field for each term of its two rolls, and what came of it."""

    archer: int
    archer_kit: int
    nth: int
    target: int
    """The figure aimed at, or NOBODY for a spot."""
    x: float
    y: float
    area: bool
    inches: float
    covered: bool

    skill: int
    weariness: int
    cover: int
    foe_speed: int
    number: int

    victim: int
    victim_kit: int
    mark: int
    arc: int
    armour: int
    shield: int
    tie: int

    aim1: int
    aim2: int
    scatter: int
    cell: int
    stray: int
    place1: int
    place2: int
    die1: int
    die2: int
    die3: int
    """Each is a die's face, or 0 if that die was not rolled."""
    harm: Harm
    slew: bool
    toll: float
    expected: float
