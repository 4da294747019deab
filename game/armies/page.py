"""An army as a page to print."""

from pathlib import Path

from game.armies.army import Army, cost, profile
from game.core.keys import Value
from game.files.squads import Armoury
from game.pages.images import as_image, embedded_image
from game.pages.page import write_page
from game.paint.figures.banners import banner
from game.paint.figures.portraits import portrait
from game.paint.livery import Livery, dressed

_TEMPLATE = Path(__file__).with_name("army.html")
_MOST_BOXES = 60  # to tick off the fallen


def livery_of(army: Army) -> Livery:
    return dressed(((army.colour, army.emblem), ("", "")))[0]


def write_army_page(army: Army, armoury: Armoury, path: Path) -> None:
    """Raises BadInput if it cannot be written."""
    livery, squads = livery_of(army), []
    for row in army.squads:
        fighter, count = profile(row, armoury), int(row.get("count", 1))
        picture = embedded_image(as_image(portrait(fighter.models, livery, 128), "RGBA"), "PNG")
        facts = {"name": row["name"], "names": row.get("names", ""), "led": row.get("leader") is True, "count": count}
        boxes = count * (count <= _MOST_BOXES)
        squads.append(facts | {"fighter": fighter, "picture": picture, "cost": cost(row, armoury), "boxes": boxes})
    write_page(
        path,
        _TEMPLATE,
        army=army,
        rules=armoury.ruleset.title,
        house_rules=Path(army.house_rules).stem,
        rulings=[f"{name.replace('_', ' ')} {_spelt(value)}" for name, value in armoury.rulings.items()],
        points=army.points(armoury),
        banner=embedded_image(as_image(banner(livery, 192), "RGBA"), "PNG"),
        columns=list(dict.fromkeys(name for row in army.squads for name in profile(row, armoury).numbers)),
        squads=squads,
    )


def _spelt(value: Value) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
