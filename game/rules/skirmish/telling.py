"""A turn's blows, arrows and notes as Events."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from game.core.events import Cue, Event, Track
from game.core.forecast import Term
from game.core.geometry import Point, bearing
from game.core.view import Overlay
from game.rules.skirmish import field as kinds
from game.rules.skirmish import grids
from game.rules.skirmish.archery import flies_true, goes_astray
from game.rules.skirmish.equipping import Battle, book_of
from game.rules.skirmish.field import Note
from game.rules.skirmish.horses import fall_blinders, fall_speed
from game.rules.skirmish.melee import modifier
from game.rules.skirmish.records import Blow, Harm, Horse, Mark, Shot, Stroke
from game.rules.skirmish.terms import aim_terms, blow_terms, damage_terms, weapon_name, word
from game.table.compiling import columns
from game.table.pieces import NOBODY

_OUTCOMES = {
    Harm.MISS: "a miss",
    Harm.STUN: "stunned",
    Harm.WOUND: "wounded",
    Harm.DEAD: "dead",
    Harm.SPOOK: "it is spooked",
    Harm.THROW: "it throws him",
    Harm.LAME: "it is lamed, and he is wounded and thrown",
}
_BADGES = {Harm.STUN: "stunned", Harm.WOUND: "wounded", Harm.SPOOK: "spooked", Harm.LAME: "wounded"}


def events(before: Battle, after: Battle, moves: Sequence[Event]) -> list[Event]:
    """Everything in the order that it happened."""
    field, teller = after.kit, _Teller(before, after)
    ledger = field.ledgers[0]
    told: list[tuple[int, Event]] = [(int(ledger.march_beat), move) for move in moves]
    for blow in _used(field.blows, ledger.blows):
        if blow.beat:
            told += [(blow.beat, event) for event in teller.blow(blow)]
    for shot in _used(field.shots, ledger.shots):
        told += [(1, event) for event in teller.shot(shot)]
    for note in _used(field.notes, ledger.notes):
        told.append((note.beat, teller.note(note)))
    # A squad's second arrows fly after its first, so each beat of the turn has room for several.
    told = [(8 * beat + (event.cue.beat if event.cue else 0), teller.timed(event, beat)) for beat, event in told]
    return [event for _, event in sorted(told, key=lambda pair: pair[0])]


def _used(records: Any, count: int) -> Iterator[Any]:
    """Plain copies of the first records, whose fields are Python's own numbers and quick to read."""
    names = columns(records).dtype.names or ()
    for values in columns(records)[:count].tolist():
        yield _Plain(dict(zip(names, values, strict=True)))


class _Plain:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__ = fields


