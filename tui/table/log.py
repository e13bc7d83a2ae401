"""The running account of play and chat."""

from collections import deque
from itertools import islice

from server.words.narrator import Line

KEPT = 300


class Log:
    def __init__(self) -> None:
        self._lines: deque[Line] = deque(maxlen=KEPT)
        # How many of the newest lines are scrolled out of sight.
        self.scrolled = 0

    def add(self, line: Line) -> None:
        self._lines.append(line)
        if self.scrolled:
            self.scroll(1)

    def scroll(self, lines: int) -> None:
        self.scrolled = max(0, min(self.scrolled + lines, len(self._lines) - 1))

    def newest(self, count: int) -> tuple[Line, ...]:
        """The newest that are in sight, the latest first."""
        return tuple(islice(reversed(self._lines), self.scrolled, self.scrolled + count))
