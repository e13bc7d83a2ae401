"""What is chosen when a table is created."""

from typing import Literal, NamedTuple

from msgspec import Struct

from server.game.clashes import nonsense
from server.game.options import Value
from server.game.refusal import Refused
from server.game.rules import Rules

PaceName = Literal["relaxed", "normal", "fast", "instant"]
Sips = Literal["full", "light", "points"]
MAX_TURN_CLOCK = 600
DEFAULT_SEATS = 8
SOLO_SEATS = 4
MINUTES_A_SEAT_WAITS = 20
CHOICES = ("name", "seats", "pace", "turn_clock", "listed", "sips", "hints", "standing")


class Pace(NamedTuple):
    """Pauses, in seconds."""

    # Before a bot's move or an automatic pass.
    move: float
    # The same, where somebody might want to get in first.
    race: float
    # The most that is added to an automatic pass, to make it look chosen.
    hesitation: float
    # Before an automatic pass, where its player might have a 2 to play instead.
    countdown: float
    # For traders to look at what arrived.
    look: float
    results: float
    # How long a large moment holds the table.
    moment: float


PACES: dict[PaceName, Pace] = {
    "relaxed": Pace(move=1.3, race=2.5, hesitation=5, countdown=6, look=12, results=20, moment=2.5),
    "normal": Pace(move=0.7, race=1.5, hesitation=3.5, countdown=4, look=8, results=10, moment=2),
    "fast": Pace(move=0.35, race=1.2, hesitation=2, countdown=3, look=5, results=6, moment=1.2),
    "instant": Pace(move=0, race=0, hesitation=0, countdown=0, look=0, results=0, moment=0),
}


class SecondTry(Struct, frozen=True):
    """A finished round that is being played again, from just before one of its moves."""

    number: int
    move: int
    # How it finished the first time, under the names that the seats have now.
    ranking: tuple[str, ...]
    # What a review said of that move. It is shown only afterwards.
    advice: str = ""
    # Practice dealt it, and so another is to follow.
    practice: bool = False


class Settings(Struct, frozen=True, kw_only=True):
    rules: Rules
    name: str = ""
    seats: int = DEFAULT_SEATS
    pace: PaceName = "normal"
    # Seconds for a turn, or 0 for no clock.
    turn_clock: int = 30
    listed: bool = True
    sips: Sips = "full"
    hints: bool = True
    standing: bool = False
    tutorial: bool = False
    # The day whose deal this is, as `date.toordinal` counts. It is 0 at any other table.
    daily: int = 0
    second_try: SecondTry | None = None
    # Polite titles. Set by the server, never by a player.
    family: bool = False

    @property
    def choices(self) -> dict[str, Value]:
        """What a table's host can choose, other than the rules."""
        return {name: getattr(self, name) for name in CHOICES}

    @property
    def is_one_round(self) -> bool:
        """One person plays one round with bots, and there is no next deal."""
        return bool(self.daily or self.second_try)

    def is_spare(self, is_over: bool) -> bool:
        """Whether leaving it costs nothing, so that something else can simply take its place."""
        return bool(self.second_try or (self.daily and is_over))

    def check(self) -> None:
        if reason := nonsense(self.rules, self.seats):
            raise Refused(reason, "bad_settings")
        low, high = self.rules.min_players, self.rules.max_players
        if not low <= self.seats <= high:
            sizes = f"{low} to {high}" if low < high else high
            raise Refused(f"A {self.rules.name} table has {sizes} seats", "bad_settings")
        if self.turn_clock and not 5 <= self.turn_clock <= MAX_TURN_CLOCK:
            raise Refused(f"The turn clock is 5 to {MAX_TURN_CLOCK} seconds, or 0 for none", "bad_settings")
