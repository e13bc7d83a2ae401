"""Every option: its label, its values, and a line that says what each means."""

from typing import NamedTuple

from server.game.refusal import Refused

Value = bool | int | str
TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Option(NamedTuple):
    label: str
    meanings: dict[Value, str]

    def parse(self, text: str) -> object:
        """The value that somebody typed, or else the text itself, which `check` then refuses."""
        values = {written(value): value for value in self.meanings}
        # A family server spells one of them politely.
        values |= {"intern": "asshole"} if "asshole" in values else {}
        return values.get(text.lower(), TRUTH.get(text.lower(), text))

    def check(self, called: str, value: object) -> None:
        # By type too, because True == 1.
        if not any(type(value) is type(choice) and value == choice for choice in self.meanings):
            raise Refused(f"The {called} must be one of {', '.join(map(written, self.meanings))}", "unknown_option")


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
            False: "Pairs only on pairs: play exactly as many cards as the last play.",
        },
    ),
    "larger_sets_need_rank": Option(
        "Set must be high",
        {
            False: "More cards win whatever their rank: two 3s beat a King.",
            True: "More cards must also be as high: two 3s don't beat a King.",
        },
    ),
    "twos": Option(
        "Twos",
        {
            "clear-any": "2s go on anything, alone or together. They clear the pile, and you lead.",
            "clear-single": "2s go one at a time, on anything. A 2 clears the pile, and you lead.",
            "high": "A 2 is simply the highest rank.",
        },
    ),
    "transparent_fours": Option(
        "See-through 4s",
        {
            False: "A 4 is an ordinary card.",
            True: "One 4 goes on anything and changes nothing: the card under it is still the one to beat.",
        },
    ),
    "four_in_a_row": Option(
        "Four in a row",
        {
            "in-turn": "Four of a rank in a row is a Social: the pile clears, and whoever made it leads.",
            "any-time": "Four of a rank in a row is a square: complete it, even out of turn, and you lead.",
            "off": "Four of a rank in a row is nothing special.",
        },
    ),
    "must_play": Option(
        "Must play",
        {
            "unless-deuce": "If you can play you must, but you never have to spend a 2.",
            "always": "If you can play you must, even if it costs you a 2 or splits a set.",
            "never": "You may pass whenever you are not leading.",
        },
    ),
    "bad_finish": Option(
        "Bad finish",
        {
            False: "You may go out on any card.",
            True: "Ending on a 2 or a see-through 4 puts you at the bottom.",
        },
    ),
    "going_out_clears": Option(
        "Going out clears",
        {
            True: "When somebody goes out the pile clears and the next player leads.",
            False: "When somebody goes out, the others may still beat their last play.",
        },
    ),
    "drinks": Option(
        "Drinks",
        {
            True: "A pass or being skipped is a sip, and four in a row is a sip for everybody.",
            False: "There is no sip for passing.",
        },
    ),
    "first_lead": Option(
        "First lead",
        {
            "three-of-clubs": "Whoever has the 3♣ starts the first round.",
            "left-of-dealer": "The player on the dealer's left leads the first round.",
        },
    ),
    "later_lead": Option(
        "Later leads",
        {
            "three-of-clubs": "In later rounds, whoever has the 3♣ starts.",
            "president": "In later rounds, the President starts.",
            "asshole": "In later rounds, the Asshole starts.",
        },
    ),
    "exchange": Option(
        "Exchange",
        {
            "best-for-worst": "The losers' best cards are swapped for the winners' worst.",
            "request": "Winners ask the losers for the cards they want, and give back what they like.",
            "best-for-choice": "The losers hand over their best cards, and the winners choose what goes back.",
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
            True: "Picking up before the Asshole costs a sip. The Asshole, then the President, can give out sips.",
            False: "Cards are dealt straight to your hand, and nobody gets to boss the others.",
        },
    ),
    "quick_sweep": Option(
        "Quick sweep",
        {
            False: "The Asshole sweeps the used cards away, in their own time.",
            True: "The Asshole sweeps the used cards away, and has five seconds to do it after a 2.",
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
        "Same rank",
        {
            "skip": "Matching the last play, such as a 7 on a 7, skips the next player.",
            "skip-each": "A match skips one player for each card in it.",
            "ou-rien": "After a match, the next player must match too or lose their turn.",
            "allowed": "You may play a 7 on a 7, and nobody is skipped.",
            "forbidden": "You must go higher: a 7 can't go on a 7.",
        },
    ),
    "pass_locks_out": Option(
        "A pass lasts",
        {
            False: "A pass costs one turn, and you are in again next time round.",
            True: "Once you pass, you are out until the pile clears.",
        },
    ),
    "jokers": Option(
        "Jokers",
        {
            False: "There are no jokers.",
            True: "Two jokers. Alone, a joker is the highest card. In a set, it copies the others.",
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
            True: "Four cards at once are a revolution: low beats high, until the next one or a new round.",
        },
    ),
    "eight_clears": Option(
        "An 8 clears",
        {
            False: "An 8 is an ordinary card.",
            True: "An 8 must beat the pile as usual. Then the pile clears, and you lead.",
        },
    ),
    "fallen_president": Option(
        "Fallen President",
        {
            False: "A President finishes like anybody else.",
            True: "A President who doesn't win the next round comes last in it.",
            "at-once": "If somebody else goes out first, the President is out of the round, and last.",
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


# How a form groups the options: each group's name, a line about it, and its options.
GROUPS: dict[str, tuple[str, tuple[str, ...]]] = {
    "Playing": (
        "What goes on what, and when you may pass.",
        ("equal_rank", "larger_sets", "larger_sets_need_rank", "must_play", "pass_locks_out", "first_lead"),
    ),
    "Special cards": (
        "The powers of 2s, 4s, 8s, jokers and four of a rank.",
        ("twos", "transparent_fours", "eight_clears", "four_in_a_row", "revolution", "jokers", "three_of_spades"),
    ),
    "Going out": (
        "What happens as players finish, and what they are called.",
        ("going_out_clears", "bad_finish", "fallen_president", "titles"),
    ),
    "Dealing": (
        "The decks, the exchange, and how one round leads to the next.",
        ("decks", "exchange", "later_lead", "seats_by_rank", "three_players", "match_rounds"),
    ),
    "The party": (
        "Sips, chores and Presidents' rules.",
        ("drinks", "pick_up", "quick_sweep", "presidents_rule", "finish_drink"),
    ),
}


def written(value: Value) -> str:
    """An option's value as JSON and TOML spell it."""
    return str(value).lower()


def check(name: str, value: object) -> None:
    if name not in OPTIONS:
        raise Refused(f"There is no option called {name[:30]!r}", "unknown_option")
    OPTIONS[name].check(f"option {name}", value)
