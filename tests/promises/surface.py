"""Everything that users' scripts and files may depend on, as lists of names by subject.

`python -m tests.promises.surface` adds what is new to promised.json. Nothing released is ever taken out of that file.
"""

import contextlib
import csv
import dataclasses
import hashlib
import inspect
import io
import json
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import get_args

import typer

import game
from game.cli import application, main
from game.core import events, forecast, keys, orders, outcome, scenario, terrain, view
from game.core.scenario import MISSIONS
from game.core.shipped import MAPS
from game.files.catalogue import catalogue
from game.files.house_rules import shipped_sets
from game.files.scenario import TOP_KEYS
from game.files.sides import SIDE_KEYS
from game.files.squads import COMMON_KEYS
from game.files.tiled.parsing import read_map
from game.files.tiled.survey import survey
from game.files.troops import shipped_troops
from game.play.match import Step
from game.play.players import COMPUTERS, HUMAN
from game.rules import RULESETS
from game.ui import settings

PROMISED = Path(__file__).with_name("promised.json")
SAMPLES = Path(__file__).with_name("format-1")

ATTRIBUTES = {
    scenario.Scenario: "title ruleset turn_limit figures rulings terrain sides",
    terrain.Terrain: "width height",
    scenario.Side: "name squads",
    scenario.Squad: "name count keys",
    orders.Order: "verb squad target path facing pieces options",
    orders.Target: "squad piece spot",
    orders.Decision: "side kind prompt squad verbs verb",
    orders.Verb: "name help squads aims path facing pieces options ends",
    keys.Key: "name default choices span",
    view.View: "turn pieces cards",
    view.Piece: "id side squad name x y radius facing badges status",
    view.Card: "squad side name count unseen",
    view.Preview: "text forecasts",
    view.Sight: "text blocked_at cover",
    Step: "turn side orders events",
    events.Event: "kind text side actor target dice terms result",
    forecast.Forecast: "title terms chances",
    forecast.Term: "label value",
    forecast.Chance: "result probability",
    outcome.Outcome: "winner reason turns scores",
}
"""Those that docs/api.md lists. The rest are internal."""

STUDY = "scenario.toml -n 5 --jobs 1 --seed 1"
RUNS = {
    "list": "list",
    "rules": "rules",
    "rules RULESET": "rules barsoom",
    "odds": "odds melee -a weapon=halberd",
    "fight": "fight scenario.toml --seed 1",
    "replay": "replay finished.battle --csv {}/replay.csv",
    "replay --verify": "replay {}/altered.battle --verify --turn 0",
    "simulate": f"simulate {STUDY} --csv {{}}/simulate.csv",
    "compare": f"compare {STUDY} --vary tie=stuns,misses --csv {{}}/compare.csv",
    "balance": f"balance {STUDY} --squad Pikes --most 1",
    "draw": "draw field.tmx --width 200 --out {}/field.png",
    "map new": "map new --seed 1 --table 24x24 --out {}/laid.tmx",
    **{f"check {name}": f"check {name}" for name in ("scenario.toml", "field.tmx", "levy.csv", "house.toml")},
    "army new": "army new --points 200 --seed 1 --out {}/muster.csv --theme saxon",
    "army show": "army show {}/muster.csv",
    "check record": "check finished.battle",
    "campaign new": "campaign new marches --seed 1 --out {}/war.campaign",
}
NAMED_BY_DATA = {"reasons", "results", "terrain", "elevation", "zones", "changes", "values", "rulings", "tables"}
NAMED_BY_THE_RULES = {
    "json campaign new .rivals[].injuries",
    "json army new .squads[].keys",
    "json army show .squads[].keys",
}
MAY_BE_NULL = {"winner", "plausible", "obstacle", "actor", "target", "span", "default", "difference"}
MAY_BE_NULL |= {"under_way", "question"}


def surface():
    found = defaultdict(set)
    for part in (api, commands, outputs, file_keys, rulesets, shipped):
        for subject, item in part():
            found[subject].add(item)
    return found


def promised():
    return {subject: set(items) for subject, items in json.loads(PROMISED.read_text(encoding="utf-8")).items()}


def beyond(these, those):
    """What the first has and the second lacks."""
    return {subject: sorted(more) for subject, items in these.items() if (more := items - those.get(subject, set()))}


def api():
    for name in game.__all__:
        thing = getattr(game, name)
        yield "api", name
        if inspect.isfunction(thing) or thing in (game.Order, game.Target):
            yield from parameters(name, thing)
        elif issubclass(thing, BaseException):
            yield f"api {name}", f"is a {thing.__base__.__name__}"
    for holder in (game.Battle, game.Match):
        for name, member in vars(holder).items():
            if name[0] != "_":
                yield f"api {holder.__name__}", name
                yield from parameters(f"{holder.__name__}.{name}", member) if callable(member) else ()
    for holder, names in ATTRIBUTES.items():
        has = {*dir(holder), *(field.name for field in dataclasses.fields(holder))}
        yield from ((f"api {holder.__name__}", name) for name in has & set(names.split()))


def parameters(name, function):
    listed = [each for each in inspect.signature(function).parameters.values() if each.name not in ("self", "intent")]
    for place, each in enumerate(listed, 1):
        default = "" if each.default is each.empty else f" = {each.default!r}"
        yield f"api {name}()", f"{f'{place}. ' * (each.kind != each.KEYWORD_ONLY)}{each.name}{default}"


