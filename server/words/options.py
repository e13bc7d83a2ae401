"""What each card rule, table setting and preference is called, and what its values mean."""

from typing import NamedTuple

from server.game.cards import Card
from server.game.options import NoSuchValue, Value, written
from server.game.refusal import Refused
from server.game.titles import TITLES, titles_of
from server.table.commands import Level
from server.words.voice import Sentence, Voice, Words, listed

# Plays, each on the one before. None is a card that lies face down.
Picture = tuple[tuple[Card | None, ...], ...]

# Each one's label, and what its values mean. Those have no last full stop, since a line of the log may go on.
_OPTIONS: dict[str, tuple[Words, dict[Value, Words]]] = {
    # The card rules.
    "decks": ("Decks", {
        "auto": "One deck for every four players or so, counted at each deal",
        1: "One deck, however many play",
        2: "Two decks, however many play",
        3: "Three decks, however many play",
        4: "Four decks, however many play",
    }),
    "larger_sets": ("Larger sets", {
        True: "More cards beat fewer: a pair goes on a single, a triple on a pair",
        False: "Pairs only on pairs: play exactly as many cards as the last play",
    }),
    "larger_sets_need_rank": ("Set must be high", {
        False: "More cards win whatever their rank: two 7s beat a King",
        True: "More cards must also be as high: two 7s don't beat a King",
    }),
    "twos": ("Twos", {
        "clear-any": "2s go on anything, alone or together. They clear the pile, and you lead",
        "clear-single": "2s go one at a time, on anything. A 2 clears the pile, and you lead",
        "high": "A 2 is simply the highest rank",
        "low": "A 2 is simply the lowest rank, so the Ace is the highest",
    }),
    "transparent_fours": ("See-through 4s", {
        False: "A 4 is an ordinary card",
        True: "One 4 goes on anything and changes nothing: the card under it is still the one to beat",
    }),
    "four_in_a_row": ("Four in a row", {
        "in-turn": "Four of a rank in a row is a Social: the pile clears, and whoever made it leads",
        "any-time": "Four of a rank in a row is a square: complete it, even out of turn, and you lead",
        "off": "Four of a rank in a row is nothing special",
    }),
    "must_play": ("Must play", {
        "unless-deuce": "If you can play you must, but you never have to spend a 2",
        "always": "If you can play you must, even if it costs you a 2 or splits a set",
        "never": "You may pass whenever you are not leading",
    }),
    "bad_finish": ("Bad finish", {
        False: "You may go out on any card",
        True: "Ending on a 2 or a see-through 4 puts you at the bottom",
        "power-cards": "Ending on a joker, the strongest rank or a card that clears puts you at the bottom",
    }),
    "going_out_clears": ("Going out clears", {
        True: "When somebody goes out the pile clears and the next player leads",
        False: "When somebody goes out, the others may still beat their last play",
    }),
    "drinks": (Sentence("Drinks", points="Points"), {
        True: Sentence(
            "A pass or being skipped is a sip, and four in a row is a sip for everybody",
            points="A pass or being skipped is a point, and four in a row is a point for everybody",
        ),
        False: Sentence("There is no sip for passing", points="There is no point for passing"),
    }),
    "first_lead": ("First lead", {
        "three-of-clubs": "Whoever has the 3♣ starts the first round",
        "left-of-dealer": "The player on the dealer's left leads the first round",
        "three-of-diamonds": "Whoever has the 3♦ starts the first round",
        "seven-of-diamonds": "Whoever has the 7♦ starts the first round",
        "queen-of-hearts": "Whoever has the Q♥ starts the first round",
    }),
    "opening_card_played": ("Play that card", {
        True: "The card that starts the round must be in the first play",
        False: "Whoever has the card that starts the round may lead anything",
    }),
    "later_lead": ("Later leads", {
        "three-of-clubs": "In later rounds, whoever has the 3♣ starts",
        "president": "In later rounds, the {top} starts",
        "asshole": "In later rounds, the {bottom} starts",
    }),
    "exchange": ("Exchange", {
        "best-for-worst": "The losers' best cards are swapped for the winners' worst",
        "request": "Winners ask the losers for the cards they want, and give back what they like",
        "best-for-choice": "The losers hand over their best cards, and the winners choose what goes back",
        "none": "No cards change hands between rounds",
    }),
    "presidents_rule": ("President's rule", {
        "three-running": "Whoever is {top} three rounds running makes a rule",
        "three-in-all": "Whoever is {top} for the third time makes a rule",
        "off": "{top}s make no rules",
    }),
    "titles": ("Titles", {
        name: Sentence(listed(titles), polite=listed(titles_of(name, True))) for name, titles in TITLES.items()
    }),
    "pick_up": ("Wait to pick up", {
        True: Sentence(
            "Picking up before the {bottom} costs a sip. The {bottom}, then the {top}, can give out sips",
            points="Picking up before the {bottom} costs a point. The {bottom}, then the {top}, can give penalties",
        ),
        False: "Cards are dealt straight to your hand, and nobody gets to boss the others",
    }),
    "quick_sweep": ("Quick sweep", {
        False: "The {bottom} sweeps the used cards away, in their own time",
        True: "The {bottom} sweeps the used cards away, and has five seconds to do it after a 2",
    }),
    "finish_drink": ("Three times last", {
        False: "Being the {bottom} three rounds running costs nothing extra",
        True: Sentence(
            "{bottom} three rounds running: finish your drink. You may always decline",
            points="{bottom} three rounds running: take five points. You may always decline",
        ),
    }),
    "equal_rank": ("Same rank", {
        "skip": "Matching the last play, such as a 7 on a 7, skips the next player",
        "skip-each": "A match skips one player for each card in it",
        "ou-rien": "After a match, the next player must match too or lose their turn",
        "allowed": "You may play a 7 on a 7, and nobody is skipped",
        "forbidden": "You must go higher: a 7 can't go on a 7",
    }),
    "pass_locks_out": ("Pass and stay out", {
        False: "A pass costs one turn, and you are in again next time round",
        True: "Once you pass, you are out until the pile clears",
    }),
    "jokers": ("Jokers", {
        False: "There are no jokers",
        True: "Two jokers. Alone, a joker is the highest card. In a set, it copies the others",
        "one": "One joker. Alone, it is the highest card. In a set, it copies the others",
    }),
    "three_of_spades": ("3♠ beats a joker", {
        False: "The 3♠ is an ordinary 3",
        True: "The 3♠ beats a lone joker and clears the pile",
    }),
    "revolution": ("Revolution", {
        False: "The order of the ranks never changes",
        True: "Four cards at once are a revolution: low beats high, until the next one or a new round",
    }),
    "eight_clears": ("An 8 clears", {
        False: "An 8 is an ordinary card",
        True: "An 8 must beat the pile as usual. Then the pile clears, and you lead",
        "sets": "An 8 that beats the pile clears it, and you lead. In a sequence it doesn't",
    }),
    "sequences": ("Sequences", {
        "off": "Cards played together are of one rank",
        "suited": "Three or more in a row, of one suit, make a sequence",
        "any-suit": "Three or more in a row, of any suits, make a sequence",
    }),
    "sequences_overlap": ("They may overlap", {
        False: "A sequence goes on one of its own length, if every card beats every card",
        True: "A sequence goes on one of its own length, if it starts at least one rank higher",
    }),
    "sequence_revolution": ("Long sequences", {
        0: "Only four of one rank make a revolution, however long a sequence is",
        4: "A sequence of four or more is a revolution too",
        5: "A sequence of five or more is a revolution too",
    }),
    "suit_lock": ("Suit lock", {
        False: "You never have to follow suit",
        True: "After two plays of the same suits, all must follow suit until the pile clears",
    }),
    "jack_back": ("Jack back", {
        False: "A Jack is an ordinary card",
        True: "A Jack, or a set of them, makes low beat high until the pile clears",
    }),
    "owner_plays_on": ("Play on your own", {
        False: "When everybody else has passed, the pile clears",
        True: "When everybody else has passed, you may beat your own play. Pass to clear the pile",
    }),
    "equal_hands": ("Equal hands", {
        False: "Every card is dealt, so some players may get one more",
        True: "Cards that won't go round are set aside, and nobody sees them",
    }),
    "pack": ("Pack", {52: "A full pack of 52", 32: "A pack of 32, from 7 up to Ace"}),
    "fallen_president": ("Fallen President", {
        False: "A {top} finishes like anybody else",
        True: "A {top} who doesn't win the next round comes last in it",
        "at-once": "If somebody else goes out first, the {top} is out of the round, and last",
    }),
    "seats_by_rank": ("Seats by rank", {
        False: "Everybody keeps their seat",
        True: "Seats change each round, so that play goes from first place to last",
    }),
    "three_players": ("Tables of three", {
        False: "A game needs four, and bots make up the numbers",
        True: "Three can play, and then only the {top} and the {bottom} trade",
    }),
    "match_rounds": ("Match", {
        0: "Nobody wins overall: the game goes on until you stop",
        **{n: f"A match of {n} rounds. Each player that you beat is worth 10 points" for n in range(2, 21)},
    }),
    # A table's other settings.
    "pace": ("Pace", {
        "relaxed": "Long pauses, with time to follow every move",
        "normal": "Bots and automatic passes take about a second",
        "fast": "Short pauses, for people who know the game",
        "instant": "No pauses, countdowns or automatic passes. Meant for programs",
    }),
    "sips": ("Drinking", {
        "full": "You sip whenever the game says so. Anybody can quietly switch to points",
        "light": "Only every third pass, skip or four in a row is a sip",
        "points": "Penalty points instead. Nobody drinks",
    }),
    "turn_clock": ("Turn clock", {
        **{n: f"After {n} seconds a bot moves for you. Never when you play alone" for n in (15, 30, 60)},
        0: "No clock: the table waits for ever",
    }),
    "hints": ("Hints", {True: "Anybody can ask for a play to be suggested", False: "Nobody gets hints"}),
    "listed": ("Listed", {
        True: "Anybody in the lobby can see it and join",
        False: "Only people who know its code can join or watch",
    }),
    "standing": ("Standing table", {
        False: "If yes, it keeps its code, its titles and a league for next time",
        True: "It is kept for next time, with its titles and a league. Whoever plays is a member",
    }),
    # A player's preferences.
    "points": ("Points, not sips", {
        False: "You sip when the table does",
        True: "You get penalty points in place of sips. Nobody is told",
    }),
    "bell": ("Bell", {True: "The terminal rings when it is your turn", False: "No bell"}),
    "effects": ("Effects", {
        True: "Cards fly, and turn over one by one",
        False: "The same things are shown, but still",
    }),
    "tips": ("Tips", {True: "A line explains each rule the first time it affects you", False: "No explanations"}),
    "four_colour": ("Four-colour deck", {False: "Red and black suits", True: "Green clubs and blue diamonds"}),
    "by_suit": ("Hand by suit", {
        False: "Your hand is sorted by rank",
        True: "At a table where suits count, your hand is sorted by suit",
    }),
    "played_ranks": ("Count the cards", {
        False: "You keep count yourself",
        True: "At a table with hints, a strip shows how many of each rank have been played",
    }),
    "announce": ("Say names aloud", {
        False: "The big display says nothing",
        True: "The big display announces players by name, in the browser's own voice",
    }),
    "stay_awake": ("Keep the screen on", {
        False: "The screen may sleep",
        True: "A silent video plays at a table. It uses more battery, and may stop your music",
    }),
    "mouse": ("Mouse and taps", {
        True: "You can tap cards and buttons",
        False: "Keys only. The mouse is left to your terminal, to select text",
    }),
    "colours": ("Colours", {
        "auto": "Whatever your terminal says it has",
        "truecolor": "Millions of colours",
        "256": "256 colours",
        "16": "16 colours",
        "none": "No colour",
    }),
    "signs": ("Suits and lines", {
        "auto": "Symbols if your terminal has them. If cards look garbled, choose letters",
        "ascii": "Letters for the suits: c d h s",
        "unicode": "Symbols for the suits, and smooth lines",
    }),
}  # fmt: skip

