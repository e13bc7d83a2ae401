"""A claim is only somebody's word. It moves a seat, never an identity, and shows no card that was dealt before it."""

import re

import pytest

from server.game.cards import parse_cards
from server.game.events import Handed
from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.handlers.claims import SECONDS_TO_APPROVE
from server.lobby.history.reports import Profile, Replay, Rounds
from server.lobby.views import Token
from server.table import commands as do
from server.table.events import Notice, Recap
from server.words.narrator import narrate
from tests.lobby.test_anything_goes import cards_in
from tests.support.lobby import heard, refusal, seats

HANDS = ("8c 5c 5d", "9d Kd Ah", "7c 9c 6c", "Jc Qc 6d")
ANN, BOB, MAL = "browser:ann", "browser:bob", "browser:mal"


def claimed(party, host, name):
    """The host's own second terminal, for all that anybody can tell."""
    client = party.lobby.connect("second")
    client.send(ask.ClaimSeat(name, host.view().table))
    host.send(do.Approve(True))
    return client


def rejoined(party, token):
    client = party.lobby.connect("guest")
    client.send(ask.Rejoin(token))
    return client


@pytest.fixture
def game(party):
    """Bob has taken his token and dropped. Returns Ann, who is the host, the others, and that token."""
    ann, bob, *others = party.game(*HANDS, rules="regional")
    token = bob.token()
    bob.close()
    return ann, others, token


def test_a_bot_finishes_the_hand_and_the_claimant_plays_from_the_next_deal_with_its_title(party, game):
    ann, others, _ = game
    second = claimed(party, ann, "Bob")
    assert (second.view().you, second.view().awaits_deal) == ("Bob", True)
    assert not cards_in([second.view(), second.take_events()])
    ranking = party.play_out([ann, *others])
    assert not second.view().hand
    party.next_deal(ann)
    assert len(second.view().hand) >= 11
    assert not second.view().your_seat.covered
    assert second.view().your_seat.title == next(place.title for place in ranking if place.name == "Bob")


def test_no_answer_says_whether_the_hand_holds_a_card(party, game):
    ann, *_ = game
    second = claimed(party, ann, "Bob")
    ann.send(do.Play(parse_cards("8c")))
    tries = [do.Play(parse_cards(card)) for card in ("9d", "2s")] + [do.Pass(), do.Give(parse_cards("9d")), do.PickUp()]
    assert len({refusal(second, each).reason for each in tries}) == 1
    for command in (ask.Hint(), do.Back()):
        refusal(second, command)
    assert (second.view().legal, second.view().can_pass) == ((), False)


@pytest.mark.parametrize("way", ["token", "restart"])
def test_coming_in_again_shows_no_more(party, way):
    ann, bob, *_ = party.game(*HANDS, rules="regional")
    bob.close()
    second = claimed(party, ann, "Bob")
    token = second.token()
    second.close() if way == "token" else party.restart()
    second = rejoined(party, token)
    assert (second.view().you, second.view().hand) == ("Bob", ())


@pytest.mark.parametrize("how", ["leaves", "table closes"])
def test_a_claimant_takes_nothing_of_the_owners_away_from_the_seat(party, how):
    """Bob has a finished round, a hand that a bot is playing at one table, and an empty seat at another."""
    ann, bob = party.game(people=2)
    party.play_out([ann, bob])
    party.next_deal(ann)
    bob.send(ask.Leave())
    bob.send(ask.Create())
    bob.close()
    second = party.lobby.connect("second")
    second.send(ask.ClaimSeat("Bob"))
    second.send(ask.Leave()) if how == "leaves" else party.lobby.rooms.close(party.room(second))
    with pytest.raises(Refused, match="Somebody called Bob is at that table"):
        second.send(ask.Join(ann.view().table))
    second.send(ask.Create())
    token = second.token()
    second.close()
    assert refusal(rejoined(party, token), ask.ShowReplay(1)).code == "unknown_round"


