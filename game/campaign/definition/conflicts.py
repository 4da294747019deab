"""What is wrong with a definition of the right shape: names that lead nowhere, and gaps that would stall a campaign."""

from collections.abc import Collection, Iterator, Mapping
from string import Template

from game.campaign.definition.schema import LAID_ZONES, MOST_HOLDINGS, SLOTS, Definition, JobKind, Party
from game.core.checking.schema import unknown, unsorted
from game.core.faults import BadInput, Fault
from game.core.heraldry import COLOURS, EMBLEMS, rgb
from game.core.keys import Value, recognise, suggest
from game.core.ruleset import Ruleset
from game.core.scenario import MISSIONS, Tables
from game.terrain_box.countries import COUNTRIES

_ALWAYS = ("band", "leader", "place")
_OF_A_RIVAL = (*_ALWAYS, "rival", "chief")

Faults = Iterator[Fault]


def conflicts(definition: Definition) -> Faults:
    """Those that need no rules, each placed by its dotted key."""
    yield from _warband(definition)
    yield from _land(definition)
    yield from _rivals(definition)
    for name, job in definition.job.items():
        yield from _job(definition, f"job.{name}", job)
    yield from _gaps(definition)
    yield from _happenings(definition)
    yield from _words("openings", definition.openings, _ALWAYS)
    yield from _words("victory", [definition.victory], _ALWAYS)
    yield from _words("defeat", [definition.defeat], _ALWAYS)
    yield from unsorted("fallen.rolls", "up_to", [roll.up_to for roll in definition.fallen.rolls])


def against_rules(definition: Definition, ruleset: Ruleset) -> Faults:
    """Arms, skills and rulings that the rules do not have."""
    tables = ruleset.tables()
    keys = {key.name: key for key in ruleset.squad_keys(tables)}
    for name, troop in definition.troop.items():
        yield from unarmable(f"troop.{name}", troop.keys(), ruleset, tables)
    for name in definition.skill:
        yield from unknown(f"skill.{name}", "skill", name, keys["skill"].choices)
    for slot in SLOTS:
        for item in definition.price.of(slot):
            yield from unknown(f"price.{slot}.{item}", slot, item, keys[slot].choices)
    switches = {key.name: key for key in ruleset.switches()}
    for name, value in definition.rulings.items():
        try:
            if known := recognise(name, switches):
                switches[known].read(value)
            else:
                yield from unknown(f"rulings.{name}", "ruling", name, switches)
        except ValueError as error:
            yield Fault(str(error), f"rulings.{name}")


def unarmable(place: str, keys: Mapping[str, Value], ruleset: Ruleset, tables: Tables) -> list[Fault]:
    """Why there can be no such fighter."""
    known, faults = {key.name: key for key in ruleset.squad_keys(tables)}, []
    for name, value in keys.items():
        if name not in known or type(value) is not type(known[name].default):
            faults.append(Fault("The rules have no such key, or no such value for it.", f"{place}.{name}"))
        elif known[name].choices:
            faults += unknown(f"{place}.{name}", name, str(value), known[name].choices)
    try:
        if not faults:
            ruleset.muster(keys, tables)
    except BadInput as error:
        faults += [Fault(fault.message, place) for fault in error.faults]
    return faults


def _warband(definition: Definition) -> Faults:
    band = definition.warband
    yield from _fighters(definition, "warband.leader", [band.leader])
    yield from _fighters(definition, "warband.start", band.start)
    yield from _fighters(definition, "warband.hires", band.hires)
    yield from unsorted("warband.waiting", "The span", band.waiting)
    yield from unsorted("skill", "battles", [skill.battles for skill in definition.skill.values()])
    if (start := 1 + sum(band.start.values())) > band.most:
        yield Fault(f"The band starts with {start}, counting its leader. Raise this, or start fewer.", "warband.most")


def _fighters(definition: Definition, place: str, names: Collection[str]) -> Faults:
    """Troops of the warband, who must be able to climb its ladder."""
    for name in names:
        yield from unknown(place, "troop", name, definition.troop)
        if troop := definition.troop.get(name):
            yield from unknown(f"troop.{name}.skill", "step of [skill] called", troop.skill, definition.skill)
            if troop.dragon != "none" or troop.berserk:
                yield Fault(f'"{name}" cannot serve in the warband, which takes no dragon or berserker.', place)


def _land(definition: Definition) -> Faults:
    for name in definition.country:
        yield from unknown(f"country.{name}", "kind of country", name, COUNTRIES)
    holdings = definition.warband.holdings + sum(rival.holdings for rival in definition.rival.values())
    if holdings > MOST_HOLDINGS:
        yield Fault(f"The land would have {holdings} holdings. Keep to {MOST_HOLDINGS} in all.", "warband.holdings")
    width, height = definition.table
    for name, (x, y, across, down) in definition.zones.items():
        if min(across, down) <= 0 or x + across > width or y + down > height:
            yield Fault(f'Give [x, y, width, height] within the table of {width}" by {height}".', f"zones.{name}")