# How a form groups the options: each group's name, a line about it, and its options.
GROUPS: dict[str, tuple[Words, tuple[str, ...]]] = {
    "Playing": (
        "What goes on what, and when you may pass.",
        (
            "equal_rank", "larger_sets", "larger_sets_need_rank", "must_play", "pass_locks_out", "owner_plays_on",
            "first_lead", "opening_card_played",
        ),
    ),
    "Special cards": (
        "The powers of 2s, 4s, 8s, Jacks, jokers and four of a rank.",
        (
            "twos", "transparent_fours", "eight_clears", "jack_back", "four_in_a_row", "revolution", "jokers",
            "three_of_spades",
        ),
    ),
    "Sequences and suits": (
        "Cards in a row, and following suit.",
        ("sequences", "sequences_overlap", "sequence_revolution", "suit_lock"),
    ),
    "Going out": (
        "What happens as players finish, and what they are called.",
        ("going_out_clears", "bad_finish", "fallen_president", "titles"),
    ),
    "Dealing": (
        "The pack, the exchange, and how one round leads to the next.",
        ("decks", "pack", "equal_hands", "exchange", "later_lead", "seats_by_rank", "three_players", "match_rounds"),
    ),
    "The party": (
        Sentence("Sips, chores and Presidents' rules.", points="Points, chores and Presidents' rules."),
        ("drinks", "pick_up", "quick_sweep", "presidents_rule", "finish_drink"),
    ),
}  # fmt: skip

