"""Follows a table's events, and says what is on show at each instant."""

from collections.abc import Sequence
from typing import NamedTuple

from server.game.events import Drink, Event, Passed, Played
from server.table.commands import Back
from server.table.events import Dealt, PlayBegan, Recap
from server.table.settings import PACES
from server.table.views import View
from server.words.moments import Moment, moments_in
from server.words.voice import Voice
from tui.drawing.look import Colour, Look
from tui.table.show import spotlight
from tui.table.show.banners import Banner, Question
from tui.table.show.cue import Cue
from tui.table.show.flights import Flight, Flights
from tui.table.show.instant import Instant
from tui.table.show.queue import MomentQueue
from tui.table.show.speech import Speech

_SECONDS_A_FRAME = 0.14


class Scene(NamedTuple):
    moment: Moment | None = None
    frame: int = spotlight.FRAMES
    speech: tuple[tuple[str, str], ...] = ()
    flights: tuple[Flight, ...] = ()
    # A question or a sweep, which needs this viewer's answer.
    request: Banner | None = None
    cue: Banner | None = None
    seconds_to_sweep: int | None = None


class Show:
    def __init__(self, *, with_chat: bool = False, frames_a_flight: int = 2) -> None:
        self.cue = Cue()
        self._moments = MomentQueue()
        self._speech = Speech(with_chat=with_chat)
        self._flights = Flights(frames_a_flight)
        self._moving = False

    def follow(self, events: Sequence[Event], view: View, voice: Voice, now: float, *, effects: bool) -> None:
        """Without `effects` the same things are shown, but nothing flies or flashes."""
        self._moving = effects
        for event in events:
            self._speech.hear(event, voice, now)
            if effects:
                self._flights.hear(event, view, now)
            if isinstance(event, Drink) and view.you in event.players and not view.awaits_deal:
                self.cue.add(event)
            elif (isinstance(event, Recap) and view.phase == "waiting") or (
                isinstance(event, Played) and event.player == view.you and view.action(Back) is None
            ):
                self.cue.clear()
        # Nothing from before a deal, or from a game that has ended, is still worth the wait.
        if fresh_starts := [at for at, event in enumerate(events) if isinstance(event, Dealt | Recap)]:
            events = events[fresh_starts[-1] :]
            self._moments.clear()
        moved_on = any(isinstance(event, Played | Passed | PlayBegan) for event in events)
        moments = [each for each in moments_in(events, view, voice) if each.kind != "deal" or not view.moves]
        self._moments.add(moments, now, PACES[view.settings.pace].moment, moved_on=moved_on)

    def at(self, instant: Instant, view: View, voice: Voice, look: Look, question: str) -> Scene:
        """`question` is what this viewer is being asked, if anything."""
        slot, frame = self._moments.at(instant), spotlight.FRAMES
        if slot and self._moving and slot.moment.large:
            frame = instant.frame_since(slot.start, _SECONDS_A_FRAME, spotlight.FRAMES)
        seconds = instant.seconds_until(view.party.sweep_by) if view.party.sweep_by else None
        return Scene(
            moment=slot.moment if slot else None,
            frame=frame,
            speech=self._speech.at(instant),
            flights=self._flights.at(instant),
            request=_request(view, look, question, seconds),
            cue=self.cue.banner(voice),
            seconds_to_sweep=seconds,
        )


def _request(view: View, look: Look, question: str, seconds_to_sweep: int | None) -> Banner | None:
    if seconds_to_sweep is not None and view.party.clearer == view.you:
        return Banner(
            f"SWEEP! {seconds_to_sweep}", "tap here" if look.thumbs else "w, then Enter", Colour.SKY, "screen.sweep"
        )
    return Question(question, "", Colour.SKY, look=look) if question else None
