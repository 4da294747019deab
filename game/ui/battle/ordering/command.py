"""The player's side of the table: what is selected, the order in hand, and what it would do."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from game.core.geometry import centre
from game.core.keys import Key, Value
from game.core.orders import DELEGATE, Verb
from game.core.view import Card, Piece
from game.ui.app import App
from game.ui.battle.match_worker import Appraisal, Snapshot, Update
from game.ui.battle.ordering import plans
from game.ui.battle.ordering.plans import Aim, Draft, Plan
from game.ui.battle.ordering.routes import Onward
from game.ui.battle.progress import Progress
from game.ui.kit.widgets import stepped
from game.ui.viewport.viewport import Viewport
from game.ui.worker import Enquiry


class Command:
    def __init__(self, app: App, progress: Progress, viewport: Viewport) -> None:
        self.draft = Draft()
        self.umpire = False
        self.aim: Aim | None = None
        """Where the player points with an order in mind."""
        self.considered: Verb | None = None
        """The verb whose button is under the mouse."""
        self.hovered: Piece | None = None
        self.inspected: int | None = None
        """An enemy squad that the player has clicked on."""
        self.deeds: set[str] = set()
        """What the player has shown that they can do, for the lesson."""
        self._app, self._progress, self._viewport = app, progress, viewport
        self._trial: Enquiry[Appraisal] = Enquiry(app.worker)
        self._chosen = (-1, "")  # an answer, and the serial of the question that it is to
        self._given: dict[int | None, Appraisal] = {}

    @property
    def verbs(self) -> list[Verb]:
        question = self._progress.question
        return plans.offered(question, self.umpire) if question else []

    @property
    def in_hand(self) -> list[Verb]:
        """The verb that was picked up, or else those that a right-click could give. The delegated take only a plan."""
        able = [verb for verb in self.verbs if plans.takers(verb, self.draft.squads) and not verb.pieces]
        cards = self._progress.position.cards
        if self.draft.squads and all(squad in cards and cards[squad].delegated for squad in self.draft.squads):
            return [self.draft.verb] if self.draft.verb else [verb for verb in able if verb.name == DELEGATE]
        return [self.draft.verb] if self.draft.verb else list(filter(plans.points, able))

    @property
    def options(self) -> list[Key]:
        """Those of the verbs in hand, one of each name."""
        keys: dict[str, Key] = {}
        for verb in self.in_hand:
            keys |= {key.name: key for key in verb.options if key.name not in keys}
        return list(keys.values())

    @property
    def trial(self) -> Appraisal | None:
        """What the order that the player is weighing would do."""
        return self._trial.answer

    @property
    def appraisal(self) -> Appraisal | None:
        """The trial, or else what the selected squad's last order will do."""
        return self.trial or self._given.get(next(iter(self.draft.squads), -1))

    @property
    def answer(self) -> Verb | None:
        """What Enter gives to a question of one button: the captain's answer, unless Tab has chosen another."""
        question, position = self._progress.question, self._progress.position
        if not (question and position.advice) or self.umpire:
            return None
        name = self._chosen[1] if self._chosen[0] == position.serial else position.advice.verb
        return next((verb for verb in plans.answers(question) if verb.name == name), None)

    @property
    def remedies(self) -> list[Verb]:
        """The selection's other orders that the appraisal names, as a squad that is held is told to Withdraw."""
        if not (appraisal := self.appraisal):
            return []
        # A preview begins with its squad's name, which may be any word.
        said = " ".join([appraisal.refusal, *(preview.text.split(": ", 1)[-1] for preview in appraisal.previews)])
        names = (card.name for card in self._progress.position.view.cards if card.name in said)
        for name in sorted(names, key=len, reverse=True):
            said = said.replace(name, "")
        words, given = set(re.findall(r"[A-Z]\w+", said)), {order.verb for order in appraisal.orders}
        able = (verb for verb in self.verbs if verb.squads and plans.takers(verb, self.draft.squads))
        return [verb for verb in able if verb.label in words and verb.name not in given and verb != self.draft.verb]

    def own_cards(self) -> list[Card]:
        """In the order of the number keys, which holds all through the battle."""
        side = self._progress.position.side
        return [card for card in self._progress.view.cards if card.side == (side or 0)]

    def select(self, squads: Iterable[int], pieces: Iterable[int] = (), add: bool = False) -> None:
        draft = self.draft
        kept_squads, kept_pieces = (draft.squads, draft.pieces) if add else ([], [])
        self.draft = Draft([*dict.fromkeys([*kept_squads, *squads])], [*dict.fromkeys([*kept_pieces, *pieces])])
        self.aim = self.inspected = None
        if len(self.draft.squads) == 1 and (given := self._given.get(self.draft.squads[0])):
            self.draft.options = dict(given.orders[0].options)
        if self.draft.squads:
            self.deeds.add("select")

    def choose_card(self, squad: int, add: bool = False) -> None:
        """Select a squad, or inspect an enemy's. Choosing it again brings it to the middle of the view."""
        position = self._progress.position
        if squad not in position.cards:
            return
        places = [(piece.x, piece.y) for piece in position.squads.get(squad, ())]
        if places and (self.draft.squads == [squad] or self.inspected == squad):
            self._viewport.glide(centre(places))
        self._viewport.follow(places)
        if position.cards[squad].side != position.side or self.umpire:
            self.inspected = squad
        elif add and squad in self.draft.squads:
            self.select(other for other in self.draft.squads if other != squad)
        else:
            self.select([squad], add=add)

    def cycle(self, by: int) -> None:
        """Select the next squad that can be given an order, or the next answer to a question."""
        if self.answer and (question := self._progress.question):
            answers = plans.answers(question)
            self._chosen = (
                self._progress.position.serial,
                answers[(answers.index(self.answer) + by) % len(answers)].name,
            )
            return
        able = [card.squad for card in self.own_cards() if any(card.squad in (v.squads or ()) for v in self.verbs)]
        if able:
            now = next((able.index(squad) for squad in self.draft.squads if squad in able), None)
            self.choose_card(able[0 if now is None else (now + by) % len(able)])

    def take(self, verb: Verb) -> None:
        """A verb's button or key: give it, or pick it up if there is more to say."""
        if not plans.takers(verb, self.draft.squads):
            self._app.notify(f"That squad cannot {verb.label.lower()} now." if self.draft.squads else "Select a squad.")
        elif verb == self.draft.verb and plans.points(verb):
            self.draft.verb = None
        elif plans.points(verb) or (verb.pieces and not self.draft.pieces) or not self._options_shown(verb):
            self.draft.verb = verb
        else:
            self.give(verb)

    def give(self, verb: Verb) -> None:
        """A verb that needs no pointing, with the options as they stand."""
        self._send(plans.plain_plan(verb, self.draft, self._progress.position.squads), verb.ends)

    def point(self, aim: Aim) -> None:
        """Give whatever order pointing there means."""
        plan, verb, route = self._aimed(aim), self.draft.verb, self.draft.route
        first = plan[0][0] if plan else None
        if first and aim.adds and not first.target and any(v.ends and v.name == first.verb for v in self.verbs):
            self.draft.waypoints.append(aim.at)
        elif first:
            self.deeds.add("attack" if first.target else "face" if aim.facing is not None else "move")
            self._send(plan, onward=self._onward(aim))
            self.draft.route = (route or "open") if aim.adds and not first.target else "sent"
        elif verb and verb.aims:
            wanted = {"enemy": "an enemy", "friend": "another of your squads", "figure": "an enemy", "spot": "a spot"}
            self._app.notify(f"{verb.label} needs {wanted[verb.aims[0]]}: click on one.")
        elif not verb and any(map(plans.points, self.verbs)):
            self._app.notify("That squad cannot be sent there now." if self.draft.squads else "Select a squad first.")

    def march(self) -> None:
        """Go by the waypoints that have been laid, and stop at the last."""
        self.point(Aim(self.draft.waypoints.pop()))

    def set_option(self, name: str, value: Value) -> None:
        """For the next order; and, unless one is being aimed, for those just given to the selection."""
        self.draft.options[name] = value
        if self.aim or self.draft.verb or self.draft.waypoints:
            return
        verbs = {verb.name: verb for verb in self.in_hand if any(key.name == name for key in verb.options)}
        if DELEGATE in verbs:
            self.give(verbs[DELEGATE])
            return
        given = (self._given[squad].orders[0] for squad in self.draft.squads if squad in self._given)
        amended = (
            replace(order, options={**order.options, **plans.options_for(verbs[order.verb], self.draft)})
            for order in given
            if order.verb in verbs
        )
        self._progress.give(tuple((order,) for order in amended))

    def option(self, key: Key) -> Value:
        return self.draft.options.get(key.name, key.default)

    def turn_number(self, notches: float) -> None:
        """Step the first option in hand that is a number, such as a formation's ranks."""
        if key := next((key for key in self.options if key.span), None):
            self.set_option(key.name, stepped(key, self.option(key), 1 if notches > 0 else -1))

    def cancel(self) -> bool:
        """Put down the order in hand, or else the selection. Returns whether there was either."""
        draft = self.draft
        if draft.verb or draft.waypoints or draft.route == "open":
            self.select(draft.squads, draft.pieces)
        elif (draft.squads and self._subject() is None) or draft.pieces or self.inspected is not None:
            self.select([])
            self.focus()
        else:
            return False
        return True

    def update(self) -> None:
        """Keep the trial in step with where the player points."""
        position = self._progress.position
        verb = self.considered or self.draft.verb or self.answer
        onward: Onward = ""
        if verb in self.verbs and verb and not plans.points(verb):
            plan = plans.plain_plan(verb, self.draft, position.squads)
        else:
            plan, onward = (self._aimed(self.aim), self._onward(self.aim)) if self.aim else ((), "")
        if plan:
            self._trial.ask((position, plan, onward), partial(self._progress.match_worker.appraise, plan, onward))
        else:
            self._trial.drop()

    def arrived(self, earlier: Snapshot, report: Update) -> None:
        """Carry what still makes sense over to a new position."""
        position, appraisal = self._progress.position, report.appraisal
        self._trial.drop()
        self.hovered = None
        if position.serial != earlier.serial or report.step.events or not appraisal.orders:
            self._given.clear()
        else:
            for order, preview in zip(appraisal.orders, appraisal.previews, strict=True):
                self._given[order.squad] = Appraisal((order,), (preview,))
        if appraisal.refusal:
            self._app.notify(appraisal.refusal)
        # Figures that were picked out stay selected, in whatever squad they now are.
        picked = {number for order in appraisal.orders if order.squad is not None for number in order.pieces}
        kept = dict.fromkeys(p.squad for p in position.view.pieces if p.id in picked) if picked else self.draft.squads
        squads = [n for n in kept if n in position.squads and position.squads[n][0].side == position.side]
        if position.serial != earlier.serial or squads != self.draft.squads:
            self.select(squads)
            self.focus()
        elif self.draft.verb:
            self.draft.verb = next((verb for verb in self.verbs if verb.name == self.draft.verb.name), None)
        self.umpire &= bool(position.question and plans.offered(position.question, umpire=True))

    def focus(self) -> None:
        """Select the squad that the decision is about, and bring it into sight."""
        if (squad := self._subject()) is not None and not self.umpire:
            self.draft = Draft([squad])
            self._viewport.follow([(piece.x, piece.y) for piece in self._progress.position.squads.get(squad, ())])
        if advice := self._progress.position.advice:
            self.draft.options = dict(advice.options)

    def _options_shown(self, verb: Verb) -> bool:
        """Whether the player has had the chance to set all of a verb's options. A plan is chosen afterwards."""
        return verb.name == DELEGATE or all(key in self.options for key in verb.options)

    def _subject(self) -> int | None:
        question = self._progress.question
        if question is None or question.squad is not None:
            return question.squad if question else None
        squads = {squad for verb in plans.offered(question) for squad in verb.squads or ()}
        return squads.pop() if len(squads) == 1 else None

    def _aimed(self, aim: Aim) -> Plan:
        question = self._progress.question
        if question is None:
            return ()
        return plans.aimed_plan(self.verbs, self.draft, aim, question.side, self._progress.position.squads)

    def _onward(self, aim: Aim) -> Onward:
        # A verb that is picked up begins afresh, or a withdrawal would set out along the old march.
        if self.draft.verb:
            return ""
        return "add" if aim.adds else "finish" if self.draft.route == "open" else ""

    def _send(self, plan: Plan, closes: bool = False, onward: Onward = "") -> None:
        self._progress.give(plan, closes, onward)
        options = self.draft.options
        self.select(self.draft.squads, self.draft.pieces if self.umpire else ())
        self.draft.options = options
