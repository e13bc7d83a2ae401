"""What comes and goes with time over the position: moments, speech at the seats, and cards in the air."""

from collections.abc import Sequence
from itertools import cycle, islice
from math import ceil, inf
from typing import NamedTuple

from server.game.events import Asked, Drink, Event, Passed, Played
from server.present.table.values import FRAMES, Flight, Spotlight, Staging
from server.table.events import Dealt, PlayBegan, Reacted, Recap, Said
from server.table.holds import MOST_BEATS
from server.table.settings import PACES
from server.table.views import Clock, View
from server.words import party
from server.words.moments import Kind, Moment, moments_in
from server.words.voice import Sentence, Voice

SECONDS_A_FLIGHT_FRAME, _SECONDS_A_MOMENT_FRAME = 0.09, 0.14
_FEWEST_CARDS_DEALT, _MOST_CARDS_FLOWN = 8, 4
_SECONDS_TO_READ, _SECONDS_TO_ANSWER, _SECONDS_FOR_A_WORD, _MOST_SECONDS = 3.0, 0.6, 1.5, 10
_LETTERS_A_SECOND = 15
SECONDS_FOR_A_SMALL_MOMENT = 1.5
# An `instant` table is not held, but its moments still need time to be read.
_SHORTEST_BEAT = PACES["fast"].moment
# One card can make a square, go out, crown a President, name an Asshole and end a match.
_MOST_AT_ONCE = 5

_FANFARE, _SAD, _CALL = (523, 659, 784, 1047), (392, 370, 349, 294), (880, 660)
STAGINGS: dict[Kind, Staging] = {
    "deal": Staging("chance", (262, 294, 330, 349, 392)),
    "skip": Staging("bad", (587, 392)),
    "clear": Staging("chance", (392, 784)),
    "four": Staging("loud", (523, 523, 659, 784, 1047), stars=True, reveals=True),
    "revolution": Staging("alarm", (1047, 784, 659, 523, 392)),
    "out": Staging("good", (659, 784, 1047), stars=True),
    "president": Staging("loud", _FANFARE, stars=True, crown=True),
    "match": Staging("loud", _FANFARE, stars=True, crown=True),
    "bad_finish": Staging("bad", _SAD),
    "asshole": Staging("bad", _SAD),
    "guilty": Staging("bad", _SAD),
    "too_slow": Staging("bad", (294, 247)),
    "order": Staging("alarm", _CALL),
    "touched": Staging("bad", _CALL),
    "call_out": Staging("chance", _CALL),
    "offer": Staging("chance", (659, 880)),
    "cleared": Staging("good", (523, 784)),
    "rule": Staging("chance", (784, 784, 1047)),
}


class Instant:
    def __init__(self, now: float) -> None:
        self.now = now
        # The earliest time that was asked about and is still to come. With none, the table needs no timer.
        self.next_change = inf

    def is_before(self, time: float) -> bool:
        if time <= self.now:
            return False
        self.next_change = min(time, self.next_change)
        return True

    def next_beat(self, seconds: float) -> float:
        """The next change, put off to a beat so that one waking of the process serves a whole table."""
        return ceil(self.next_change / seconds) * seconds if self.next_change < inf else inf

    def seconds_until(self, deadline: float) -> int:
        """For a countdown, which changes as each second goes."""
        seconds = max(0, ceil(deadline - self.now - 1e-3))
        if seconds:
            self.is_before(deadline - seconds + 1)
        return seconds

    def seconds_left(self, clock: Clock) -> int:
        """While a moment holds the table, its clock stands still at the start."""
        whole = ceil(clock.seconds)
        return whole if self.is_before(clock.deadline - whole) else self.seconds_until(clock.deadline)

    def frame_since(self, began: float, seconds_a_frame: float, frames: int) -> int:
        """Which frame of an animation is due, from 0. Once it is over, this is `frames`."""
        frame = min(frames, int((self.now - began) / seconds_a_frame + 1e-6))
        if frame < frames:
            self.is_before(began + (frame + 1) * seconds_a_frame)
        return frame


class Slot(NamedTuple):
    moment: Moment
    start: float
    end: float


class MomentQueue:
    def __init__(self) -> None:
        self._slots: list[Slot] = []

    def add(self, moments: Sequence[Moment], now: float, beat: float, *, moved_on: bool) -> None:
        """`beat` is how long each large one holds the table. `moved_on` says that a move came despite the hold."""
        running = [slot for slot in self._slots if slot.end > now and not (moved_on and slot.moment.kind == "deal")]
        waiting = [slot for slot in running if slot.moment.large] if beat else []
        large = [each for each in moments if each.large][-_MOST_AT_ONCE:]
        if not waiting and not large:
            self._slots = [Slot(moments[-1], now, now + SECONDS_FOR_A_SMALL_MOMENT)] if moments else running
            return
        longest = beat / 2 if moved_on else beat
        # The table is held for only so long, so the oldest make way.
        waiting = waiting[max(0, len(waiting) + len(large) - MOST_BEATS) :]
        self._slots, free_at = [], now
        for moment, start, end in waiting:
            begins = start if start <= now else free_at
            free_at += min(end - max(start, now), longest)
            self._slots.append(Slot(moment, begins, free_at))
        for moment in large:
            seconds = max(beat, _SHORTEST_BEAT) * min(1, MOST_BEATS / len(large))
            self._slots.append(Slot(moment, free_at, free_at := free_at + seconds))

    def at(self, instant: Instant) -> Slot | None:
        return next((slot for slot in self._slots if instant.is_before(slot.end)), None)


