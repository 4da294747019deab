"""A campaign in progress: the one door for every step, each of which is whole and saved, or is refused."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from game.campaign import RULESET
from game.campaign.course import aftermath, market, turns
from game.campaign.course.fielding import scenario_of
from game.campaign.course.founding import Charter, found
from game.campaign.definition.conflicts import against_rules, unarmable
from game.campaign.definition.schema import SLOTS, Definition
from game.campaign.fields import Fields
from game.campaign.saving import Save, read_save
from game.campaign.state import Engagement, Job, State
from game.campaign.world import Rules, World
from game.core.battle import DOCTRINES, imagined
from game.core.events import Event
from game.core.faults import BadInput, Refusal, Warn
from game.core.outcome import Result
from game.core.ruleset import Registry
from game.core.scenario import Scenario
from game.files.drafts.history import History
from game.files.forms import LONGEST_NAME, one_line, silent
from game.files.storage.disk import is_file, refusal
from game.files.storage.output import file_stem, numbered
from game.play.general import CAPTAIN
from game.play.match import Match
from game.play.players import Player, player_name
from game.record.format import SUFFIX
from game.record.reading import read_record
from game.record.record import Record
from game.record.resuming import carry_on
from game.record.writing import Recorder

TRIALS = 100
"""The battles from which a job's chance is measured."""
_DEALINGS = ("hire", "arm", "heal", "dismiss", "rename")
_REMEMBERED = 6  # scenarios


