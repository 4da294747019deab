"""The campaign's own rules. Expected numbers are worked by hand from marches.toml."""

import random
from collections import Counter

import pytest

from game.campaign.campaign import Campaign
from game.campaign.course import happenings, jobs, rivals
from game.campaign.course.aftermath import CHIEF, roll_for
from game.campaign.course.founding import Charter
from game.campaign.course.warband import companies
from game.campaign.definition.reading import load_definition, shaped
from game.campaign.exports.standing import digest_of
from game.campaign.exports.telling import intention, risks
from game.campaign.state import WARBAND, Question
from game.campaign.steward import Steward
from game.core.faults import Refusal
from game.core.heraldry import alike, rgb
from game.rules import RULESETS
from tests.campaign.little import decree, job_of, level_fields, little, quiet
from tests.soak.campaigns import soak

ALL_DIE = {"rolls": [{"up_to": 12, "fate": "dead"}]}


@pytest.fixture(autouse=True)
def _level(monkeypatch):
    level_fields(monkeypatch)


def offer(campaign, kind, rival, holding=None):
    """Put a job of that kind first among those on offer."""
    holding = campaign.state.rivals[rival].seat if holding is None else holding
    campaign.state.jobs.insert(0, jobs._drawn(campaign.world, kind, rival, holding, random.Random(1)))
    return campaign.state.jobs[0]


def refused(campaign, step, *arguments):
    before = digest_of(campaign.state)
    with pytest.raises(Refusal) as raised:
        step(*arguments)
    assert digest_of(campaign.state) == before
    return str(raised.value)


def test_every_seed_draws_another_sound_land():
    definition, lands = load_definition("marches", RULESETS), set()
    for seed in range(40):
        state = Campaign.begin(definition, RULESETS, seed, Charter(colour=("red", "green")[seed % 2])).state
        assert Counter(each.owner for each in state.holdings) == {WARBAND: 3, "brigands": 3, "baron": 2, "dragon": 1}
        assert len({each.name for each in state.holdings}) == 9 and len({f.name for f in state.fighters}) == 21
        assert [state.holdings[rival.seat].country for rival in state.rivals.values()] == ["forest", "village", "hills"]
        assert not any(alike(rgb(state.colour), rgb(rival.colour)) for rival in state.rivals.values())
        aims = [(definition.job[job.kind].aim, job.standing) for job in state.jobs]
        assert (
            aims[1:3] == [("weaken", False), ("easy", False)] and [standing for _, standing in aims].count(False) == 3
        )
        assert {job.rival for job in (state.jobs[0], *state.jobs[3:])} == {"brigands", "baron", "dragon"}
        lands.add(tuple(each.name for each in state.holdings))
    assert len(lands) == 40


def test_a_hire_costs_his_fee_and_his_arms_and_the_band_has_limits():
    campaign = quiet(warband={"most": 10})
    campaign.state.recruits = {"spearmen": 2, "bowmen": 2, "riders": 0}
    assert "Nobody" in refused(campaign, campaign.hire, "riders")
    campaign.hire("spearmen")
    # Green 3, light armour 3, a shield 3 and a spear 3.
    assert (campaign.state.silver, campaign.state.recruits["spearmen"], len(campaign.state.band)) == (28, 1, 10)
    assert "more than 10" in refused(campaign, campaign.hire, "spearmen")


def test_arms_are_traded_in_at_half_and_a_halberd_costs_the_shield():
    campaign = quiet()
    campaign.arm([3, 4], "weapon", "halberd")
    # 7 each, less half of a spear's 3 and a shield's 3.
    assert campaign.state.silver == 40 - 2 * 4 and campaign.state.fighters[3].keys["shield"] == "none"
    assert "both hands" in refused(campaign, campaign.arm, [3], "shield", "tower")
    assert "needs a horse" in refused(campaign, campaign.arm, [5], "weapon", "lance")
    assert "costs 54" in refused(campaign, campaign.arm, [5, 6], "armour", "plate")
    assert "1 more can carry a bow" in refused(campaign, campaign.arm, [5, 6], "bow", "crossbow")
    assert "no such fighter" in refused(campaign, campaign.arm, [99], "armour", "light")
    assert [len(own) for _, own in companies(campaign.world, campaign.state.band)] == [3, 2, 3, 1]


def test_no_round_of_dealing_makes_silver():
    campaign, dice = quiet(warband={"silver": 5000}), random.Random(1)
    prices = campaign.world.definition.price
    slots = ("armour", "shield", "weapon", "bow", "horse")

    def worth():
        return campaign.state.silver + sum(prices.of(slot)[campaign.state.fighters[3].keys[slot]] for slot in slots)

    for _ in range(150):
        before, slot = worth(), dice.choice(slots)
        try:
            campaign.arm([3], slot, dice.choice(list(prices.of(slot))))
        except Refusal:
            continue
        assert worth() <= before


