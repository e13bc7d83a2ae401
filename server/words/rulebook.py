"""A table's rules in words, generated from its options so that they can't disagree with the engine."""

from server.game.rules import OPTIONS, Rules
from server.words.voice import Voice, four_name

Section = tuple[str, list[str]]

_ANYBODY = Voice()

BLURBS = {
    "classic": "Presidents & Assholes, the drinking game.",
    "regional": "Transparent 4s, squares out of turn, and asking for cards.",
    "standard": "The plain game: go higher, pass when you like, 2s high.",
    "tycoon": "Four players, three rounds, jokers and revolutions.",
    "french": "Match or miss your turn, and squares at any time.",
}


def blurb(name: str, voice: Voice = _ANYBODY) -> str:
    return voice.say(BLURBS.get(name, "House rules."))


def in_five_lines(rules: Rules, voice: Voice = _ANYBODY) -> list[str]:
    """Enough to start playing. Each line fits a screen of 80 columns."""
    larger = " More cards beat fewer." if rules.larger_sets else ""
    fours = " A 4 goes on anything and changes nothing." if rules.transparent_fours else ""
    four = {
        "in-turn": f" Four in a row is a {four_name(rules)} and clears.",
        "any-time": " Four in a row, even out of turn, is a square.",
        "off": "",
    }[rules.four_in_a_row]
    must = "You may always pass." if rules.must_play == "never" else "If you can play, you must."
    ending = " Never go out on a 2" + (" or a 4." if rules.transparent_fours else ".") if rules.bad_finish else ""
    return [
        "Get rid of your cards first. 3 is low, then up to Ace, and 2 is top.",
        f"Play as many cards as the top, the same rank or higher.{larger}",
        f"A 2 clears the pile.{fours}",
        f"A match skips a player.{four}",
        must + ending + (f" Passes and skips: a {voice.sip}." if rules.drinks else ""),
    ]


def in_full(rules: Rules, voice: Voice = _ANYBODY) -> list[Section]:
    def meaning(*names: str) -> list[str]:
        return [voice.say(OPTIONS[name].meanings[getattr(rules, name)]) for name in names]

    return [
        (
            "The idea",
            [
                "Get rid of your cards first and you rule the next round.",
                "Ranks rise 3 4 5 6 7 8 9 10 J Q K A 2. Suits don't matter.",
                *meaning("decks", "first_lead"),
            ],
        ),
        (
            "Your turn",
            [
                "On an empty pile, lead one card or several of one rank.",
                "Otherwise play as many cards as the top, of the same rank or higher.",
                *meaning("larger_sets"),
                *(meaning("larger_sets_need_rank") if rules.larger_sets else []),
                *meaning("must_play"),
                "When nobody beats a play, the pile clears and its player leads.",
            ],
        ),
        (
            "Special plays",
            [
                "The same rank and number as the top is a match, and skips the next player.",
                *meaning("twos", "transparent_fours", "four_in_a_row", "drinks"),
            ],
        ),
        ("Going out", meaning("going_out_clears", "bad_finish", "titles")),
        ("Between rounds", meaning("exchange", "later_lead")),
        ("The party", meaning("pick_up", "quick_sweep", "presidents_rule", "finish_drink")),
    ]


def as_text(sections: list[Section]) -> str:
    return "\n".join("\n".join((title, *(f"  {line}" for line in lines), "")) for title, lines in sections)
