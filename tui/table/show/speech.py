"""What is being said at each seat."""

from typing import NamedTuple

from server.game.events import Asked, Drink, Event, Passed
from server.table.events import Reacted, Said
from server.words import party
from server.words.voice import Voice
from tui.table.show.instant import Instant

SECONDS_TO_READ = 3.0
SECONDS_TO_ANSWER = 0.6
_SECONDS_FOR_A_WORD = 1.5
_LETTERS_A_SECOND = 15
_MOST_SECONDS = 10


class _Remark(NamedTuple):
    words: str
    start: float
    end: float


class Speech:
    def __init__(self, *, with_chat: bool) -> None:
        """A screen with a log has chat, passes and their sips there."""
        self._with_chat = with_chat
        self._remarks: dict[str, _Remark] = {}

    def hear(self, event: Event, voice: Voice, now: float) -> None:
        match event:
            case Reacted(player, reaction):
                self._say(player, party.REACTIONS[reaction], now)
            case Said(player, text) if self._with_chat:
                self._say(player, text, now)
            case Passed(player) if self._with_chat:
                self._say(player, "Pass", now, _SECONDS_FOR_A_WORD)
            case Drink(players, "pass" | "skip") if self._with_chat:
                for player in players:
                    self._say(player, f"{voice.sip.title()}!", now, _SECONDS_FOR_A_WORD)
            case Asked(player, of):
                question, answer = party.spoken(event)
                self._say(player, question, now)
                self._say(of, answer, now + SECONDS_TO_ANSWER)

    def _say(self, player: str, words: str, start: float, least: float = SECONDS_TO_READ) -> None:
        seconds = min(_MOST_SECONDS, max(least, 1 + len(words) / _LETTERS_A_SECOND))
        # The latest goes last, and so lies on top.
        self._remarks.pop(player, None)
        self._remarks[player] = _Remark(words, start, start + seconds)

    def at(self, instant: Instant) -> tuple[tuple[str, str], ...]:
        """Each speaker's name and words."""
        self._remarks = {name: each for name, each in self._remarks.items() if instant.is_before(each.end)}
        return tuple((name, each.words) for name, each in self._remarks.items() if not instant.is_before(each.start))
