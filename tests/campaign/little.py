"""A campaign that is small enough to be played to its end in a test."""

import tomllib

import tomlkit

from game.campaign.campaign import Campaign
from game.campaign.definition.reading import shaped, shipped
from game.campaign.fields import Fields
from game.core.outcome import Fate, Outcome, result_of
from game.core.terrain import Terrain
from game.rules import RULESETS

MARCHES = shipped()["marches"]


def little():
    """A band of nine with two holdings, against a few brigands and a dragon."""
    data = tomllib.loads(MARCHES.read_text(encoding="utf-8"))
    data["warband"] |= {"start": {"household": 2, "spearmen": 5, "bowmen": 1}, "holdings": 2, "silver": 40}
    del data["rival"]["baron"]
    # A small table is the quicker to lay.
    data["table"], data["zones"] = [48, 36], {name: [3 * n / 4.5 for n in zone] for name, zone in data["zones"].items()}
    data["rival"]["brigands"] |= {"roster": {"outlaws": 9, "poachers": 2}, "patience": [2, 2], "reserves": 8}
    data["rival"]["brigands"] |= {"holdings": 2, "recruits": 6}
    data["rival"]["dragon"] |= {"roster": {"thralls": 2}, "patience": [3, 3], "grace": 0, "reserves": 0}
    return data


def written(data, path):
    path.write_text(tomlkit.dumps(data), encoding="utf-8")
    return path


def quiet(data=None, seed=1, path=None, **changes):
    """One in which nothing happens between battles."""
    data = data or little()
    data["camp"]["happenings"] = 0.0
    for table, values in changes.items():
        data[table] |= values
    return Campaign.begin(shaped(data), RULESETS, seed, path=path)


def box(x, y, width, height):
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def level_fields(monkeypatch):
    """Laying a battlefield is most of what a test of the rules would wait for."""
    zones = {"west": box(1, 8, 15, 32), "east": box(56, 8, 15, 32), "middle": box(31, 19, 10, 10)}
    zones |= {"west camp": box(18, 3, 6, 6), "east camp": box(48, 3, 6, 6)}
    monkeypatch.setattr(Fields, "ground", lambda self, holding: Terrain(72, 48, zones=zones))


def job_of(campaign, aim, rival=None):
    """The place of such a job among those on offer."""
    kinds = campaign.world.definition.job
    return next(n for n, j in enumerate(campaign.state.jobs) if kinds[j.kind].aim == aim and rival in (None, j.rival))


def decree(campaign, number, winner=0, reason="broken", party=None, fate=lambda member: {}):
    """Take a job and settle it as the test says. `fate` gives what is to be said of a figure beside that he stands."""
    party = [fighter.id for fighter in campaign.state.fit] if party is None else party
    job = campaign.state.jobs[number]
    campaign.march(number, party)
    scenario = campaign.scenario(job, party)
    fates = [
        Fate(*member[:4], **{"status": "standing", "at": (5.0 + 50 * member.side, 3.0 * n)} | fate(member))
        for n, member in enumerate(scenario.roll())
    ]
    campaign.settle(scenario, result_of(scenario, Outcome(winner, reason, 3), fates, (0.5, 0.5), 0, ""))
    return job