def test_dealings_can_be_taken_back_until_the_turn_moves_on():
    campaign = quiet()
    before = digest_of(campaign.state)
    campaign.arm([0], "armour", "heavy")
    campaign.dismiss(4)
    campaign.undo()
    campaign.undo()
    assert digest_of(campaign.state) == before
    campaign.arm([0], "armour", "heavy")
    campaign.rest()
    assert "nothing to take back" in refused(campaign, campaign.undo)


@pytest.mark.parametrize(
    ("modifier", "dead", "maimed", "recovers"), [(0, 6, 4, 10), (1, 3, 3, 15), (-1, 10, 5, 6)], ids=str
)
def test_the_fallen_fare_as_two_dice_say(modifier, dead, maimed, recovers):
    class Faces:
        def __init__(self, *faces):
            self.faces = iter(faces)

        def randint(self, low, high):
            return next(self.faces)

    world = quiet().world
    fates = Counter(roll_for(world, Faces(a, b), modifier).fate for a in range(1, 7) for b in range(1, 7))
    assert (fates["dead"], fates["maimed"], fates["recovers"]) == (dead, maimed, recovers)


@pytest.mark.parametrize(
    ("winner", "reason", "result", "status"),
    [(0, "broken", "won", "fit"), (1, "conceded", "withdrew", "laid up"), (1, "broken", "lost", "dead")],
)
def test_holding_the_field_is_best_for_the_fallen_and_a_withdrawal_beats_a_rout(winner, reason, result, status):
    rolls = [{"up_to": 1, "fate": "dead"}, {"up_to": 12, "fate": "laid up", "turns": 1}]
    campaign = quiet(fallen={"held": 20, "routed": -20, "rolls": [*rolls, {"up_to": 40, "fate": "recovers"}]})
    decree(campaign, job_of(campaign, "easy"), winner, reason, fate=lambda m: {"status": "fallen"} if m.id == 4 else {})
    assert (campaign.state.battles[0].result, campaign.state.fighters[4].status) == (result, status)


def test_only_those_in_contact_are_overtaken_in_a_withdrawal():
    campaign = quiet(fallen={"overtaken": 6} | ALL_DIE)
    places = {3: (30.0, 20.0), 4: (27.0, 20.0)}

    def fate(member):
        return {"at": (31.2, 20.0) if member.side else places.get(member.id, (3.0, 2.0 * member.id))}

    decree(campaign, job_of(campaign, "easy"), 1, "conceded", fate=fate)
    assert [fighter.id for fighter in campaign.state.fighters if fighter.end] == [3]


def test_experience_comes_from_battles_and_not_from_kills_or_an_empty_march():
    campaign = quiet()
    for rival in campaign.state.rivals.values():
        rival.waits, rival.roster = 50, {"outlaws": 40}
    decree(campaign, job_of(campaign, "easy"), 1, "conceded")
    for _ in range(3):
        assert campaign.state.fighters[3].skill == "green"
        fate = lambda m: {"status": "fallen"} if m.side else {"kills": 9 * (m.id == 3)}  # noqa: E731
        decree(campaign, job_of(campaign, "easy"), party=[0, 3, 4], fate=fate)
    # Green is 1 battle and line is 4.
    assert [(f.skill, f.battles, f.kills) for f in campaign.state.fighters[3:6]] == [
        ("line", 4, 27),
        ("line", 4, 0),
        ("green", 1, 0),
    ]


def test_a_wound_goes_to_the_next_battle_unless_he_stays_behind_or_is_cured():
    campaign = quiet()
    decree(campaign, job_of(campaign, "easy"), fate=lambda m: {"wounds": int(m.id in (3, 4, 5))})
    silver = campaign.state.silver
    campaign.heal([5])
    number = job_of(campaign, "easy")
    roll = campaign.scenario(campaign.state.jobs[number], [0, 3, 5]).roll()
    assert [(m.id, m.figure.wounds) for m in roll if m.side == 0] == [(0, 0), (3, 1), (5, 0)]
    assert campaign.state.silver == silver - 4
    decree(campaign, number, party=[0, 3], fate=lambda m: {"wounds": m.figure.wounds})
    assert [fighter.wounds for fighter in campaign.state.fighters[3:5]] == [1, 0]


def test_who_may_go():
    campaign = quiet(warband={"start": {"spearmen": 16}})
    campaign.state.fighters[2].laid_up = 3
    offer(campaign, "raid", "brigands")
    assert "laid up" in refused(campaign, campaign.march, 0, [0, 2])
    assert "Somebody" in refused(campaign, campaign.march, 0, [])
    assert "No more than 14" in refused(campaign, campaign.march, 0, [0, 1, *range(3, 16)])
    campaign.rest()
    assert campaign.state.fighters[2].laid_up == 1
    campaign.march(0, [0, 1])
    assert "in the field" in refused(campaign, campaign.rest)


