"""How much one person may ask of the lobby. Each limit is well above anything that real play needs."""

from typing import NamedTuple

from server.game.refusal import Refused
from server.lobby.clock import LobbyClock

MAX_TABLES = 300
SECONDS_DESERTED = 12 * 3600
# Standing tables count towards `MAX_TABLES`, and never give way to a new one.
MAX_STANDING_TABLES, MAX_STANDING_EACH = 100, 3
# A deserted standing table keeps its seats and its round for this long.
SECONDS_UNTIL_ADJOURNED = 3600


class Rate(NamedTuple):
    burst: int
    a_minute: int
    refusal: str


# These count for each connection.
TALK = Rate(15, 60, "Slow down: that is a lot of talk")
MOVING_ABOUT = Rate(40, 60, "Slow down: wait a moment before trying that again")
# So many of an address's screens start with some free keys, which is more than a whole party opens.
SCREENS = Rate(64, 10, "")
FREE_KEYS = 15
# This counts for each player. Asking for a review again is free.
REVIEWS = Rate(5, 2, "That is a lot of reviews. Wait half a minute")

# These count wrong guesses for each address, which a whole party may share.
CODES = Rate(60, 30, "Too many wrong table codes. Wait a minute")
TOKENS = Rate(20, 10, "Too many wrong tokens. Wait a minute")
PASSWORDS = Rate(30, 10, "Too many wrong passwords. Wait a minute")

_TIDY_ABOVE = 4096


class Allowance:
    """A leaky bucket for each of several spenders."""

    def __init__(self, clock: LobbyClock) -> None:
        self._clock = clock
        # When each bucket will be empty again.
        self._clear_at: dict[tuple[Rate, str], float] = {}

    def check(self, rate: Rate, who: str) -> None:
        now = self._clock.now()
        owed = (self._clear_at.get((rate, who), now) - now) * rate.a_minute / 60
        if owed > rate.burst - 1 + 1e-3:
            raise Refused(rate.refusal, "rate_limited")

    def spend(self, rate: Rate, who: str) -> None:
        now = self._clock.now()
        self.check(rate, who)
        if len(self._clear_at) > _TIDY_ABOVE:
            self._clear_at = {key: at for key, at in self._clear_at.items() if at > now}
        self._clear_at[rate, who] = max(now, self._clear_at.get((rate, who), now)) + 60 / rate.a_minute