def test_a_claimant_who_stands_in_as_host_cannot_remove_an_absent_seat(party):
    _, bob = party.game(people=2)
    token = bob.token()
    party.restart()
    stranger = party.lobby.connect("stranger")
    stranger.send(ask.ClaimSeat("Ann"))
    assert refusal(stranger, ask.Remove("Bob")).code == "not_allowed"
    assert rejoined(party, token).view().hand


def test_a_trade_and_old_replays_are_hidden_too(party):
    people = party.game(rules="regional")
    loser = party.play_out(people)[-1].name
    party.next_deal(people[0])
    party.client(loser).close()
    here = [each for each in people if each.seated]
    second = claimed(party, next(each for each in here if each.view().host == each.view().you), loser)
    party.until_phase(second, "play")
    assert not heard(second, Handed)
    assert not cards_in(second.view().trades)
    party.play_out(here)
    for number in (None, 1, 2):
        assert refusal(second, ask.ShowReplay(number)).code == "unknown_round"
    party.next_deal(second)
    party.play_out([second, *here])
    second.send(ask.ShowRounds())
    assert [each.number for each in heard(second, Rounds)[-1].rounds] == [3]
    second.send(ask.ShowReplay(3))
    assert heard(second, Replay)


@pytest.mark.parametrize("meanwhile", ["nothing", "leaves", "drops", "removed", "kicked", "restart"])
def test_the_owners_token_goes_on_working_and_wins(party, game, meanwhile):
    ann, _, token = game
    second = claimed(party, ann, "Bob")
    claimants_token = second.token()
    party.session(ann).admin = True
    actions = {
        "leaves": lambda: second.send(ask.Leave()),
        "drops": second.close,
        "removed": lambda: ann.send(ask.Remove("Bob")),
        "kicked": lambda: ann.send(ask.Kick("Bob")),
        "restart": party.restart,
    }
    actions.get(meanwhile, lambda: None)()
    bob = rejoined(party, token)
    assert bob.view().hand == parse_cards(HANDS[1])
    assert refusal(party.lobby.connect("guest"), ask.Rejoin(claimants_token)).code == "unknown_token"
    if meanwhile != "restart":
        assert not second.seated
        assert refusal(second, ask.Resume()).code in ("not_seated", "closing")


def test_a_claimant_who_finds_their_token_gets_the_hand(party, game):
    ann, _, token = game
    bob = claimed(party, ann, "Bob")
    bob.send(ask.Rejoin(token))
    assert bob.view().hand == parse_cards(HANDS[1])


def test_an_earlier_claimants_token_shows_no_hand_that_was_dealt_to_a_later_one(party, game):
    ann, others, _ = game
    second = claimed(party, ann, "Bob")
    token = second.token()
    second.close()
    bob = claimed(party, ann, "Bob")
    party.play_out([ann, *others])
    party.next_deal(ann)
    assert bob.view().hand
    assert rejoined(party, token).view().hand == ()


def test_after_a_kill_the_first_back_needs_no_approval_and_lets_the_rest_in(party):
    names = [each.player.name for each in party.game()]
    party.restart()
    back = [party.lobby.connect(name, ask_name=False) for name in names]
    assert [each.view().empty_seat for each in back] == names
    for client, name in zip(back, names, strict=True):
        client.send(ask.ClaimSeat(name))
    for _ in back[1:]:
        back[0].send(do.Approve(True))
    assert [each.view().you for each in back] == names
    party.clock.until(lambda: back[0].view().round == 2 and all(each.view().hand for each in back))


def test_a_waiting_claim_is_granted_when_the_last_person_who_could_approve_goes(party):
    ann, bob = party.game(people=2)
    bob.close()
    phone = party.lobby.connect("Bob")
    phone.send(ask.ClaimSeat("Bob"))
    assert not phone.seated
    ann.close()
    assert seats(phone)["Bob"].connected


