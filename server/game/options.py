"""Every option and its values. `server/words/options.py` says what they mean."""

from server.game.refusal import Refused

Value = bool | int | str
Values = tuple[Value, ...]

OPTIONS: dict[str, Values] = {
    "decks": ("auto", 1, 2, 3, 4),
    "larger_sets": (True, False),
    "larger_sets_need_rank": (False, True),
    "twos": ("clear-any", "clear-single", "high"),
    "transparent_fours": (False, True),
    "four_in_a_row": ("in-turn", "any-time", "off"),
    "must_play": ("unless-deuce", "always", "never"),
    "bad_finish": (False, True),
    "going_out_clears": (True, False),
    "drinks": (True, False),
    "first_lead": ("three-of-clubs", "left-of-dealer"),
    "later_lead": ("three-of-clubs", "president", "asshole"),
    "exchange": ("best-for-worst", "request", "best-for-choice", "none"),
    "presidents_rule": ("three-running", "three-in-all", "off"),
    "titles": ("classic", "regional", "tycoon"),
    "pick_up": (True, False),
    "quick_sweep": (False, True),
    "finish_drink": (False, True),
    "equal_rank": ("skip", "skip-each", "ou-rien", "allowed", "forbidden"),
    "pass_locks_out": (False, True),
    "jokers": (False, True),
    "three_of_spades": (False, True),
    "revolution": (False, True),
    "eight_clears": (False, True),
    "fallen_president": (False, True, "at-once"),
    "seats_by_rank": (False, True),
    "three_players": (False, True),
    "match_rounds": (0, *range(2, 21)),
}

TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_POLITE: dict[Value, str] = {"asshole": "intern"}


class NoSuchValue(Refused):
    def __init__(self, called: str, values: Values) -> None:
        super().__init__(f"The {called} must be one of {', '.join(map(written, values))}", "unknown_option")
        self.called, self.values = called, values


def written(value: Value, polite: bool = False) -> str:
    """A value as JSON and TOML spell it, or as it may be typed on a family server."""
    return _POLITE[value] if polite and value in _POLITE else str(value).lower()


def parse(text: str, values: Values) -> object:
    """The value that somebody typed, or else the text itself, which `check` then refuses."""
    spellings = {written(value, polite): value for value in values for polite in (False, True)}
    return (TRUTH | spellings).get(text.lower(), text)


def check(called: str, value: object, values: Values) -> None:
    # The types are compared too, because True == 1.
    if not any(type(value) is type(choice) and value == choice for choice in values):
        raise NoSuchValue(called, values)