def commands():
    group = typer.main.get_command(application())
    nested = {f"{n} {m}": sub for n, each in group.commands.items() for m, sub in getattr(each, "commands", {}).items()}
    for name, command in {"inchfield": group, **group.commands, **nested}.items():
        for each in command.params:
            default = " is required" if each.required else f" = {each.default!r}" * bool(each.default)
            flags = [flag for flag in each.opts if flag[0] == "-"] or ["argument"]
            yield from ((f"command {name}", flag + default) for flag in flags)


def outputs():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(SAMPLES):
        altered = Path(folder, "altered.battle")
        game.fight("scenario.toml", seed=1, record=altered)
        altered.write_bytes(altered.read_bytes().replace(b'"seed":1,', b'"seed":2,', 1))
        for name, line in RUNS.items():
            with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
                main([*(word.format(folder) for word in line.split()), "--json"])
            yield from json_keys(f"json {name} ", json.loads(printed.getvalue()))
        # An army's columns are those that its squads need.
        Path(folder, "muster.csv").unlink()
        for sheet in Path(folder).glob("*.csv"):
            header = next(csv.reader(sheet.read_text(encoding="utf-8-sig").splitlines()))
            yield from ((f"csv {sheet.stem}", column) for column in header)


def json_keys(place, value):
    if isinstance(value, list):
        for member in value:
            yield from json_keys(f"{place}[]", member)
    elif isinstance(value, dict):
        for key, member in value.items():
            key = "*" if key in ("Lion", "Boar") else key
            kind = "number" if type(member) in (int, float) else type(member).__name__
            yield place.strip(), key if key in MAY_BE_NULL else f"{key}: {kind}"
            if key not in NAMED_BY_DATA and f"{place}.{key}" not in NAMED_BY_THE_RULES:
                yield from json_keys(f"{place}.{key}", member)


def file_keys():
    vocabulary = {
        "scenario": TOP_KEYS,
        "scenario side": SIDE_KEYS,
        "scenario squad": COMMON_KEYS,
        "scenario objective": MISSIONS,
        "ground": [f"{ground.name.lower()} = {ground.value}" for ground in terrain.Ground],
        "players": [HUMAN, *COMPUTERS],
        "reasons": get_args(outcome.Reason),
    }
    yield from ((subject, word) for subject, words in vocabulary.items() for word in words)
    for key in settings.KEYS:
        yield from ((f"setting {key.name}", str(word)) for word in key.choices or ("true", "false"))


def rulesets():
    for name, ruleset in RULESETS.items():
        tables = ruleset.tables()
        for kind, listed in (("switch", ruleset.switches()), ("squad key", ruleset.squad_keys(tables))):
            for key in listed:
                words = [f"default {key.default!r}", *key.choices, *["a number"] * bool(key.span)]
                yield from ((f"{name} {kind} {key.name}", word) for word in words)
        yield from table_keys(f"{name} tables", tables)
        yield from verbs(name)
        troops = shipped_troops(name)
        yield from ((f"{name} troop types", key) for key in troops.types)
        yield from ((f"{name} themes", key) for key in troops.themes)


def table_keys(place, table):
    for key, value in table.items():
        yield place, key
        for member in value if isinstance(value, list) else [value]:
            if isinstance(member, dict):
                yield from table_keys(f"{place}.{key}", member)


def verbs(ruleset):
    """Those of the first decisions, which a user's own player is sure to meet."""
    sides = "".join(f'[[side]]\nname = "{name}"\n[[side.squad]]\nname = "{name}s"\n' for name in "AB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "two.toml")
        path.write_text(f'ruleset = "{ruleset}"\ntable = [72, 48]\n{sides}')
        match = game.begin(path, seed=1)
    for _ in range(3):
        decision = match.battle.decision()
        for verb in decision.verbs if decision.kind in ("deploy", "orders") else ():
            words = [verb.name, *(f"{verb.name} option {option.name}" for option in verb.options)]
            yield from ((f"{ruleset} decision {decision.kind}", word) for word in words)
        match.order(*match.battle.advise("recruit"))


def shipped():
    yield from (("shipped house rules", name) for name in shipped_sets())
    yield from (("shipped scenarios", f"{e.name}: {e.ruleset}") for e in catalogue() if e.shipped)
    yield from (("shipped tilesets", path.name) for path in (MAPS / "tilesets").glob("*.tsx"))
    for path in MAPS.glob("*.tmx"):
        land = survey(read_map(path))
        ground = hashlib.sha256(land.ground.tobytes() + land.elevation.tobytes()).hexdigest()[:12]
        words = [f"{land.width:g} by {land.height:g}", f"ground {ground}", *(f"zone {name}" for name in land.zones)]
        yield from ((f"map {path.name}", word) for word in words)


if __name__ == "__main__":
    old, now = promised() if PROMISED.exists() else {}, surface()
    merged = {subject: sorted(old.get(subject, set()) | now[subject]) for subject in sorted({*old, *now})}
    lines = ",\n".join(f"{json.dumps(subject)}: {json.dumps(items)}" for subject, items in merged.items())
    PROMISED.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
