"""Looks at each key before the table's bindings do, so that neither talk nor a stray Enter makes a move."""

from collections.abc import Callable
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from textual import events
from textual.binding import ActiveBinding

from tui.table.moves import SECONDS_TO_NOTICE
from tui.table.talk_or_keys import Typed

# After a line of talk or a dialog, the first Enter within this time is taken for a stray one.
SECONDS_TO_SETTLE = 3

# The letter for any of these only names it, and Enter then does it.
_DOES = {
    "pass": "pass",
    "pick_up": "pick up",
    "sweep": "sweep",
    "answer(True)": "say yes",
    "answer(False)": "say no",
    "offer_drinks": "make the offer",
    "make_rule": "make your rule",
    "call_out": "call somebody out",
    "choose_reaction": "react",
    "review": "see where it turned",
    "scores": "see the leaderboards",
    "pause": "pause",
    "unpause": "carry on",
    "sit_down": "sit down",
    "claim_seat": "ask for your seat",
    "leave": "leave",
    "menu": "open the menu",
}


class Intent(NamedTuple):
    """What the next Enter is to do, in place of playing."""

    key: str
    active: ActiveBinding
    # What was being asked when the key was pressed, since a yes must not go to the next question.
    question: str

    @property
    def does(self) -> str:
        return _DOES[self.active.binding.action]


class Talk(NamedTuple):
    text: str
    # Its Enter has come already.
    entered: bool


class Caught(Enum):
    STRAY = auto()
    # The key has named an intent, or called one off.
    USED = auto()


class KeyGuard:
    def __init__(self, binding_for: Callable[[str], ActiveBinding | None], question: Callable[[], str]) -> None:
        self.typed = Typed()
        self.intent: Intent | None = None
        self._binding_for, self._question = binding_for, question
        self._strays_until = -inf

    def judge(self, event: events.Key, at: float) -> Talk | Intent | Caught | None:
        """An intent is returned when it is time to do it. With None, the key is for the bindings."""
        intent, self.intent = self.intent, None
        if event.is_printable and event.character:
            self.typed.add(event.character, at, is_talk=intent is not None and intent.key == event.key)
        elif not (event.key == "enter" and self.typed.is_talk_before_enter(at)):
            self.typed.clear()
        if self.typed.is_talk or (event.key == "enter" and self.typed.text):
            return Talk(self.typed.text, entered=event.key == "enter")
        if intent and event.key in ("enter", "escape"):
            return intent if event.key == "enter" else Caught.USED
        if event.key == "enter" and at < self._strays_until:
            # The next one counts, unless it comes too soon to be an answer to being told.
            self._strays_until = at + SECONDS_TO_NOTICE
            return Caught.STRAY
        self._strays_until, self.intent = -inf, self._intent_of(event.key)
        return Caught.USED if self.intent else None

    def follow(self, now: float, *, moved: bool) -> None:
        """Call with each new view. The Enter for something that can no longer be done must not fall to the cards."""
        if moved:
            self.typed.table_moved(now)
        if self.intent and self.intent != self._intent_of(self.intent.key):
            self.start_afresh()
            self.expect_a_stray(now)

    def expect_a_stray(self, now: float) -> None:
        self._strays_until = now + SECONDS_TO_SETTLE

    def start_afresh(self) -> None:
        self.typed.clear()
        self.intent = None

    def _intent_of(self, key: str) -> Intent | None:
        active = self._binding_for(key) if len(key) == 1 else None
        if active is None or active.binding.action not in _DOES:
            return None
        return Intent(key, active, self._question() if key in "yn" else "")
