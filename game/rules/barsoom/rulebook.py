"""The rulebook: rulebook.md, with its tables filled in from the numbers that the rules really use."""

from pathlib import Path

from game.core.words.markdown import keys_table, table
from game.rules.barsoom.troops import SWITCHES, own_tables, squad_keys
from game.table.rulebook import SIMULTANEOUS_TURN, TABLE_RULES


def rulebook() -> str:
    tables = own_tables()
    troops = [(n, t["attack"], t["defence"], f'{t["move"]}"', t["class"]) for n, t in tables["troop"].items()]
    guns = [(name, *gun["kills_on"], f'{gun["range"]}"') for name, gun in tables["gun"].items()]
    own = (
        Path(__file__)
        .with_name("rulebook.md")
        .read_text(encoding="utf-8")
        .format(
            troops=table(("troop", "attack", "defence", "move", "class"), troops),
            guns=table(("gun", *(name.replace("-", " ") for name in tables["troop"]), "range"), guns),
            switches=keys_table("switch", SWITCHES),
            keys=keys_table("key", squad_keys(tables)),
        )
    )
    return "\n".join([own, SIMULTANEOUS_TURN, TABLE_RULES])
