"""`inchfield list`: the scenarios that can be played by name."""

from game.cli.options import Json
from game.cli.terminal import say, say_json, say_table


def command(as_json: Json = False) -> None:
    """List the shipped scenarios, and your own."""
    from game.files.catalogue import catalogue, own_folder

    entries = catalogue()
    if as_json:
        fields = ("name", "ruleset", "title", "figures", "shipped")
        say_json([{field: getattr(entry, field) for field in fields} | {"path": str(entry.path)} for entry in entries])
        return
    for shipped, heading in ((True, "Shipped scenarios"), (False, f"\nYour scenarios, in {own_folder()}")):
        rows = [
            (entry.name, entry.ruleset or "?", entry.figures, entry.title if entry.ruleset else "(cannot be read)")
            for entry in entries
            if entry.shipped == shipped
        ]
        if rows:
            say(heading)
            say_table([("name", "ruleset", "figures", "title"), *rows])
    say("\nPlay one with `inchfield play NAME`, or look it over with `inchfield check NAME`.")
