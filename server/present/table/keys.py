"""Takes each key at a table, so that neither talk nor a stray Enter makes a move.

No letter makes a move by itself: it chooses, and Enter acts. So talk is told from keys by what was typed before an
Enter, and not by how fast. Time only forgives a change of mind.
"""

from collections import defaultdict
from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from server.game.refusal import Refused
from server.lobby.commands import Say
from server.present.table.card_play import SECONDS_TO_NOTICE
from server.present.table.controls import AIMING, CONTROLS, Control
from server.present.table.sitting import Question, Sitting
from server.words import table as words
from server.words.party import REACTIONS

SECONDS_TO_CHANGE_YOUR_MIND = 3
_SECONDS_TO_FORGET = 30
# After a line of talk or a dialog, the first Enter within this time is taken for a stray one.
SECONDS_TO_SETTLE = 3
# Pressed again, each of these goes on to its next choice.
_CYCLING = frozenset("tjqkaxh")


class Typed:
    """The printable keys since the last Enter, arrow, tap or move."""

    def __init__(self, keymap: Mapping[str, tuple[str, ...]]) -> None:
        self.text = ""
        self.is_talk = False
        # The last key chose nothing, so an Enter straight after it is not meant for the cards.
        self.missed = False
        self._at = -inf
        self._shortcuts = {" ", *(key for keys in keymap.values() for key in keys)}
        self._digits = {key for id, keys in keymap.items() if id.startswith("rank_") for key in keys} - _CYCLING
        self._choosing = _CYCLING | self._digits | {"p", "d"}
        self._reactions = {key for id in REACTIONS for key in keymap.get(id, ())}

    def add(self, character: str, at: float, *, is_talk: bool = False) -> None:
        """`is_talk` is for a caller who knows that it is."""
        if at - self._at > _SECONDS_TO_FORGET:
            self.clear()
        last, key = self.text[-1:].lower(), character.lower()
        is_a_key = key in self._shortcuts and (not last or self._may_follow(last, key, self.has_paused(at)))
        self.is_talk |= is_talk or not is_a_key
        self.text, self.missed, self._at = self.text + character, False, at
        if key in " /?" and not self.is_talk:
            self.clear()

    def clear(self) -> None:
        self.text, self.is_talk, self.missed = "", False, False

    def has_paused(self, now: float) -> bool:
        return now - self._at >= SECONDS_TO_CHANGE_YOUR_MIND

    def _may_follow(self, last: str, key: str, after_a_pause: bool) -> bool:
        pair = {last, key}
        if key in "/+-;" or (key == last and key in _CYCLING) or pair <= self._digits:
            return True
        if pair <= self._choosing:
            # No word has a digit beside a letter. "jk" is a word if it is quick, and "ha" or "ta" at any speed.
            is_a_syllable = "a" in pair and not pair & {"k", "q"} and key != "p"
            follows_naturally = after_a_pause or last == "h" or key == "p"
            return last.isdecimal() or key.isdecimal() or (follows_naturally and not is_a_syllable)
        if last in self._reactions and key != last:
            # A reaction may be followed at once by a rank, but these are faces.
            return after_a_pause or (key in self._choosing - {"p", "d", "x"} and last + key != "<3")
        return after_a_pause and (key in self._reactions or key == "?" or last in "+-")


class Intent(NamedTuple):
    """What the next Enter is to do, in place of playing."""

    key: str
    control: Control
    # What was being asked when the key was pressed, since a yes must not go to the next question.
    question: Question | None
    # It lapses at a deal, whose own prompt it would hide.
    round: int