def test_an_unlisted_tables_seat_is_offered_only_where_its_guest_was(party):
    cat = party.person("cat", address="10.0.0.5")
    cat.send(ask.Solo())
    cat.close()
    stranger, again = (party.lobby.connect("cat", address=address) for address in ("10.0.0.6", "10.0.0.5"))
    assert (stranger.view().empty_seat, again.view().empty_seat) == (None, "cat")
    with pytest.raises(Refused, match="No empty seat"):
        stranger.send(ask.ClaimSeat("cat"))
    again.send(ask.ClaimSeat("cat"))
    assert again.view().you == "cat"


@pytest.mark.parametrize("changed", ["before the token", "after the token"])
def test_a_token_brings_back_its_own_holders_settings_even_after_a_restart(party, changed):
    ann, bob = party.game(people=2)
    token = bob.token() if changed == "after the token" else None
    bob.send(ask.Prefer("points", True))
    token = token or bob.token()
    bob.close()
    second = claimed(party, ann, "Bob")
    assert not second.player.preferences.points
    second.send(ask.Prefer("bell", False))
    party.restart()
    preferences = rejoined(party, token).player.preferences
    assert (preferences.points, preferences.bell) == (True, True)


def test_a_bot_finishes_the_lesson_of_a_tutorial_that_was_claimed_after_a_restart(party):
    party.person("Ann").send(ask.Tutorial())
    party.restart()
    claimant = party.lobby.connect("guest")
    claimant.send(ask.ClaimSeat("Ann"))
    party.until_phase(claimant, "results")
    assert claimant.view().ranking[0].name == "Ann"


def profile(client):
    client.send(ask.ShowProfile())
    return heard(client, Profile)[-1]


@pytest.fixture
def taken(party):
    """Bob's browser has finished a round, and has locked in the second. Mal has claimed the seat under his own name."""
    ann, cleo = party.table(1)[0], party.person("Cleo")
    bob = party.join("Bob", ann, key=BOB)
    cleo.send(ask.Join(ann.view().table))
    ann.send(do.Start())
    party.play_out([ann, bob, cleo])
    party.next_deal(ann)
    party.until_phase(ann, "play")
    hand, before = bob.view().hand, profile(bob)
    bob.close()
    mal = party.person("Mal", key=MAL)
    mal.send(ask.ClaimSeat("Bob", ann.view().table))
    ann.send(do.Approve(True))
    return ann, cleo, mal, hand, before


def test_a_claimant_inherits_the_place_the_title_and_the_tally_and_plays_as_themselves(party, taken):
    ann, cleo, mal, *_ = taken
    assert (profile(mal).name, profile(mal).rounds) == ("Mal", 0)
    ranking = party.play_out([ann, cleo])
    order, tally = list(seats(ann)), seats(ann)["Bob"].drinks
    party.clock.until(lambda: ann.view().round == 3)
    assert list(seats(ann)) == [name.replace("Bob", "Mal") for name in order]
    assert mal.view().your_seat.title == next(place.title for place in ranking if place.name == "Bob")
    assert mal.view().your_seat.drinks == tally > 0


def test_a_claimants_rounds_are_their_own(party, taken):
    ann, cleo, mal, _, before = taken
    party.play_out([ann, cleo])
    owners = profile(party.lobby.enquire(BOB))
    for _ in range(2):
        party.next_deal(ann)
        party.play_out([ann, cleo, mal])
    party.restart()
    assert (profile(party.lobby.enquire(BOB)), owners.rounds) == (owners, before.rounds + 1)
    assert profile(party.lobby.enquire(MAL)).rounds == 2


@pytest.mark.parametrize("how", ["the table is closed", "the seat lapses"])
def test_a_claimant_never_reaches_the_owners_next_hand(party, taken, how):
    ann, cleo, mal, *_ = taken
    if how == "the table is closed":
        party.lobby.rooms.close(party.room(ann))
    else:
        mal.send(do.StepAway())
        while mal.seated:
            party.play_out([ann, cleo])
            party.next_deal(ann)
    bob = party.lobby.connect("", key=BOB)
    bob.send(ask.Solo())
    assert refusal(mal, ask.Resume()).code == "not_seated"
    assert len(bob.view().hand) == 13


