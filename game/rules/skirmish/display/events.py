"""A turn as Events, and its blows and arrows in particular."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from operator import itemgetter
from typing import Any, cast

from game.core.events import Cue, Effect, Event
from game.core.geometry import Point
from game.core.view import Overlay
from game.rules.skirmish.archery import grids
from game.rules.skirmish.archery.arrow import flies_true, goes_astray
from game.rules.skirmish.display.notes import PHRASES, tell_note
from game.rules.skirmish.display.terms import aim_terms, blow_terms, damage_terms, weapon_name, word
from game.rules.skirmish.equipping import Battle, book_of
from game.rules.skirmish.field import Ledger
from game.rules.skirmish.melee.modifiers import modifier
from game.rules.skirmish.state import Blow, Harm, Mark, Shot, Stroke
from game.table.compiler.compiling import columns
from game.table.compiler.plain import as_objects
from game.table.pieces import NOBODY, Base

_VOLLEY = 1  # the turn's first beat
_STEPS = 8  # of a cue within one beat, since second arrows fly after first ones
_MOST_GRIDS = 100  # in a turn, after which area fire is drawn without them

_EFFECTS: dict[Harm, Effect] = {harm: cast(Effect, word(harm, Harm)) for harm in Harm} | {Harm.HURT: "wound"}
_BADGES = {Harm.STUN: "stunned", Harm.WOUND: "wounded", Harm.SPOOK: "spooked", Harm.LAME: "wounded"}


def events(after: Battle, before: Battle, moves: Sequence[Event]) -> list[Event]:
    """Everything in the order that it happened."""
    field = after.field
    ledger = field.ledgers[0]
    teller, told = (
        _Teller(before, ledger),
        [(int(ledger.march_beat), 0, _timed(m, int(ledger.march_beat), ledger)) for m in moves],
    )
    for blow in _used(field.blows, ledger.blows):
        if blow.beat:
            told += teller.at(blow.beat, 0, teller.blow(blow))
    for shot in _used(field.shots, ledger.shots):
        told += teller.at(_VOLLEY, shot.nth, teller.shot(shot))
    for note in _used(field.notes, ledger.notes):
        event = tell_note(before, after, note)
        told.append((note.beat, event.cue.beat if event.cue else 0, _timed(event, note.beat, ledger)))
    return [event for _, _, event in sorted(told, key=itemgetter(0, 1))]


def _phase_at(beat: int, ledger: Ledger) -> str:
    ends = (("Shooting", ledger.shot_beat), ("Movement", ledger.march_beat), ("Melee", ledger.melee_beat))
    return next((name for name, last in ends if beat <= last), "Upkeep")


def _timed(event: Event, beat: int, ledger: Ledger) -> Event:
    """The event, with the phase and the cue's beat of a moment of the turn."""
    cue = event.cue and replace(event.cue, beat=_STEPS * beat + event.cue.beat)
    return replace(event, phase=_phase_at(beat, ledger), cue=cue)


def _used(records: Any, count: int) -> list[Any]:
    return as_objects(columns(records)[:count])


