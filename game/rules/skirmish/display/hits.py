"""What blows and arrows tell alike: where they strike, and the harm that they do."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np

from game.core.columns import column, in_bulk
from game.core.events import Cue, Effect
from game.rules.skirmish.display.notes import PHRASES
from game.rules.skirmish.display.rolls import Rolls, Teller
from game.rules.skirmish.display.terms import word
from game.rules.skirmish.state import Harm, Mark
from game.table.compiler.compiling import Ints

_BADGES = {Harm.STUN: "stunned", Harm.WOUND: "wounded", Harm.SPOOK: "spooked", Harm.LAME: "wounded"}
_RULES = ("", "S26", "S9", "S29")  # the phrase's own; a horse's; a mercy's; a dragon's


class _Verdict(NamedTuple):
    clause: str
    word: str
    effect: Effect
    part: str
    badge: str | None
    numbers: dict[str, float]


def rulings(hits: Rolls, spared: Any = False) -> Ints:
    """A number for the rule that each cites. Those that are told together must have the same."""
    return np.where(hits.mark <= Mark.TAIL, 3, np.where(spared, 2, hits.mark == Mark.HORSE))


def tell_locations(teller: Teller, rolls: Rolls) -> None:
    rolled = rolls.where(rolls.place1)
    for dragon, own in rolled.by(rolled.mark <= Mark.TAIL):
        dice = [tuple(filter(None, pair)) for pair in own.tuples("place1", "place2")]
        teller.tell(own, "location", own.victim, "dragon" * dragon, dice=dice, part=list(map(_part, own.mark.tolist())))


def tell_harm(
    teller: Teller,
    hits: Rolls,
    kind: str,
    ruling: int,
    margins: list[int],
    cue: Mapping[str, Any],
    spared: list[bool],
    charges: list[float | None],
    **facts: Any,
) -> None:
    """Each attack's event; and a headline if it has maimed or slain a dragon. `charges` are speeds of closing."""
    laming, victims, slew = int(teller.book.law.riding_lame), hits.victim.tolist(), hits.slew.tolist()
    rows = zip(hits.harm.tolist(), hits.mark.tolist(), slew, spared, margins, strict=True)
    verdicts = [_verdict(*row, laming) for row in rows]
    falls = [(victim,) * slain for victim, slain in zip(victims, slew, strict=True)]
    badges = [((victim, v.badge),) if v.badge else () for victim, v in zip(victims, verdicts, strict=True)]
    teller.tell(
        hits,
        kind,
        hits.victim,
        names={"harm": column(verdicts, "clause"), "word": column(verdicts, "word"), "charge": charges},
        part=column(verdicts, "part"),
        effect=column(verdicts, "effect"),
        numbers=[
            verdict.numbers if charge is None else {"charge": charge} | verdict.numbers
            for charge, verdict in zip(charges, verdicts, strict=True)
        ],
        losses=np.where(teller.are_friends(hits), 0.0, hits.toll).tolist(),
        expected=hits.expected.tolist(),
        cue=in_bulk(Cue, len(hits), beat=hits.cue_beats(), falls=falls, badges=badges, **cue),
        **facts | ({"rule": _RULES[ruling]} if ruling else {}),
    )
    if _RULES[ruling] == "S29":
        maiming = hits.where(np.isin(hits.harm, (Harm.CRIPPLE, Harm.SEVER, Harm.DEAD)), later=1)
        for _, one in maiming.by(maiming.rows):
            _tell_maiming(teller, one)


@lru_cache(maxsize=1024)
def _verdict(harm: Harm, mark: int, slew: bool, spared: bool, margin: int, laming: int) -> _Verdict:
    clause = name = word(harm, Harm)
    badge, numbers = _BADGES.get(harm), dict[str, float]()
    if mark <= Mark.TAIL and harm != Harm.MISS:
        clause, numbers = "points", {"points": margin}
    elif (slew or spared) and mark == Mark.HORSE:
        clause = "lame-beaten" if spared else "lame-dead"
    elif harm == Harm.LAME and margin < laming:
        clause, badge = "lame-again", None
    effect = "wound" if harm == Harm.HURT else cast(Effect, name)
    said = PHRASES.clause("harm", clause, points=margin)
    return _Verdict(said, name, effect, _part(mark), None if slew or spared else badge, numbers)


def _tell_maiming(teller: Teller, one: Rolls) -> None:
    ((dragon, mark, harm),) = one.tuples("victim", "mark", "harm")
    kind, limbs = "severing" if harm == Harm.SEVER else "crippling", 2 if mark in (Mark.ARMS, Mark.LEGS) else 1
    if harm == Harm.DEAD:
        kind = "slaying"
    elif mark <= Mark.NECK:
        kind = "retreat"
    cue = Cue("note", one.cue_beats()[0], badges=((dragon, "retreating"),) * (kind == "retreat"))
    teller.tell(one, kind, one.victim, names={"limbs": limbs}, part=_part(mark), cue=cue)


def _part(mark: int) -> str:
    return "" if mark == Mark.FIGURE else word(mark, Mark)
