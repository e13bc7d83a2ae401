"""A table's rules in words, generated from its options so that they can't disagree with the engine."""

from server.game.options import OPTIONS
from server.game.rules import Rules
from server.words.voice import Voice, four_name

Section = tuple[str, list[str]]

_ANYBODY = Voice()
_WIDTH = 78

BLURBS = {
    "classic": "Presidents & Assholes, the drinking game.",
    "regional": "4s go on anything, you can jump in, and winners ask for cards.",
    "standard": "The plain game: go higher, pass when you like, 2s high.",
    "tycoon": "Four players, three rounds, jokers and revolutions.",
    "french": "Match or miss your turn, and jump in to make four in a row.",
}


def blurb(name: str, voice: Voice = _ANYBODY) -> str:
    return voice.reword(BLURBS.get(name, "House rules."))


def in_five_lines(rules: Rules, voice: Voice = _ANYBODY) -> list[str]:
    """Enough to start playing, in lines of at most 78 columns. What doesn't fit is left to `in_full`."""
    ranks = "up to Ace, 2, then jokers (also wild)" if rules.jokers else "then up to Ace, and 2 is highest"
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
    rank = "but higher" if strict else "as high or higher"
    if not rules.larger_sets:
        return f"Follow with the same number of cards, {rank}."
    if not rules.larger_sets_need_rank:
        return f"Follow with as many cards, {rank}. More cards beat fewer."
    if strict:
        return f"Follow with the same number of cards, {rank}. Or more, no lower."
    return f"Follow with at least as many cards, {rank}."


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
            "skip": "The same rank skips a player.",
            "skip-each": "The same rank skips one player a card.",
            "ou-rien": "A 7 on a 7 means 7s or nothing.",
        }.get(rules.equal_rank, ""),
        {
            "in-turn": f"Four in a row is a {four_name(rules)} and clears.",
            "any-time": "Jump in to make four in a row, a square.",
        }.get(rules.four_in_a_row, ""),
        "Four at once make low beat high." * rules.revolution,
    ]


def _duties(rules: Rules, voice: Voice) -> list[str]:
    return [
        {
            "never": "You may pass unless you lead.",
            "always": "If you can play, you must.",
            "unless-deuce": "If you can play you must, 2s aside.",
        }[rules.must_play],
        f"Never end on a 2{' or a 4' * rules.transparent_fours}." * rules.bad_finish,
        "A pass lasts until the pile clears." * rules.pass_locks_out,
        f"{'Passes and skips' if _has_skips(rules) else 'Passes'}: a {voice.sip}." * rules.drinks,
    ]


def _stakes(rules: Rules, voice: Voice) -> list[str]:
    return [
        voice.rule(rules, "A President must win again or be last.") * bool(rules.fallen_president),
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
        case "titles":
            return f"From first to last: {OPTIONS[option].meanings[value]}"
        case "bad_finish" if value:
            return f"Ending on a 2{' or a 4' * rules.transparent_fours} puts you at the bottom."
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
                f"Otherwise play as many cards as the last play, of {rank}.",
                *always("larger_sets"),
                *(always("larger_sets_need_rank") if rules.larger_sets else []),
                *always("must_play"),
                *if_on("pass_locks_out"),
                "When nobody beats a play, the pile clears and whoever made it leads.",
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
