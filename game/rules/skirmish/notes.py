"""A turn's Notes as Events: falls, bolting horses, remounting, alarms and morale."""

from dataclasses import replace
from math import fsum

from game.core.events import Cue, Event, Track
from game.core.forecast import Term
from game.core.geometry import bearing
from game.rules.skirmish import field
from game.rules.skirmish.chances import chance_of
from game.rules.skirmish.equipping import Battle, book_of
from game.rules.skirmish.field import Note
from game.rules.skirmish.horses import fall_blinders, fall_speed, fall_wounds
from game.rules.skirmish.records import Mark
from game.rules.skirmish.terms import armour_label, labelled


def tell_note(before: Battle, after: Battle, note: Note) -> Event:
    telling = _Telling(before, after, note)
    return {
        field.DAZED: telling.daze,
        field.FELL: telling.fall,
        field.GETS_UP: telling.sprawl,
        field.BOLTED: telling.bolt,
        field.STOOD: telling.recovery,
        field.MOUNTING: telling.mounting,
        field.MOUNTED: telling.remount,
        field.DISMOUNTED: telling.dismount,
        field.ALERTED: telling.alarm,
        field.TESTED: telling.morale_test,
        field.LENT: telling.shielding,
        field.PARTED: telling.detachment,
        field.PAUSED: telling.pause,
        field.NO_SHOT: telling.no_shot,
        field.LAST_ARROW: telling.last_arrow,
    }[note.kind]()


class _Telling:
    def __init__(self, before: Battle, after: Battle, note: Note) -> None:
        self._before, self._after, self._note, self._book = before, after, note, book_of(before.scenario)
        self._base = before.table.bases[note.actor]
        self._name, self._squad = before.figure_name(note.actor), before.squad_name(int(self._base.squad))
        self._kit = self._book.kits[2 * self._base.origin]
        self._armour = armour_label(self._book, 2 * self._base.origin, Mark.FIGURE), -self._kit.armour
        self._turns = f"{note.number} turn{'s' * (note.number != 1)}"

    def daze(self) -> Event:
        return self._event("daze", f"{self._name} is stunned, and loses this attack.", "dazed", "S2")

    def fall(self) -> Event:
        """It is the thrower's roll, so that a fall counts toward his side's losses and luck."""
        note, law, kit, rider = self._note, self._book.law, self._kit, self._note.actor
        terms = labelled(self._armour, ("speed", fall_speed(law, note.inches)), ("blinders", fall_blinders(law, kit)))
        result, fate = ("dead", "killed") if note.slew else ("wound", "wounded") if note.happened else ("unhurt",) * 2
        badges = () if note.slew else ((rider, "unhorsed"), *((rider, "wounded"),) * note.happened)
        cue = Cue("note", falls=(rider,) * note.slew, badges=badges)
        event = self._event("fall", f"{self._name} is thrown, and is {fate}.", result, "S27", terms, cue)
        side = int(self._before.table.bases[note.other].side)
        event = replace(event, side=side, actor=note.other, target=rider)
        if side == self._base.side:
            return event
        wounding = fsum(chance_of(2, roll) for roll in range(2, 13) if fall_wounds(law, kit, note.inches, roll))
        return replace(event, losses=float(note.slew), expected=wounding if note.number == 1 else 0.0)

    def sprawl(self) -> Event:
        text, result = f"{self._name} will take {self._turns} to stand.", f"down {self._note.number}"
        if not self._note.number:
            text, result = f"{self._name} is up at once.", "up"
        return self._event("sprawl", text, result, "S28", labelled(self._armour), Cue("note", 1))

    def bolt(self) -> Event:
        note, base = self._note, self._after.table.bases[self._note.actor]
        facing = bearing((0, 0), (base.fx, base.fy))
        ends = ((0.0, note.x, note.y), (1.0, note.to_x, note.to_y))
        track = Track(note.actor, tuple((time, round(x, 3), round(y, 3), facing) for time, x, y in ends))
        text = f"{self._name}'s horse bolts up to {note.die1} inches."
        return self._event("bolt", text, "bolts", "S26", cue=Cue("move", 2, tracks=(track,)))

    def recovery(self) -> Event:
        return self._event("recovery", f"{self._name} is back on his feet.", "up", "S28")

    def mounting(self) -> Event:
        text = f"{self._name} will take {self._turns} to mount." if self._note.number else f"{self._name} vaults up."
        return self._event("mounting", text, "mounting", "S28", labelled(self._armour))

    def remount(self) -> Event:
        return replace(self._event("remount", f"{self._name} is in the saddle.", "mounted", "S28"), headline=True)

    def dismount(self) -> Event:
        return self._event("dismount", f"{self._name} dismounts.", "on foot", "S28")

    def alarm(self) -> Event:
        return replace(self._event("alarm", f"{self._squad}: the alarm is raised.", "alert", "S6"), headline=True)

    def morale_test(self) -> Event:
        result, deed = ("flees", "breaks and flees") if self._note.happened else ("stands", "stands firm")
        terms = labelled(("skill", self._kit.skill_attack), ("needed", -self._book.law.morale_number))
        event = self._event("morale test", f"{self._squad}: the squad {deed}.", result, "S33", terms)
        return replace(event, headline=self._note.happened)

    def shielding(self) -> Event:
        text = f"{self._name} covers {self._before.figure_name(self._note.other)} with his shield."
        return self._event(
            "shielding", text, "covers", "S5", cue=Cue("note", badges=((self._note.actor, "shielding"),))
        )

    def detachment(self) -> Event:
        host = self._after.squad_name(int(self._after.table.bases[self._note.actor].squad))
        rule = "S31" if self._kit.dragon else "S28"
        return replace(self._event("detachment", f"{self._name} leaves {self._squad} for {host}.", "", rule), cue=None)

    def pause(self) -> Event:
        text = f"{self._squad}: shooting is paused, since friends are now at risk. Order it again to take the risk."
        return replace(self._event("halt", text, "holds fire", "T19"), headline=True)

    def no_shot(self) -> Event:
        return self._event("halt", f"{self._squad}: no shot, for want of range or sight.", "no shot", "S17")

    def last_arrow(self) -> Event:
        return replace(
            self._event("empty quiver", f"{self._squad}: no arrows are left.", "no arrows", "S18"),
            cue=None,
            headline=True,
        )

    def _event(
        self, kind: str, text: str, result: str, rule: str, terms: tuple[Term, ...] = (), cue: Cue | None = None
    ) -> Event:
        note, side = self._note, int(self._base.side)
        dice = tuple(face for face in (note.die1, note.die2) if face)
        return Event(kind, text, "", side, note.actor, None, dice, 6, terms, result, rule, cue=cue or Cue("note"))
