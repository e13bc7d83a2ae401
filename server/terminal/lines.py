"""Reads a terminal a line at a time. With a PTY it also echoes and erases, as a shell would."""

import asyncio
import codecs
import re
from collections.abc import Callable

from rich.cells import cell_len

from server.game.refusal import Refused
from server.lobby.text import is_typable
from server.terminal.protocol import Terminal, print_lines

MAX_LINE = 4096
_LINES_A_SECOND = 500
_BYTES_A_SECOND = 1 << 20
_LINE_END = re.compile(rb"\r\n?|\n")
_ESCAPES = re.compile(r"\x1b(\[[0-9;<?]*[ -~]|O.)?")
_CTRL_C, _CTRL_D = b"\x03", b"\x04"
# What each editing key leaves of the line: Backspace in both its forms, Ctrl+W and Ctrl+U.
_ERASES: dict[str, Callable[[str], str]] = {
    "\x7f": lambda line: line[:-1],
    "\b": lambda line: line[:-1],
    "\x17": lambda line: "".join(line.rstrip().rpartition(" ")[:2]),
    "\x15": lambda line: "",
}
_ALT_BACKSPACE = re.compile(r"\x1b[\x7f\b]")


class Lines:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._after_return = False
        # What has been typed of the present line.
        self.typed = ""

    async def read(self, *, echo: bool = True) -> str | None:
        """None at the end of input. A line that is too long is read to its end and then `Refused`."""
        terminal, self.typed, too_long = self._terminal, "", False
        while data := await terminal.input.read():
            if self._after_return:
                data = data.removeprefix(b"\n")
            end = _LINE_END.search(data)
            self._after_return = bool(end and end.group() == b"\r")
            part = data[: end.start()] if end else data
            if end:
                terminal.input.put_back(data[end.end() :])
            if terminal.term is not None and (_CTRL_C in part or (part.startswith(_CTRL_D) and not self.typed)):
                return None
            too_long |= len(self.typed) + len(part) > MAX_LINE
            if not too_long:
                self._take(self._decoder.decode(part, final=bool(end)), echo)
            # A flood slows only its sender.
            await asyncio.sleep(bool(end) / _LINES_A_SECOND + len(part) / _BYTES_A_SECOND)
            if end:
                break
        else:
            if not self.typed or terminal.closed:
                return None
        line, self.typed = self.typed, ""
        if terminal.term is not None:
            print_lines(terminal, "")
        if too_long:
            self._decoder.reset()
            raise Refused(f"That line is too long: the most is {MAX_LINE} bytes", "too_long")
        return line

    def _take(self, text: str, echo: bool) -> None:
        if self._terminal.term is None:
            self.typed += text
            return
        shown = ""
        for character in _ESCAPES.sub("", _ALT_BACKSPACE.sub("\x17", text)):
            if character in _ERASES:
                kept = _ERASES[character](self.typed)
                shown += "\b \b" * cell_len(self.typed[len(kept) :])
                self.typed = kept
            elif is_typable(character):
                self.typed += character
                shown += character
        if echo and shown:
            self._terminal.write(shown)
