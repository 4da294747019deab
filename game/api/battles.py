"""One battle: to fight, to replay, or to play order by order."""

from collections.abc import Iterable, Sequence

from game.api.arguments import (
    Data,
    File,
    Settings,
    checked_seed,
    files_of,
    load_scenario,
    optional_path,
    path,
    text,
    two_players,
    warn,
)
from game.api.playing import Match, Player
from game.core.checking.limits import MOST_FACES, whole
from game.core.faults import BadInput
from game.core.scenario import Scenario
from game.files.forms import silent
from game.files.storage.exports import vet_exports, write_export
from game.pages.sheets import write_roster
from game.play import match
from game.play.players import HUMAN
from game.record import narration, verifying
from game.record.exports.inputs import record_files
from game.record.exports.survivors import roster_of
from game.record.fighting import Fighting
from game.record.reading import read_record
from game.record.witness import as_seen_by, side_named
from game.rules import RULESETS


def begin(
    scenario: File | Scenario,
    *,
    players: Sequence[str | Player] = (HUMAN, HUMAN),
    seed: int | None = None,
    settings: Settings | None = None,
    dice: Iterable[int] = (),
) -> Match:
    """A match at its first decision. Your program gives the orders of each `human` side.

    The first rolls show the faces in `dice`, and later ones come from the seed.
    """
    if not isinstance(dice, Iterable):
        raise BadInput("`dice` is a list of faces, such as [6, 6].")
    loaded, script = load_scenario(scenario, settings), [whole("A die", face, 1, MOST_FACES) for face in dice]
    ruleset = RULESETS[loaded.ruleset]
    ruleset.prepare(wait=False)
    return Match(match.Match(ruleset.begin(loaded, checked_seed(seed), script), two_players(players)))


def fight(
    scenario: File | Scenario,
    *,
    players: Sequence[str | Player] | None = None,
    seed: int | None = None,
    settings: Settings | None = None,
    record: File | None = None,
    overwrite: bool = False,
) -> Data:
    """One whole battle, as `inchfield fight --json` gives it. `record` names a new file to write it to."""
    loaded, sides = load_scenario(scenario, settings), two_players(players)
    if HUMAN in sides:
        raise BadInput("`fight` needs two computer players. To give orders yourself, use `begin`.")
    fighting = Fighting(RULESETS, optional_path(record), overwrite, warn, note=silent)
    return fighting.begin(loaded, sides, checked_seed(seed), files_of(loaded)).data()


def replay(
    record: File,
    *,
    verify: bool = False,
    survivors: File | None = None,
    side: str | None = None,
    seen_by: str | None = None,
    overwrite: bool = False,
) -> Data:
    """A recorded battle, turn by turn, as `inchfield replay --json` gives it. `verify` also fights it again.

    `survivors` names a file in which to write those of `side` who lived, as a roster.
    Under fog, `seen_by` names the side as which to tell it.
    """
    if side is not None and survivors is None:
        raise BadInput('`side` says whose survivors to write. Add a file for them, as survivors="left.csv".')
    side = None if side is None else text("`side`", side, "Lion")
    seen_by = None if seen_by is None else text("`seen_by`", seen_by, "Lion")
    read = read_record(path(record))
    witness = None if seen_by is None else side_named(read, seen_by)
    if notice := read.notice():
        warn(notice)
    if roster := optional_path(survivors):
        vet_exports([roster], overwrite, record_files(read))
        rows = roster_of(read, RULESETS, side)
        write_export(roster, overwrite, lambda place: write_roster(rows, place))
    told = as_seen_by(read, witness)
    return narration.replay_data(told) | (verifying.verify(read, RULESETS).data() if verify else {})
