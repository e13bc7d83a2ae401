"""How one reader is spoken to: as "you", in sips or in points, and politely or not."""

from typing import NamedTuple

from server.game.cards import JOKER, Cards, by_rank, faces
from server.game.options import OPTIONS, Value
from server.game.plays import rank_of
from server.game.rules import Rules
from server.game.titles import Office, politely, title, title_in
from server.table.settings import Settings

_IN_POINTS = (
    ("finish your drink", "take five points"),
    ("a sip of your drink", "a penalty point"),
    ("give out sips", "give penalties"),
    ("everybody sips", "everybody takes a point"),
    ("drinks", "points"),
    ("a drink", "a point"),
    ("sip", "point"),
)


_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


def in_words(play: Cards) -> str:
    """`two Kings`, or `two Kings (one is a joker)`."""
    wild = play.count(JOKER)
    if wild in (0, len(play)):
        return counts_as(play)
    return f"{counts_as(play)} ({'one is a joker' if wild == 1 else 'two are jokers'})"


def counts_as(play: Cards) -> str:
    """`two Kings`, whether or not a joker stands in for one."""
    count = len(play)
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {rank_of(play).spoken}{'s' * (count > 1)}"


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def tally(count: int, sip: str, room: int) -> str:
    """`6 sips`, cut down to fit. It is empty for none, or if even `6sip` is too long."""
    short = "pt" if sip == "point" else sip
    forms = (counted(count, sip), counted(count, short), f"{count} {short}", f"{count}{short}")
    return next((form for form in forms if count and len(form) <= room), "")


def listed(names: tuple[str, ...] | list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def four_name(rules: Rules) -> str:
    return "square" if rules.four_in_a_row == "any-time" else "Social"


class Sentence(NamedTuple):
    """A whole sentence with named blanks, and those that take its place. The first of them that applies is used."""

    usual: "Words"
    aloud: "Words | None" = None
    touch: "Words | None" = None
    polite: "Words | None" = None
    points: "Words | None" = None
    # For when the blank `player` is the reader, and for when `other` is.
    you: "Words | None" = None
    to_you: "Words | None" = None
    # For when the blank `count` is 1.
    one: "Words | None" = None


Words = str | Sentence


class Voice(NamedTuple):
    you: str | None = None
    points: bool = False
    polite: bool = False
    # For a screen reader: no suit signs or charts.
    aloud: bool = False
    # For somebody who taps buttons: no key is named.
    touch: bool = False
    titles: str = "classic"

    @staticmethod
    def at(settings: Settings, you: str | None, points: bool = False) -> "Voice":
        """`points` is the reader's own preference."""
        return Voice(you, points or settings.sips == "points", settings.family, titles=settings.rules.titles)

    @staticmethod
    def in_lobby(family: bool, points: bool = False) -> "Voice":
        """Away from any table, where only the server's setting and the reader's own count."""
        return Voice(points=family or points, polite=family)

    @property
    def sip(self) -> str:
        return "point" if self.points else "sip"

    @property
    def give_one(self) -> str:
        """What somebody with the power may do. A point that is given would sound like a prize."""
        return "give a penalty" if self.points else "give out a sip"

    @property
    def give_some(self) -> str:
        return "give penalties" if self.points else "give out sips"

    def say(self, words: Words, /, **blanks: object) -> str:
        """Chooses this reader's sentence and fills its blanks. `top` and `bottom` are always the table's titles."""
        while not isinstance(words, str):
            words = self._choose(words, blanks)
        if "{" not in words:
            return words
        return words.format(top=self._title(Office.TOP), bottom=self._title(Office.BOTTOM), **blanks)

    def _choose(self, sentence: Sentence, blanks: dict[str, object]) -> Words:
        applies = (
            self.aloud,
            self.touch,
            self.polite,
            self.points,
            self.you is not None and blanks.get("player") == self.you,
            self.you is not None and blanks.get("other") == self.you,
            blanks.get("count") == 1,
        )
        variants = zip(sentence[1:], applies, strict=True)
        return next((words for words, holds in variants if holds and words is not None), sentence.usual)

    def _title(self, office: Office) -> str:
        return title_in(self.titles, office, self.polite)

    def reword(self, text: str) -> str:
        """Reword a fixed sentence of ours. Never for anything that holds a player's name or text."""
        if self.points:
            for drinking, scoring in _IN_POINTS:
                text = text.replace(drinking, scoring).replace(drinking.capitalize(), scoring.capitalize())
        return politely(text).replace("drinking game", "party game") if self.polite else text

    def rule(self, rules: Rules, text: str) -> str:
        """`say`, with the table's own titles."""
        for usual, office in (("President", Office.TOP), ("Asshole", Office.BOTTOM)):
            text = text.replace(usual, title(rules, office))
        return self.reword(text)

    def option(self, rules: Rules, name: str, value: Value) -> str:
        """What an option's value would mean at this table. A set of titles is listed as it is."""
        meaning = OPTIONS[name].meanings[value]
        return self.reword(meaning) if name == "titles" else self.rule(rules, meaning)

    def title(self, rules: Rules, office: Office) -> str:
        return title(rules, office, self.polite)

    def cards(self, cards: Cards) -> str:
        return listed([in_words(group) for group in by_rank(cards).values()]) if self.aloud else faces(cards)

    def does(self, player: str, verb: str, yours: str = "") -> str:
        """`Ann plays` or `You play`. Give `yours` where dropping the s is not enough."""
        return f"You {yours or verb.removesuffix('s')}" if player == self.you else f"{player} {verb}"

    def whom(self, player: str) -> str:
        return "you" if player == self.you else player

    def whose(self, player: str) -> str:
        return "your" if player == self.you else f"{player}'s"
