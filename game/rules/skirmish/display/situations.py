"""The odds of one attack between two described fighters, away from any table."""

from dataclasses import dataclass, replace

from game.core.faults import BadInput
from game.core.forecast import Forecast
from game.core.scenario import Tables
from game.rules.skirmish.archery.arrow import band_at, cell_centre, covers, stands_in, take_aim
from game.rules.skirmish.book import Book
from game.rules.skirmish.display.forecasts import forecast_arrow, forecast_blow
from game.rules.skirmish.display.terms import weapon_name, word
from game.rules.skirmish.harm.chances import chance_to_hit, pick_mark
from game.rules.skirmish.melee.modifiers import strike_range, weigh
from game.rules.skirmish.muster import Keys
from game.rules.skirmish.state import Arc, Blow, Mark, Shot, Stroke
from game.table.compiler.compiling import rows


@dataclass(frozen=True)
class Situation:
    """Where and how an attack is made. Speeds are inches a turn, toward the other fighter."""

    arc: Arc = Arc.FRONT
    second_attacker: bool = False
    unaware: bool = False
    wounded: bool = False
    down: bool = False
    braced: bool = False
    cover: bool = False
    attacker_speed: float = 0.0
    defender_speed: float = 0.0
    rise: int = 0
    at: Mark | None = None
    stroke: Stroke | None = None


class Pairing:
    """An attacker and a defender, given by their mustered keys, in a situation."""

    def __init__(self, tables: Tables, rulings: Keys, attacker: Keys, defender: Keys, situation: Situation) -> None:
        self._book = book = Book(tables, rulings, [attacker, defender])
        self._situation = situation
        fighters, self._parts = book.enlist([0, 1], [1, 1])
        self._attacker, self._defender = fighters[0], fighters[1]
        self._kit, self._foe = book.kits[0], book.kits[2]
        self._attacker.speed, self._defender.speed = situation.attacker_speed, situation.defender_speed
        self._defender.unaware = self._defender.unaware or situation.unaware
        self._defender.wounds = int(situation.wounded)
        self._defender.down = int(situation.down)

    def blow(self) -> Forecast:
        """Raises BadInput if the attacker has no such stroke, or the defender no such part."""
        book, situation, parts = self._book, self._situation, self._parts
        blow = rows(Blow, 1)[0]
        blow.stroke, blow.arc, blow.rise, blow.held = self._stroke(), situation.arc, situation.rise, situation.braced
        blow.attacker_speed, blow.victim_speed = situation.attacker_speed, situation.defender_speed
        blow.closing = situation.attacker_speed + situation.defender_speed
        blow.guard = 0 if situation.second_attacker else self._foe.shield
        pair = (self._attacker, self._kit, self._defender, self._foe)
        if self._foe.dragon and situation.at is None:
            pick_mark(book.law, blow, *pair, parts, Mark.BEST, False)
        else:
            blow.mark = self._mark()
            weigh(book.law, blow, *pair, parts[self._defender.body + blow.mark])
        chosen = blow.mark != Mark.FIGURE and not (self._foe.dragon and book.law.rolls_locations)
        title = weapon_name(book, blow).capitalize() + (f" at the {word(blow.mark, Mark)}" if chosen else "")
        forecast = forecast_blow(book, blow, self._defender, parts, title)
        return replace(forecast, notes=(*self._blow_notes(blow), *forecast.notes))

    def arrow(self, inches: float, area: bool) -> Forecast:
        """One arrow; by area fire, at a lone figure. Raises BadInput if there is no bow, or it falls short."""
        book, kit, bow = self._book, self._kit, self._book.arms[0].keys["bow"]
        if not kit.archer:
            raise BadInput(f"The attacker has no bow. Give it one, such as -a bow={next(iter(book.tables['bow']))}.")
        fire, reach = ("area", kit.area_reach) if area else ("aimed", kit.aimed_reach)
        if (row := band_at(book.bands, kit, area, inches)) < 0:
            raise BadInput(f"--range {inches:g}: a {bow}'s {fire} fire needs a range under {reach:g}\".")
        band, shot = book.bands[row], rows(Shot, 1)[0]
        shot.area, shot.inches, shot.covered, shot.arc = area, inches, self._situation.cover, self._situation.arc
        take_aim(book.law, shot, self._attacker, kit, band, self._defender, self._foe)
        hits = chance_to_hit(shot) * (self._share_of_grid() if area else 1.0)
        title = f'{str(bow).capitalize()}, {fire} fire at {inches:g}"'
        forecast = forecast_arrow(book, shot, hits, self._defender, self._parts, title)
        rate = f"One shot in {band.reload + 1} turns." if band.reload else f"Rate of fire: {band.arrows} a turn."
        return replace(forecast, notes=(*forecast.notes, rate))

    def _share_of_grid(self) -> float:
        centres = [cell_centre(slide, cell) for slide in self._book.scatter for cell in range(1, 7)]
        return sum(bool(covers(self._foe.radius, *centre) or stands_in(*centre)) for centre in centres) / len(centres)

    def _stroke(self) -> Stroke:
        kit, stroke = self._kit, self._situation.stroke
        if stroke is None:
            return Stroke.WEAPON if not kit.dragon else Stroke.CLAW if kit.armed else Stroke.BITE
        if bool(kit.dragon) != (stroke >= Stroke.BITE):
            raise BadInput("--with: a dragon strikes with its bite, claw or tail, and nobody else does.")
        if stroke == Stroke.OVER and not kit.second_rank:
            raise BadInput("--with over: only a pike, on foot, strikes over a friend. Try -a weapon=pike.")
        return stroke

    def _mark(self) -> Mark:
        at = Mark.FIGURE if self._situation.at is None else self._situation.at
        if at == Mark.HORSE and not self._foe.mounted:
            raise BadInput("--at horse: the defender has no horse. Try -d horse=plain.")
        if bool(self._foe.dragon) != (at <= Mark.TAIL):
            raise BadInput("--at: a dragon is struck at one of its seven locations, and nobody else is.")
        return at

    def _blow_notes(self, blow: Blow) -> list[str]:
        notes = [f'They close at {blow.closing:g}" a turn.'] if blow.closing else []
        if blow.held and not self._kit.can_brace:
            notes.append(f"A {self._book.arms[0].weapon} cannot be braced.")
        mine = strike_range(self._book.law, self._kit, blow.stroke)
        theirs = strike_range(self._book.law, self._foe, Stroke.WEAPON)
        if blow.stroke in (Stroke.OVER, Stroke.CAST) or self._defender.unaware or self._defender.down:
            return notes
        if blow.arc == Arc.REAR and not self._foe.dragon:
            return notes
        first = "The attacker strikes first." if mine > theirs else "The defender strikes first."
        return [*notes, "They strike at once." if mine == theirs else first]
