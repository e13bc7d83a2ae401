"""One viewer's stay at one table: the state that its controls act on, and that its prompt is worded from."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import NamedTuple

from server.game.events import Cleared, Drink, Event, Passed, Played, Skipped
from server.game.presets import PRESETS
from server.game.refusal import Refused
from server.lobby.commands import Rename, Say
from server.lobby.personal import SeatMemory
from server.present.dialogs import Response
from server.present.table.card_play import CardPlay
from server.present.table.steps import Step
from server.present.viewer import Viewer
from server.table import commands as do
from server.table.events import Joined, Said, SatDown
from server.table.mentions import mentions
from server.table.rights import RIGHTS
from server.table.views import View
from server.words import party, prompts
from server.words.narrator import Line, narrate
from server.words.table import NO_LONGER_ASKED, NOT_ASKED
from server.words.tips import tip_after

LINES_KEPT = 300


class Question(NamedTuple):
    text: str
    yes: do.Command
    # None if a no needs nobody to be told.
    no: do.Command | None


class Sitting:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.view, self.cards = viewer, viewer.table, CardPlay(viewer)
        # Whose seat is chosen, while this player is ordering a drink.
        self.aim: str | None = None
        # What the line for talk is to hold. None while it is closed.
        self.draft: str | None = None
        # The latest comes first, and so many of those are scrolled out of sight.
        self.log: deque[Line] = deque(maxlen=LINES_KEPT)
        self.scrolled = self.lines_written = 0
        if self.view.you and viewer.memory.seat.table != self.view.table:
            viewer.memory.seat = SeatMemory(self.view.table)
        # A spectator may have a seat elsewhere, on another connection.
        self.memory = viewer.memory.seat if self.view.you else SeatMemory()
        self.question: Question | None = None
        self._question_changed = -inf
        self.follow(self.view)

    def follow(self, view: View) -> None:
        self.cards.follow(view)
        self.view, self.step = view, self.cards.step
        self.verbs = frozenset([action.do for action in view.actions])
        self.memory.table = view.table
        if self.aim and self.aim not in self.targets:
            self.aim = None
        if self.step is Step.HANDS_OFF and self.viewer.memory.is_first("hands off"):
            self.memory.warned_in = view.round
        before, self.question = self.question, self._question()
        if before != self.question:
            self._question_changed = self.viewer.client.now()

    def can(self, kind: type[do.Command]) -> bool:
        return kind.verb() in self.verbs

    def why_not(self, kind: type[do.Command]) -> str | None:
        """The table's own reason."""
        return self.viewer.client.why_not(kind) if kind in RIGHTS else None

    @property
    def is_warned_off(self) -> bool:
        """Only at the first deal where they could touch too soon. After that, the cards are left to tempt."""
        return self.memory.warned_in == self.view.round and self.viewer.wants_tips

    # Questions.

    def _question(self) -> Question | None:
        view, say, can = self.view, self.viewer.say, self.can

        def asked(kind: type[do.Command], text: str) -> Question:
            return Question(text, kind(True), kind(False))

        if can(do.Approve) and (claim := view.claim):
            sentence = prompts.IS_IT_THEM if claim.player == claim.seat else prompts.GIVE_THE_SEAT
            return asked(do.Approve, say(sentence, seat=claim.seat, claimant=claim.player))
        if can(do.Judge) and (charge := view.party.charge):
            rule = party.rule_text(charge.rule, view.rules, self.viewer.voice)
            return asked(do.Judge, say(prompts.GUILTY, player=charge.accused, rule=rule))
        if can(do.FinishDrink):
            return asked(do.FinishDrink, say(prompts.FINISH_IT))
        if can(do.AnswerOffer):
            return asked(do.AnswerOffer, say(prompts.WANT_ONE, name=view.party.offered_by))
        if can(do.MakeRoom):
            return asked(do.MakeRoom, say(prompts.ADD_A_SEAT, name=view.wants_a_seat))
        if can(do.GoLight):
            return asked(do.GoLight, say(prompts.GO_LIGHT))
        # These come last, so that neither takes the place of a question that is being answered.
        if view.moving_to:
            return asked(do.ThatsMe, say(prompts.IS_THIS_YOU, device=view.moving_to))
        is_a_good_time = view.phase != "results" and view.round != self.memory.declined_in and not view.lesson
        if can(do.OfferDrinks) and is_a_good_time and not self.viewer.device.aloud:
            return Question(say(prompts.MAKE_AN_OFFER), do.OfferDrinks(), None)
        return None

    def answer(self, yes: bool, to: Question | None = None) -> Response:
        """An answer that was offered `to` one question must not go to the next."""
        if self.question is None or to not in (None, self.question):
            raise Refused(NO_LONGER_ASKED if to else NOT_ASKED)
        if to is None and self.viewer.device.page:
            # Each question has the same two buttons, which may have come up under a finger.
            self.cards.check_it_was_seen(self._question_changed)
        if self.question.no is None and not yes:
            self.memory.declined_in = self.view.round
        return self.question.yes if yes else self.question.no

    # Ordering a drink.

    @property
    def targets(self) -> tuple[str, ...]:
        """In playing order, from the viewer's left."""
        if (action := self.view.action(do.OrderDrink)) is None:
            return ()
        names = [seat.name for seat in self.view.seats]
        first = names.index(self.view.you or "")
        return tuple(name for name in names[first:] + names[:first] if name in action.choices)

    def start_or_stop_aiming(self) -> None:
        self.aim = None if self.aim else next(iter(self.targets), None)

    def move_the_aim(self, step: int) -> None:
        names = self.targets
        self.aim = names[(names.index(self.aim) + step) % len(names)]

    def order(self, name: str | None) -> Response:
        self.aim = None
        return do.OrderDrink(name) if name else None

    # With no cards to play.

    @property
    def is_sidelined(self) -> bool:
        """They are out, or wait for the next deal, while others play."""
        seat = self.view.your_seat
        return seat is not None and self.view.phase == "play" and (seat.status != "playing" or self.view.awaits_deal)

    @property
    def candidates(self) -> tuple[str, ...]:
        """Those whom they may now predict to be last, in playing order."""
        return self.view.choices(do.Predict)

    # The log, and talk.

    def write_down(self, *lines: Line) -> None:
        self.log.extendleft(lines)
        self.lines_written += len(lines)
        if self.scrolled:
            self.scroll(len(lines))

    def scroll(self, lines: int) -> None:
        self.scrolled = max(0, min(self.scrolled + lines, len(self.log) - 1))

    def start_talking(self, draft: str = "") -> None:
        if self.can(Say):
            self.aim, self.draft = None, draft

    def take_the_next_name(self) -> None:
        # Any command takes a seat back from a bot, and this one is no sign that the player is looking.
        if self.memory.next_name and self.can(Rename) and self.step is not Step.TAKE_OVER:
            name, self.memory.next_name = self.memory.next_name, ""
            self.viewer.do(lambda: self.viewer.client.send(Rename(name)))