def test_a_claimants_second_terminal_never_reaches_the_owners_next_hand_once_the_seat_has_lapsed(party):
    ann = party.table(1)[0]
    bob = party.join("Bob", ann, key=BOB)
    ann.send(do.Start())
    bob.close()
    mal = claimed(party, ann, "Bob")
    mal.send(ask.ShowToken())
    second = rejoined(party, heard(mal, Token)[-1].token)
    holder = second if second.seated else mal
    holder.send(do.StepAway())
    while holder.seated:
        party.clock.advance(60)
    bob = party.lobby.connect("", key=BOB)
    bob.send(ask.Solo())
    assert refusal(second, ask.Resume()).code == "not_seated"
    assert len(bob.view().hand) == 13


def test_the_old_cookie_is_told_and_takes_its_seat_and_its_hand_back_only_when_it_asks(party, taken):
    *_, mal, hand, _ = taken
    bob = party.lobby.connect("", key=BOB)
    assert (bob.at_table, mal.seated, bob.view().seat.taken_by) == (False, True, "Mal")
    bob.send(ask.Resume())
    assert (bob.view().you, bob.view().hand) == ("Bob", hand)
    assert (mal.at_table, mal.view().seat, heard(mal, Notice)) == (False, None, [Notice("Bob came back for that seat")])


def test_taking_a_seat_back_shows_no_hand_that_was_dealt_to_its_claimant_and_costs_them_nothing(party, taken):
    ann, cleo, mal, *_ = taken
    party.play_out([ann, cleo])
    party.next_deal(ann)
    bob = party.lobby.connect("", key=BOB)
    bob.send(ask.Resume())
    assert bob.view().awaits_deal
    assert not cards_in([bob.view().hand, bob.view().trades])
    party.play_out([ann, cleo])
    assert (profile(mal).rounds, profile(mal).rating) == (0, None)
    party.next_deal(ann)
    assert (bob.view().you, bool(bob.view().hand)) == ("Bob", True)


def test_the_owner_can_let_the_seat_go_and_is_not_asked_again(party, taken):
    party.lobby.connect("", key=BOB).send(ask.Leave())
    party.restart()
    assert party.lobby.connect("", key=BOB).view().seat is None


def lost_cookie(party, name, key="browser:new", **connection):
    client = party.lobby.connect("", key=key, **connection)
    with pytest.raises(Refused, match="is taken"):
        client.send(ask.Rename(name))
    client.send(ask.ClaimSeat(client.view().empty_seat))
    return client


def test_a_lost_cookie_plays_under_the_name_that_was_typed_and_the_owner_gets_it_back_with_the_seat(party):
    (ann,) = party.table(1)
    party.join("Bob", ann, key=BOB).close()
    again = lost_cookie(party, "bob")
    assert (ann.view().watchers, ann.view().claim.player) == ((), "Bob")
    ann.send(do.Approve(True))
    told = str([narrate(event, ann.view().rules) for event in heard(ann)])
    assert not re.search("Player|Guest", told + "".join(party.store.connection.iterdump()))
    assert (again.view().you, party.lobby.profiles.by_key[BOB].name) == ("Bob", "Bob2")
    (bob := party.lobby.connect("", key=BOB)).send(ask.Resume())
    assert (bob.view().you, again.view().you) == ("Bob", "Bob2")


def test_somebody_who_claimed_their_own_seat_is_one_row_of_the_recap(party):
    (ann,) = party.table(1)
    bob = party.join("Bob", ann, key=BOB)
    ann.send(do.Start())
    party.play_out([ann, bob])
    bob.close()
    again = lost_cookie(party, "Bob")
    ann.send(do.Approve(True))
    party.next_deal(ann)
    party.play_out([ann, again])
    ann.send(ask.ShowRecap())
    (row,) = (each for each in heard(ann, Recap)[-1].standings if each.name == "Bob")
    assert None not in row.places


