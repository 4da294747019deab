"""Campaigns by a player who does anything at all: `python -m tests.soak.campaigns [COUNT] [FIRST SEED]`.

After every step the state must hang together, and the save's changes must lead to it. A failure prints its seed.
"""

import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from game.campaign.campaign import Campaign
from game.campaign.coherence import incoherence
from game.campaign.course.founding import Charter
from game.campaign.definition.reading import load_definition
from game.campaign.definition.schema import SLOTS
from game.campaign.exports.standing import standing
from game.campaign.saving import Save, read_save
from game.campaign.steward import LONGEST
from game.core.faults import Refusal
from game.core.orders import Order
from game.rules import RULESETS


def steps(campaign, dice):
    """One turn's, some of which the rules must refuse."""
    state, prices = campaign.state, campaign.world.definition.price
    everyone = range(len(state.fighters))
    while campaign.state.question:
        yield lambda: campaign.answer(dice.randrange(4))
    for _ in range(dice.randrange(12)):
        some, slot = dice.sample(everyone, min(len(everyone), dice.randint(1, 4))), dice.choice(SLOTS)
        yield dice.choice(
            [
                lambda: campaign.hire(dice.choice(list(campaign.world.definition.troop))),
                lambda: campaign.hire(dice.choice(list(state.recruits))),
                lambda some=some, slot=slot: campaign.arm(some, slot, dice.choice(list(prices.of(slot)))),
                lambda some=some: campaign.heal(some),
                lambda some=some: campaign.rename(some[0], dice.choice(["Spears", "Carters", "", "Ælfgifu 龍"])),
                (lambda some=some: campaign.dismiss(some[0])) if dice.random() < 0.2 else campaign.undo,
            ]
        )
    fit = [fighter.id for fighter in campaign.state.fit]
    party = dice.sample(fit, min(len(fit), dice.choice([1, 14, 14, 60, 60, 60])))
    yield lambda: campaign.march(dice.randrange(len(campaign.state.jobs) + 1), party)
    yield (lambda: fight(campaign, dice)) if campaign.state.battle else campaign.rest


def fight(campaign, dice):
    engagement = campaign.state.battle
    scenario = campaign.scenario(engagement.job, engagement.party)
    battle = RULESETS["skirmish"].begin(scenario, engagement.seed)
    battle.play_out(("captain", dice.choice(["captain", "recruit"])), dice.choice([None, None, None, 1, 3]))
    if not battle.outcome():
        battle.apply(Order("concede"))
    campaign.settle(scenario, battle.result())


def soak(definition, seed):
    """Returns how it ended."""
    dice, campaign = random.Random(seed), Campaign.begin(definition, RULESETS, seed, Charter())
    campaign.state.silver = dice.choice([0, 50, 5000])
    if seed % 2:  # a band of heroes gets to see the end of the story
        for fighter in campaign.state.fighters:
            fighter.keys |= {"attack": 4, "defence": 5}
        for rival in campaign.state.rivals.values():
            rival.waits += 8
    with tempfile.TemporaryDirectory() as folder:
        save = Save(Path(folder, "soak.campaign"), campaign.world, print)
        while not campaign.state.outcome:
            assert campaign.state.turn <= LONGEST, "it has stalled"
            for step in steps(campaign, dice):
                with suppress(Refusal):
                    step()
                    assert not (why := incoherence(definition, campaign.state)), why
            assert "$" not in repr(standing(campaign.world)) + repr(campaign.state.annals)
            save.add("turn", campaign.state)
        assert repr(read_save(save.path).state) == repr(campaign.state)
    return campaign.state.outcome


if __name__ == "__main__":
    count, first = (int(word) for word in [*sys.argv[1:], *["500", "0"][len(sys.argv) - 1 :]])
    marches, ends = load_definition("marches", RULESETS), []
    RULESETS["skirmish"].prepare(wait=True)
    for seed in range(first, first + count):
        try:
            ends.append(soak(marches, seed))
        except Exception as error:
            error.add_note(f"python -m tests.soak.campaigns 1 {seed}")
            raise
    print(f"{count} campaigns with no fault: {ends.count('won')} won, {ends.count('lost')} lost.")
