"""The menus and the forms: changing a table, a name or a seat, and what is asked first."""

import pytest

from server.lobby.commands import ClaimSeat, Configure, Create, Join, Leave, Rename, Say, Solo, Watch
from server.table import commands as do
from server.table.commands import Start
from tests.support.front_end import PHONE, TERMINAL
from tests.support.lobby import play, refusal
from tests.support.rounds import deal

HANDS = ("8c 5c 5d", "9d Kd 2d", "7c 9c 6c", "Jc Qc 6d")
ONE_CARD_EACH = ("3c", "5d", "7c", "Jc")


def hosting(party, *hands, **create):
    zoe, others = party.seated(*hands, **create)
    others[0].send(do.MakeHost("Zoe"))
    return zoe, others


def test_the_form_shows_the_table_as_it_is_and_changes_only_what_was_touched(party):
    zoe, (ann, *_) = hosting(party, turn_clock=45, options={"jokers": True}, name="Den")
    zoe.from_the_menu("h", "c")
    assert zoe.row("House rules").value == "1 changed"
    zoe.turn("Pace", -1)
    zoe.turn("More")
    assert zoe.row("Turn clock").value == "45 seconds"
    zoe.client.send(Configure(hints=False))
    zoe.submit(zoe.dialog.values["name"])
    assert "relaxed pace" in zoe.log
    settings = ann.view().settings
    assert (settings.pace, settings.hints, settings.turn_clock, settings.name) == ("relaxed", False, 45, "Den")
    assert ann.view().next_rules is None


def test_choosing_the_rule_set_that_is_already_chosen_keeps_the_house_rules(party):
    zoe, (ann, *_) = hosting(party, options={"jokers": True})
    zoe.from_the_menu("h", "c")
    zoe.open_row("Rules")
    assert any("Match or miss" in entry.note for entry in zoe.entries)
    zoe.pick(zoe.entries[zoe.dialog.start_at].label)
    zoe.submit()
    assert "the table as it is" in zoe.log
    assert (ann.view().rules.jokers, ann.view().next_rules) == (True, None)


@pytest.mark.parametrize(
    ("turns", "seats"),
    [([], 16), ([("Rules", 1)], 8), ([("Rules", 1), ("Rules", -1)], 16), ([("Seats", -1)] * 10, 6)],
)
def test_a_table_grows_as_far_as_its_rules_allow_unless_a_size_is_chosen(party, turns, seats):
    zoe = party.arrive("Zoe")
    zoe.pick("n")
    for label, step in turns:
        zoe.turn(label, step)
    zoe.submit()
    assert "Table code" in zoe.tableau.centre.heading
    assert zoe.client.view().settings.seats == seats


def test_the_house_rules_start_folded_away(party):
    zoe = party.arrive("Zoe")
    zoe.pick("n")
    assert zoe.dialog.rows[-1].label == "House rules"
    assert not [row for row in zoe.dialog.rows if row.depth]


@pytest.mark.parametrize("device", [TERMINAL, PHONE], ids=["terminal", "phone"])
def test_the_hosts_turn_clock_runs_in_sight_over_the_form(party, device):
    zoe, (ann, *_) = hosting(party, *HANDS, rules="regional", device=device)
    zoe.tap("menu")
    zoe.pick("h", "c")
    assert zoe.scene.alert == ""
    play(ann, "8c")
    assert zoe.scene.alert.startswith("YOUR TURN") and "30" in zoe.scene.alert
    zoe.open_row("Pace")
    zoe.wait(12)
    assert zoe.scene.alert.startswith("YOUR TURN") and "18" in zoe.scene.alert


def test_a_host_who_runs_out_of_time_under_the_form_is_back_on_saving_it(party):
    zoe, others = hosting(party)
    zoe.from_the_menu("h", "c")
    while not others[0].view().seat("Zoe").covered:
        zoe.wait(31)
        for client in others:
            if client.view().your_seat.covered:
                client.send(do.Back())
    zoe.turn("Pace", -1)
    zoe.submit()
    assert "You change the table" in zoe.log
    assert not others[0].view().seat("Zoe").covered
    assert "No bot is covering" not in zoe.detail + zoe.log


def test_only_enter_brings_back_somebody_who_has_stepped_away(party):
    zoe, (ann, *_) = party.seated()
    zoe.from_the_menu("w", "w")
    assert "AWAY" in zoe.headline
    zoe.say("brb")
    assert "Zoe: brb" in zoe.log
    zoe.press("escape")
    assert "Settings" in [entry.label for entry in zoe.entries]
    zoe.close()
    assert ann.view().seat("Zoe").stepped_away
    zoe.wait(3.1)
    zoe.press("enter")
    assert "You are back" in zoe.log


def test_somebody_who_was_away_too_long_is_told_and_offered_the_table(party):
    (ann,) = party.table(1)
    zoe = party.arrive("Zoe", Join(ann.view().table))
    zoe.from_the_menu("w", "w")
    assert "AWAY" in zoe.headline
    zoe.wait(20 * 60 + 1)
    assert "waited 20" in zoe.dialog.text
    zoe.pick("y")
    assert zoe.headline == "Waiting for Ann to start"