class _Remark(NamedTuple):
    words: str
    start: float
    end: float


class Timeline:
    def __init__(self, *, for_a_room: bool) -> None:
        """A room's screen has no log, so chat and passes are spoken at the seats, and its cards fly for longer."""
        self._for_a_room = for_a_room
        self._frames_a_flight = 4 if for_a_room else 2
        self._moments = MomentQueue()
        self._remarks: dict[str, _Remark] = {}
        # One is launched in each frame.
        self._launches: list[Flight] = []
        self._launched_at = 0.0
        self._moving = False

    def follow(self, events: Sequence[Event], view: View, voice: Voice, now: float, *, effects: bool) -> None:
        """Without `effects` the same things are shown, but nothing flies or flashes."""
        self._moving = effects
        for event in events:
            self._listen(event, voice, now)
            if effects:
                self._launch(event, view, now)
        # Nothing from before a deal, or from a game that has ended, is still worth the wait.
        if fresh_starts := [at for at, event in enumerate(events) if isinstance(event, Dealt | Recap)]:
            events = events[fresh_starts[-1] :]
            self._moments = MomentQueue()
        moved_on = any(isinstance(event, Played | Passed | PlayBegan) for event in events)
        moments = [each for each in moments_in(events, view, voice) if each.kind != "deal" or not view.moves]
        self._moments.add(moments, now, PACES[view.settings.pace].moment, moved_on=moved_on)

    def put_on(self, moment: Moment, now: float, seconds: float) -> None:
        self._moments.add([moment], now, seconds, moved_on=False)

    def spotlight(self, instant: Instant, view: View, *, big: bool) -> Spotlight | None:
        if (slot := self._moments.at(instant)) is None:
            return None
        moment = slot.moment
        moves = self._moving and moment.large
        frame = instant.frame_since(slot.start, _SECONDS_A_MOMENT_FRAME, FRAMES) if moves else FRAMES
        return Spotlight(moment, STAGINGS[moment.kind], frame, _takes_the_centre(moment, view, big))

    def speech(self, instant: Instant) -> tuple[tuple[str, str], ...]:
        self._remarks = {name: each for name, each in self._remarks.items() if instant.is_before(each.end)}
        return tuple((name, each.words) for name, each in self._remarks.items() if not instant.is_before(each.start))

    def flights(self, instant: Instant) -> tuple[Flight, ...]:
        """A flight lies over the finished position, so the move itself is never held back."""
        frames = self._frames_a_flight
        frame = instant.frame_since(self._launched_at, SECONDS_A_FLIGHT_FRAME, len(self._launches) + frames - 1)
        aloft = ((each, frame - number) for number, each in enumerate(self._launches))
        return tuple(each._replace(progress=(age + 0.6) / (frames + 0.4)) for each, age in aloft if 0 <= age < frames)

    def _launch(self, event: Event, view: View, now: float) -> None:
        match event:
            case Played(player, cards):
                self._launches, self._launched_at = [Flight(player, None, cards[:_MOST_CARDS_FLOWN])], now
            case Dealt(_, dealer):
                names = [seat.name for seat in view.seats if seat.status == "playing"]
                first = names.index(dealer) + 1 if dealer in names else 0
                lap = islice(cycle(names), first, first + max(_FEWEST_CARDS_DEALT, len(names)))
                self._launches, self._launched_at = [Flight(dealer, name, None) for name in lap], now

    def _listen(self, event: Event, voice: Voice, now: float) -> None:
        match event:
            case Reacted(player, reaction):
                self._say(player, party.REACTIONS[reaction], now)
            case Said(player, text) if self._for_a_room:
                self._say(player, text, now)
            case Passed(player) if self._for_a_room:
                self._say(player, "Pass", now, _SECONDS_FOR_A_WORD)
            case Drink(players, "pass" | "skip") if self._for_a_room:
                for player in players:
                    self._say(player, voice.say(Sentence("Sip!", points="Point!")), now, _SECONDS_FOR_A_WORD)
            case Asked(player, of):
                question, answer = party.spoken(event)
                self._say(player, question, now)
                self._say(of, answer, now + _SECONDS_TO_ANSWER)

    def _say(self, player: str, words: str, start: float, least: float = _SECONDS_TO_READ) -> None:
        seconds = min(_MOST_SECONDS, max(least, 1 + len(words) / _LETTERS_A_SECOND))
        # The latest goes last, and so lies on top.
        self._remarks.pop(player, None)
        self._remarks[player] = _Remark(words, start, start + seconds)


def _takes_the_centre(moment: Moment, view: View, big: bool) -> bool:
    """Cards that can be played on stay in sight, and so do a round's last play and a player's own trade."""
    if view.phase == "results":
        return moment.kind not in ("out", "bad_finish")
    if big or view.phase == "play":
        return not (view.pile.top if big else view.pile.cards) and (moment.large or bool(moment.cards))
    return view.phase == "deal" and moment.large