class _Teller:
    def __init__(self, before: Battle, ledger: Ledger) -> None:
        self._book, self._name = book_of(before.scenario), before.figure_names.__getitem__
        bases = columns(before.table.bases)
        self._sides = bases["side"].tolist()
        self._bases, self._phases = as_objects(bases[["x", "y", "fx", "fy"]]), cache(partial(_phase_at, ledger=ledger))
        self._phase, self._beat, self._grids, self._foggy = "", 0, 0, before.scenario.foggy

    def at(self, beat: int, step: int, events: Iterator[Event]) -> list[tuple[int, int, Event]]:
        """Tell them as of a moment of the turn. Each comes with that, and its step within it if it has no cue."""
        self._phase, self._beat = self._phases(beat), _STEPS * beat
        return [(beat, event.cue.beat - self._beat if event.cue else step, event) for event in events]

    def blow(self, blow: Blow) -> Iterator[Event]:
        attacker, victim, thrown = blow.attacker, blow.victim, blow.stroke == Stroke.CAST
        if blow.place1:
            yield self._location(attacker, victim, (blow.place1, blow.place2), blow.mark)
        kind = "blow" if blow.mark == Mark.FIGURE else "horse blow" if blow.mark == Mark.HORSE else "dragon blow"
        cue = (
            Cue("shot", self._beat, flight=(self._place(attacker), self._place(victim)))
            if thrown
            else Cue("strike", self._beat)
        )
        dice, charges = (blow.die1, blow.die2), bool(blow.charge and blow.attacker_speed > 0)
        facts = {"dice": dice, "terms": blow_terms(self._book, blow), "weapon": weapon_name(self._book, blow)}
        numbers = {"charge": round(blow.closing, 3)} if charges else {}
        margin = sum(dice) + modifier(blow)
        yield from self._harmed("spear" if thrown else kind, attacker, blow, margin, cue, numbers, blow.spared, **facts)

    def shot(self, shot: Shot) -> Iterator[Event]:
        """The rolls that lead up to an arrow's last, and then that one as the `arrow` event."""
        archer, target = shot.archer, None if shot.target == NOBODY else shot.target
        dice, cue, bow = (shot.aim1, shot.aim2), self._flight(shot), str(self._book.arms[shot.archer_kit].keys["bow"])
        numbers = {"inches": int(shot.inches)} | ({"area": 1} if shot.area else {})
        aimed: dict[str, Any] = {"dice": dice, "terms": aim_terms(self._book, shot), "weapon": bow, "numbers": numbers}
        missed: dict[str, Any] = {"effect": "miss", "expected": shot.expected, "cue": cue}
        if not flies_true(shot, sum(dice)):
            yield self._event("arrow", archer, target, "wide", **aimed, **missed)
            return
        yield self._event("aim", archer, target, **aimed)
        if shot.area:
            slide = float(self._book.scatter[shot.scatter - 1])
            way, lie = "short" if slide < 0 else "long" if slide else "", {"inches": abs(slide), "cell": shot.cell}
            yield self._event("scatter", archer, target, way, dice=(shot.scatter, shot.cell), numbers=lie)
        if shot.stray:
            yield self._event("stray", archer, shot.victim, "astray" * goes_astray(shot.stray), dice=(shot.stray,))
        if shot.die1:
            yield from self._arrow_hit(shot, cue, bow)
        else:
            found = {"target": "" if shot.victim == NOBODY else self._name(shot.victim)}
            yield self._event("arrow", archer, target, "wasted", found, weapon=bow, **missed)

    def _arrow_hit(self, shot: Shot, cue: Cue, bow: str) -> Iterator[Event]:
        archer, victim = shot.archer, shot.victim
        if shot.place1:
            place = (shot.place1, shot.place2) if shot.place2 else (shot.place1,)
            yield self._location(archer, victim, place, shot.mark)
        dice, terms = (shot.die1, shot.die2, shot.die3), damage_terms(self._book, shot)
        margin = sum(dice) + sum(term.value for term in terms)
        yield from self._harmed("arrow", archer, shot, margin, cue, {}, False, dice=dice, terms=terms, weapon=bow)
        if self._sides[archer] == self._sides[victim]:
            friend = {"target": self._name(victim)}
            yield self._event("friendly hit", archer, archer, "", friend, cue=Cue("note", self._beat + shot.nth))

    def _flight(self, shot: Shot) -> Cue:
        archer, beat = self._bases[shot.archer], self._beat + shot.nth
        start, end = self._place(shot.archer), (round(shot.x, 3), round(shot.y, 3))
        if shot.victim != NOBODY and not shot.area:
            return Cue("shot", beat, flight=(start, self._place(shot.victim)))
        if not shot.cell:
            # A miss is shown to go wide, by an amount that only looks like chance.
            wide = grids.centre_of(archer, shot, 2.5 + 0.4 * shot.aim1, 2 if shot.aim2 % 2 else 3)
            return Cue("shot", beat, flight=(start, wide), template=self._template(archer, shot) if shot.area else ())
        slide = float(self._book.scatter[shot.scatter - 1])
        flight, template = (start, grids.centre_of(archer, shot, slide, shot.cell)), self._template(archer, shot)
        if not template:
            return Cue("shot", beat, flight=flight)
        slid = grids.centre_of(archer, shot, slide, 3)
        return Cue(
            "shot",
            beat,
            flight=flight,
            template=template,
            slide=(round(slid[0] - end[0], 3), round(slid[1] - end[1], 3)),
            landing=Overlay("area", grids.outline(archer, shot, slide, shot.cell), "danger"),
        )

    def _template(self, archer: Base, shot: Shot) -> tuple[Overlay, ...]:
        self._grids += 1
        if self._grids <= _MOST_GRIDS:
            return grids.grid(archer, shot)
        # Under fog, a template is what tells that a shot may have been made blind.
        return grids.frame(archer, shot) if self._foggy else ()

    def _harmed(
        self,
        kind: str,
        actor: int,
        hit: Blow | Shot,
        margin: int,
        cue: Cue,
        numbers: dict[str, float],
        spared: bool,
        **facts: Any,
    ) -> Iterator[Event]:
        """An attack's event; and a headline if it has maimed or slain a dragon."""
        harm, victim, dragon, horse = Harm(hit.harm), hit.victim, hit.mark <= Mark.TAIL, hit.mark == Mark.HORSE
        clause, badge = word(harm, Harm), _BADGES.get(harm)
        if dragon and harm != Harm.MISS:
            clause, numbers = "points", numbers | {"points": margin}
        elif (hit.slew or spared) and horse:
            clause = "lame-beaten" if spared else "lame-dead"
        elif harm == Harm.LAME and margin < self._book.law.riding_lame:
            clause, badge = "lame-again", None
        badges = ((victim, badge),) if badge and not (hit.slew or spared) else ()
        if rule := "S29" if dragon else "S9" if spared else "S26" if horse else "":
            facts["rule"] = rule
        yield self._event(
            kind,
            actor,
            victim,
            names={"harm": PHRASES.clause("harm", clause, points=margin), "word": word(harm, Harm)},
            part=_part(hit.mark),
            effect=_EFFECTS[harm],
            numbers=numbers,
            losses=hit.toll if self._sides[actor] != self._sides[victim] else 0.0,
            expected=hit.expected,
            cue=replace(cue, falls=(victim,) * hit.slew, badges=badges) if hit.slew or badges else cue,
            **facts,
        )
        if dragon and harm in (Harm.CRIPPLE, Harm.SEVER, Harm.DEAD):
            yield self._maimed(actor, victim, hit.mark, harm, Cue("note", cue.beat + 1))

    def _maimed(self, actor: int, dragon: int, mark: int, harm: Harm, cue: Cue) -> Event:
        kind, limbs = "severing" if harm == Harm.SEVER else "crippling", 2 if mark in (Mark.ARMS, Mark.LEGS) else 1
        if harm == Harm.DEAD:
            kind = "slaying"
        elif mark <= Mark.NECK:
            kind, cue = "retreat", replace(cue, badges=((dragon, "retreating"),))
        return self._event(kind, actor, dragon, names={"limbs": limbs}, part=_part(mark), cue=cue)

    def _location(self, actor: int, victim: int, dice: tuple[int, ...], mark: int) -> Event:
        return self._event("location", actor, victim, "dragon" * (mark <= Mark.TAIL), dice=dice, part=_part(mark))

    def _place(self, index: int) -> Point:
        return round(self._bases[index].x, 3), round(self._bases[index].y, 3)

    def _event(
        self,
        kind: str,
        actor: int,
        target: int | None,
        variant: str = "",
        names: Mapping[str, object] | None = None,
        **facts: Any,
    ) -> Event:
        names = {"actor": self._name(actor), "target": "" if target is None else self._name(target), **(names or {})}
        return PHRASES.event(
            kind, names, variant, phase=self._phase, side=self._sides[actor], actor=actor, target=target, **facts
        )


def _part(mark: int) -> str:
    return "" if mark == Mark.FIGURE else word(mark, Mark)
