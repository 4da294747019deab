"""`inchfield rules`: a rulebook with its switches, or the list of rule systems."""

from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import Json
from game.cli.terminal import say, say_json
from game.core.keys import Key

if TYPE_CHECKING:
    from game.core.ruleset import Ruleset


def command(
    name: Annotated[str | None, typer.Argument(metavar="[RULESET]", help="Without one, list them all.")] = None,
    as_json: Json = False,
) -> None:
    """Print a rulebook, with its switches."""
    from game.files.catalogue import ruleset_named
    from game.rules import RULESETS

    if name is None:
        _list([RULESETS[known] for known in RULESETS], as_json)
    elif as_json:
        ruleset = ruleset_named(name, RULESETS)
        keys = [_key(key) for key in ruleset.squad_keys(ruleset.tables())]
        say_json(_heading(ruleset) | {"keys": keys, "tables": ruleset.tables(), "rulebook": ruleset.rulebook()})
    else:
        say(ruleset_named(name, RULESETS).rulebook().rstrip())


def _list(rulesets: list["Ruleset"], as_json: bool) -> None:
    if as_json:
        say_json([_heading(ruleset) for ruleset in rulesets])
        return
    for ruleset in rulesets:
        say(f"{ruleset.name:<16}{ruleset.title}")
        say(f"{'':<16}switches: {', '.join(switch.name for switch in ruleset.switches()) or 'none'}")
    say("\nRead one with: inchfield rules RULESET")


def _heading(ruleset: "Ruleset") -> dict[str, object]:
    switches = [_key(switch) for switch in ruleset.switches()]
    return {"name": ruleset.name, "title": ruleset.title, "version": ruleset.version, "switches": switches}


def _key(key: Key) -> dict[str, object]:
    return {"name": key.name, "default": key.default, "choices": key.choices, "span": key.span, "help": key.help}