@pytest.mark.parametrize("reloads", [False, True])
def test_a_name_that_is_typed_in_a_round_is_taken_at_its_end_and_the_log_stays(party, reloads):
    zoe, others = party.seated(*ONE_CARD_EACH)
    zoe.from_the_menu("n")
    zoe.submit("Queen Z")
    assert "You become Queen Z" in zoe.detail
    zoe = party.reload(zoe) if reloads else zoe
    place = zoe.place
    assert zoe.tableau.yours.seat.name == "Zoe"
    party.play_out([*others, zoe.client])
    assert "Queen Z (you)" in [row.name for row in zoe.tableau.standings.order.rows]
    assert others[0].view().seat("Queen Z")
    assert zoe.place is place


def test_a_name_that_was_waiting_is_dropped_on_leaving_the_table(party):
    zoe, _ = party.seated()
    zoe.from_the_menu("n")
    zoe.submit("Queen Z")
    zoe.from_the_menu("x", "y")
    zoe.client.send(Create())
    assert zoe.tableau.yours.seat.name == "Zoe"


def test_one_key_makes_room_for_somebody_who_finds_the_party_full(party):
    zoe, _ = hosting(party, seats=4)
    late = party.arrive("Yan")
    late.pick("p")
    assert "asked to make room" in late.presenter.notice
    assert "Yan found the table full" in zoe.question
    zoe.press("y", "enter")
    assert "You join, from the next deal" in late.log


def test_the_bell_rings_for_an_arrival_while_waiting_and_for_your_name(party):
    def rings(client, command):
        before = zoe.rung
        client.send(command)
        zoe.look()
        return zoe.rung - before

    zoe, ann = party.arrive("Zoe"), party.person("Ann")
    assert rings(ann, Say("ZOE, open a table")) == 1
    zoe.pick("p")
    assert rings(ann, Join(zoe.tableau.heading.code)) == 1
    assert rings(ann, Say("ready, @zoe?")) == 1
    assert rings(ann, Say("a zoetrope")) == 0
    assert rings(zoe.client, Say("I am Zoe")) == 0
    assert rings(zoe.client, do.AddBot()) == 0


def test_whatever_costs_a_title_or_the_table_asks_first(party):
    zoe, others = hosting(party, *ONE_CARD_EACH)
    party.play_out([*others, zoe.client])
    title = zoe.tableau.yours.seat.title
    for keys, warning in (("x", "Somebody else will"), ("x", title), ("wi", "costs your"), ("he", "End the game?")):
        zoe.from_the_menu(*keys)
        assert warning in zoe.dialog.heading + zoe.dialog.text
        # Enter chooses the first entry.
        assert (zoe.entries[0].label[:4], zoe.dialog.start_at) == ("No, ", None)
        zoe.pick("No, ")
    assert (others[0].view().phase, others[0].view().seat("Zoe").status) == ("results", "seated")
    zoe.from_the_menu(*"hey")
    assert zoe.dialog.heading == "That's the game!"
    zoe.close()
    zoe.quit()
    assert zoe.dialog.heading == "Quit?"


def test_l_is_the_leaderboards_at_a_table_too_and_x_leaves_only_before_the_start(party):
    zoe, _ = party.seated()
    zoe.press("x")
    assert "You have no" in zoe.detail
    zoe.press("right", "l", "enter")
    assert zoe.dialog.parts[0][0] == "Tonight"
    yan = party.arrive("Yan", Create())
    yan.press("x", "enter")
    assert "The table will close" in yan.dialog.text


def test_the_host_pauses_and_carries_on(party):
    ann = party.arrive("Ann", Solo())
    ann.press("z", "enter")
    assert ann.headline == "PAUSED"
    assert not party.clock.timers
    ann.wait()
    ann.press("enter")
    assert "unpause the table" in ann.log


def test_the_rank_picker_comes_back_after_a_pause(party):
    ann, *_ = people = party.game("8c", "9c", "Tc", "Jc", rules="regional")
    party.play_out(people)
    party.next_deal(ann)
    party.clock.until(lambda: ann.view().action(do.Ask))
    asker = party.front_end(ann)
    ann.send(do.Pause())
    assert asker.headline == "PAUSED"
    ann.send(do.Unpause())
    assert "Enter asks: any" in asker.detail
    assert asker.tableau.centre.wanted.spoken == "2"
    asker.wait()
    asker.press("enter")
    assert asker.detail.startswith(("Got ", "No 2s"))


def test_an_entry_of_the_tables_menu_keeps_its_key_all_game(party):
    def read_menu():
        zoe.press("escape")
        menus.append({entry.label: entry.key for entry in zoe.entries})
        assert "Leave the table" in menus[-1]
        zoe.close()

    (ann,) = party.table(1)
    zoe, menus = party.arrive("Zoe", Join(ann.view().table)), []
    read_menu()
    ann.send(do.Start())
    read_menu()
    party.play_out([ann, zoe.client])
    for phase in ("results", "deal", "exchange"):
        party.until_phase(ann, phase)
        read_menu()
    assert len({tuple(menu) for menu in menus}) > 1
    assert len({pair for menu in menus for pair in menu.items()}) == len({label for menu in menus for label in menu})
    assert all(len(set(menu.values())) == len(menu) <= 12 for menu in menus)


