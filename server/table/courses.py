"""The tutorials' set hands and set moves, by the name of their rules. The learner has seat 0."""

from typing import NamedTuple

from server.game.cards import Cards, parse_cards
from server.table.views import Topic


class SetMove(NamedTuple):
    seat: int
    # Empty for a pass.
    cards: Cards
    topic: Topic


class Course(NamedTuple):
    hands: tuple[Cards, ...]
    moves: tuple[SetMove, ...]


def _course(hands: tuple[str, ...], *moves: tuple[int, str, Topic]) -> Course:
    return Course(
        tuple(tuple(sorted(parse_cards(hand))) for hand in hands),
        tuple(SetMove(seat, parse_cards(cards), topic) for seat, cards, topic in moves),
    )


COURSES = {
    # Nobody has the fourth 7, since they would have to play it.
    "classic": _course(
        (
            "3c 5h 6c 6s 7c 7d 7h 9c 9d Th Qs Kh 2h",
            "3d 4h 4s 5c 8c 9h Tc Td Jc Js Ad 2c",
            "3h 5d 8s 9s Ts Jd Qc Qd Qh Ks Ac 2d",
            "3s 4c 4d 5s 6d 6h 8d Jh Kc Kd Ah As",
        ),
        (0, "3c", "lead"), (1, "4h", "climb"), (2, "5d", "climb"), (3, "8d", "climb"),
        (0, "Th", "beat"), (1, "Jc", "climb"), (2, "Qd", "climb"), (3, "Kd", "climb"),
        (0, "Kh", "match"), (2, "Ac", "skipped"), (3, "4c 4d", "skipped"),
        (0, "7c 7d 7h", "sets"), (1, "", "stuck"), (2, "", "stuck"), (3, "", "stuck"),
        (0, "9c 9d", "unbeaten"), (1, "Tc Td", "pairs"), (2, "Qc Qh", "pairs"), (3, "Ah As", "pairs"),
        (0, "", "pass"), (1, "", "passed"), (2, "", "passed"), (3, "6d 6h", "passed"),
        (0, "6c 6s", "square"),
        (0, "5h", "again"), (1, "8c", "climb"), (2, "Jd", "climb"), (3, "Kc", "climb"),
        (0, "2h", "two"),
        (0, "Qs", "out"),
    ),
    "regional": _course(
        (
            "3h 4s 5s 7c 7h 7s 9c Qh Kc 2h",
            "3c 3d 5d 6s 7d 8c 9d Td Jd Qs",
            "5c 5h 6c 8h 9s Th Jc Qc Kd Ks",
            "6d 6h 8d 9h Tc Js Qd Kh Ac As",
        ),
        (0, "3h", "lead"), (1, "5d", "climb"), (2, "6c", "climb"), (3, "8d", "climb"),
        (0, "9c", "beat"), (1, "Td", "climb"), (2, "Jc", "climb"), (3, "Qd", "climb"),
        (0, "Qh", "match"), (2, "Kd", "skipped"), (3, "Ac", "skipped"),
        (0, "4s", "four"), (1, "3c 3d", "sets"), (2, "5c 5h", "sets"), (3, "6d 6h", "sets"),
        (0, "2h", "two"),
        (0, "7c", "bait"), (1, "7d", "bait"),
        (0, "7h 7s", "square"),
        (0, "5s", "again"), (1, "9d", "climb"), (2, "Th", "climb"), (3, "As", "climb"),
        (0, "", "pass"), (1, "", "passed"), (2, "", "passed"), (3, "9h", "passed"),
        (0, "Kc", "out"),
    ),
}  # fmt: skip

# Stored rounds have these hands too, from an earlier version's course.
_RETIRED = _course(
    (
        "3h 9c Qh 4s 2h 7c 7h 7s Kc",
        "5d Td 3c 3d 7d 8c 9d Jd As",
        "6c Jc Kd 5c 5h 8h Th Qc Ad",
        "8d Qd Ac 6d 6h 9h Tc Js Kh",
    )
)
# Each course's hands, as a record spells them.
SET_DEALS = {tuple(" ".join(map(str, hand)) for hand in course.hands) for course in (*COURSES.values(), _RETIRED)}
