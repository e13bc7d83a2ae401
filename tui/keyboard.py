"""Turns a terminal's bytes into keys, clicks and pastes, whatever those bytes are."""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual.message import Message

from tui.internals import KeyParser

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
MAX_PASTE = 1000
# Nobody types this much between two reads. It is a paste from a terminal that doesn't mark them.
FLOOD = 256

_OLD_MOUSE = re.compile(rb"\x1b\[M...", re.DOTALL)
_UNFINISHED = re.compile(rb"\x1b(\[(M.{0,2}|2(0[01]?)?)?)?\Z", re.DOTALL)
_SEQUENCES = re.compile(r"\x1b[\[O][0-9;<]*[A-Za-z~]")


class Keyboard:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._parser = KeyParser()
        self._held = b""
        # The text so far, while a paste is arriving.
        self._paste: str | None = None

    @property
    def pasting(self) -> bool:
        return self._paste is not None

    def feed(self, data: bytes) -> Iterator[Message]:
        # A paste mark or an old-style mouse report may be cut in two, so hold back what could start one.
        data = _OLD_MOUSE.sub(_as_modern_mouse, self._held + data)
        cut = _UNFINISHED.search(data, max(0, len(data) - 5))
        data, self._held = (data[: cut.start()], cut.group()) if cut else (data, b"")
        text = self._decoder.decode(data)
        while text:
            if self._paste is None:
                typed, mark, text = text.partition(PASTE_START)
                if len(typed) >= FLOOD and len(_SEQUENCES.sub("", typed[: 4 * FLOOD])) >= FLOOD:
                    self._paste = typed[:MAX_PASTE]
                    continue
                if typed:
                    yield from self._parser.feed(typed[: 4 * FLOOD])
                self._paste = "" if mark else None
            else:
                pasted, mark, text = text.partition(PASTE_END)
                self._paste = (self._paste + pasted[:MAX_PASTE])[:MAX_PASTE]
                if mark:
                    yield self._end_paste()

    def pause(self) -> Iterator[Message]:
        """Nothing has arrived for a moment, so whatever was left unfinished is all there is."""
        held, self._held = self._held, b""
        if self.pasting:
            yield self._end_paste()
        elif held == b"\x1b":
            yield events.Key("escape", "\x1b")
        # Whatever the parser still holds is a broken sequence, and must not come out as keys.
        self._parser = KeyParser()

    def _end_paste(self) -> events.Paste:
        text, self._paste = self._paste or "", None
        return events.Paste(text)


def _as_modern_mouse(report: re.Match[bytes]) -> bytes:
    """Old terminals send three raw bytes, which need not be UTF-8 and would otherwise arrive as keys."""
    button, x, y = (max(0, byte - 32) for byte in report.group()[3:])
    return b"\x1b[<0;%d;%dm" % (x, y) if button == 3 else b"\x1b[<%d;%d;%dM" % (button, x, y)
