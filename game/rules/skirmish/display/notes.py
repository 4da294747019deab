"""A turn's Notes as Events: falls, bolting horses, remounting and alarms."""

from dataclasses import replace
from math import fsum
from typing import Any

from game.core.events import Cue, Event, Track
from game.core.geometry import bearing
from game.core.words.phrasebook import Phrasebook
from game.core.words.summary import HALT
from game.rules.skirmish import field
from game.rules.skirmish.display.terms import armour_label, labelled
from game.rules.skirmish.equipping import Battle, book_of
from game.rules.skirmish.field import Note
from game.rules.skirmish.harm.chances import chance_of
from game.rules.skirmish.horses import fall_blinders, fall_speed, fall_wounds
from game.rules.skirmish.state import Mark

PHRASES = Phrasebook(__file__)

_PLAIN = {
    field.DAZED: ("daze", ""),
    field.STOOD: ("recovery", ""),
    field.MOUNTED: ("remount", ""),
    field.DISMOUNTED: ("dismount", ""),
    field.ALERTED: ("alarm", ""),
    field.PAUSED: (HALT, "risk"),
    field.NO_SHOT: (HALT, "no-shot"),
}
"""The kind and the variant of each note that has nothing more to tell."""


def tell_note(before: Battle, after: Battle, note: Note) -> Event:
    telling = _Telling(before, after, note)
    if note.kind in _PLAIN:
        return telling.event(*_PLAIN[note.kind])
    return {
        field.FELL: telling.fall,
        field.GETS_UP: telling.sprawl,
        field.BOLTED: telling.bolt,
        field.MOUNTING: telling.mounting,
        field.LENT: telling.shielding,
        field.PARTED: telling.detachment,
        field.LAST_ARROW: telling.last_arrow,
    }[note.kind]()


class _Telling:
    def __init__(self, before: Battle, after: Battle, note: Note) -> None:
        self._before, self._after, self._note, self._book = before, after, note, book_of(before.scenario)
        self._base = before.table.bases[note.actor]
        self._names = {"actor": before.figure_name(note.actor), "squad": before.squad_name(int(self._base.squad))}
        self._kit = self._book.kits[2 * self._base.origin]
        self._armour = armour_label(self._book, 2 * self._base.origin, Mark.FIGURE), -self._kit.armour

    def fall(self) -> Event:
        """It is the thrower's roll, so that a fall counts toward his side's losses and luck."""
        note, law, kit, rider = self._note, self._book.law, self._kit, self._note.actor
        terms = labelled(self._armour, ("speed", fall_speed(law, note.inches)), ("blinders", fall_blinders(law, kit)))
        effect = "dead" if note.slew else "wound" if note.happened else "miss"
        badges = () if note.slew else ((rider, "unhorsed"), *((rider, "wounded"),) * note.happened)
        cue, side = (
            Cue("note", falls=(rider,) * note.slew, badges=badges),
            int(self._before.table.bases[note.other].side),
        )
        self._names["target"] = self._names["actor"]
        event = self.event("fall", side=side, actor=note.other, target=rider, terms=terms, effect=effect, cue=cue)
        if side == self._base.side:
            return replace(event, weapon="fall")
        wounding = fsum(chance_of(2, roll) for roll in range(2, 13) if fall_wounds(law, kit, note.inches, roll))
        return replace(event, weapon="fall", losses=float(note.slew), expected=wounding if note.number == 1 else 0.0)

    def sprawl(self) -> Event:
        return self._delay("sprawl", Cue("note", 1))

    def mounting(self) -> Event:
        return self._delay("mounting", Cue("note"))

    def _delay(self, kind: str, cue: Cue) -> Event:
        turns = self._note.number
        return self.event(
            kind, "at-once" * (not turns), terms=labelled(self._armour), numbers={"turns": turns}, cue=cue
        )

    def bolt(self) -> Event:
        note, base = self._note, self._after.table.bases[self._note.actor]
        facing = bearing((0, 0), (base.fx, base.fy))
        ends = ((0.0, note.x, note.y), (1.0, note.to_x, note.to_y))
        track = Track(note.actor, tuple((time, round(x, 3), round(y, 3), facing) for time, x, y in ends))
        return self.event("bolt", numbers={"inches": note.die1}, cue=Cue("move", 2, tracks=(track,)))

    def shielding(self) -> Event:
        self._names["target"] = self._before.figure_name(self._note.other)
        return self.event("shielding", cue=Cue("note", badges=((self._note.actor, "shielding"),)))

    def detachment(self) -> Event:
        self._names["host"] = self._after.squad_name(int(self._after.table.bases[self._note.actor].squad))
        return self.event("detachment", "dragon" * bool(self._kit.dragon), cue=None)

    def last_arrow(self) -> Event:
        return self.event("empty quiver", cue=None)

    def event(self, kind: str, variant: str = "", **facts: Any) -> Event:
        dice = tuple(face for face in (self._note.die1, self._note.die2) if face)
        usual: dict[str, Any] = {"side": int(self._base.side), "actor": self._note.actor, "dice": dice}
        facts.setdefault("cue", Cue("note"))
        return PHRASES.event(kind, self._names, variant, **usual | facts)