class _Teller:
    def __init__(self, before: Battle, after: Battle) -> None:
        self._before, self._after, self._book = before, after, book_of(before.scenario)
        self._sides = columns(before.table.bases)["side"].tolist()
        self._name = before.figure_name

    def timed(self, event: Event, beat: int) -> Event:
        """The event, with the phase and the cue's beat of a moment of the turn."""
        ledger = self._after.kit.ledgers[0]
        ends = (("Shooting", ledger.shot_beat), ("Movement", ledger.march_beat), ("Melee", ledger.melee_beat))
        phase = next((name for name, last in ends if beat <= last), "Upkeep")
        return replace(event, phase=phase, cue=event.cue and replace(event.cue, beat=8 * beat + event.cue.beat))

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
        yield from self._harmed(event, blow, sum(dice) + modifier(blow))

    def shot(self, shot: Shot) -> Iterator[Event]:
        """The rolls that lead up to an arrow's last, and then that one as the `arrow` event."""
        archer, target = shot.archer, None if shot.target == NOBODY else shot.target
        at = "a spot" if target is None else self._name(target)
        text = f'{self._name(archer)} {"lobs an arrow" if shot.area else "shoots"} at {at}, {shot.inches:.0f}" away'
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

    def _harmed(self, event: Event, hit: Blow | Shot, margin: int) -> Iterator[Event]:
        """An attack's event, given its outcome; and a headline if it has maimed or slain a dragon."""
        assert event.cue and event.actor is not None
        harm, victim, dragon = Harm(hit.harm), hit.victim, hit.mark <= Mark.TAIL
        result, outcome = word(harm, Harm), _OUTCOMES.get(harm, "")
        if dragon and harm != Harm.MISS:
            result, outcome = f"{word(hit.mark, Mark)} {margin}", f"{margin} point{'s' * (margin != 1)}"
        elif hit.slew and harm != Harm.DEAD:
            outcome = "it is lamed, and he is killed"
        badges = ((victim, _BADGES[harm]),) if harm in _BADGES and not hit.slew else ()
        cue = replace(event.cue, falls=(victim,) * hit.slew, badges=badges)
        rule = "S29" if dragon else "S26" if hit.mark == Mark.HORSE else event.rule
        losses = hit.toll if self._sides[event.actor] != self._sides[victim] else 0.0
        text = f"{event.text}: {outcome}."
        yield replace(event, text=text, result=result, rule=rule, losses=losses, expected=hit.expected, cue=cue)
        if dragon and harm in (Harm.CRIPPLE, Harm.SEVER, Harm.DEAD):
            yield self._maimed(event, victim, hit.mark, harm)

    def _maimed(self, event: Event, dragon: int, mark: int, harm: Harm) -> Event:
        assert event.cue and event.actor is not None
        part, name, cue = word(mark, Mark), self._name(dragon), Cue("note", event.cue.beat + 1)
        kind, result = {Harm.CRIPPLE: ("crippling", "crippled"), Harm.SEVER: ("severing", "severed")}.get(
            harm, ("", "")
        )
        text, result = f"{name}'s {part} {'are' if part.endswith('s') else 'is'} {result}.", f"{part} {result}"
        if harm == Harm.DEAD:
            kind, text, result = "slaying", f"{self._name(event.actor)} slays {name}.", "slain"
        elif mark <= Mark.NECK:
            kind, text, result = "retreat", f"{name} is badly hurt in the {part}, and turns to flee.", "flees"
            cue = replace(cue, badges=((dragon, "retreating"),))
        return replace(self._event(kind, text, event.actor, dragon, rule="S31", cue=cue), result=result, headline=True)

    def note(self, note: Note) -> Event:
        actor, name = note.actor, self._name(note.actor)
        squad = self._before.squad_name(int(self._before.table.bases[actor].squad))
        if note.kind in (kinds.FELL, kinds.GETS_UP, kinds.MOUNTING, kinds.BOLTED, kinds.TESTED):
            return self._roll(note, name, squad)
        detachment = self._after.squad_name(int(self._after.table.bases[actor].squad))
        kind, text, result, rule = {
            kinds.DAZED: ("daze", f"{name} is stunned, and loses this attack.", "dazed", "S2"),
            kinds.STOOD: ("recovery", f"{name} is back on his feet.", "up", "S28"),
            kinds.MOUNTED: ("remount", f"{name} is in the saddle.", "mounted", "S28"),
            kinds.DISMOUNTED: ("dismount", f"{name} dismounts.", "on foot", "S28"),
            kinds.ALERTED: ("alarm", f"{squad}: the alarm is raised.", "alert", "S6"),
            kinds.LENT: (
                "shielding",
                f"{name} covers {self._name(max(note.other, 0))} with his shield.",
                "covers",
                "S5",
            ),
            kinds.PARTED: ("detachment", f"{name} leaves {squad} for {detachment}.", "", "S28"),
        }[note.kind]
        cue = Cue("note", badges=((actor, "shielding"),) * (note.kind == kinds.LENT)) if result else None
        event = self._event(kind, text, actor, rule=rule, cue=cue)
        return replace(event, result=result, headline=note.kind in (kinds.ALERTED, kinds.MOUNTED))

    def _roll(self, note: Note, name: str, squad: str) -> Event:
        actor, law = note.actor, self._book.law
        kit = self._book.kits[self._book.kits[self._before.kit.fighters[actor].kit].saddled]
        armour = f"{self._book.arms[kit.saddled].keys['armour']} armour".replace("none", "no")
        dice = (note.die1, note.die2) if note.die2 else (note.die1,)
        turns = f"{note.number} turn{'s' * (note.number != 1)}"
        cue, pairs = Cue("note"), [(armour, -kit.armour)]
        if note.kind == kinds.FELL:
            pairs += [("speed", fall_speed(law, note.inches)), ("blinders", fall_blinders(law, kit))]
            kind, rule, result = "fall", "S27", "dead" if note.slew else "wound" if note.happened else "unhurt"
            text = f"{name} is thrown{' by his lamed horse' * (note.number == Horse.LAME)}, and is "
            text += "killed." if note.slew else "wounded." if note.happened else "unhurt."
            badges = ((actor, "unhorsed"), *((actor, "wounded"),) * note.happened)
            cue = Cue("note", falls=(actor,)) if note.slew else Cue("note", badges=badges)
        elif note.kind == kinds.GETS_UP:
            kind, rule, result, cue = "sprawl", "S28", f"down {note.number}" if note.number else "up", Cue("note", 1)
            text = f"{name} will take {turns} to stand." if note.number else f"{name} is up at once."
        elif note.kind == kinds.MOUNTING:
            kind, rule, result, text = "mounting", "S28", "mounting", f"{name} will take {turns} to mount."
        elif note.kind == kinds.BOLTED:
            kind, rule, result, pairs = "bolt", "S26", "bolts", []
            text, cue = f"{name}'s horse is spooked, and bolts up to {note.die1}\".", self._bolt(note)
        else:
            kind, rule, result = "morale test", "S33", "flees" if note.happened else "stands"
            text = f"{squad}: the squad {'breaks and flees' if note.happened else 'stands firm'}."
            pairs = [("skill", kit.skill_attack), ("needed", -law.morale_number)]
        terms = tuple(Term(label, int(value)) for label, value in pairs if value)
        event = self._event(kind, text, actor, None, dice, terms, rule, cue)
        return replace(event, result=result, headline=note.kind == kinds.TESTED)

    def _bolt(self, note: Note) -> Cue:
        base = self._after.table.bases[note.actor]
        facing = bearing((0, 0), (base.fx, base.fy))
        ends = ((0.0, note.x, note.y), (1.0, note.to_x, note.to_y))
        return Cue(
            "move", 2, tracks=(Track(note.actor, tuple((t, round(x, 3), round(y, 3), facing) for t, x, y in ends)),)
        )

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
