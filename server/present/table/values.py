"""What a front end is handed to draw a table: a `Tableau` for each view or key, and a `Scene` for each instant.

Anything that is a tuple of strings for one thing has its forms, from the fullest to the shortest.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from server.game.cards import Card, Cards, Rank
from server.game.titles import Office
from server.present.invitation import Invitation
from server.present.show.values import Billing, Burst, Character, Finale, Flight, Mood, Shown, Spotlight
from server.present.trick import Trick
from server.table.views import Clock, Phase, SeatView
from server.words.narrator import Line, Tone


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
    # At rest. A scene has the moods that come and go.
    character: Character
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
    # By rank, or else by suit.
    groups: tuple[Cards, ...]
    chosen: Cards
    # None outside play.
    playable: frozenset[Card] | None
    in_turn: bool
    giving: bool
    # Those that a lesson wants, and that are not chosen yet.
    pointed_at: Cards = ()
    cursor: Card | None = None
    # Each card must then be in sight, and not only each rank.
    suits_count: bool = False

    @property
    def cards(self) -> Cards:
        return sum(self.groups, ())


class RankCount(NamedTuple):
    rank: Rank
    played: int
    in_the_pack: int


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
    character: Character | None
    notes: tuple[str, ...]
    office: Office | None = None
    rise: int = 0


class Ranking(Shown, frozen=True):
    heading: str
    rows: tuple[Finisher, ...]


class Prophecy(Shown, frozen=True):
    prophet: Character
    # Who they said would be last. That player may have left.
    last: str
    last_character: Character | None
    right: bool


class Standings(Shown, frozen=True):
    order: Ranking
    # A match's points, or how a second try's round first ended. It is apart, so nobody takes it for this order.
    match: Ranking | None
    prophecies: tuple[Prophecy, ...]


class ToBeat(Shown, frozen=True):
    """The pile, for reading across a room. Each caption has a large line and a small one."""

    top: Cards
    if_empty: str
    warning: str
    captions: tuple[tuple[Line, str], ...]
    # Where there is room, this takes the place of the first large line. It says who played them.
    whose: str = ""


class Power(Shown, frozen=True):
    """A deal, while the cards lie face down."""

    holder: Character | None
    hands_off: bool
    detail: str


class Trade(Shown, frozen=True):
    """What the whole table sees of one. The cards themselves go face down."""

    winner: Character
    loser: Character
    count: int
    stage: Literal["asking", "giving", "done"]
    hits: tuple[Rank, ...]
    missed: tuple[Rank, ...]
    caption: str


class Trading(Shown, frozen=True):
    trades: tuple[Trade, ...]


class Aside(Shown, frozen=True):
    """A ritual that goes on beside the play."""

    kind: Literal["race", "trial", "offer", "heap"]
    who: Character
    caption: str
    # The used cards in a heap.
    cards: int = 0


OnStage = ToBeat | Gathering | Power | Trading | Leftovers | Ranking


class Stage(Shown, frozen=True):
    """What the big display says."""

    headline: str
    in_short: str
    turn: Character | None
    centre: OnStage
    aside: Aside | None
    # After a round: whether each prediction was right, and who made it. The right one comes first.
    prophecies: tuple[tuple[bool, str], ...]
    # The top line has the second of these if there is no room for a QR code.
    waiting: str
    joining: str
    hint: str
    # It is paused, or on a break.
    is_resting: bool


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
    # It is empty unless they have asked for it, at a table with hints.
    played: tuple[RankCount, ...]
    standings: Standings | None
    prompt: Prompt
    buttons: tuple[Button, ...]
    # A line on the felt about the used cards.
    chore: Button | None
    # Whose seats can be chosen, and whose is.
    targets: tuple[str, ...]
    aim: str | None
    # Who this viewer may say will be last, and who they have said.
    candidates: tuple[Character, ...]
    prediction: str | None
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


# The seconds that are left on the table's clock, and how many it started with.
Countdown = tuple[int, float]


class Scene(Struct, frozen=True):
    spotlight: Spotlight | None
    # Each speaker's name and words.
    speech: tuple[tuple[str, str], ...]
    flights: tuple[Flight, ...]
    bursts: tuple[Burst, ...]
    # The name and the mood of each player who is not at rest.
    moods: tuple[tuple[str, Mood], ...]
    # A line of commentary.
    remark: Line | None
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
    # These are for a big display.
    billing: Billing | None
    finale: Finale | None


class HeldCard(NamedTuple):
    card: Card
    # Among those of its rank, from 0.
    position: int


# What a tap gives back: a control's id, a card, a rank to ask for, a seat, or who is predicted to be last.
Target = str | HeldCard | Rank | Placard | Character