# What each preset's players argue about. A form has these first.
ARGUED_ABOUT = {
    "classic": ("larger_sets", "equal_rank"),
    "regional": ("larger_sets", "must_play"),
    "standard": ("twos", "pass_locks_out"),
    "tycoon": ("pass_locks_out", "match_rounds"),
    "french": ("first_lead", "revolution"),
    "daifugo": ("jack_back", "suit_lock", "sequence_revolution"),
    "arschloch": ("pack", "equal_rank"),
}

# A small picture for some values: plays with a slash between them, each on the one before. `??` is face down.
_PICTURES: dict[str, dict[Value, str]] = {
    "sequences": {"suited": "7h 8h 9h/Ts Js Qs", "any-suit": "7h 8c 9s/Td Js Qh"},
    "sequences_overlap": {True: "9h Th Jh/Ts Js Qs"},
    "sequence_revolution": {4: "9h Th Jh Qh/5s 6s 7s 8s", 5: "9h Th Jh Qh Kh"},
    "eight_clears": {"sets": "7d/8s"},
    "suit_lock": {True: "7h/9h/Kh"},
    "jack_back": {True: "Js/9d/7c"},
    "owner_plays_on": {True: "7s/9d/Kc"},
    "bad_finish": {"power-cards": "Xx"},
    "jokers": {"one": "9s 9h/Qd Xx"},
    "twos": {"low": "2h/3s/Kd/Ac"},
    "pack": {32: "7c/Td/Kh/As"},
    "equal_hands": {True: "?? ??"},
    "first_lead": {"three-of-diamonds": "3d", "seven-of-diamonds": "7d", "queen-of-hearts": "Qh"},
    "opening_card_played": {False: "9s 9h"},
}

