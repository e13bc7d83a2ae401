"""What brings somebody back: their table in one key, the same again, less waiting, the daily deal and second tries."""

import pytest

from server.game.cards import Rank
from server.lobby.commands import (
    Again,
    Configure,
    Create,
    ForgetRules,
    JoinParty,
    Leave,
    Prefer,
    SaveRules,
    ShowReplay,
    Solo,
)
from server.present.dialogs import Trends
from server.table.commands import Pass
from tests.support.front_end import PHONE, TERMINAL, her_turn
from tests.support.lobby import play
from tests.support.lunch import come, found, gather, lunch
from tests.support.situations import give_a_review

ON_EACH_DEVICE = pytest.mark.parametrize("device", [TERMINAL, PHONE], ids=["terminal", "phone"])


def ways(front_end):
    return {way.label: way.note for way in front_end.place.ways_in}


def test_a_member_is_told_who_sat_down_and_is_there_in_one_key(party):
    code = found(party)
    (ranking,) = lunch(party, code)
    bob = party.front_end(come(party, "Bob"))
    assert next(iter(ways(bob).items())) == ("Lunch", "nobody is there yet")
    gather(party, code, ["Cleo"])
    assert (ways(bob)["Lunch"], bob.presenter.notice, bob.rung) == (
        "with Cleo",
        "Cleo has sat down at Lunch",
        1,
    )
    bob.pick("1")
    assert bob.headline == "Waiting for Cleo to start"
    assert [line.text for line in bob.tableau.pinned] == [f"Last time: President {ranking[0]}, Asshole {ranking[-1]}"]


def test_the_league_has_a_line_for_every_player_and_the_host_runs_the_table_from_the_lobby(party):
    names = ("Ann", "Bob", "Cleo", "Dev", "Eve", "Finn")
    lunch(party, found(party), names, rounds=2)
    ann = party.front_end(come(party, "Ann"))
    ann.pick("g")
    lines = [line for _, part in ann.dialog.parts if isinstance(part, Trends) for line in part.lines]
    assert sorted(line.name for line in lines) == list(names)
    ann.close()
    ann.from_the_menu("o", "r", "Bob", "y")
    assert "Bob" not in ann.client.members("")
    ann.from_the_menu("o", "c", "y")
    assert "Lunch" not in ways(ann)


def test_the_form_opens_with_the_last_choices_and_one_key_opens_the_same_table_after_a_restart(party):
    zoe = party.arrive("Zoe", Create("regional", {"jokers": True}, "Den", 6, sips="points"))
    zoe.client.send(Configure(pace="fast"))
    settings = zoe.client.view().settings
    zoe.client.send(Leave())
    zoe.client.send(JoinParty())
    zoe.client.send(Leave())
    party.restart()
    zoe = party.arrive("Zoe")
    assert ways(zoe)["Same again"] == "your regional, fast, points"
    zoe.pick("a")
    assert zoe.client.view().settings == settings
    zoe.client.send(Leave())
    zoe.pick("n")
    zoe.submit(zoe.dialog.values["name"])
    assert zoe.client.view().settings == settings


def test_solo_remembers_its_rules_level_and_pace(party):
    zoe = party.arrive("Zoe")
    assert "Same again" not in ways(zoe)
    zoe.pick("s", "standard", "p", "relaxed", "easy")
    zoe.client.send(Configure(pace="fast"))
    zoe.client.send(Leave())
    assert ways(zoe)["Same again"] == "solo standard, easy, fast"
    zoe.pick("s")
    for label in ("standard", "easy"):
        assert zoe.entries[zoe.dialog.start_at].label == label
        zoe.pick(label)
    view = zoe.client.view()
    assert (view.rules.name, view.settings.pace, view.seats[1].bot) == ("standard", "fast", "easy")


def test_the_same_again_is_the_standing_table_itself_and_never_a_copy(party):
    zoe = party.arrive("Zoe", Create("regional", name="Lunch", standing=True), Leave())
    assert not {"Same again", "Another as before"} & set(ways(zoe))
    zoe.client.send(Again())
    assert zoe.client.view().settings.name == "Lunch"
    zoe.client.send(Leave())
    zoe.pick("n")
    assert (zoe.row("Rules").value, zoe.row("Standing table").value) == ("regional", "no")


def test_forgotten_rules_are_not_offered_again(party):
    zoe = party.arrive("Zoe", SaveRules("mine", "regional"), Create("mine"), Leave())
    zoe.client.send(ForgetRules("mine"))
    assert "Same again" not in ways(zoe)
    zoe.pick("n")
    assert zoe.row("Rules").value == "classic"