def test_a_turn_brings_rents_and_wages_and_the_unpaid_leave():
    data = little()
    data["country"] = {name: country | {"rent": 1} for name, country in data["country"].items()}
    campaign = quiet(data, warband={"silver": 10})
    campaign.rest()
    # Three of the line at 6 and six green at 4, for each five: 8.4, so 9.
    assert campaign.state.silver == 10 + 2 - 9
    assert risks(campaign.world, campaign.state.jobs[0]) == "Unless you win, the band will be short of its pay."
    campaign.rest()
    assert len(campaign.state.band) == 9 and campaign.state.silver == 0
    campaign.state.silver = 4
    assert risks(campaign.world, None).endswith("will fall meanwhile. About 3 will leave unpaid.")
    campaign.rest()
    # A holding has fallen. 5 silver pays for three of the line and one green: 4.4.
    assert [fighter.id for fighter in campaign.state.band] == [0, 1, 2, 3] and campaign.state.silver == 0


def test_a_rivals_losses_last_and_its_seat_opens_when_its_land_is_taken():
    campaign = quiet()
    number = job_of(campaign, "take", "brigands")
    silver, job = campaign.state.silver, campaign.state.jobs[number]
    decree(campaign, number, fate=lambda m: {"status": "fallen"} if m.side and m.name.startswith("Outlaws") else {})
    state = campaign.state
    assert state.rivals["brigands"].roster == {"outlaws": 9 - job.force["outlaws"], "poachers": 2}
    assert state.holdings[job.holding].owner == WARBAND and state.silver > silver + job.pay / 2
    seat = state.jobs[job_of(campaign, "seat", "brigands")]
    assert (seat.force, seat.chief) == (state.rivals["brigands"].roster, True)
    assert state.holdings[job.holding].name in jobs.memory(campaign.world, seat)
    decree(campaign, job_of(campaign, "seat", "brigands"))
    assert campaign.state.rivals["brigands"].figures == 0 and len(campaign.state.held_by(WARBAND)) == 4
    assert campaign.state.rivals["dragon"].figures == 3 + seat.force["outlaws"] // 2 + 1


def test_a_rival_who_is_left_alone_recruits_and_takes_the_land_home_last():
    campaign, falls = quiet(), []
    while not campaign.state.outcome:
        turn, held = campaign.state.turn, campaign.state.held_by(WARBAND)
        assert sum(job.kind in ("bridge", "stand", "relief") for job in campaign.state.jobs) == (turn in (3, 4))
        campaign.rest()
        falls += [(turn, number) for number in held if number not in campaign.state.held_by(WARBAND)]
    # The brigands wait two turns and the dragon three, and each then gives a turn's warning.
    assert [turn for turn, _ in falls] == [3, 4] and falls[-1][1] == campaign.state.home
    assert campaign.state.outcome == "lost" and campaign.state.rivals["brigands"].figures == 12 + 6
    assert "over" in refused(campaign, campaign.rest)


def test_a_defence_that_is_won_saves_the_holding_and_recruits_answer_the_band():
    campaign = quiet(warband={"start": {"riders": 6}})
    campaign.state.rivals["dragon"].waits = 50
    decree(campaign, job_of(campaign, "easy"))
    campaign.rest()
    assert campaign.state.rivals["brigands"].roster["pike-thieves"] == 6
    decree(campaign, job_of(campaign, "defend"))
    assert len(campaign.state.held_by(WARBAND)) == 2 and campaign.state.rivals["brigands"].target is None


def test_the_dragon_keeps_its_wounds_and_what_is_severed_stays_severed():
    campaign = quiet()
    campaign.state.rivals["brigands"].waits = 50
    offer(campaign, "lair", "dragon")
    injuries = {"neck": 6, "belly": 12, "legs": 10}
    decree(campaign, 0, 1, fate=lambda m: {"injuries": injuries, "wounds": 28} if m.id == CHIEF else {})
    scenario = campaign.scenario(offer(campaign, "lair", "dragon"), [0])
    # At 6 to the neck it would begin in flight (S31).
    dragon = next(fate for fate in RULESETS["skirmish"].begin(scenario, 1).fates() if fate.id == CHIEF)
    assert dragon.injuries == {"neck": 5, "belly": 12, "legs": 10}
    for _ in range(6):
        campaign.rest()
    assert rivals.wounds_of(campaign.world, "dragon") == "belly 6, legs severed"
    assert intention(campaign.world, "dragon") == "It cannot march"
    assert campaign.state.held_by("dragon") == [campaign.state.rivals["dragon"].seat], "with no legs it cannot march"


