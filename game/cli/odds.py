"""`inchfield odds`: the exact odds of one attack under the skirmish rules."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import Json, file_option
from game.cli.terminal import complain, say, say_json, say_table
from game.core.faults import BadInput, Fault
from game.core.forecast import Forecast
from game.core.keys import Key, Value, key_of, recognise, suggest

if TYPE_CHECKING:
    from game.core.scenario import Tables

# A blow at a horse or a dragon has results of its own. They count under the nearest of the four that scripts expect.
_COUNTED_AS = {
    "miss": ("miss",),
    "stun": ("stun", "spook"),
    "wound": ("wound", "beaten", "throw", "hurt", "cripple", "sever"),
    "dead": ("dead", "lame"),
}
_BAR = 30


def _flag(name: str, help: str) -> object:
    return typer.Option(name, help=help)


def command(
    kind: Annotated[str, typer.Argument(metavar="melee|aimed|area", help="A blow, an aimed arrow or area fire.")],
    attacker: Annotated[
        list[str] | None, typer.Option("-a", "--attacker", metavar="KEY=VALUE,...", help="A squad's keys.")
    ] = None,
    defender: Annotated[
        list[str] | None, typer.Option("-d", "--defender", metavar="KEY=VALUE,...", help="A squad's keys.")
    ] = None,
    inches: Annotated[float | None, typer.Option("--range", metavar="IN", help="How far an arrow is shot.")] = None,
    behind: Annotated[bool, _flag("--behind", "The attacker is in the defender's rear.")] = False,
    flank: Annotated[bool, _flag("--flank", "The attacker is on the defender's flank.")] = False,
    second_attacker: Annotated[bool, _flag("--second-attacker", "The shield is turned to someone else.")] = False,
    unaware: Annotated[bool, _flag("--unaware", "The blow is unexpected.")] = False,
    braced: Annotated[bool, _flag("--braced", "The attacker held still, and is met in his front.")] = False,
    wounded: Annotated[bool, _flag("--wounded", "The defender already has a wound.")] = False,
    down: Annotated[bool, _flag("--down", "The defender is getting up or remounting.")] = False,
    cover: Annotated[bool, _flag("--cover", "The defender has cover from aimed fire.")] = False,
    attacker_speed: Annotated[float, typer.Option(metavar="IN", help="Inches a turn, toward the defender.")] = 0.0,
    defender_speed: Annotated[float, typer.Option(metavar="IN", help="Inches a turn, toward the attacker.")] = 0.0,
    height: Annotated[int, typer.Option(min=-99, max=99, metavar="N", help="How much higher the attacker is.")] = 0,
    at: Annotated[str | None, typer.Option(metavar="PART", help="rider, horse, or a dragon's location.")] = None,
    stroke: Annotated[
        str | None, typer.Option("--with", metavar="STROKE", help="over (a friend), cast, bite, claw or tail.")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override a ruling (tie=misses).")
    ] = None,
    house_rules: Annotated[Path | None, file_option(help="Lay house rules over the tables.")] = None,
    as_json: Json = False,
) -> None:
    """Exact odds of one skirmish attack, with each modifier."""
    from game.rules.skirmish.display.situations import Pairing, Situation
    from game.rules.skirmish.muster import SWITCHES
    from game.rules.skirmish.state import Arc, Mark, Stroke
    from game.rules.skirmish.tables import LOCATIONS, own_tables

    kind = _one_of(kind, ("melee", "aimed", "area"), "odds")
    _check_flags(kind, inches, {"--attacker-speed": attacker_speed, "--defender-speed": defender_speed}, at, stroke)
    if behind and flank:
        raise BadInput("--behind and --flank cannot both be so. Give one of them.")
    marks = {"rider": Mark.FIGURE, "horse": Mark.HORSE} | {name: Mark[name.upper()] for name in LOCATIONS}
    strokes = {stroke.name.lower(): stroke for stroke in Stroke}
    situation = Situation(
        arc=Arc.REAR if behind else Arc.FLANK if flank else Arc.FRONT,
        second_attacker=second_attacker,
        unaware=unaware,
        wounded=wounded,
        down=down,
        braced=braced,
        cover=cover,
        attacker_speed=attacker_speed,
        defender_speed=defender_speed,
        rise=height,
        at=None if at is None else marks[_one_of(at, marks, "--at")],
        stroke=None if stroke is None else strokes[_one_of(stroke, strokes, "--with")],
    )
    tables, housed = (own_tables(), {}) if house_rules is None else _housed(house_rules)
    rulings = {switch.name: switch.default for switch in SWITCHES} | housed | _read(settings, SWITCHES, "--set")
    pairing = Pairing(tables, rulings, _fighter(attacker, tables, "-a"), _fighter(defender, tables, "-d"), situation)
    forecast = pairing.blow() if inches is None else pairing.arrow(inches, area=kind == "area")
    if as_json:
        say_json(_as_json(forecast))
    else:
        _show(forecast)


def _housed(path: Path) -> "tuple[Tables, dict[str, Value]]":
    """The tables and the rulings of a file of house rules."""
    from game.core.shipped import HOUSE_RULES
    from game.files.catalogue import own_or_shipped
    from game.files.documents import read_document
    from game.files.house_rules import housed
    from game.rules import RULESETS

    armoury = housed(read_document(own_or_shipped(path, HOUSE_RULES)), RULESETS["skirmish"], complain)
    return armoury.tables, dict(armoury.rulings)


def _one_of(typed: str, known: Iterable[str], place: str) -> str:
    if word := recognise(typed, known):
        return word
    raise BadInput(Fault(f'"{typed}" is unknown. {suggest(typed, known)}', place))


def _check_flags(kind: str, inches: float | None, speeds: dict[str, float], at: str | None, stroke: str | None) -> None:
    if (inches is None) != (kind == "melee"):
        raise BadInput("A blow has no --range." if kind == "melee" else "An arrow needs a range, such as --range 45.")
    if kind != "melee" and (at or stroke):
        raise BadInput("--at and --with are for melee. Where an arrow lands is rolled.")
    for flag, number in (speeds | {"--range": inches or 0.0}).items():
        if not math.isfinite(number) or number < 0:
            raise BadInput(f"{flag} {number:g}: give a number of inches, 0 or more.")


def _read(typed: Sequence[str] | None, keys: Sequence[Key], flag: str) -> dict[str, Value]:
    known, values = {key.name: key for key in keys}, {}
    for pair in filter(str.strip, ",".join(typed or ()).split(",")):
        name, equals, value = pair.partition("=")
        if not equals and not recognise(name, known) and (owner := key_of(name, keys)):
            raise BadInput(Fault(f"write {owner}={name.strip()}.", flag))
        key = known[_one_of(name.strip(), known, flag)]
        try:
            # A flag's name alone means yes.
            values[key.name] = key.read(value if equals or not isinstance(key.default, bool) else True)
        except ValueError as error:
            raise BadInput(Fault(str(error), flag)) from None
    return values


def _fighter(typed: Sequence[str] | None, tables: "Tables", flag: str) -> Mapping[str, Value]:
    from game.rules.skirmish.muster import muster, squad_keys

    try:
        return muster(_read(typed, squad_keys(tables), flag), tables).keys
    except BadInput as error:
        raise BadInput(*(fault.within(place=flag) for fault in error.faults)) from None


def _as_json(forecast: Forecast) -> dict[str, object]:
    return {
        **{name: sum(map(forecast.chance, results), 0.0) for name, results in _COUNTED_AS.items()},
        "terms": [{"label": term.label, "value": term.value} for term in forecast.terms],
        "results": {chance.result: chance.probability for chance in forecast.chances},
        "title": forecast.title,
        "notes": list(forecast.notes),
    }


def _show(forecast: Forecast) -> None:
    say(forecast.title)
    rows = [(term.label, term.value) for term in forecast.terms]
    rows.append(("added to 2d6", sum(value for _, value in rows)))
    say_table([(label, f"{value:+3}") for label, value in rows])
    say()
    for chance in forecast.chances:
        say(f"  {chance.result:<8}{chance.probability:7.1%}  {'#' * round(chance.probability * _BAR)}".rstrip())
    if forecast.notes:
        say()
        say("\n".join(forecast.notes))
