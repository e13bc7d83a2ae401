"""The solo rating, and when the next level is suggested."""

from random import Random
from statistics import fmean

import pytest

from server.lobby.history.ladder import RATINGS, Ladder


def after(results, level="easy"):
    ladder = Ladder()
    for won in results:
        ladder.add("classic", level, won=won in ("W", True))
    return ladder.records[0]


@pytest.mark.parametrize(
    ("results", "earned"),
    [
        ("WW", None),
        ("WWW", "normal"),
        ("WLWLW", None),
        ("WLWWW", "normal"),
        ("WWWLLLLL", None),
        ("L" * 30 + "WL" * 10, "normal"),
    ],
)
def test_the_next_level_is_suggested_only_while_luck_cannot_explain_the_wins(results, earned):
    assert after(results).earned == earned


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_somebody_who_wins_a_fair_share_is_rated_as_that_level_is(level):
    random = Random(0)
    ratings = [after([random.random() < 0.25 for _ in range(200)], level).rating for _ in range(20)]
    assert fmean(ratings) == pytest.approx(RATINGS[level], abs=25)
