import json

import pytest

from server.cli.contest import Contest
from server.cli.main import main
from server.game.presets import PRESETS

BOTS = "normal,greedy,easy,greedy"


def run(capsys, *flags):
    status = main(["arena", "--rules", "regional", "--bots", BOTS, "--rounds", "18", "--jobs", "1", *flags])
    return status, *capsys.readouterr()


def test_json_lists_the_bots_in_order_with_intervals(capsys):
    status, out, err = run(capsys, "--json")
    report = json.loads(out)
    assert (status, err, report["rounds"]) == (0, "", 18)
    assert [bot["name"] for bot in report["bots"]] == BOTS.split(",")
    assert sum(bot["first"] for bot in report["bots"]) == pytest.approx(1, abs=1e-3)
    assert sum(bot["mean_place"] for bot in report["bots"]) == pytest.approx(10, abs=1e-3)
    for bot in report["bots"]:
        for figure in ("first", "mean_place"):
            low, high = bot[f"{figure}_interval"]
            assert low <= bot[figure] <= high


def test_a_seed_repeats_whatever_the_number_of_cores(capsys):
    assert run(capsys, "--seed", "3") == run(capsys, "--seed", "3", "--jobs", "2")
    assert run(capsys, "--seed", "3")[1].splitlines()[1:] != run(capsys, "--seed", "4")[1].splitlines()[1:]


def test_options_change_the_rules_that_are_played(capsys):
    _, out, _ = run(capsys, "--option", "Must-Play = NEVER", "--option", "decks=2", "--option", "jokers=on", "--json")
    changed, plain = json.loads(out), json.loads(run(capsys, "--json")[1])
    assert changed["options"] == {"must_play": "never", "decks": 2, "jokers": True}
    assert changed["bots"] != plain["bots"]


def test_in_later_rounds_there_is_an_exchange_and_each_bot_is_president_as_often(capsys):
    rounds = [Contest(PRESETS["tycoon"], ["easy"] * 4, 0, number, later=True) for number in range(4)]
    assert sorted(each.round.previous_ranking[0] for each in rounds) == [f"Bot {each}" for each in range(4)]
    assert all(len(each.exchange.trades) == 2 and each.exchange.done for each in rounds)
    assert "18 later rounds" in run(capsys, "--later")[1]


def test_three_bots_play_where_the_rules_allow_three(capsys, monkeypatch):
    monkeypatch.setitem(PRESETS, "regional", PRESETS["regional"].with_options({"three_players": True}))
    status, out, _ = run(capsys, "--bots", "hard,normal,easy", "--rounds", "3", "--json")
    assert (status, len(json.loads(out)["bots"])) == (0, 3)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--rules", "poker"), f"There is no rule set called 'poker'. Choose from {', '.join(PRESETS)}"),
        (("--bots", "easy,wise"), "There is no bot called 'wise'. Choose from easy, normal, hard, greedy, keeper"),
        (("--option", "jokers"), "Write --option as NAME=VALUE, such as jokers=true, not 'jokers'"),
        (("--option", "wild=true"), "There is no option called 'wild'"),
        (("--option", "jokers=2"), "The option jokers must be one of false, true, one"),
        (("--option", "three_of_spades=true"), "The 3♠ can only beat a joker if there are jokers. Turn on Jokers"),
        (("--bots", "easy,easy"), "regional takes 4 to 8 bots, not 2"),
        (("--rounds", "0"), "--rounds must be at least 1"),
        (("--jobs", "0"), "--jobs must be at least 1"),
    ],
)
def test_a_mistake_gets_one_line(capsys, flags, message):
    assert run(capsys, *flags) == (1, "", f"presidents: {message}\n")
