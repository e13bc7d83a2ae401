"""What a front end is handed to draw a table: a `Tableau` for each view or key, and a `Scene` for each instant.

Anything that is a tuple of strings for one thing has its forms, from the fullest to the shortest.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from server.game.cards import Card, Cards, Rank
from server.game.titles import Office
from server.present.invitation import Invitation
from server.present.trick import Trick
from server.table.events import Recap
from server.table.views import Clock, Phase, SeatView
from server.words.moments import Moment
from server.words.narrator import Line, Tone


class Shown(Struct, frozen=True, cache_hash=True, gc=False):
    """Equal values are drawn alike, so a front end may cache by them."""


class Button(Shown, frozen=True):
    control: str
    label: str
    # None if it can't be used now. Pressed even so, it says why.
    tone: Tone | None = "note"


class Prompt(Shown, frozen=True):
    headline: str
    details: tuple[str, ...]
    # What Enter does, or the large button.
    action: Button
    # It has a tone when it calls for action, and a control when a tap on it would act.
    tone: Tone | None = None
    control: str = ""
    warning: bool = False
    spoken: tuple[str, ...] = ()


class Heading(Shown, frozen=True):
    code: str
    details: tuple[str, ...]
    watching: str
    warning: str


class Placard(Shown, frozen=True, kw_only=True):
    """What is shown at a seat."""

    seat: SeatView
    # This is "You" at the viewer's own.
    called: str
    mark: str
    tags: tuple[str, ...]
    titles: tuple[str, ...]
    counts: tuple[str, ...]
    tallies: tuple[str, ...]
    status: Line
    # For the narrowest seat: the one thing worth saying, if any.
    news: Line | None
    absence: str
    nearly_out: tuple[str, ...]
    in_turn: bool
    has_power: bool
    # How many used cards lie here, waiting for this player.
    heap: int
    # Between rounds: where they finished, from 1, and how many places they rose.
    finish: int | None
    rise: int


class Hand(Shown, frozen=True):
    cards: Cards
    chosen: Cards
    # None outside play.
    playable: frozenset[Rank] | None
    in_turn: bool
    giving: bool
    # Those that a lesson wants, and that are not chosen yet.
    pointed_at: Cards = ()


class FaceDown(Shown, frozen=True):
    count: int


class Gathering(Shown, frozen=True):
    heading: str
    lead_in: str = ""
    house_rules: str = ""


class Announcement(Shown, frozen=True):
    heading: str
    lines: tuple[Line, ...]


class Swap(Shown, frozen=True):
    count: int
    # What they give and what they get, each with the cards that have changed hands so far.
    sides: tuple[tuple[Line, Cards], ...]


class Asking(Shown, frozen=True):
    heading: str
    ranks: tuple[Rank, ...]
    missed: tuple[Rank, ...]
    wanted: Rank


class Leftovers(Shown, frozen=True):
    """A round's last play, beside the cards that never got played."""

    # Each has a label, a shorter one, and its cards.
    sides: tuple[tuple[str, str, Cards], ...]
    footnote: str


class Finisher(Shown, frozen=True):
    name: str
    # None for somebody who has left.
    colour: int | None
    notes: tuple[str, ...]
    office: Office | None = None
    rise: int = 0


class Ranking(Shown, frozen=True):
    heading: str
    rows: tuple[Finisher, ...]


class Standings(Shown, frozen=True):
    order: Ranking
    # A match's points are apart, so that nobody takes them for this round's order.
    match: Ranking | None


class ToBeat(Shown, frozen=True):
    """The pile, for reading across a room. Each caption has a large line and a small one."""

    top: Cards
    if_empty: str
    warning: str
    captions: tuple[tuple[Line, str], ...]


class Stage(Shown, frozen=True):
    """What the big display says."""

    headline: str
    in_short: str
    # That of the player in turn.
    colour: int | None
    centre: ToBeat | Gathering | Announcement | Leftovers | Ranking
    # The top line has the second of these if there is no room for a QR code.
    waiting: str
    joining: str
    hint: str
    # What these players say at their seats is shown on the stage too.
    speakers: tuple[str, ...]


Centre = Trick | Gathering | Announcement | Swap | Asking | Leftovers


class Tableau(Struct, frozen=True):
    phase: Phase
    heading: Heading
    seats: tuple[Placard, ...]
    # The viewer's own seat again, marked as theirs, so that `seats` is the same for everybody.
    yours: Placard | None
    centre: Centre
    # They keep one between rounds, so that nothing moves at a round's end.
    hand: Hand | FaceDown | None
    standings: Standings | None
    prompt: Prompt
    buttons: tuple[Button, ...]
    # A line on the felt about the used cards.
    chore: Button | None
    # Whose seats can be chosen, and whose is.
    targets: tuple[str, ...]
    aim: str | None
    pinned: tuple[Line, ...]
    # The latest comes first, after so many that are scrolled out of sight.
    log: Sequence[Line]
    scrolled: int
    rules: tuple[str, ...]
    coaching: str | None
    invitation: Invitation
    is_inviting: bool
    stage: Stage | None


class Banner(Shown, frozen=True):
    headline: str
    detail: str
    tone: Tone
    control: str = ""
    answers: tuple[Button, ...] = ()


class Flight(NamedTuple):
    origin: str
    # None is the pile.
    target: str | None
    # None for a card that is face down.
    cards: Cards | None
    # How far it has come, from 0 to 1.
    progress: float = 0.0


# Notes, in hertz.
Tune = tuple[int, ...]


class Staging(NamedTuple):
    """How a kind of moment is put on."""

    tone: Tone
    tune: Tune
    stars: bool = False
    crown: bool = False
    # Its cards are turned up one by one.
    reveals: bool = False


# A moment comes on in so many frames. A still one is the last frame.
FRAMES = 4


class Spotlight(Shown, frozen=True):
    moment: Moment
    staging: Staging
    frame: int = FRAMES
    # There is nothing in the middle of the table that anybody needs.
    takes_the_centre: bool = False


class Finale(Shown, frozen=True):
    """The chart stays, and the awards come one at a time, each in its winner's colour."""

    recap: Recap
    headline: str
    detail: str = ""
    colour: int | None = None


# The seconds that are left on the table's clock, and how many it started with.
Countdown = tuple[int, float]


class Scene(Struct, frozen=True):
    spotlight: Spotlight | None
    # Each speaker's name and words.
    speech: tuple[tuple[str, str], ...]
    flights: tuple[Flight, ...]
    # What needs this viewer's answer, what somebody else is racing to do, and this viewer's cue to drink.
    request: Banner | None
    race: Banner | None
    cue: Banner | None
    # A page is given the clock, and counts it down by itself.
    clock: Clock | None
    countdown: Countdown | None
    # A refusal, a hint or some news. It takes the place of the prompt's detail.
    message: Line | None
    # The last thing that anybody said, for a table with no room for its log.
    overheard: Line | None
    # What they can't afford to miss behind a dialog.
    alert: str
    # What the game wants of them now. These go in the window's title, so they are in our own words alone.
    calls: tuple[str, ...]
    finale: Finale | None


class HeldCard(NamedTuple):
    card: Card
    # Among those of its rank, from 0.
    position: int


# What a tap gives back: a control's id, a card, a rank to ask for, or a seat.
Target = str | HeldCard | Rank | Placard
