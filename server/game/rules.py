"""The rules that a table plays by, and the rule sets that are presets of them."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, structs

from server.game.cards import RANKS, RANKS_AND_JOKER, Rank
from server.game.options import Value, check, values_of
from server.game.refusal import Refused


class Rules(Struct, frozen=True, kw_only=True):
    """The defaults are `classic`. `server/words/options.py` says what each option means."""

    name: str = "classic"
    max_players: int = 16

    decks: int | Literal["auto"] = "auto"
    larger_sets: bool = True
    larger_sets_need_rank: bool = False
    twos: Literal["clear-any", "clear-single", "high"] = "clear-any"
    transparent_fours: bool = False
    four_in_a_row: Literal["in-turn", "any-time", "off"] = "in-turn"
    must_play: Literal["unless-deuce", "always", "never"] = "unless-deuce"
    bad_finish: bool = False
    going_out_clears: bool = True
    drinks: bool = True
    first_lead: Literal["three-of-clubs", "left-of-dealer"] = "three-of-clubs"
    later_lead: Literal["three-of-clubs", "president", "asshole"] = "three-of-clubs"
    exchange: Literal["best-for-worst", "request", "best-for-choice", "none"] = "best-for-worst"
    presidents_rule: Literal["three-running", "three-in-all", "off"] = "three-running"
    titles: Literal["classic", "regional", "tycoon"] = "classic"
    pick_up: bool = True
    quick_sweep: bool = False
    finish_drink: bool = False
    equal_rank: Literal["skip", "skip-each", "ou-rien", "allowed", "forbidden"] = "skip"
    pass_locks_out: bool = False
    jokers: bool = False
    three_of_spades: bool = False
    revolution: bool = False
    eight_clears: bool = False
    fallen_president: bool | Literal["at-once"] = False
    seats_by_rank: bool = False
    three_players: bool = False
    match_rounds: int = 0

    @property
    def min_players(self) -> int:
        return 3 if self.three_players else 4

    @property
    def label(self) -> str:
        """The name, which says so if a built-in rule set has been changed."""
        return self.name if PRESETS.get(self.name, self).options == self.options else f"{self.name} with changes"

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return RANKS_AND_JOKER if self.jokers else RANKS

    def check_rank(self, rank: Rank) -> None:
        if rank not in self.ranks:
            raise Refused("There are no jokers at this table", "unknown_card")

    @property
    def nonsense(self) -> str | None:
        """Why no table should play these options together, if there is a reason."""
        if self.three_of_spades and not self.jokers:
            return "The 3♠ can only beat a joker if there are jokers. Turn on Jokers"
        if self.larger_sets_need_rank and not self.larger_sets:
            return "Set must be high is a rule about larger sets. Turn on Larger sets"
        if self.equal_rank == "forbidden" and self.four_in_a_row != "off":
            return "Nobody can make four in a row if the same rank is not allowed. Turn off Four in a row"
        return None

    @property
    def options(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in OPTIONS}

    def with_options(self, options: Mapping[str, object]) -> "Rules":
        for name, value in options.items():
            if name not in OPTIONS:
                raise Refused(f"There is no option called {name[:30]!r}", "unknown_option")
            check(f"option {name}", value, OPTIONS[name])
        return structs.replace(self, **options)


# The types of these three don't list their values.
OPTIONS = values_of(Rules) | {
    "decks": ("auto", 1, 2, 3, 4),
    "fallen_president": (False, True, "at-once"),
    "match_rounds": (0, *range(2, 21)),
}

# What the three rule sets without a party have in common.
_SOBER = Rules(
    larger_sets=False,
    must_play="never",
    going_out_clears=False,
    drinks=False,
    exchange="best-for-choice",
    presidents_rule="off",
    pick_up=False,
)
_STANDARD = structs.replace(
    _SOBER, name="standard", twos="high", equal_rank="forbidden", four_in_a_row="off", later_lead="president"
)

PRESETS: dict[str, Rules] = {
    "classic": Rules(),
    "regional": Rules(
        name="regional",
        max_players=8,
        decks=1,
        twos="clear-single",
        transparent_fours=True,
        four_in_a_row="any-time",
        must_play="always",
        bad_finish=True,
        going_out_clears=False,
        drinks=False,
        first_lead="left-of-dealer",
        later_lead="president",
        exchange="request",
        presidents_rule="three-in-all",
        titles="regional",
        pick_up=False,
        quick_sweep=True,
    ),
    "standard": _STANDARD,
    "tycoon": structs.replace(
        _STANDARD,
        name="tycoon",
        max_players=4,
        decks=1,
        jokers=True,
        three_of_spades=True,
        revolution=True,
        eight_clears=True,
        fallen_president="at-once",
        later_lead="asshole",
        titles="tycoon",
        match_rounds=3,
    ),
    "french": structs.replace(
        _SOBER,
        name="french",
        max_players=8,
        decks=1,
        equal_rank="ou-rien",
        four_in_a_row="any-time",
        bad_finish=True,
        first_lead="left-of-dealer",
        later_lead="asshole",
    ),
}


def preset(name: str, presets: Mapping[str, Rules] = PRESETS) -> Rules:
    try:
        return presets[name.lower()]
    except KeyError:
        known = ", ".join(presets)
        raise Refused(f"There is no rule set called {name[:30]!r}. Choose from {known}", "unknown_rules") from None
