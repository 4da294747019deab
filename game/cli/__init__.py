"""The command line: a small module a command, each importing heavy packages only when it runs."""

import atexit
import gc
import importlib
import os
import sys
from typing import Annotated

import typer

from game.cli.terminal import complain, say
from game.core.faults import BadInput
from game.core.shipped import RELEASE

# Each is a module here with a function `command`. A module named `list` would hide the built-in.
_COMMANDS = (
    "play",
    "fight",
    "replay",
    "simulate",
    "compare",
    "balance",
    "cluster",
    "odds",
    "check",
    "draw",
    "listing",
    "rules",
)


def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the number of this release.")] = False,
) -> None:
    """A miniature-wargame simulator. With no command, it opens the window."""
    if version:
        say(f"inchfield {RELEASE}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        importlib.import_module("game.cli.play").open_window()


def application() -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog="Try `inchfield fight ford`. `inchfield COMMAND --help` lists a command's flags.",
    )
    app.callback(invoke_without_command=True)(_start)
    for name in _COMMANDS:
        app.command(name.replace("listing", "list"))(importlib.import_module(f"game.cli.{name}").command)
    app.add_typer(importlib.import_module("game.cli.maps").commands, name="map")
    app.add_typer(importlib.import_module("game.cli.army").commands, name="army")
    app.add_typer(importlib.import_module("game.cli.campaign").commands, name="campaign")
    return app


def _tune_process() -> None:
    """Spare a short command the upkeep that would otherwise take half of its time."""
    # Importing numba makes some 200,000 lasting objects, which the collector would search again and again.
    gc.set_threshold(20_000)
    # It would also search them several times on the way out, only to free what the system is about to.
    atexit.register(gc.freeze)
    # Nothing here multiplies large matrices, so numpy's threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _run(arguments: list[str] | None) -> None:
    try:
        application()(arguments, prog_name="inchfield")
    except OSError:
        # typer writes its help itself. If it was standard output that failed, this says so.
        say()
        raise


def main(arguments: list[str] | None = None) -> None:
    """Run a command and exit: 0 if all is well, 1 for a failed check, 2 for bad input."""
    if arguments is None:
        _tune_process()
    try:
        _run(arguments)
    except BadInput as error:
        complain(str(error))
        sys.exit(2)
