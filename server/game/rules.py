"""The engine's options, and the rule sets that are presets of them."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from server.game.cards import JOKER_RANK, RANKS, Rank
from server.game.refusal import Refused

Value = bool | int | str


class Rules(Struct, frozen=True, kw_only=True):
    """The defaults are `classic`. `OPTIONS` says what each value means."""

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
    fallen_president: bool = False
    seats_by_rank: bool = False
    three_players: bool = False
    match_rounds: int = 0

    @property
    def min_players(self) -> int:
        return 3 if self.three_players else 4

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return (*RANKS, JOKER_RANK) if self.jokers else RANKS

    def check_rank(self, rank: Rank) -> None:
        if rank not in self.ranks:
            raise Refused("There are no jokers at this table", "unknown_card")

    @property
    def nonsense(self) -> str | None:
        """Why no table should play these options together, if there is a reason."""
        if self.three_of_spades and not self.jokers:
            return "The 3♠ can only beat a joker if there are jokers. Turn on Jokers"
        if self.larger_sets_need_rank and not self.larger_sets:
            return "A larger set can't be made to outrank when there are no larger sets"
        if self.equal_rank == "forbidden" and self.four_in_a_row != "off":
            return "A run of four needs equal ranks to be allowed. Turn off Four in a row"
        return None

    @property
    def options(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in OPTIONS}

    def with_options(self, options: Mapping[str, object]) -> "Rules":
        for name, value in options.items():
            _check(name, value)
        return structs.replace(self, **options)


class Option(NamedTuple):
    label: str
    meanings: dict[Value, str]


OPTIONS: dict[str, Option] = {
    "decks": Option(
        "Decks",
        {
            "auto": "One deck for every four players or so, counted at each deal.",
            1: "One deck, however many play.",
            2: "Two decks, however many play.",
            3: "Three decks, however many play.",
            4: "Four decks, however many play.",
        },
    ),
    "larger_sets": Option(
        "Larger sets",
        {
            True: "More cards beat fewer: a pair goes on a single, a triple on a pair.",
            False: "Doubles only on doubles: play exactly as many cards as the top.",
        },
    ),
    "larger_sets_need_rank": Option(
        "Set must outrank",
        {
            False: "A larger set may be of any rank: 3 3 beats a King.",
            True: "A larger set must also rank at least as high as the top.",
        },
    ),
    "twos": Option(
        "Twos",
        {
            "clear-any": "Any number of 2s go on anything and clear the pile; their player leads.",
            "clear-single": "One 2 goes on anything and clears the pile; its player leads.",
            "high": "A 2 is simply the highest rank.",
        },
    ),
    "transparent_fours": Option(
        "Transparent 4s",
        {
            False: "A 4 is an ordinary card.",
            True: "One 4 goes on anything and changes nothing: the card under it is still the top.",
        },
    ),
    "four_in_a_row": Option(
        "Four in a row",
        {
            "in-turn": "Four of a rank in a row is a Social: the pile clears and its player leads.",
            "any-time": "Four of a rank in a row is a square: complete it, even out of turn, and you lead.",
            "off": "Four of a rank in a row is nothing special.",
        },
    ),
    "must_play": Option(
        "Must play",
        {
            "unless-deuce": "If you can play you must, but you never have to spend a 2.",
            "always": "If you can play you must, even if it costs your best card or splits a set.",
            "never": "You may pass whenever you are not leading.",
        },
    ),
    "bad_finish": Option(
        "Bad finish",
        {
            False: "You may go out on any card.",
            True: "Going out on a 2 or a transparent 4 sends you to the bottom.",
        },
    ),
    "going_out_clears": Option(
        "Going out clears",
        {
            True: "When somebody goes out the pile clears and the next player leads.",
            False: "When somebody goes out the pile stands and the others have their go.",
        },
    ),
    "drinks": Option(
        "Drinks",
        {
            True: "A pass or being skipped is a sip, and four in a row is a sip for everybody.",
            False: "Passes and skips cost nothing.",
        },
    ),
    "first_lead": Option(
        "First lead",
        {
            "three-of-clubs": "The 3♣ opens the first round.",
            "left-of-dealer": "The player on the dealer's left leads the first round.",
        },
    ),
    "later_lead": Option(
        "Later leads",
        {
            "three-of-clubs": "After the exchange, the 3♣ opens.",
            "president": "After the exchange, the President leads.",
            "asshole": "After the exchange, the Asshole leads.",
        },
    ),
    "exchange": Option(
        "Exchange",
        {
            "best-for-worst": "The losers' best cards are swapped for the winners' worst.",
            "request": "The winners ask the losers for ranks, then give back any cards they like.",
            "best-for-choice": "The losers' best cards go up, and the winners choose what goes back.",
            "none": "No cards change hands between rounds.",
        },
    ),
    "presidents_rule": Option(
        "President's rule",
        {
            "three-running": "Whoever is President three rounds running makes a rule.",
            "three-in-all": "Whoever is President for the third time makes a rule.",
            "off": "Presidents make no rules.",
        },
    ),
    "titles": Option(
        "Titles",
        {
            "classic": "President, Vice President, Neutral, Vice Asshole and Asshole.",
            "regional": "President, Vice President, Neutral, Beer Server and Asshole.",
            "tycoon": "Tycoon, Rich, Commoner, Poor and Beggar.",
        },
    ),
    "pick_up": Option(
        "Wait to pick up",
        {
            True: "Pick up before the Asshole: a sip. The Asshole, then the President, can order sips.",
            False: "Cards are dealt straight to your hand, and nobody gives orders.",
        },
    ),
    "quick_sweep": Option(
        "Quick sweep",
        {
            False: "The Asshole sweeps dead cards away, in their own time.",
            True: "The Asshole sweeps dead cards away, and has five seconds to do it after a 2.",
        },
    ),
    "finish_drink": Option(
        "Three times last",
        {
            False: "Being the Asshole three rounds running costs nothing extra.",
            True: "Asshole three rounds running: finish your drink. You may always decline.",
        },
    ),
    "equal_rank": Option(
        "Equal rank",
        {
            "skip": "The same rank and number as the top is a match, and skips the next player.",
            "skip-each": "A match skips one player for each card in it.",
            "ou-rien": "After a match, the next player must match too or lose their turn.",
            "allowed": "You may play the same rank as the top, and nobody is skipped.",
            "forbidden": "As many cards as the top must be of a higher rank, not the same.",
        },
    ),
    "pass_locks_out": Option(
        "Pass locks out",
        {
            False: "A pass costs one turn, and you are in again next time round.",
            True: "Once you pass, you are out until the pile clears.",
        },
    ),
    "jokers": Option(
        "Jokers",
        {
            False: "There are no jokers.",
            True: "Two jokers: the highest rank when alone, and wild in a set.",
        },
    ),
    "three_of_spades": Option(
        "3♠ beats a joker",
        {
            False: "The 3♠ is an ordinary 3.",
            True: "The 3♠ beats a lone joker and clears the pile.",
        },
    ),
    "revolution": Option(
        "Revolution",
        {
            False: "The order of the ranks never changes.",
            True: "Four cards at once reverse the ranks, until the next four or the next round.",
        },
    ),
    "eight_clears": Option(
        "An 8 clears",
        {
            False: "An 8 is an ordinary card.",
            True: "8s go by the usual rules, and then clear the pile; their player leads.",
        },
    ),
    "fallen_president": Option(
        "Fallen President",
        {
            False: "A President finishes like anybody else.",
            True: "A President who is not first again goes to the bottom.",
        },
    ),
    "seats_by_rank": Option(
        "Seats by rank",
        {
            False: "Everybody keeps their seat.",
            True: "Seats change each round, so that play goes from first place to last.",
        },
    ),
    "three_players": Option(
        "Tables of three",
        {
            False: "A game needs four, and bots make up the numbers.",
            True: "Three can play, and then only the President and the Asshole trade.",
        },
    ),
    "match_rounds": Option(
        "Match",
        {
            0: "Nobody wins overall: the game goes on until you stop.",
            **{n: f"A match of {n} rounds. Each player that you beat is worth 10 points." for n in range(2, 21)},
        },
    ),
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
        fallen_president=True,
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
        later_lead="asshole",
    ),
}


def preset(name: str, presets: Mapping[str, Rules] = PRESETS) -> Rules:
    try:
        return presets[name.lower()]
    except KeyError:
        known = ", ".join(presets)
        raise Refused(f"There is no rule set called {name[:30]!r}. Choose from {known}", "unknown_rules") from None


def written(value: Value) -> str:
    """An option's value as JSON and TOML spell it."""
    return str(value).lower()


def _check(name: str, value: object) -> None:
    if name not in OPTIONS:
        raise Refused(f"There is no option called {name[:30]!r}", "unknown_option")
    allowed = OPTIONS[name].meanings
    # By type too, because True == 1.
    if not any(type(value) is type(choice) and value == choice for choice in allowed):
        raise Refused(f"The option {name} must be one of {', '.join(map(written, allowed))}", "unknown_option")