class Campaign:
    """A step replaces `world` and never changes the old one, so one thread may draw while another takes steps."""

    def __init__(self, world: World, registry: Registry, save: Save | None = None, last_step: str = "") -> None:
        self.world, self.registry, self.save, self.last_step = world, registry, save, last_step
        width, height = world.definition.table
        self._fields = Fields((width, height), battles_folder(save.path) if save else None)
        self._dealings = History(lambda: self.world, partial(self._become, "undo"))
        self._set_out: dict[str, Scenario] = {}

    @classmethod
    def begin(
        cls,
        definition: Definition,
        registry: Registry,
        seed: int,
        charter: Charter = Charter(),  # noqa: B008
        path: Path | None = None,
        warn: Warn = silent,
    ) -> "Campaign":
        """With no path it is not saved. A file that is there is never written over."""
        world = found(definition, Rules(definition, registry[RULESET]), seed, charter)
        return cls(world, registry, Save(path, world, warn) if path else None)

    @classmethod
    def open(cls, path: Path, registry: Registry, warn: Warn = silent) -> "Campaign":
        """Nothing is written until a step is taken. Raises BadInput."""
        saved = read_save(path)
        if saved.source.torn:
            warn(f"{path} was cut short. It opens at its last whole step, in turn {saved.state.turn}.")
        world = World(saved.definition, Rules(saved.definition, registry[RULESET]), saved.seed, saved.state)
        ruleset, tables = world.rules.ruleset, world.rules.tables
        arms = (f for each in saved.state.fighters for f in unarmable(f"fighter {each.id}", each.keys, ruleset, tables))
        if fault := next(chain(against_rules(saved.definition, ruleset), arms), None):
            raise refusal(path, f"the campaign is damaged, at {fault} Use another copy of it.")
        return cls(world, registry, Save(path, world, warn, saved), saved.last_step)

    @property
    def state(self) -> State:
        return self.world.state

    # Steps. Each raises Refusal, with nothing changed.

    def hire(self, troop: str) -> None:
        self._in_camp("hire", lambda world: market.hire(world, troop))

    def arm(self, fighters: Sequence[int], slot: str, item: str) -> None:
        self._in_camp("arm", lambda world: market.arm(world, fighters, slot, item))

    def heal(self, fighters: Sequence[int]) -> None:
        self._in_camp("heal", lambda world: market.heal(world, fighters))

    def dismiss(self, fighter: int) -> None:
        self._in_camp("dismiss", lambda world: market.dismiss(world, fighter))

    def rename(self, fighter: int, name: str) -> None:
        if not 0 < len(name := one_line(name)) <= LONGEST_NAME:
            raise Refusal(f"A name has 1 to {LONGEST_NAME} characters.")
        self._in_camp("rename", lambda world: setattr(market.serving(world, [fighter])[0], "name", name))

    @property
    def can_undo(self) -> bool:
        return self._dealings.can_undo

    def undo(self) -> None:
        """Take back the last dealing in camp. No dice were rolled for it."""
        if not self.can_undo:
            raise Refusal("There is nothing to take back.")
        self._dealings.undo()

    def rest(self) -> None:
        self._in_camp("rest", turns.rest)

    def answer(self, choice: int) -> None:
        self._step("answer", lambda world: turns.answer(world, choice))

    def appoint(self, foe: str) -> None:
        """Say who commands the rivals in the battles to come."""
        self._step("appoint", lambda world: setattr(world.state, "foe", player_name(foe)))

    def march(self, number: int, party: Sequence[int], chance: float | None = None) -> None:
        """Take a job. Its battle is then the only thing to be done, until it is settled."""

        def set_out(world: World) -> None:
            if not 0 <= number < len(world.state.jobs):
                raise Refusal("There is no such job.")
            job, seed = world.state.jobs[number], world.dice("battle", number).randrange(1_000_000)
            record = self._record_for(self.scenario(job, party), seed)
            world.state.battles.append(Engagement(world.state.turn, job, sorted(set(party)), seed, record, chance))

        self._in_camp("march", set_out)

    def settle(self, scenario: Scenario, result: Result, events: Iterable[Event] = ()) -> None:
        """Take in how the battle ended, and go on to the next turn. Only a battle with a beast needs its events."""

        def take_in(world: World) -> None:
            radii = [world.rules.profile(squad.keys).radius for _, squad in scenario.squads()]
            aftermath.settle(world, world.state.battles[-1], result, radii, aftermath.slayer_in(scenario, events))

        self._under_way()
        self._step("settle", take_in)

    def settle_record(self, record: Record) -> None:
        assert record.result
        self.settle(record.scenario, record.result, (event for entry in record.entries() for event in entry.events))

    def give_up(self) -> None:
        self._in_camp("give up", turns.give_up)

    # Battles.

    def scenario(self, job: Job, party: Sequence[int], pictured: bool = False) -> Scenario:
        """If it is `pictured`, its map is written. Raises Refusal if that party cannot go."""
        holding = self.state.holdings[job.holding]
        map_ = self._fields.kept(holding) if pictured else ""
        scenario = scenario_of(self.world, job, party, self._fields.ground(holding), map_)
        # Setting out is slow, and the rules remember it only for the very same scenario.
        same = repr((job, scenario.sides, scenario.briefing, map_))
        if same not in self._set_out:
            self._set_out = dict(list(self._set_out.items())[1 - _REMEMBERED :]) | {same: self._with_room(scenario)}
        return self._set_out[same]

    def chance(self, job: Job, party: Sequence[int]) -> float:
        return measure(self.registry, self.scenario(job, party), self.state.foe)

    def record_path(self, battle: Engagement) -> Path:
        assert self.save, "a campaign that is not saved has no records"
        return self.save.path.parent / battle.record

    def record_so_far(self) -> Record | None:
        """Of the battle under way; None if nothing of it was kept. Raises BadInput if it is damaged, or another's."""
        battle = self._under_way()
        if not is_file(path := self.record_path(battle)) or _is_stillborn(path):
            return None
        record = read_record(path)
        if not _is_of(record, self.scenario(battle.job, battle.party), battle.seed):
            raise BadInput(f"{path} holds another battle than the campaign's. Move it away, to begin this one afresh.")
        return record

    def take_field(self, players: Sequence[str | Player], warn: Warn = silent) -> Recorder:
        """The battle under way, from where it stopped and with its own players, or else from its start with these."""
        battle = self._under_way()
        # Its map goes beside it again, if the save has been moved without its battles.
        scenario, path = self.scenario(battle.job, battle.party, pictured=True), self.record_path(battle)
        if record := self.record_so_far():
            return carry_on(record, self.registry, warn=warn)
        with suppress(OSError):
            path.unlink()
        match = Match(self.world.rules.ruleset.begin(scenario, battle.seed), players)
        return Recorder(match, path, battle.seed, self.registry, warn)

    def _with_room(self, scenario: Scenario) -> Scenario:
        """A zone in mid-table may be too full of river and houses, and then each side has its own end."""
        first, second = (replace(side, zone="") for side in scenario.sides)
        for trial in (scenario, replace(scenario, sides=(first, second))):
            with suppress(BadInput):
                self.world.rules.ruleset.begin(trial, 0)
                return trial
        raise Refusal("There is no room on that field for so many. Take fewer, or take another job.")

    def _record_for(self, scenario: Scenario, seed: int) -> str:
        """A name that is free; or that holds this very battle, as it does if only the step of marching was lost."""
        if self.save is None:
            return ""
        name = f"{len(self.state.battles) + 1:02}-{file_stem(scenario.title)}{SUFFIX}"
        for path in numbered(battles_folder(self.save.path) / name):
            with suppress(BadInput):
                if not is_file(path) or _is_stillborn(path) or _is_of(read_record(path), scenario, seed):
                    break
        return f"{path.parent.name}/{path.name}"

    def _under_way(self) -> Engagement:
        if self.state.battle is None:
            raise Refusal("No battle is being fought.")
        return self.state.battle

    def _in_camp(self, step: str, change: Callable[[World], None]) -> None:
        if self.state.battle:
            raise Refusal("The band is in the field. Finish the battle first.")
        if self.state.question:
            raise Refusal("Something is waiting for an answer first.")
        self._step(step, change)

    def _step(self, step: str, change: Callable[[World], None]) -> None:
        if self.state.outcome:
            raise Refusal("The campaign is over.")
        change(world := self.world.copy())
        if step in _DEALINGS:
            self._dealings.add(self.world)
        else:
            self._dealings.clear()
        self._become(step, world)

    def _become(self, step: str, world: World) -> None:
        if self.save:
            self.save.add(step, world.state)
        self.world, self.last_step = world, step


def measure(registry: Registry, scenario: Scenario, foe: str) -> float:
    """The share of trial battles that a captain wins for the warband. It waits for compiled rules."""
    doctrines = CAPTAIN, foe if foe in DOCTRINES else CAPTAIN
    results = registry[RULESET].fight(scenario, map(imagined, range(TRIALS)), doctrines, mapped=False)
    return sum(result.outcome.winner == 0 for result in results) / TRIALS


def battles_folder(save: Path) -> Path:
    return save.with_name(f"{save.stem}-battles")


def _is_stillborn(path: Path) -> bool:
    """Whether it is a record that was cut off in its first line, and so holds nothing."""
    with suppress(OSError), path.open("rb") as file:
        first = file.readline()
        return not first.endswith(b"\n") and b'{"inchfield":"record"'.startswith(first[:21])
    return False


def _is_of(record: Record, scenario: Scenario, seed: int) -> bool:
    def roll(own: Scenario) -> object:
        arms = [[squad.keys.get(slot) for slot in (*SLOTS, "skill")] for _, squad in own.squads()]
        return sorted((member.id, member.figure.wounds, arms[member.squad]) for member in own.roll())

    return record.seed == seed and roll(record.scenario) == roll(scenario)
