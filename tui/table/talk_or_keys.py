"""Tells talk from keys, for somebody who starts typing at the table without opening the line for it.

No letter makes a move by itself: it chooses, and Enter acts. So all that matters is what was typed before an Enter,
and not how fast. Time only forgives a change of mind.
"""

from math import inf

from tui.table.moves import AZERTY_RANKS
from tui.table.party_menus import REACTION_KEYS

_DIGITS = frozenset("0123456789").union(AZERTY_RANKS)
# Pressed again, each of these goes on to its next choice.
_CYCLING = frozenset("tjqkaxh")
_CHOOSING = _CYCLING | _DIGITS | {"p", "d"}
_SHORTCUTS = _CHOOSING | {*"bcelmnorsuvwyz", *REACTION_KEYS, *"+- /?"}

SECONDS_TO_CHANGE_YOUR_MIND = 3
_SECONDS_TO_FORGET = 30


class Typed:
    """The printable keys since the last Enter, arrow, tap or move."""

    def __init__(self) -> None:
        self.text = ""
        self.is_talk = False
        # The last key chose nothing, so an Enter straight after it is not meant for the cards.
        self.missed = False
        self._at = -inf

    def add(self, character: str, at: float, *, is_talk: bool = False) -> None:
        """`is_talk` is for a caller who knows that it is."""
        if at - self._at > _SECONDS_TO_FORGET:
            self.clear()
        last, key = self.text[-1:].lower(), character.lower()
        is_a_key = key in _SHORTCUTS and (not last or _may_follow(last, key, self._has_paused(at)))
        self.is_talk |= is_talk or not is_a_key
        self.text, self.missed, self._at = self.text + character, False, at
        if key in " /?" and not self.is_talk:
            self.clear()

    def is_talk_before_enter(self, at: float) -> bool:
        return self.is_talk or (self.missed and not self._has_paused(at))

    def miss(self) -> None:
        self.missed = bool(self.text)

    def table_moved(self, now: float) -> None:
        if self._has_paused(now):
            self.clear()

    def clear(self) -> None:
        self.text, self.is_talk, self.missed = "", False, False

    def _has_paused(self, now: float) -> bool:
        return now - self._at >= SECONDS_TO_CHANGE_YOUR_MIND


def _may_follow(last: str, key: str, after_a_pause: bool) -> bool:
    pair = {last, key}
    if key in "/+-" or (key == last and key in _CYCLING) or pair <= _DIGITS:
        return True
    if pair <= _CHOOSING:
        # No word has a digit beside a letter. "jk" is a word if it is quick, and "ha" or "ta" at any speed.
        is_a_syllable = "a" in pair and not pair & {"k", "q"}
        follows_naturally = after_a_pause or last == "h" or key == "p"
        return last.isdecimal() or key.isdecimal() or (follows_naturally and not is_a_syllable)
    if last in REACTION_KEYS and key != last:
        # A reaction may be followed at once by a rank, but these are faces.
        return after_a_pause or (key in _CHOOSING - {"p", "d", "x"} and last + key != "<3")
    return after_a_pause and (key in REACTION_KEYS or key == "?" or last in "+-")
