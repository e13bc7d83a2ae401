"""A table's rules in words, generated from its options so that they can't disagree with the engine."""

from server.game.options import OPTIONS
from server.game.rules import Rules
from server.words.voice import Voice, four_name

Section = tuple[str, list[str]]

_ANYBODY = Voice()
_WIDTH = 78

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
    """Enough to start playing, in lines of at most 78 columns. What doesn't fit is left to `in_full`."""
    ranks = "up to Ace, 2, then jokers (also wild)" if rules.jokers else "then up to Ace, and 2 is top"
    lines, spare = [], []
    for phrases in (_special_cards(rules), _special_sets(rules), _duties(rules, voice)):
        line = ""
        for phrase in filter(None, phrases):
            if len(line) + len(phrase) < _WIDTH:
                line = f"{line} {phrase}".strip()
            else:
                spare.append(phrase)
        lines.append(line)
    spare += filter(None, _stakes(rules, voice))
    for phrase in spare:
        shortest = min(range(len(lines)), key=lambda at: len(lines[at]))
        if len(lines[shortest]) + len(phrase) < _WIDTH:
            lines[shortest] = f"{lines[shortest]} {phrase}".strip()
    basics = iter(("When nobody beats a play, the pile clears.", "Lead one card, or several of one rank."))
    return [
        f"Get rid of your cards first. 3 is low, {ranks}.",
        _following(rules),
        *(line or next(basics) for line in lines),
    ]


def _following(rules: Rules) -> str:
    strict = rules.equal_rank == "forbidden"
    rank = "of a higher rank" if strict else "the same rank or higher"
    if not rules.larger_sets:
        return f"Play as many cards as the top, {rank}."
    if not rules.larger_sets_need_rank:
        return f"Play as many cards as the top, {rank}. More cards beat fewer."
    if strict:
        return f"Play as many cards as the top, {rank}. Or more, at least as high."
    return f"Play at least as many cards as the top, {rank}."


def _special_cards(rules: Rules) -> list[str]:
    return [
        "A 2 clears the pile." * (rules.twos != "high"),
        "A 4 goes on anything and changes nothing." * rules.transparent_fours,
        "An 8 clears the pile." * rules.eight_clears,
        "The 3♠ beats a lone joker." * rules.three_of_spades,
    ]


def _special_sets(rules: Rules) -> list[str]:
    return [
        {
            "skip": "A match skips a player.",
            "skip-each": "A match skips one player a card.",
            "ou-rien": "After a match, match or pass.",
        }.get(rules.equal_rank, ""),
        {
            "in-turn": f"Four in a row is a {four_name(rules)} and clears.",
            "any-time": "Four in a row, even out of turn, is a square.",
        }.get(rules.four_in_a_row, ""),
        "Four at once reverse the ranks." * rules.revolution,
    ]


def _duties(rules: Rules, voice: Voice) -> list[str]:
    return [
        "You may pass unless you lead." if rules.must_play == "never" else "If you can play, you must.",
        f"Never go out on a 2{' or a 4' * rules.transparent_fours}." * rules.bad_finish,
        "A pass lasts until a clear." * rules.pass_locks_out,
        f"{'Passes and skips' if _has_skips(rules) else 'Passes'}: a {voice.sip}." * rules.drinks,
    ]


def _stakes(rules: Rules, voice: Voice) -> list[str]:
    return [
        voice.rule(rules, "A President not first again is last.") * bool(rules.fallen_president),
        f"Most points in {rules.match_rounds} rounds wins." * bool(rules.match_rounds),
    ]


def _has_skips(rules: Rules) -> bool:
    return rules.equal_rank in ("skip", "skip-each")


def meaning(rules: Rules, option: str) -> str:
    """An option's line of help, less whatever the table's other options make untrue."""
    value = getattr(rules, option)
    match option:
        case "drinks" if value:
            four = ", and four in a row is a sip for everybody" * (rules.four_in_a_row != "off")
            return f"A pass{' or being skipped' * _has_skips(rules)} is a sip{four}."
        case "quick_sweep" if rules.twos == "high":
            value = False
        case "pass_locks_out" if value and rules.equal_rank == "ou-rien":
            return "Once you pass, you are out until the pile clears, unless you had to match."
    return OPTIONS[option].meanings[value]


def in_full(rules: Rules, voice: Voice = _ANYBODY) -> list[Section]:
    def always(*options: str) -> list[str]:
        return [meaning(rules, option) for option in options]

    def if_on(*options: str) -> list[str]:
        return always(*(option for option in options if getattr(rules, option)))

    suits = "" if rules.three_of_spades else " Suits don't matter."
    rank = "a higher rank" if rules.equal_rank == "forbidden" else "the same rank or higher"
    special = [
        "When you must match, nothing else goes but cards that make four in a row."
        if rules.four_in_a_row != "off"
        else "When you must match, nothing else goes."
    ] * (rules.equal_rank == "ou-rien")
    sections = [
        (
            "The idea",
            [
                "Get rid of your cards first and you rule the next round.",
                f"Ranks rise 3 4 5 6 7 8 9 10 J Q K A 2{' Joker' * rules.jokers}.{suits}",
                *always("decks", "first_lead"),
                *if_on("three_players", "match_rounds"),
                *["A tie goes to the better place in the last round."] * bool(rules.match_rounds),
            ],
        ),
        (
            "Your turn",
            [
                "On an empty pile, lead one card or several of one rank.",
                f"Otherwise play as many cards as the top, of {rank}.",
                *always("larger_sets"),
                *(always("larger_sets_need_rank") if rules.larger_sets else []),
                *always("must_play"),
                *if_on("pass_locks_out"),
                "When nobody beats a play, the pile clears and its player leads.",
            ],
        ),
        (
            "Special plays",
            [
                *always("equal_rank"),
                *special,
                *always("twos", "transparent_fours"),
                *if_on("eight_clears", "jokers", "three_of_spades", "revolution"),
                *["Jokers stay highest in a revolution."] * (rules.jokers and rules.revolution),
                *always("four_in_a_row", "drinks"),
            ],
        ),
        ("Going out", [*always("going_out_clears", "bad_finish"), *if_on("fallen_president"), *always("titles")]),
        ("Between rounds", [*always("exchange", "later_lead"), *if_on("seats_by_rank")]),
        ("The party", always("pick_up", "quick_sweep", "presidents_rule", "finish_drink")),
    ]
    return [(heading, [voice.rule(rules, line) for line in lines]) for heading, lines in sections]


def as_text(sections: list[Section]) -> str:
    return "\n".join("\n".join((title, *(f"  {line}" for line in lines), "")) for title, lines in sections)
