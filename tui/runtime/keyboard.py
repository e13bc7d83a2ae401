"""Turns a terminal's bytes into keys, clicks and pastes, whatever those bytes are."""

import codecs
import re
from collections.abc import Container, Iterator

from textual import events
from textual.message import Message

from tui.runtime.internals import parse_keys

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
MAX_PASTE = 1000
# Nobody types this much between two reads. It is a paste from a terminal that doesn't mark them.
FLOOD = 256
# How long to wait for more: after Esc, and in the middle of a sequence or a paste that a slow link has cut.
_SECONDS_FOR_ESCAPE = 0.1
_SECONDS_FOR_THE_REST = 1.0
_LONGEST_SEQUENCE = 32
_CTRL_C = b"\x03"

_OLD_MOUSE = re.compile(rb"\x1b\[M...", re.DOTALL)
_UNFINISHED = re.compile(rb"\x1b(\[(M.{0,2}|\[|[0-?]*)|O)?\Z", re.DOTALL)
_SEQUENCES = re.compile(r"(\x1b(?:\[\[?[0-?]*|O[0-9]?)[ -~])")
# What each of a shell's Alt keys is called in a Textual `Input`.
_ALT_KEYS = {"\x7f": "ctrl+w", "\b": "ctrl+w", "b": "ctrl+left", "f": "ctrl+right", "d": "ctrl+backspace"}
# Some terminals send Alt and an arrow as Esc and that arrow.
_ALT_ARROW = re.compile(rb"\x1b\x1b[\[O]([A-D])")


class EscapeAndKey(Message):
    """These two in one packet are Alt with that key, or else two presses that a slow link has joined."""

    def __init__(self, character: str) -> None:
        super().__init__()
        self.character = character

    def as_keys(self, *, typing: bool, acting: Container[str]) -> list[Message]:
        """Taken for two presses, Alt would close a line or a dialog and hand its key to the table.

        So while `typing` it can only edit, and it never counts as one of the `acting` keys.
        """
        if typing and self.character != "/":
            return [events.Key(_ALT_KEYS[self.character], None)] if self.character in _ALT_KEYS else []
        keys = parse_keys(self.character)
        if self.character in "\x7f\b" or any(isinstance(key, events.Key) and key.key.lower() in acting for key in keys):
            return []
        return [events.Key("escape", "\x1b"), *keys]


class Keyboard:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._held = b""
        # The text so far, while a paste is arriving.
        self._paste: str | None = None
        self._after_return = False

    @property
    def patience(self) -> float | None:
        """Seconds of silence after which to call `pause`. None if nothing is unfinished."""
        if self._paste is not None or len(self._held) > 1:
            return _SECONDS_FOR_THE_REST
        return _SECONDS_FOR_ESCAPE if self._held else None

    def feed(self, data: bytes) -> Iterator[Message]:
        if self._paste is not None and not data.strip(_CTRL_C):
            # Somebody is trying to get out of a paste that never ended.
            yield from self.pause()
        if self._held == b"\x1b" and not data.startswith((b"[", b"O")):
            # A terminal sends Alt and its key together, so this was Esc by itself.
            yield from self.pause() if self._paste is None else ()
        # Any sequence may be cut in two, so hold back what could start one.
        data = _OLD_MOUSE.sub(_as_modern_mouse, _ALT_ARROW.sub(rb"\033[1;5\1", self._held + data))
        cut = _UNFINISHED.search(data, max(0, len(data) - _LONGEST_SEQUENCE))
        data, self._held = (data[: cut.start()], cut.group()) if cut else (data, b"")
        text = self._one_enter(self._decoder.decode(data))
        while text:
            if self._paste is None:
                typed, mark, text = text.partition(PASTE_START)
                if len(typed) >= FLOOD and len(_SEQUENCES.sub("", typed[: 4 * FLOOD])) >= FLOOD:
                    self._paste = typed[:MAX_PASTE]
                    continue
                yield from _keys(typed[: 4 * FLOOD])
                self._paste = "" if mark else None
            else:
                pasted, mark, text = text.partition(PASTE_END)
                self._paste = (self._paste + pasted[:MAX_PASTE])[:MAX_PASTE]
                if mark:
                    yield self._end_paste()

    def pause(self) -> Iterator[Message]:
        """Nothing has arrived for a moment, so whatever was left unfinished is all there is."""
        held, self._held = self._held, b""
        if self._paste is not None:
            yield self._end_paste()
        elif held == b"\x1b":
            yield events.Key("escape", "\x1b")

    def _one_enter(self, text: str) -> str:
        """Terminals send Enter as CR, as LF or as both, and the two may arrive apart."""
        after_return, self._after_return = self._after_return, text.endswith("\r")
        return (text.removeprefix("\n") if after_return else text).replace("\r\n", "\r").replace("\n", "\r")

    def _end_paste(self) -> events.Paste:
        text, self._paste = self._paste or "", None
        return events.Paste(text)


def _keys(text: str) -> Iterator[Message]:
    """Each sequence is parsed alone, so that an unknown one neither comes out as keys nor swallows the next."""
    for index, piece in enumerate(_SEQUENCES.split(text)):
        if index % 2:
            yield from parse_keys(piece) if len(piece) <= _LONGEST_SEQUENCE else ()
            continue
        plain, *after_escapes = piece.split("\x1b")
        yield from parse_keys(plain)
        for rest in after_escapes:
            if not rest:
                yield events.Key("escape", "\x1b")
            elif not rest.startswith("["):
                yield EscapeAndKey(rest[0])
                yield from parse_keys(rest[1:])


def _as_modern_mouse(report: re.Match[bytes]) -> bytes:
    """Old terminals send three raw bytes, which need not be UTF-8 and would otherwise arrive as keys."""
    button, x, y = (max(0, byte - 32) for byte in report.group()[3:])
    return b"\x1b[<0;%d;%dm" % (x, y) if button == 3 else b"\x1b[<%d;%d;%dM" % (button, x, y)