def test_whoever_slays_the_dragon_is_named_for_it():
    campaign = quiet()
    campaign.state.fighters[4].keys |= {"attack": 20, "defence": 20}
    first = campaign.state.fighters[4].name.split()[0]
    campaign.state.rivals["dragon"].injuries = {"belly": 39, "back": 10}
    offer(campaign, "lair", "dragon").force = {}
    campaign.march(0, [4])
    Steward(withdraws=False).fight(campaign)
    assert campaign.state.rivals["dragon"].beaten
    assert campaign.state.fighters[4].name in [f"{first} {name}" for name in campaign.world.definition.names.slayer]


def test_a_war_can_be_given_up():
    campaign = quiet()
    campaign.give_up()
    assert (campaign.state.outcome, campaign.state.jobs) == ("lost", [])


def test_the_war_is_won_with_the_last_rival_and_lost_with_the_last_fighter():
    campaign = quiet(fallen=ALL_DIE)
    for kind, rival in (("stronghold", "brigands"), ("lair", "dragon")):
        assert campaign.state.outcome is None
        offer(campaign, kind, rival)
        decree(campaign, 0, fate=lambda m: {"status": "fallen"} if m.id in (CHIEF, 0) else {})
    assert (campaign.state.outcome, campaign.state.leader, len(campaign.state.held_by(WARBAND))) == ("won", 1, 5)
    campaign = quiet(fallen=ALL_DIE)
    decree(campaign, 0, 1, fate=lambda m: {} if m.side else {"status": "fallen"})
    assert campaign.state.outcome == "lost"


def test_every_job_is_set_out_as_its_definition_says():
    campaign = Campaign.begin(load_definition("marches", RULESETS), RULESETS, 1)
    campaign.rename(0, "carters")
    campaign.arm([0], "armour", "heavy")
    found = {}
    for name, kind in campaign.world.definition.job.items():
        job = offer(campaign, name, "dragon" if kind.beast else "baron")
        found[name] = campaign.scenario(job, [fighter.id for fighter in jobs.usual_party(campaign.world, kind)])
        assert "$" not in found[name].title + found[name].briefing + jobs.stakes(campaign.world, job)
        assert found[name].sides[0].squads[0].led and found[name].rulings["morale"]
    assert (found["raid"].foggy, found["raid"].visibility) == (True, 12)
    assert sum(squad.count for squad in found["raid"].sides[0].squads) == 14
    assert {squad.keys["fatigue"] for squad in found["pursuit"].sides[0].squads} == {36}
    assert {(s.arrives, s.arrives_by) for s in found["relief"].sides[0].squads} == {(0, 0), (2, 3)}
    assert str(found["escort"].sides[0].objectives[0]) == "get 3 of Carters away by the east road"
    assert found["escort"].sides[0].squads[0].name == "carters (2)"
    assert found["lair"].sides[0].objectives[0].squad == campaign.state.rivals["dragon"].chief


def test_every_answer_to_every_happening_can_be_given_and_is_told():
    definition = shaped(little())
    for name, happening in definition.happening.items():
        for number, choice in enumerate(happening.choice):
            campaign = Campaign.begin(definition, RULESETS, number)
            state = campaign.state
            state.question, state.jobs, state.silver = Question(name, 3, "brigands", state.home), [], 100
            assert "waiting" in refused(campaign, campaign.rest)
            assert happenings.promise(campaign.world, state.question, choice).endswith(".")
            campaign.answer(number)
            gains = [effect.silver for effect in (choice.then, choice.otherwise) if effect]
            assert campaign.state.silver - 100 + choice.cost in gains and campaign.state.jobs
            assert "$" not in "".join(annal.text for annal in campaign.state.annals)


def test_a_happening_comes_once_and_shopping_rerolls_nothing():
    def story(shops):
        data = little()
        data["camp"]["happenings"], data["warband"]["silver"] = 1.0, 2000
        for rival in data["rival"].values():
            rival["patience"] = [90, 90]
        campaign = Campaign.begin(shaped(data), RULESETS, 3)
        for _ in range(25):
            if campaign.state.question:
                campaign.answer(0)
            if shops:
                campaign.arm([0], "armour", "heavy" if campaign.state.turn % 2 else "light")
            campaign.rest()
        return campaign.state.happened

    assert story(True) == story(False) and len(set(story(False))) == len(story(False)) > 15


@pytest.mark.parametrize("seed", [0, 1])
def test_a_short_soak(seed):
    RULESETS["skirmish"].prepare(wait=True)
    assert soak(shaped(little()), seed) in ("won", "lost")
