"""What the page and the server say to each other. `page/link.js` has the other side. None of this is public."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from server.terminal.protocol import TextField

_Cells = Annotated[int, Meta(ge=1)]


class Opening(Struct, frozen=True):
    """The query of a request for a stream."""

    path: str
    columns: _Cells
    rows: _Cells
    touch: bool
    # When the page was loaded, by the browser's clock. It tells a browser's tabs apart, and says which is newer.
    tab: int
    # The page is reconnecting by itself.
    again: bool


class Input(Struct, frozen=True):
    """The body of a POST. Even an empty one shows that the page is still there."""

    terminal: str
    keys: str = ""
    # The keys were meant for this field. If it has closed, its Enter must not fall to the table.
    field: int | None = None
    size: tuple[_Cells, _Cells] | None = None
    # The page doubts its stream, and wants to hear something on it.
    echo: bool = False


class Message(Struct, frozen=True, tag_field="kind", tag=str.lower):
    def as_event(self) -> bytes:
        # JSON escapes line breaks, so no text can end the event early.
        return b"data: %b\n\n" % msgspec.json.encode(self)


class Hello(Message, frozen=True):
    terminal: str


class Output(Message, frozen=True):
    text: str


class Typing(Message, frozen=True):
    """This also answers each POST, which may overtake the stream. The higher `serial` is the later."""

    serial: int
    field: TextField | None


class Followed(Message, frozen=True):
    """The link that the page was opened with has done its work, and a reload shouldn't repeat it."""


class Sound(Message, frozen=True):
    notes: tuple[int, ...]


class Ping(Message, frozen=True):
    answer: bool


class Farewell(Message, frozen=True, tag="end"):
    # Whether the page should come back by itself. If not, it offers a button with this label.
    again: bool
    button: str
    # This is shown in place of the screen.
    note: str = ""
