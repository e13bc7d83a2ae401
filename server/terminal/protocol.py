"""All that a front end knows of a connection. A transport proves who is calling, and makes one of these."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from server.terminal.input_buffer import InputBuffer

DEFAULT_SIZE = (80, 24)
MAX_SIZE = (320, 100)
# Output waiting for a client that has stopped reading. This is several full repaints of the largest screen.
MAX_UNSENT = 1 << 20
SECONDS_FOR_THE_PASSWORD = 120
# A visitor with this user name can only watch.
WATCHER = "watch"


class Visitor(NamedTuple):
    user: str
    address: str
    # The fingerprint of a key whose private half they proved they hold, or the hash of their browser's cookie.
    key: str | None


class Terminal(Protocol):
    visitor: Visitor
    # What the visitor asked for, such as `join TUBA`.
    command: str
    # The terminal's type, or None for a pipe.
    term: str | None
    environment: Mapping[str, str]
    size: tuple[int, int]
    # A front end sets this to hear when `size` changes.
    on_resize: Callable[[], None] | None
    input: InputBuffer
    closed: bool

    @property
    def unsent(self) -> int:
        """How many bytes the client has yet to take."""

    def write(self, text: str) -> None:
        """Never waits. A client that lets more than `MAX_UNSENT` pile up is cut off."""

    def prompt(self, text: str) -> None:
        """Write something that must stay out of piped output."""

    def probe(self) -> None:
        """Find out within a few seconds whether the client is still there, and end the connection if it is not."""

    def exit(self, status: int) -> None: ...


def print_lines(terminal: Terminal, text: str) -> None:
    """A terminal needs carriage returns, and a pipe doesn't want them."""
    terminal.write((text + "\n").replace("\n", "\n" if terminal.term is None else "\r\n"))


def bounded_size(width: int, height: int) -> tuple[int, int]:
    """Sizes arrive unchecked, and 0 means that the client doesn't know."""
    return min(width or DEFAULT_SIZE[0], MAX_SIZE[0]), min(height or DEFAULT_SIZE[1], MAX_SIZE[1])
