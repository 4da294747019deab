"""A turn as Events, and its blows and arrows in particular."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from game.core.events import Cue, Event
from game.core.forecast import Term
from game.core.geometry import Point
from game.core.view import Overlay
from game.rules.skirmish import grids
from game.rules.skirmish.archery import flies_true, goes_astray
from game.rules.skirmish.equipping import Battle, book_of
from game.rules.skirmish.field import Ledger
from game.rules.skirmish.melee import modifier
from game.rules.skirmish.notes import tell_note
from game.rules.skirmish.records import Blow, Harm, Mark, Shot, Stroke
from game.rules.skirmish.terms import aim_terms, blow_terms, damage_terms, weapon_name, word
from game.table.compiling import columns
from game.table.pieces import NOBODY

_VOLLEY = 1  # the turn's first beat
_STEPS = 8  # of a cue within one beat, since second arrows fly after first ones

_OUTCOMES = {
    Harm.MISS: "a miss",
    Harm.STUN: "stunned",
    Harm.WOUND: "wounded",
    Harm.DEAD: "dead",
    Harm.BEATEN: "wounded again, and out of the fight",
    Harm.SPOOK: "it is spooked",
    Harm.THROW: "it throws him",
    Harm.LAME: "it is lamed, and he is wounded and thrown",
}
_BADGES = {Harm.STUN: "stunned", Harm.WOUND: "wounded", Harm.SPOOK: "spooked", Harm.LAME: "wounded"}


def events(before: Battle, after: Battle, moves: Sequence[Event]) -> list[Event]:
    """Everything in the order that it happened."""
    field, teller = after.kit, _Teller(before)
    ledger = field.ledgers[0]
    told = [(int(ledger.march_beat), 0, move) for move in moves]
    for blow in _used(field.blows, ledger.blows):
        if blow.beat:
            told += [(blow.beat, event.cue.beat if event.cue else 0, event) for event in teller.blow(blow)]
    for shot in _used(field.shots, ledger.shots):
        told += [(_VOLLEY, event.cue.beat if event.cue else shot.nth, event) for event in teller.shot(shot)]
    for note in _used(field.notes, ledger.notes):
        event = tell_note(before, after, note)
        told.append((note.beat, event.cue.beat if event.cue else 0, event))
    return [_timed(event, beat, ledger) for beat, _, event in sorted(told, key=lambda entry: entry[:2])]


def _timed(event: Event, beat: int, ledger: Ledger) -> Event:
    """The event, with the phase and the cue's beat of a moment of the turn."""
    ends = (("Shooting", ledger.shot_beat), ("Movement", ledger.march_beat), ("Melee", ledger.melee_beat))
    phase = next((name for name, last in ends if beat <= last), "Upkeep")
    return replace(event, phase=phase, cue=event.cue and replace(event.cue, beat=_STEPS * beat + event.cue.beat))


def _used(records: Any, count: int) -> Iterator[Any]:
    """Plain copies of the first records, whose fields are Python's own numbers and quick to read."""
    names = columns(records).dtype.names or ()
    for values in columns(records)[:count].tolist():
        yield SimpleNamespace(**dict(zip(names, values, strict=True)))


