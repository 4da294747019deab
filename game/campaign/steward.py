"""The computer in the player's part: it answers, buys, chooses a job or rests, and has a captain fight."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game.campaign.campaign import Campaign
from game.campaign.course import market
from game.campaign.course.jobs import ends_the_war, strength, usual_party
from game.campaign.course.turns import rents
from game.campaign.course.warband import PAY_GROUP, companies, wages
from game.campaign.definition.schema import SLOTS, Choice, Effect
from game.campaign.state import Engagement, Fighter, Job
from game.campaign.world import World
from game.core.battle import DOCTRINES, Battle
from game.core.events import Event
from game.core.faults import Refusal, Warn
from game.core.orders import CONCEDE, Order
from game.files.forms import silent
from game.play.general import CAPTAIN
from game.play.match import Match
from game.play.players import HUMAN
from game.play.prospects import winners
from game.record.resuming import blaming, seat

LONGEST = 200
"""The turns after which a campaign is taken to have stalled."""

_HARD_PRESSED = 0.8  # of its strength, below which the band thinks of withdrawing
_LAST_HOPES = 30  # play-outs, of which one won is reason to stay
_WORTH_BUYING = 0.15  # points for each piece of silver
_HOPELESS = 1.5  # times the band's points, above which a standing attack is not looked at
_HANDFUL = 3  # the fewest who are worth parting from their company
_WAGE_TURNS = 4  # that a hire is reckoned to cost
# What each kind of job is worth when won, and what a defeat costs, in silver.
_PRIZES = {"easy": 5, "weaken": 40, "take": 110, "defend": 240, "seat": 200}
_DEFEAT = 130
_SILVER_A_POINT = 2.5


class Purchase(NamedTuple):
    points: float
    price: int
    upkeep: float
    make: Callable[[], None]

    @property
    def merit(self) -> float:
        return self.points / max(self.price + self.upkeep, 1)


@dataclass(frozen=True)
class Steward:
    rests: bool = True
    withdraws: bool = True
    buys: bool = True

    def take_turn(self, campaign: Campaign, warn: Warn = silent) -> None:
        """From wherever the turn stands, to its end."""
        if campaign.state.question:
            campaign.answer(self._answer(campaign.world))
        if not campaign.state.battle:
            while self.buys and (purchase := _best_purchase(campaign)):
                purchase.make()
            self._choose(campaign)
        if campaign.state.battle:
            self.fight(campaign, warn)

    def fight(self, campaign: Campaign, warn: Warn = silent) -> None:
        """Fight the battle under way to its end, and settle it. A captain takes the place of any person."""
        engagement, foe = campaign.state.battles[-1], CAPTAIN if campaign.state.foe == HUMAN else campaign.state.foe
        if campaign.save is None:
            self._unrecorded(campaign, engagement, foe)
            return
        record = campaign.record_so_far()
        if record is None or record.result is None:
            recorder = campaign.take_field((CAPTAIN, foe), warn)
            record = recorder.record
            with blaming(record, "its state"):
                seat(recorder.match, (CAPTAIN, foe))
                self._command(recorder.match)
        campaign.settle_record(record)

    def _command(self, match: Match) -> None:
        while thinker := match.computer():
            player, seen = thinker
            match.order(*([Order(CONCEDE.name)] if self._gives_up(match.battle) else player(seen)))

    def _unrecorded(self, campaign: Campaign, engagement: Engagement, foe: str) -> None:
        """The same battle. With no events, where it needs none, it is many times as quick."""
        scenario = campaign.scenario(engagement.job, engagement.party)
        events: list[Event] = []
        battle = campaign.world.rules.ruleset.begin(scenario, engagement.seed)
        if foe not in DOCTRINES or _meets_beast(campaign.world, engagement.job):
            match = Match(battle, (CAPTAIN, foe))
            match.watchers.append(lambda step: events.extend(step.events))
            self._command(match)
            battle = match.battle
        while not battle.outcome():
            if self._gives_up(battle):
                battle.apply(Order(CONCEDE.name))
            else:
                battle.play_out((CAPTAIN, foe), turns=1)
        campaign.settle(scenario, battle.result(), events)

    def _gives_up(self, battle: Battle) -> bool:
        if not self.withdraws or battle.strength()[0] > _HARD_PRESSED:
            return False
        decision = battle.decision()
        if decision is None or decision.side != 0:
            return False
        seen = battle.seen_by(0)
        return not any(0 in winners(seen, range(trial, trial + 1)) for trial in range(_LAST_HOPES))

    def _choose(self, campaign: Campaign) -> None:
        world = campaign.world
        choice: Callable[[], None] = campaign.rest
        best = _appeal_of_rest(world) if self.rests and not ends_the_war(world, None) else -math.inf
        for number, job in sorted(enumerate(world.state.jobs), key=lambda each: -_appeal(world, each[1], 1)):
            # Measuring is most of the work, and one that would not be taken even if it were certain needs none.
            hopeless = job.standing and strength(world, job) > _HOPELESS * world.points(world.state.fit)
            if _appeal(world, job, 1) > best and not hopeless:
                party = [fighter.id for fighter in usual_party(world, world.definition.job[job.kind])]
                with suppress(Refusal):
                    if (appeal := _appeal(world, job, chance := campaign.chance(job, party))) > best:
                        best, choice = appeal, partial(campaign.march, number, party, chance)
        choice()

    def _answer(self, world: World) -> int:
        assert world.state.question
        choices = world.definition.happening[world.state.question.happening].choice
        purse = world.state.silver if self.buys else 0
        return max((n for n, each in enumerate(choices) if each.cost <= purse), key=lambda n: _gain(world, choices[n]))


STEWARDS = {"steward": Steward(), "reckless": Steward(rests=False, withdraws=False, buys=False)}


def _appeal(world: World, job: Job, chance: float) -> float:
    aim = world.definition.job[job.kind].aim
    prize, defeat = _PRIZES[aim] + job.pay / 2, _DEFEAT
    if ends_the_war(world, job):
        return -math.inf
    if ends_the_war(world, None):
        return prize * chance
    if _meets_beast(world, job):
        defeat //= 2  # even a defeat leaves it the weaker
    return chance * prize - (1 - chance) * defeat


def _meets_beast(world: World, job: Job) -> bool:
    return bool(job.chief and job.rival and world.definition.is_beast(job.rival))


def _appeal_of_rest(world: World) -> float:
    """What the leech would ask for the same, less what a turn costs."""
    mended = sum(fighter.wounds + min(fighter.laid_up, 2) for fighter in world.state.band)
    return world.definition.camp.leech * mended - max(0, wages(world, world.state.band) - rents(world))


def _best_purchase(campaign: Campaign) -> Purchase | None:
    world = campaign.world
    # Keep back the wages that the rents do not cover, in case the job is lost.
    purse = world.state.silver - max(0, wages(world, world.state.band) - rents(world))
    within = (each for each in _purchases(campaign) if each.price <= purse and each.merit >= _WORTH_BUYING)
    return max(within, key=lambda purchase: purchase.merit, default=None)


def _purchases(campaign: Campaign) -> Iterator[Purchase]:
    world, definition = campaign.world, campaign.world.definition
    for troop, waiting in world.state.recruits.items():
        armable = definition.troop[troop].bow == "none" or market.spare_bows(world, joining=1)
        if waiting and armable and len(world.state.band) < definition.warband.most:
            upkeep = _WAGE_TURNS * definition.skill[definition.troop[troop].skill].wage / PAY_GROUP
            price = market.hiring_price(world, troop)
            yield Purchase(world.troop(troop).points, price, upkeep, partial(campaign.hire, troop))
    for fighter in (fighter for fighter in world.state.band if fighter.hurt):
        # A cure is for one battle, where arms last for several.
        points = world.points([fighter]) * (0.4 if fighter.laid_up else 0.1)
        yield Purchase(points, market.healing_price(world, fighter), 0, partial(campaign.heal, [fighter.id]))
    for company in companies(world, world.state.band):
        yield from _armings(campaign, company.fighters)


def _armings(campaign: Campaign, fighters: Sequence[Fighter]) -> Iterator[Purchase]:
    """For a whole company, so that it stays one squad. Bows go to as many as may have them."""
    world, first = campaign.world, fighters[0]
    for slot in SLOTS:
        most = market.spare_bows(world) if slot == "bow" and first.keys[slot] == "none" else len(fighters)
        ids = [fighter.id for fighter in fighters[::-1][:most]]
        for item in world.definition.price.of(slot) if len(ids) >= min(len(fighters), _HANDFUL) else ():
            with suppress(Refusal):
                gain = world.rules.profile(market.rearmed(world, first, slot, item)).points - world.points([first])
                price = market.arming_price(world, first, slot, item)
                yield Purchase(gain * len(ids), price * len(ids), 0, partial(campaign.arm, ids, slot, item))


def _gain(world: World, choice: Choice) -> float:
    otherwise = _worth(world, choice.otherwise) if choice.otherwise else 0
    return choice.chance * _worth(world, choice.then) + (1 - choice.chance) * otherwise - choice.cost


def _worth(world: World, effect: Effect) -> float:
    """In silver."""
    band = world.state.band
    cures = sum(market.healing_price(world, fighter) for fighter in band) * effect.heals
    joins = sum(count * market.hiring_price(world, troop) for troop, count in effect.joins.items())
    gifts = sum(world.definition.price.of(slot)[item] for slot, item in effect.gift.items())
    training = 1.5 * (effect.drill * len(band) + effect.experience)
    absence = effect.laid_up * world.definition.camp.leech + effect.leaves * _SILVER_A_POINT * world.points(band) / len(
        band
    )
    return effect.silver + cures + joins + gifts + training - absence + 8 * effect.rival_loses + 10 * effect.rival_waits
