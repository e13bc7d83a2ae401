from itertools import product

import pytest

from server.game.cards import parse_cards
from server.game.events import Passed, Played, RoundOver, Skipped, WentOut
from server.game.rules import OPTIONS, PRESETS
from server.words.narrator import Narrator
from server.words.rulebook import in_five_lines, in_full
from server.words.voice import Voice


@pytest.mark.parametrize(
    ("event", "to_others", "to_ann"),
    [
        (Played("Ann", parse_cards("Td"), "match"), "Ann matches 10♦", "You match 10♦"),
        (Played("Ann", parse_cards("7c"), "four", True), "Ann jumps in with 7♣", "You jump in with 7♣"),
        (Passed("Ann"), "Ann passes", "You pass"),
        (Skipped("Ann", "Bob"), "Ann is skipped", "You are skipped"),
        (WentOut("Ann", 12), "Ann is out, 12th", "You are out, 12th"),
        (RoundOver(("Bob", "Ann")), "Bob is President. Ann is the Asshole", "Bob is President. You are the Asshole"),
    ],
)
def test_the_narrator_calls_its_reader_you(event, to_others, to_ann):
    assert [Narrator(PRESETS["classic"], Voice(you)).line(event).text for you in (None, "Ann")] == [to_others, to_ann]


def test_any_rules_fit_five_lines_of_eighty_columns():
    names = ["larger_sets", "transparent_fours", "four_in_a_row", "must_play", "bad_finish", "drinks"]
    for values in product(*(OPTIONS[name].meanings for name in names)):
        lines = in_five_lines(PRESETS["classic"].with_options(dict(zip(names, values, strict=True))))
        assert len(lines) == 5
        assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_full_rules_explain_every_option(rules):
    said = {line for _, lines in in_full(rules) for line in lines}
    assert said >= {OPTIONS[name].meanings[value] for name, value in rules.options.items()}