@pytest.mark.parametrize("approved", ["after the reload", "during it"])
def test_a_pending_claim_survives_a_reload(party, approved):
    (ann,) = party.table(1)
    party.join("Bob", ann, key=BOB).close()
    lost_cookie(party, "Bob").close()
    if approved == "during it":
        ann.send(do.Approve(True))
    again = party.lobby.connect("", key="browser:new")
    if approved == "after the reload":
        assert again.view().claim.yours
        ann.send(do.Approve(True))
    assert (again.view().you, seats(ann)["Bob"].connected) == ("Bob", True)


@pytest.mark.parametrize("answer", [False, None])
def test_somebody_who_is_not_given_the_seat_goes_back_to_choose_a_name(party, answer):
    (ann,) = party.table(1)
    party.join("Bob", ann, key=BOB).close()
    again = lost_cookie(party, "Bob")
    party.clock.advance(SECONDS_TO_APPROVE) if answer is None else ann.send(do.Approve(False))
    assert (again.at_table, again.view().named) == (False, False)
    assert "Choose another name" in heard(again, Notice)[0].text


@pytest.fixture
def deserted(party):
    """Ann is the host. Each phone came from an address of its own, and has locked."""

    def desert(**connection):
        ann = party.person("Ann", key=ANN, address="10.0.0.1", **connection)
        ann.send(ask.Create())
        bob = party.join("Bob", ann, key=BOB, address="10.0.0.2", **connection)
        ann.send(do.Start())
        code = ann.view().table
        ann.close()
        bob.close()
        return code

    return desert


@pytest.mark.parametrize(
    ("address", "relayed", "granted"),
    [("10.0.0.1", False, True), ("10.0.0.2", False, False), ("10.0.0.1", True, False)],
)
def test_a_deserted_seat_needs_no_approval_only_from_its_own_address(party, deserted, address, relayed, granted):
    deserted(relayed=relayed)
    again = lost_cookie(party, "Ann", address=address, relayed=relayed)
    assert again.seated == granted
    if not granted:
        party.lobby.connect("", key=BOB).send(do.Approve(True))
    assert (again.view().you, party.room(again).table.host) == ("Ann", party.lobby.profiles.by_key[BOB].id)


def test_a_stranger_who_sits_down_at_a_deserted_table_cannot_approve_a_claim(party, deserted):
    code = deserted()
    (mal := party.person("Mal", address="10.0.0.9")).send(ask.Join(code))
    party.clock.advance(121)
    second = lost_cookie(party, "Ann", address="10.0.0.9")
    assert (mal.view().host, mal.view().action(do.Approve)) == ("Mal", None)
    assert refusal(mal, do.Approve(True)).code == "not_allowed"
    assert not second.seated


def test_a_match_goes_on_from_the_seats_points(party):
    (ann,) = party.table(1, rules="tycoon")
    bob = party.join("Bob", ann, key=BOB)
    ann.send(do.Start())
    party.play_out([ann, bob])
    points = seats(ann)["Bob"].points
    bob.close()
    again = lost_cookie(party, "Bob")
    ann.send(do.Approve(True))
    ann.send(ask.ShowRecap())
    shown = {each.name: each.points for each in heard(ann, Recap)[-1].standings}
    assert again.view().your_seat.points == shown["Bob"] == points > 0


def test_a_stand_in_who_has_yet_to_play_cannot_approve_a_claim(party):
    people = party.game()
    party.play_out(people)
    people[0].send(do.TakeBreak())
    mal = party.join("Mal", people[0])
    for each in people:
        each.close()
    lost_cookie(party, "Ann", address="10.0.0.9")
    assert (mal.view().host, refusal(mal, do.Approve(True)).code) == ("Mal", "not_allowed")
