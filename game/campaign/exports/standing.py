"""How a campaign stands, as plain data."""

import hashlib
import json
from dataclasses import asdict
from typing import Any

from game.campaign.course.happenings import worded
from game.campaign.course.jobs import enemy_of, stakes
from game.campaign.definition.schema import SLOTS
from game.campaign.state import State
from game.campaign.world import World


def standing(world: World) -> dict[str, Any]:
    """What `campaign show --json` prints."""
    state, question = world.state, world.state.question
    owners = {"": state.name} | {key: rival.name for key, rival in state.rivals.items()}
    return {
        "title": world.definition.campaign,
        "seed": world.seed,
        "name": state.name,
        "turn": state.turn,
        "outcome": state.outcome,
        "silver": state.silver,
        "leader": state.leader,
        "battles": [battle.record for battle in state.battles if battle.result],
        "results": [battle.result for battle in state.battles if battle.result],
        "under_way": state.battle and state.battle.record,
        "question": question and worded(world, question, world.definition.happening[question.happening].text),
        "warband": [
            {"id": each.id, "name": each.name, "status": each.status, "battles": each.battles, "kills": each.kills}
            | {"skill": each.skill, "wounds": each.wounds, "scars": list(each.scars)}
            | {slot: each.keys[slot] for slot in SLOTS}
            for each in state.fighters
        ],
        "rivals": [
            {"name": rival.name, "figures": rival.figures, "beaten": rival.beaten}
            | {"chief": rival.chief, "injuries": dict(rival.injuries)}
            for rival in state.rivals.values()
        ],
        "holdings": [{"name": h.name, "country": h.country, "owner": owners[h.owner]} for h in state.holdings],
        "jobs": [
            {"title": job.title, "kind": job.kind, "pay": job.pay}
            | {"enemy": enemy_of(world, job), "stakes": stakes(world, job)}
            for job in state.jobs
        ],
        "digest": digest_of(state),
    }


def digest_of(state: State) -> str:
    """Of everything that has happened. Where its battles are kept is no part of that."""
    data = asdict(state)
    for battle in data["battles"]:
        del battle["record"]
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:32]