def _rivals(definition: Definition) -> Faults:
    for name, rival in definition.rival.items():
        place, answers = f"rival.{name}", [troop for _, troop in rival.answers]
        if not name:
            yield Fault("A rival needs a name in its heading, as [rival.brigands].", "rival")
        yield from unknown(f"{place}.chief", "troop", rival.chief, definition.troop)
        for key, troops in (("roster", rival.roster), ("answers", answers)):
            for troop in troops:
                yield from unknown(f"{place}.{key}", "troop", troop, definition.troop)
        yield from unknown(f"{place}.country", "country", rival.country, definition.country)
        yield from unsorted(f"{place}.patience", "The span", rival.patience)
        for colour in (colour for colour in rival.colours if rgb(colour) is None):
            yield Fault(f'There is no colour "{colour}". {suggest(colour, COLOURS)}', f"{place}.colours")
        for emblem in rival.emblems:
            yield from unknown(f"{place}.emblems", "emblem", emblem, EMBLEMS)
        yield from _words(f"{place}.taunts", rival.taunts, _OF_A_RIVAL)
        yield from _words(f"{place}.boasts", rival.boasts, _OF_A_RIVAL)
    yield from unknown("strays.troop", "troop", definition.strays.troop, definition.troop)


def _job(definition: Definition, place: str, job: JobKind) -> Faults:
    yield from _words(f"{place}.titles", job.titles, _OF_A_RIVAL)
    yield from _words(f"{place}.briefings", job.briefings, _OF_A_RIVAL)
    yield from _words(f"{place}.task", [job.task], _OF_A_RIVAL)
    yield from unsorted(f"{place}.match", "The span", job.match or ())
    for country in job.countries or ():
        yield from unknown(f"{place}.countries", "country", country, definition.country)
    for troop in job.wards:
        yield from unknown(f"{place}.wards", "troop", troop, definition.troop)
    if job.aim == "easy" and not job.match:
        yield Fault("An easy job is sized to the warband. Give it a match, such as [0.3, 0.4].", place)
    if job.aim == "easy" and job.chief:
        yield Fault("An easy job may be against strays, who have no chief. Leave this out.", f"{place}.chief")
    yield from _party(definition, f"{place}.warband", job.warband, "chief" if job.chief else "")
    yield from _party(definition, f"{place}.rival", job.rival, "wards" if job.wards else "")


def _party(definition: Definition, place: str, party: Party, quarry: str) -> Faults:
    zones = (*LAID_ZONES, *definition.zones)
    for key, zone in (("zone", party.zone), ("post", party.post)):
        yield from unknown(f"{place}.{key}", "zone", zone, zones) if zone else ()
    if party.post and party.plan not in ("hold", "advance"):
        yield Fault('A post is a zone to hold or advance on. Give plan = "hold", or leave it out.', f"{place}.post")
    if not 2 <= party.arrives[0] <= party.arrives[1]:
        yield Fault("Give the first and the last turn in which they may come, from 2, as [2, 3].", f"{place}.arrives")
    for number, goal in enumerate(party.objective, 1):
        own, given = f"{place}.objective.{number}", [kind for kind in MISSIONS if getattr(goal, kind)]
        if len(given) != 1:
            yield Fault(f"An objective has just one of: {', '.join(MISSIONS)}.", own)
        elif (squad := goal.slay or goal.defeat) and squad != quarry:
            yield Fault(f"The other side has no {squad} in this job. Add that key to it, or choose another aim.", own)
        elif goal.carry and not goal.to:
            yield Fault('Say where the loads go, as to = "west".', own)
        for zone in filter(None, (goal.reach, goal.hold, goal.escape, goal.carry, goal.burn, goal.to)):
            yield from unknown(own, "zone", zone, zones)


def _gaps(definition: Definition) -> Faults:
    """There must always be a job to offer, or a campaign could neither be won nor mended."""
    for aim in ("easy", "take", "defend", "seat"):
        for country in definition.country:
            for beast in (False, True):
                if not any(job.aim == aim and job.suits(country, beast) for job in definition.job.values()):
                    against = "a beast" if beast else "men"
                    mend = "Add one, or take `countries`, `beast` and `after_victory` off another."
                    yield Fault(
                        f'No job with aim = "{aim}" can be fought in {country} against {against}. {mend}', "job"
                    )
                    return


def _happenings(definition: Definition) -> Faults:
    known = (*_OF_A_RIVAL, "fighter")
    for name, happening in definition.happening.items():
        place = f"happening.{name}"
        yield from _words(f"{place}.text", [happening.title, happening.text], known)
        if all(choice.cost for choice in happening.choice):
            yield Fault("A band with no silver could not answer. Make one choice free.", f"{place}.choice")
        for number, choice in enumerate(happening.choice, 1):
            own = f"{place}.choice.{number}"
            if choice.chance < 1 and not choice.otherwise:
                yield Fault("Say what comes of it when the chance fails, under `otherwise`.", own)
            for effect in filter(None, (choice.then, choice.otherwise)):
                yield from _words(own, [choice.label, effect.text], known)
                yield from _fighters(definition, own, effect.joins)
                for slot, item in effect.gift.items():
                    yield from unknown(own, f"{slot} under [price] called", item, definition.price.of(slot))


def _words(place: str, texts: Collection[str], known: Collection[str]) -> Faults:
    for word in dict.fromkeys(word for text in texts for word in Template(text).get_identifiers()):
        if word not in known:
            yield Fault(f"There is no word ${word} here. {suggest(word, known)} For a plain $, write $$.", place)
