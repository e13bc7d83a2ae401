"""What can lie over a place, as data. A front end that draws these few kinds has every dialog."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from server.table.commands import Command
from server.table.events import Recap
from server.words import lobby as words
from server.words.narrator import Line, Tone
from server.words.options import Picture

# These are for entries with no key of their own. `m` is left out because it closes a menu.
_SPARE_KEYS = "123456789abcdefghijklnopqrstuvwxyz"


@dataclass(eq=False)
class Dialog:
    heading: str


# What a control or an entry does: send a command, open a dialog, or work out which. It may raise `Refused`.
Response = Command | Dialog | Callable[[], "Response"] | None


class Entry(NamedTuple):
    key: str
    label: str
    does: Response
    note: str = ""
    # The id of a symbol to draw beside it, such as `face-fox` or `react-wow`.
    picture: str = ""


@dataclass(eq=False)
class Menu(Dialog):
    # A row that is a string is a heading.
    rows: Sequence[Entry | str]
    text: str = ""
    start_at: int | None = None
    # It is part of a move, so nobody need be told that it is their turn.
    is_in_a_move: bool = False

    def __post_init__(self) -> None:
        self.fill(self.rows)

    def fill(self, rows: Iterable[Entry | str]) -> None:
        """Gives a key to each entry that has none."""
        spare = iter(_SPARE_KEYS)
        self.rows = [row if isinstance(row, str) or row.key else row._replace(key=next(spare, " ")) for row in rows]


@dataclass(eq=False)
class TextBox(Dialog):
    """Asks for one line. If that is refused, it stays open with the `problem`."""

    example: str
    does: Callable[[str], Response]
    problem: str = ""


class Prose(NamedTuple):
    lines: Sequence[str]
    tone: Tone = "plain"


class Bullets(NamedTuple):
    lines: Sequence[Line]


class Pairs(NamedTuple):
    """Short terms, each beside what is said of it."""

    rows: Sequence[tuple[str, str]]
    tone: Tone = "loud"


class Figures(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    # A row that has this in it stands out.
    marked: str = ""
    notes: Sequence[str] = ()


class Awards(NamedTuple):
    # The award, its winner, their colour, and what earned it.
    rows: Sequence[tuple[str, str, int, str]]


class Trend(NamedTuple):
    name: str
    colour: int
    values: tuple[int, ...]


class Trends(NamedTuple):
    """A chart of a few lines, all of one length."""

    lines: tuple[Trend, ...]
    lowest: int
    highest: int


# A part of a page is a heading and what is under it. A recap is drawn as a chart of places.
Part = tuple[str, Prose | Bullets | Pairs | Figures | Awards | Trends | Recap]


@dataclass(eq=False)
class Page(Dialog):
    parts: Sequence[Part]
    slim: bool = False


def confirm(question: str, text: str, no: str, yes: str, does: Response, *others: Entry) -> Menu:
    """No comes first, so that a stray Enter does no harm."""
    return Menu(question, [Entry("n", no, None), Entry("y", yes, does), *others], text)


def pick(heading: str, choices: Iterable[str], does: Callable[[str], Response]) -> Menu:
    entries = [Entry("", choice, does(choice)) for choice in choices]
    return Menu(heading, entries, "" if entries else words.NOTHING_TO_CHOOSE)


def bulleted(sections: Iterable[tuple[str, Sequence[str]]], pictures: Mapping[str, Picture] = {}) -> list[Part]:
    """`pictures` has those of some of the lines."""
    return [
        (heading, Bullets([Line(line, picture=pictures.get(line, ())) for line in lines]))
        for heading, lines in sections
        if lines
    ]