class _Teller:
    def __init__(self, before: Battle) -> None:
        self._before, self._book = before, book_of(before.scenario)
        self._sides = columns(before.table.bases)["side"].tolist()
        self._name = before.figure_name

    def blow(self, blow: Blow) -> Iterator[Event]:
        attacker, victim, cast = blow.attacker, blow.victim, blow.stroke == Stroke.CAST
        if blow.place1:
            yield self._location(attacker, victim, (blow.place1, blow.place2), blow.mark)
        kind = "blow" if blow.mark == Mark.FIGURE else "horse blow" if blow.mark == Mark.HORSE else "dragon blow"
        deed = "casts a spear at" if cast else "charges" if blow.charge and blow.attacker_speed > 0 else "strikes at"
        text = f"{self._name(attacker)} {deed} {self._struck(victim, blow.mark)}"
        text += "" if cast else f" ({weapon_name(self._book, blow)})"
        cue = Cue("shot", flight=(self._place(attacker), self._place(victim))) if cast else Cue("strike")
        dice, terms = (blow.die1, blow.die2), blow_terms(self._book, blow)
        event = self._event(
            "spear" if cast else kind, text, attacker, victim, dice, terms, "S10" if cast else "S1", cue
        )
        yield from self._harmed(event, blow, sum(dice) + modifier(blow), blow.spared)

    def shot(self, shot: Shot) -> Iterator[Event]:
        """The rolls that lead up to an arrow's last, and then that one as the `arrow` event."""
        archer, target = shot.archer, None if shot.target == NOBODY else shot.target
        at = "a spot" if target is None else self._name(target)
        text = f'{self._name(archer)} {"lobs an arrow" if shot.area else "shoots"} at {at}, {int(shot.inches)}" away'
        dice, cue = (shot.aim1, shot.aim2), self._flight(shot)
        event = self._event("arrow", text, archer, target, dice, aim_terms(self._book, shot), "S17", cue)
        missed = replace(event, result="miss", expected=shot.expected)
        if not flies_true(shot, sum(dice)):
            yield replace(missed, text=f"{text}: a miss.")
            return
        yield replace(event, kind="aim", text=f"{text}: it flies true.", result="hit", cue=None)
        if shot.area:
            slide = float(self._book.scatter[shot.scatter - 1])
            slid = f'{abs(slide):g}" {"short" if slide < 0 else "long"}' if slide else "true"
            text = f"The grid lies {slid}, and the arrow falls in cell {shot.cell}."
            scatter = self._event("scatter", text, archer, target, (shot.scatter, shot.cell), (), "S19")
            yield replace(scatter, result=slid.split()[-1])
        if shot.stray:
            text = f"In the press, it finds {self._name(shot.victim)}."
            stray = self._event("stray", text, archer, shot.victim, (shot.stray,), (), "S22")
            yield replace(stray, result="astray" if goes_astray(shot.stray) else "true")
        if shot.die1:
            yield from self._arrow_hit(shot, event)
        else:
            found = "nobody" if shot.victim == NOBODY else f"{self._name(shot.victim)}, who is already falling"
            yield replace(missed, text=f"{self._name(archer)}'s arrow finds {found}.", dice=(), terms=(), rule="S20")

    def _arrow_hit(self, shot: Shot, event: Event) -> Iterator[Event]:
        archer, victim = shot.archer, shot.victim
        if shot.place1:
            place = (shot.place1, shot.place2) if shot.place2 else (shot.place1,)
            yield self._location(archer, victim, place, shot.mark)
        text = f"{self._name(archer)}'s arrow hits {self._struck(victim, shot.mark)}"
        dice, terms = (shot.die1, shot.die2, shot.die3), damage_terms(self._book, shot)
        event = replace(event, text=text, target=victim, dice=dice, terms=terms, rule="S21")
        yield from self._harmed(event, shot, sum(dice) + sum(term.value for term in terms))
        if self._sides[archer] == self._sides[victim]:
            text = f"{self._name(archer)} has shot a friend, {self._name(victim)}."
            cue = Cue("note", shot.nth)
            yield replace(
                self._event("friendly hit", text, archer, archer, rule="S22", cue=cue),
                result="hit a friend",
                headline=True,
            )

    def _flight(self, shot: Shot) -> Cue:
        archer = self._before.table.bases[shot.archer]
        start, end = self._place(shot.archer), (round(shot.x, 3), round(shot.y, 3))
        if shot.victim != NOBODY and not shot.area:
            return Cue("shot", shot.nth, flight=(start, self._place(shot.victim)))
        if not shot.cell:
            # A miss is shown to go wide, by an amount that only looks like chance.
            wide = grids.centre_of(archer, shot, 2.5 + 0.4 * shot.aim1, 2 if shot.aim2 % 2 else 3)
            return Cue("shot", shot.nth, flight=(start, wide), template=grids.grid(archer, shot) if shot.area else ())
        slide = float(self._book.scatter[shot.scatter - 1])
        slid = grids.centre_of(archer, shot, slide, 3)
        return Cue(
            "shot",
            shot.nth,
            flight=(start, grids.centre_of(archer, shot, slide, shot.cell)),
            template=grids.grid(archer, shot),
            slide=(round(slid[0] - end[0], 3), round(slid[1] - end[1], 3)),
            landing=Overlay("area", grids.outline(archer, shot, slide, shot.cell), "danger"),
        )

    def _harmed(self, event: Event, hit: Blow | Shot, margin: int, spared: bool = False) -> Iterator[Event]:
        """An attack's event, given its outcome; and a headline if it has maimed or slain a dragon."""
        assert event.cue and event.actor is not None
        harm, victim, dragon = Harm(hit.harm), hit.victim, hit.mark <= Mark.TAIL
        result, outcome, badge = word(harm, Harm), _OUTCOMES.get(harm, ""), _BADGES.get(harm)
        if dragon and harm != Harm.MISS:
            outcome = f"{margin} point{'s' * (margin != 1)}"
        elif (hit.slew or spared) and hit.mark == Mark.HORSE:
            outcome = f"it is lamed, and he is {'out of the fight' if spared else 'killed'}"
        elif harm == Harm.LAME and margin < self._book.law.riding_lame:
            outcome, badge = "it is hurt again and lamed, and throws him", None
        badges = ((victim, badge),) if badge and not (hit.slew or spared) else ()
        cue = replace(event.cue, falls=(victim,) * hit.slew, badges=badges)
        rule = "S29" if dragon else "S9" if spared else "S26" if hit.mark == Mark.HORSE else event.rule
        losses = hit.toll if self._sides[event.actor] != self._sides[victim] else 0.0
        text = f"{event.text}: {outcome}."
        yield replace(event, text=text, result=result, rule=rule, losses=losses, expected=hit.expected, cue=cue)
        if dragon and harm in (Harm.CRIPPLE, Harm.SEVER, Harm.DEAD):
            yield self._maimed(event, victim, hit.mark, harm)

    def _maimed(self, event: Event, dragon: int, mark: int, harm: Harm) -> Event:
        assert event.cue and event.actor is not None
        part, name, cue = word(mark, Mark), self._name(dragon), Cue("note", event.cue.beat + 1)
        kind, state = ("severing", "severed") if harm == Harm.SEVER else ("crippling", "crippled")
        text, result = f"{name}'s {part} {'are' if part.endswith('s') else 'is'} {state}.", f"{part} {state}"
        if harm == Harm.DEAD:
            kind, text, result = "slaying", f"{self._name(event.actor)} slays {name}.", "slain"
        elif mark <= Mark.NECK:
            kind, text, result = "retreat", f"{name} is badly hurt in the {part}, and turns to flee.", "flees"
            cue = replace(cue, badges=((dragon, "retreating"),))
        return replace(self._event(kind, text, event.actor, dragon, rule="S31", cue=cue), result=result, headline=True)

    def _location(self, actor: int, victim: int, dice: tuple[int, ...], mark: int) -> Event:
        where = "rider" if mark == Mark.FIGURE else word(mark, Mark)
        rule = "S30" if mark <= Mark.TAIL else "S20"
        return replace(self._event("location", f"It takes the {where}.", actor, victim, dice, (), rule), result=where)

    def _struck(self, victim: int, mark: int) -> str:
        return self._name(victim) + ("" if mark == Mark.FIGURE else f"'s {word(mark, Mark)}")

    def _place(self, index: int) -> Point:
        base = self._before.table.bases[index]
        return round(float(base.x), 3), round(float(base.y), 3)

    def _event(
        self,
        kind: str,
        text: str,
        actor: int,
        target: int | None = None,
        dice: tuple[int, ...] = (),
        terms: tuple[Term, ...] = (),
        rule: str = "",
        cue: Cue | None = None,
    ) -> Event:
        return Event(kind, text, "", self._sides[actor], actor, target, dice, 6, terms, rule=rule, cue=cue)