class Keys:
    def __init__(self, at: Sitting) -> None:
        self.intent: Intent | None = None
        self._at, self._viewer = at, at.viewer
        self._typed = Typed(at.viewer.keymap)
        self._strays_until = -inf
        # The line for talk opened because of what was being typed, so its first Enter doesn't send it.
        self._unasked = False
        self._controls: defaultdict[str, list[Control]] = defaultdict(list)
        for id, control in CONTROLS.items():
            for key in at.viewer.keymap.get(id, ()):
                self._controls[key].append(control)

    def press(self, key: str, character: str | None, *, is_used_up: bool) -> None:
        """`character` is given if it is printable. A key that `is_used_up` can still be talk, but does nothing else."""
        typed, now = self._typed, self._viewer.pressed_at
        intent, self.intent = self.intent, None
        if (control := self._control_for(key)) in AIMING:
            self.start_afresh()
            self._run(key, control)
            return
        if character:
            typed.add(character, now, is_talk=intent is not None and intent.key == key)
        elif key != "enter" or not (typed.is_talk or (typed.missed and not typed.has_paused(now))):
            typed.clear()

        if key == "enter" and typed.text.lower() == "p" and not typed.is_talk:
            # They meant to pass, and have been told why they can't.
            typed.clear()
        elif typed.is_talk or (key == "enter" and typed.text):
            self.take_as_talk(typed.text, entered=key == "enter")
        elif is_used_up or (intent and key == "escape"):
            return
        elif intent and key == "enter":
            self._run(key, intent.control)
        elif key == "enter" and now < self._strays_until:
            # The next one counts, unless it comes too soon to be an answer to being told.
            self._strays_until = now + SECONDS_TO_NOTICE
            self._viewer.tell(words.STRAY_ENTER)
        else:
            self._strays_until, self.intent = -inf, self._intent_of(key)
            # Somebody who types "10" means one ten, not a second press.
            if not self.intent and not typed.text.endswith(("10", "&à")):
                self._run(key, control)

    def follow(self, *, moved: bool) -> None:
        """Call with each new view. The Enter for something that can no longer be done must not fall to the cards."""
        now = self._viewer.client.now()
        if moved and self._typed.has_paused(now):
            self._typed.clear()
        if self.intent and self.intent != self._intent_of(self.intent.key):
            self.start_afresh()
            self.expect_a_stray(now)

    def expect_a_stray(self, now: float) -> None:
        self._strays_until = now + SECONDS_TO_SETTLE

    def start_afresh(self) -> None:
        self._typed.clear()
        self.intent = None

    def _control_for(self, key: str) -> Control | None:
        return next((control for control in self._controls.get(key, ()) if control.is_open(self._at)), None)

    def _intent_of(self, key: str) -> Intent | None:
        control = self._control_for(key) if len(key) == 1 else None
        if control is None or not control.intent:
            return None
        return Intent(key, control, self._at.question if control.id in ("yes", "no") else None, self._at.view.round)

    def _run(self, key: str, control: Control | None) -> None:
        try:
            if control is None:
                raise Refused(self._why_not(key), "not_held")
            self._viewer.carry_out(control.response(self._at))
        except Refused as refusal:
            self._typed.missed = refusal.code == "not_held" and bool(self._typed.text)
            self._viewer.explain(refusal)

    def _why_not(self, key: str) -> str:
        if self._at.view.you is None:
            return self._viewer.say(words.ONLY_WATCHING if self._viewer.client.read_only else words.COULD_SIT_DOWN)
        controls = self._controls.get(key)
        return controls[-1].reason(self._at) if controls else self._viewer.say(words.NO_SUCH_KEY)

    # The line for talk.

    def take_as_talk(self, text: str, *, entered: bool = False) -> None:
        # A line may start with the key that picks cards.
        self._at.cards.stop_pointing()
        if self._at.can(Say):
            self._at.start_talking(text)
            self._unasked = True
            self._viewer.tell(words.INTO_THE_CHAT)
            if entered:
                self.enter_talk(text)
        else:
            self._viewer.refuse(words.NO_SEAT_TO_TALK)
        if entered or self._at.draft is not None:
            self.start_afresh()

    def enter_talk(self, text: str) -> None:
        if not self._unasked:
            self.say(text)
            return
        # The space keeps the next remark apart from this one, for somebody who isn't looking.
        self._at.draft, self._unasked = f"{text} ", False
        is_an_answer = self._at.question and text.strip().lower() in ("yes", "no")
        self._viewer.tell(self._viewer.say(words.HOW_TO_ANSWER if is_an_answer else words.NOT_SENT))

    def say(self, text: str) -> bool:
        """With no text, they stop talking. False if it was refused."""
        if is_done := not text.strip() or self._viewer.do(Say(text)):
            self._at.draft, self._unasked, self._viewer.notice = None, False, None
            self.expect_a_stray(self._viewer.client.now())
        return is_done