def before_her_turn(party, device=TERMINAL):
    """Zoe has passed on Ann's 5, and Cleo is to play."""
    hands = ("5c 9c Kc Ac", "7d Qd Qh Ah", "6h Th 3h 4h", "7s 3s 4s 8s")
    zoe, others = party.seated(*hands, device=device, rules="standard", options={"first_lead": "left-of-dealer"})
    play(others[0], "5c")
    zoe.client.send(Pass())
    zoe.wait()
    return zoe, *others


@ON_EACH_DEVICE
@pytest.mark.parametrize(("anns", "chosen"), [("9c", "Q♦"), ("Kc", "A♥")])
def test_cards_that_are_chosen_early_stay_chosen_while_they_are_legal(party, device, anns, chosen):
    zoe, ann, cleo, dev = before_her_turn(party, device)
    zoe.lift("Qd") if device.page else zoe.press("q")
    for client, cards in ((cleo, "6h"), (dev, "7s"), (ann, anns)):
        assert zoe.chosen == "Q♦"
        play(client, cards)
    assert zoe.chosen == chosen


@ON_EACH_DEVICE
def test_passing_ahead_is_shown_rings_for_no_turn_and_can_be_stopped(party, device):
    zoe, ann, cleo, dev = before_her_turn(party, device)
    zoe.tap("pass_ahead") if device.page else zoe.press("p", "enter")
    assert "until the pile clears" in zoe.detail
    play(cleo, "6h"), play(dev, "7s"), play(ann, "9c")
    assert (zoe.headline, zoe.scene.calls, zoe.chosen) == ("Passing for you, as you asked", (), "")
    zoe.tap("stop_passing") if device.page else zoe.press("h")
    assert (zoe.scene.calls, zoe.chosen) == (("YOUR TURN",), "Q♦")


def test_a_pass_that_cannot_be_made_is_not_taken_for_talk(party):
    zoe, _ = party.seated(
        "5c 9c", "7d Qd", "6h Th", "7s 3s", rules="standard", options={"first_lead": "left-of-dealer"}
    )
    zoe.press("p", "enter")
    assert zoe.place.at.draft is None


@pytest.mark.parametrize("hints", [True, False])
def test_the_count_of_played_cards_is_for_those_who_ask_at_a_table_with_hints(party, hints):
    zoe, _ = her_turn(party, "9d Th Jh", "8c 8d", hints=hints)
    assert zoe.tableau.played == ()
    zoe.client.send(Prefer("played_ranks", True))
    assert [each for each in zoe.tableau.played if each.played] == [(Rank.parse("8"), 2, 4)] * hints


def test_the_daily_deal_asks_first_warns_before_leaving_and_ends_on_its_board(party):
    zoe = party.arrive("Zoe")
    zoe.pick("d", "Play today")
    zoe.from_the_menu("x")
    assert "no other try" in zoe.dialog.text
    zoe.close()
    party.play_out([zoe.client])
    zoe.wait(5)
    zoe.press("enter")
    assert "To share" in dict(zoe.dialog.parts)
    zoe.close()
    assert any(label.endswith(" today") for label in ways(zoe))


def test_a_turning_point_is_tried_again_from_its_replay_and_the_finishes_are_compared(party):
    zoe = party.arrive("Zoe", Solo())
    first = [place.name for place in party.play_out([zoe.client])]
    point = give_a_review(party, zoe.client)[1]
    zoe.press("v", "enter")
    zoe.pick("2")
    zoe._act(zoe.dialog.try_again)
    assert zoe.dialog.heading == f"Try move {point.move} again?"
    zoe.pick("y")
    assert (zoe.dialog, zoe.headline.startswith("YOUR TURN"), len(zoe.client.view().moves)) == (
        None,
        True,
        point.move - 1,
    )
    second = [place.name for place in party.play_out([zoe.client])]
    zoe.wait(5)
    standings = zoe.tableau.standings
    assert [[row.character.name for row in each.rows] for each in (standings.order, standings.match)] == [second, first]
    zoe.press("r", "enter")
    assert len(zoe.client.view().moves) == point.move - 1


def test_a_replay_is_tried_again_from_the_players_own_move_at_or_after_where_it_stands(party):
    zoe = party.arrive("Zoe", Solo())
    party.play_out([zoe.client])
    own = [at for at, move in enumerate(zoe.client.view().moves, 1) if move.player == "Zoe"]
    zoe.client.send(Leave())
    for stands_at, wanted in ((0, own[0]), (own[1], own[1]), (own[1] + 1, own[2]), (9999, own[-1])):
        zoe.client.send(ShowReplay(1))
        zoe.look()
        zoe._act(zoe.dialog.step, stands_at)
        zoe._act(zoe.dialog.try_again)
        assert len(zoe.client.view().moves) == wanted - 1
