"""A squad's `plan`, `post` and `until`."""

from dataclasses import replace

from game.core.checking.limits import MAX_TURNS
from game.core.keys import Key, recognise, suggest
from game.core.scenario import PLANS, Squad
from game.core.terrain import Terrain
from game.files.forms import Form
from game.files.objectives import Party

PLAN = Key("plan", PLANS[0], "What it is there for, while the computer commands it.", PLANS)
UNTIL = Key(
    "until", 0, 'What frees it: a turn, an enemy within 12", or a quarter lost.', ("near", "hurt"), (0, MAX_TURNS)
)
POSTS = {"hold": ("zone",), "guard": ("friend",), "advance": ("zone", "enemy", "friend")}
"""What each plan's `post` may name, in the order in which a name is sought."""


def with_plan(form: Form, squad: Squad) -> Squad:
    """Its post is still as it was typed."""
    values = {}
    for key in (key for key in (PLAN, UNTIL) if form.has(key.name)):
        try:
            values[key.name] = key.read(form.values[key.name])
        except ValueError as error:
            _refuse(form, key.name, str(error))
    squad = replace(squad, post=form.text("post"), **values)  # type: ignore[arg-type]
    if squad.post and squad.plan not in POSTS and ("plan" in values or not form.has("plan")):
        _refuse(form, "post", f"post goes with a plan of {', '.join(POSTS)}, and the plan is {squad.plan}.")
    elif squad.until and not form.has("plan"):
        _refuse(form, "until", 'until frees a squad from its plan, and it has none. Add one, such as plan = "hold".')
    return replace(squad, post=squad.post * (squad.plan in POSTS), until=squad.until if squad.plan != "free" else 0)


def with_post(form: Form, squad: Squad, own: Party, enemy: Party, terrain: Terrain | None) -> Squad:
    """The squad, with its post spelt as the zone or the squad that it names is."""
    if not squad.post:
        return squad
    names = {
        "zone": [*terrain.zones] if terrain else [],
        "friend": [other.name for other in own.side.squads if other.name != squad.name],
        "enemy": [other.name for other in enemy.side.squads],
    }
    kinds = POSTS[squad.plan]
    found = next(filter(None, (recognise(squad.post, names[kind]) for kind in kinds)), None)
    if found is None and terrain and own.whole and enemy.whole:
        what = {"hold": "zone", "guard": "other squad of this side", "advance": "zone or squad"}[squad.plan]
        hint = suggest(squad.post, [name for kind in kinds for name in names[kind]])
        _refuse(form, "post", f'there is no {what} named "{squad.post}" for its post. {hint}'.strip())
    return replace(squad, post=found or "")


def _refuse(form: Form, key: str, why: str) -> None:
    """Format 1 of a roster ignored these headings, so a sheet may well have them for some other purpose."""
    if form.document.text or form.overridden(key):
        form.fault(key, why)
    else:
        form.report.warn(f"{form.document.file}, {form.label}: its {key} is ignored, for {why}")
