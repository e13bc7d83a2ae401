"""Titles. The engine knows five offices; what they are called depends on the table."""

from collections.abc import Sequence
from enum import StrEnum

from server.game.rules import Rules


class Office(StrEnum):
    TOP = "top"
    SECOND = "second"
    MIDDLE = "middle"
    SECOND_LAST = "second_last"
    BOTTOM = "bottom"


_TITLES = {
    "classic": ("President", "Vice President", "Neutral", "Vice Asshole", "Asshole"),
    "regional": ("President", "Vice President", "Neutral", "Beer Server", "Asshole"),
    "tycoon": ("Tycoon", "Rich", "Commoner", "Poor", "Beggar"),
}
_POLITE_TITLES = _TITLES | {
    "classic": ("President", "Vice President", "Neutral", "Vice Intern", "Intern"),
    "regional": ("President", "Vice President", "Neutral", "Snack Server", "Intern"),
}


def office(place: int, players: int) -> Office:
    """The office for a finishing place, counted from 0."""
    if place == 0:
        return Office.TOP
    if place == players - 1:
        return Office.BOTTOM
    if players == 3:
        return Office.MIDDLE
    if place == 1:
        return Office.SECOND
    return Office.SECOND_LAST if place == players - 2 else Office.MIDDLE


def offices(ranking: Sequence[str]) -> dict[str, Office]:
    return {player: office(place, len(ranking)) for place, player in enumerate(ranking)}


def title(rules: Rules, held: Office, polite: bool = False) -> str:
    return titles_of(rules.titles, polite)[list(Office).index(held)]


def titles_of(name: str, polite: bool) -> tuple[str, ...]:
    """A set of titles, from first to last."""
    return (_POLITE_TITLES if polite else _TITLES)[name]


def match_points(place: int, players: int) -> int:
    """For a finishing place, counted from 0."""
    return 10 * (players - 1 - place)