LEVELS: dict[Level, str] = {
    "normal": "a sensible player",
    "easy": "makes a beginner's mistakes",
    "hard": "counts cards and thinks ahead",
}

# What a form shows for the values whose own names are for programs.
_VALUE_WORDS: dict[Value, Words] = {
    0: "none",
    "asshole": Sentence("asshole", polite="intern"),
    "any-time": "any time",
    "best-for-worst": "best for worst",
    "left-of-dealer": "left of dealer",
    "auto": "automatic",
    "clear-any": "clear",
    "clear-single": "one clears",
    "high": "just high",
    "in-turn": "on your turn",
    "unless-deuce": "except 2s",
    "three-of-clubs": "the 3♣",
    "three-of-diamonds": "the 3♦",
    "seven-of-diamonds": "the 7♦",
    "queen-of-hearts": "the Q♥",
    "low": "just low",
    "power-cards": "power cards",
    "sets": "in sets only",
    "suited": "one suit",
    "any-suit": "any suits",
    "best-for-choice": "winners pick",
    "request": "winners ask",
    "three-running": "3 wins running",
    "three-in-all": "any 3 wins",
    "skip": "skips one",
    "skip-each": "skips several",
    "ou-rien": "match or pass",
    "forbidden": "not allowed",
    "at-once": "out at once",
    "truecolor": "millions",
    "ascii": "letters",
    "unicode": "symbols",
}


class Described(NamedTuple):
    label: str
    meanings: dict[Value, str]


def described(name: str, voice: Voice) -> Described:
    label, meanings = _OPTIONS[name]
    return Described(voice.say(label), {value: explained(name, value, voice) for value in meanings})


def explained(name: str, value: Value, voice: Voice) -> str:
    return f"{clause(name, value, voice)}."


def clause(name: str, value: Value, voice: Voice) -> str:
    """What a value means, for the middle of a line."""
    meanings = _OPTIONS[name][1]
    # A host's own titles are their text, and must not be read for blanks.
    return voice.say(meanings[value]) if value in meanings else listed(titles_of(str(value), voice.polite))


def picture(name: str, value: Value) -> Picture:
    plays = filter(None, _PICTURES.get(name, {}).get(value, "").split("/"))
    return tuple(tuple(None if word == "??" else Card.parse(word) for word in play.split()) for play in plays)


def value_word(value: Value, voice: Voice) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if "," in str(value):
        return "custom"
    return voice.say(_VALUE_WORDS[value]) if value in _VALUE_WORDS else str(value)


def why_refused(refusal: Refused, voice: Voice) -> str:
    """A refusal's reason for a person. Only one that lists an option's values depends on who reads it."""
    if not isinstance(refusal, NoSuchValue):
        return refusal.reason
    values = ", ".join(written(value, voice.polite) for value in refusal.values)
    return f"The {refusal.called} must be one of {values}"
