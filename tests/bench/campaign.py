"""What the campaign's choices are worth: `python -m tests.bench.campaign [-n 200] [--first 0] [--others 200]`.

Each seed is played by the steward. The first few are also played by the reckless player, and by a miser, who is the
steward until turn 11 and then buys nothing. The steward's campaigns are those of `campaign simulate marches --seed 1`.
"""

import argparse
import json
import statistics
from pathlib import Path

from game.campaign.campaign import Campaign
from game.campaign.definition.reading import load_definition
from game.campaign.simulating import Played, findings, played_out
from game.campaign.steward import STEWARDS, Steward
from game.lab.batch import battle_seed
from game.rules import RULESETS

LATE = 11


def play(definition, seed, others):
    campaign, row = Campaign.begin(definition, RULESETS, seed), {}
    while not campaign.state.outcome and campaign.state.turn < LATE:
        Steward().take_turn(campaign)
    if others:
        row["reckless"] = played_out(Campaign.begin(definition, RULESETS, seed), STEWARDS["reckless"])
    if others and not campaign.state.outcome:
        row["miser"] = played_out(Campaign(campaign.world, RULESETS), Steward(buys=False))
    row["steward"] = played_out(campaign, Steward())
    return row


def report(rows):
    for player in ("steward", "reckless", "miser"):
        own = [row for row in rows if player in row]
        if not own:
            continue
        found = findings([Played(*row[player]) for row in own])
        same = sum(row["steward"][1] == "won" for row in own)
        low, high = found["interval"]
        print(f"{player}: won {found['won']} of {len(own)} ({low:.0%} to {high:.0%}), where the steward won {same}")
        print(f"  stalled {found['stalled']}, battles {found['battles']}, dead {found['dead']}")
        for band in found["chances"] if player == "steward" else ():
            print(f"  shown {band['shown']:.1%}: won {band['won']} of {band['battles']}, {band['interval']}")
    wins = [len(row["steward"][4]) for row in rows if row["steward"][1] == "won"]
    print(f"The steward's wins took a median of {statistics.median(wins)} battles.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the number of the first campaign, to split a run")
    parser.add_argument("--others", type=int, default=200, help="below which number the other players play too")
    parser.add_argument("--log", type=Path, help="append each campaign here, and report on all that it holds")
    asked, marches, done = parser.parse_args(), load_definition("marches", RULESETS), []
    RULESETS["skirmish"].prepare(wait=True)
    for number in range(asked.first, asked.first + asked.n):
        done.append(play(marches, battle_seed(1, number), number < asked.others))
        if asked.log:
            with asked.log.open("a") as log:
                log.write(json.dumps(done[-1]) + "\n")
    report([json.loads(line) for line in asked.log.read_text().splitlines()] if asked.log else done)