def told(event: Event, viewer: Viewer) -> list[Line]:
    """An event's line for the log, and any tip that it brings."""
    table, voice = viewer.view if isinstance(viewer.view, View) else None, viewer.voice
    rules = table.rules if table else PRESETS["classic"]
    wants_tips = viewer.wants_tips and not (table and table.lesson)
    tip = tip_after(event, rules, voice, viewer.memory.is_first) if wants_tips else None
    if _leaves_out(voice.you, event):
        line = _told_to_all(event, rules, viewer.onlookers_voice)
    else:
        line = narrate(event, rules, voice)
    return [each for each in (line, tip) if each]


def _leaves_out(you: str | None, event: Event) -> bool:
    """Whether this is a part of an ordinary move, and names only others."""
    match event:
        case Played(player) | Passed(player) | Cleared(leader=player):
            return you != player
        case Skipped(player, by):
            return you not in (player, by)
        case Drink(players, by=None):
            return you not in players
    return False


# A table's viewers are served one after another, and most of them read the same line.
_told_to_all = lru_cache(maxsize=64)(narrate)


def is_addressed_to(you: str | None, event: Event) -> bool:
    return isinstance(event, Said) and you is not None and event.player != you and mentions(event.text, you)


def rings_the_bell(events: Iterable[Event], viewer: Viewer) -> bool:
    """For their name in the chat, or for company: at a table where they are waiting, or at their own table."""
    view, you = viewer.view, viewer.client.player.name
    for event in events:
        if is_addressed_to(you, event) or (isinstance(event, SatDown) and not isinstance(view, View)):
            return True
        if isinstance(event, Joined) and isinstance(view, View) and view.you and view.phase == "waiting":
            seat = view.seat(event.player)
            if seat and not seat.bot and seat.name != you:
                return True
    return False
