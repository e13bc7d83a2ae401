"""Remembers what is shown for a moment, and until when: a cue to drink, a reaction, and the short effects."""

from collections.abc import Iterator

from server.game.events import Drink, Event, FourInARow, Played, Skipped, WentOut
from server.table.events import Reacted
from server.table.views import View
from server.words import party
from server.words.voice import Voice, four_name
from tui.drawing.look import Colour, Look
from tui.table.instant import Instant
from tui.table.overlays import Banner, DeadCards, Marked, Overlays, Question

SECONDS_FOR_A_CUE = 3.0
SECONDS_FOR_A_REACTION = 3.0
SECONDS_A_FRAME = 0.09
# How many frames each effect has, the least important first. Only one runs at a time.
FRAMES: dict[type[Event], int] = {Played: 1, Skipped: 2, WentOut: 3, FourInARow: 3}


class Moments:
    def __init__(self) -> None:
        self._cue: tuple[Banner, float] | None = None
        self._reactions: dict[str, tuple[str, float]] = {}
        self._effect: tuple[Marked, float] | None = None

    def follow(self, events: list[Event], view: View, voice: Voice, now: float, *, effects: bool) -> None:
        four = f"{four_name(view.rules).upper()}!"
        for event in events:
            match event:
                case FourInARow(player, rank):
                    detail = f"{voice.does(player, 'makes')} four {rank.spoken}s"
                    self._cue = (Banner(four, detail, Colour.GOLD), now + SECONDS_FOR_A_CUE / 2)
                case Drink(players, why) if view.you in players:
                    cue = voice.say("finish your drink" if why == "finish" else "take a sip").upper()
                    headline = f"{four} {cue}" if why == "social" else cue
                    self._cue = (Banner(headline, party.reason(event, voice), Colour.AMBER), now + SECONDS_FOR_A_CUE)
                case Reacted(player, reaction):
                    self._reactions[player] = (party.REACTIONS[reaction], now + SECONDS_FOR_A_REACTION)
        if marked := [event for event in events if isinstance(event, Marked)]:
            event = max(reversed(marked), key=lambda event: list(FRAMES).index(type(event)))
            self._effect = (event, now) if effects else None

    def overlays(self, view: View, voice: Voice, look: Look, instant: Instant) -> Overlays:
        self._reactions = {name: each for name, each in self._reactions.items() if instant.is_before(each[1])}
        reactions = {name: words for name, (words, _) in self._reactions.items()}
        banner = self._banner(view, voice, look, instant)
        return Overlays(banner, _dead_cards(view, look, instant), reactions, self._frame(instant), look)

    def _banner(self, view: View, voice: Voice, look: Look, instant: Instant) -> Banner | None:
        """A cue is brief, so it goes before a question."""
        if self._cue and instant.is_before(self._cue[1]):
            return self._cue[0]
        if asked := party.question(view, voice):
            return Question(asked[1], "", Colour.SKY)
        if view.party.sweep_by and view.party.clearer == view.you:
            how = "tap here" if look.thumbs else "press w"
            return Banner(f"SWEEP! {instant.seconds_until(view.party.sweep_by)}", how, Colour.SKY, "screen.sweep")
        return None

    def calls(self, view: View, voice: Voice, now: float) -> Iterator[str]:
        """What is wanted of this player besides their turn, in our own words alone, since they go in the title."""
        if self._cue and now < self._cue[1] and self._cue[0].colour is Colour.AMBER:
            yield self._cue[0].headline
        if party.question(view, voice):
            yield "YES OR NO?"
        if view.party.sweep_by and view.party.clearer == view.you:
            yield "SWEEP!"

    def _frame(self, instant: Instant) -> tuple[Marked, int] | None:
        """An effect is painted over the finished position, so the move itself is never held back."""
        if self._effect is None:
            return None
        event, began = self._effect
        frame = int((instant.now - began) / SECONDS_A_FRAME)
        if frame >= FRAMES[type(event)]:
            return None
        instant.is_before(began + (frame + 1) * SECONDS_A_FRAME)
        return event, frame


def _dead_cards(view: View, look: Look, instant: Instant) -> DeadCards | None:
    state = view.party
    if view.phase != "play" or not state.dead:
        return None
    seconds = instant.seconds_until(state.sweep_by) if state.sweep_by else None
    return DeadCards(state.dead, None if state.clearer == view.you else state.clearer, seconds, look.thumbs)