def test_no_key_is_refused_in_silence(party):
    zoe, (ann, *_) = party.seated("3c 5c 5d", "9d Jd Jh", "7c 9c 6c", "Jc Qc 6d")
    zoe.wait()
    zoe.press("enter")
    assert zoe.detail == "It isn't your turn"
    play(ann, "3c")
    assert zoe.detail == "Enter plays 9♦"
    for key, reason in (
        ("p", "You must play, since 9 would go"),
        ("w", "Sweeping is Dev's job this round"),
        ("d", "Nobody has that power"),
        ("o", "Fetching isn't anybody's job"),
        ("r", "You haven't earned a rule"),
        ("c", "No President has made a rule yet"),
        ("u", "You have no cards to pick up"),
        ("z", "Only the table's host"),
        ("y", "Nobody has asked you anything"),
        ("space", "You can't make four in a row now"),
        ("down", "You have only one 9"),
        ("v", "Finish a round"),
        ("home", "That key does nothing"),
    ):
        zoe.press(key)
        assert reason in zoe.detail
        # Without a tap between them, the letters would add up to talk.
        zoe.tap(None)
    zoe.press("right")
    assert zoe.detail == "Enter plays J♦"


def test_a_spectators_keys_say_that_they_are_watching(party):
    ann, *_ = party.game()
    sam = party.arrive("Sam", Watch(ann.view().table))
    sam.press("p")
    assert "You are only watching" in sam.detail


@pytest.mark.parametrize("name", ["{Ann}", ":-{", "{key}"])
def test_a_name_with_braces_stays_text_in_a_reason(party, name):
    zoe, (ann, *_) = party.gathered("Zoe")
    ann.send(Rename(name))
    zoe.press("p")
    assert zoe.detail == f"Waiting for {name} to start"


def test_a_menus_yes_never_goes_to_a_question_that_came_after_it_opened(party):
    ann = party.arrive("Ann", Create(seats=4))
    bob, *_ = (party.join(name, ann.client) for name in ("Bob", "Cleo", "Dev"))
    code = ann.client.view().table
    assert refusal(party.person("Eve"), Join(code)).code == "table_full"
    ann.client.send(Start())
    ann.from_the_menu("p")
    assert ann.entries[0].note == "Eve found the table full. Add a seat?"
    bob.close()
    (claimant := party.person("Max")).send(ClaimSeat("Bob", code))
    ann.pick("y")
    assert (claimant.view().you, ann.detail) == (None, "That question is no longer open")


def test_a_queued_name_outlasts_another_connection_of_theirs_leaving_the_table(party):
    zoe, others = party.seated()
    watcher = party.front_end(party.lobby.connect("Zoe", key="SHA256:Zoe"))
    watcher.pick("3")
    watcher.from_the_menu("x")
    zoe.from_the_menu("n")
    zoe.submit("Zed")
    party.play_out([zoe.client, *others])
    zoe.look()
    assert zoe.client.player.name == "Zed"


def test_a_queued_name_is_dropped_with_the_seat(party):
    zoe, others = party.seated()
    zoe.from_the_menu("n")
    zoe.submit("Zed")
    zoe.client.send(Leave())
    zoe.look()
    zoe.client.send(Join(others[0].view().table))
    party.play_out([zoe.client, *others])
    zoe.look()
    assert zoe.client.player.name == "Zoe"


@pytest.mark.parametrize("rule_set_turns", [0, 1])
def test_a_form_that_is_closed_for_a_turn_keeps_its_changes_and_one_that_is_cancelled_does_not(party, rule_set_turns):
    zoe, (ann, *_) = hosting(party, *HANDS, rules="regional")

    def changed():
        zoe.from_the_menu("h", "c")
        for label in ["Rules"] * rule_set_turns + ["Pace", "House rules", "Special cards", "An 8 clears"]:
            zoe.turn(label)
        return dict(zoe.dialog.values)

    changed()
    zoe.close()
    values = changed()
    assert values["eight_clears"]
    play(ann, "8c")
    assert "YOUR TURN" in zoe.scene.alert
    zoe.close()
    assert "Not saved yet" in zoe.detail
    zoe = party.reload(zoe)
    zoe.from_the_menu("h", "c")
    assert zoe.dialog.values == values
    zoe.submit()
    assert ann.view().next_rules.eight_clears
    assert not zoe.client.player.memory.seat.unsaved


def test_a_letter_that_waits_for_its_enter_lapses_at_the_next_deal(party):
    zoe, others = party.seated(*ONE_CARD_EACH)
    party.play_out([*others, zoe.client])
    zoe.press("v")
    assert zoe.detail == "Press Enter to see where it turned"
    deal(party, [*others, zoe.client], *HANDS)
    assert "where it turned" not in zoe.detail
