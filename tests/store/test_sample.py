"""Every later version must open the files that hosts already have."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from server.game.cards import parse_cards
from server.game.record import read
from server.game.refusal import Refused
from server.lobby.commands import ClaimSeat, Configure, Rejoin, Resume, ShowProfile, ShowReplay
from server.lobby.history.reports import Profile, Replay
from server.lobby.views import SeatLapsed
from server.store.database import FILE_NAME
from server.table.commands import Unpause
from server.table.events import Notice
from server.table.views import HouseRule
from tests.store.evening import StoredParty
from tests.support.lobby import heard, refusal
from tests.support.lunch import league_of


@pytest.fixture
def party(tmp_path):
    shutil.copy(Path(__file__).with_name("samples") / "version-1.db", tmp_path / FILE_NAME)
    with StoredParty(tmp_path) as party:
        yield party


def test_profiles_and_bans(party):
    names = sorted(profile.name for profile in party.lobby.profiles.by_key.values())
    assert names == ["Ann", "Bob", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hal", "Root"]
    assert party.back("Gus").player.preferences.four_colour
    with pytest.raises(Refused, match="banned"):
        party.back("Hal")


def test_finished_rounds(party):
    rounds = party.database.execute("SELECT id, code, record FROM rounds ORDER BY id").fetchall()
    assert [code for _, code, _ in rounds] == ["CORK"] * 4 + ["DISH", "SONG"]
    for id, _, record in rounds:
        ((round, moves),) = read(record)
        for move in moves:
            round.move(move)
        places = party.database.execute("SELECT name FROM places WHERE round = ? ORDER BY place", (id,))
        assert round.ranking == tuple(name for (name,) in places)


def test_the_waiting_table(party):
    assert sorted(party.lobby.rooms) == ["CORK", "DISH", "RLLH", "SONG"]
    view = party.back("Gus").view()
    assert (view.table, view.phase, view.settings.pace, view.settings.listed) == ("RLLH", "waiting", "relaxed", False)


@pytest.mark.parametrize(
    ("table", "titles", "hand", "house_rules"),
    [
        (
            ("CORK", "classic", "play", 5, 6),
            {"Ann": "Vice Asshole", "Bob": "President", "Bleep": "Vice President", "Cogs": "Asshole"},
            "6c 6d 8h 8s 9h 9s Td Th Jc As 2c",
            (HouseRule("Bob", text="No first names"),),
        ),
        (
            ("DISH", "regional", "exchange", 2, 0),
            {"Cleo": "President", "Dev": "Asshole", "Bleep": "Vice President", "Cogs": "Beer Server"},
            "3h 3s 4s 5c 5s 6c 6h 8d 8s 9c Jc Ad 2s",
            (),
        ),
        (
            ("SONG", "classic", "deal", 2, 0),
            {"Eve": "President", "Finn": "Vice Asshole", "Bleep": "Asshole", "Cogs": "Vice President"},
            "",
            (),
        ),
    ],
    ids=["play", "exchange", "deal"],
)
def test_a_table_in_mid_round_is_whole_and_plays_on(party, table, titles, hand, house_rules):
    people = [party.back(name) for name in list(titles)[:2]]
    view = people[0].view()
    assert (view.table, view.rules.name, view.phase, view.round, len(view.moves)) == table
    assert {seat.name: seat.title for seat in view.seats} == titles
    assert (view.hand, view.party.house_rules) == (parse_cards(hand) if hand else (), house_rules)
    assert heard(people[0], Notice) == []
    people[0].send(Unpause())
    assert len(party.play_out(people)) == 4


def test_old_rounds_count_towards_profiles_and_can_be_replayed(party):
    bob = party.back("Bob")
    bob.send(ShowProfile())
    (profile,) = heard(bob, Profile)
    assert profile.rounds == 4
    assert profile.titles["President"] >= 3
    assert profile.rating > 1000
    bob.send(ShowReplay(1))
    assert set(heard(bob, Replay)[0].frames[0].hands) == {"Ann", "Bob", "Bleep", "Cogs"}


def test_version_2_has_saved_rules_and_a_match_in_progress(tmp_path):
    shutil.copy(Path(__file__).with_name("samples") / "version-2.db", tmp_path / FILE_NAME)
    with StoredParty(tmp_path) as party:
        ivy = party.back("Ivy")
        view = ivy.view()
        assert (len(party.lobby.rooms), len(party.lobby.profiles.by_key)) == (5, 11)
        assert (view.rules.name, view.round, len(view.moves)) == ("tycoon", 2, 6)
        assert view.rules.fallen_president is True, "A stored table keeps the rules that it began with"
        assert view.hand == parse_cards("5h 7c 7h 8c Tc Qc Kc Kd Ac")
        assert {seat.name: seat.points for seat in view.seats} == {"Ivy": 30, "Jo": 20, "Bleep": 10, "Cogs": 0}
        assert ivy.rule_sets()["ours"].options == view.rules.options
        assert not heard(ivy, Notice), "The round was dealt again"


def test_version_3_has_a_claimed_seat_in_a_folded_round(tmp_path):
    shutil.copy(Path(__file__).with_name("samples") / "version-3.db", tmp_path / FILE_NAME)
    with StoredParty(tmp_path) as party:
        assert len(party.lobby.rooms) == 6
        kim = party.lobby.connect("guest")
        kim.send(Rejoin("xr2eh-m5jqq-6qz4w-qwdd6"))
        view = kim.view()
        assert (view.you, len(view.moves), kim.player.preferences.points) == ("Kim", 6, True)
        assert not heard(kim, Notice), "The round was dealt again"
        assert len(party.play_out([kim])) == 4


def test_version_4_has_a_browsers_profile(tmp_path):
    shutil.copy(Path(__file__).with_name("samples") / "version-4.db", tmp_path / FILE_NAME)
    with StoredParty(tmp_path) as party:
        assert party.lobby.connect("", key="browser:lee").player.name == "Lee"


def test_version_5_has_an_unrated_round_a_break_and_changes_that_wait_for_the_deal(tmp_path):
    shutil.copy(Path(__file__).with_name("samples") / "version-5.db", tmp_path / FILE_NAME)
    with StoredParty(tmp_path) as party:
        mia = party.back("Mia")
        view = mia.view()
        assert (view.break_by, view.next_rules.name, view.seat("Ned").stepped_away) == ("Mia", "regional", True)
        assert party.database.execute("SELECT name FROM places WHERE NOT rated").fetchall() == [("Ned",)]
        party.play_out([mia])
        party.next_deal(mia)
        assert (mia.view().rules.name, mia.view().seats[0].name) == ("regional", "Ned")


def test_version_6_has_a_solo_record(tmp_path):
    shutil.copy(Path(__file__).with_name("samples") / "version-6.db", tmp_path / FILE_NAME)
    with StoredParty(tmp_path) as party:
        (record,) = party.back("Ora").solo_records()
        assert (record.rules, record.level, record.rounds) == ("standard", "easy", 1)


@pytest.mark.parametrize(("version", "token"), [(7, "4mjur-w2xc7-cwnym-bjfpj"), (8, "rasuj-nnn7s-fywvj-jyt9q")])
def test_later_versions_have_a_seat_whose_claimant_has_an_id_of_their_own(tmp_path, version, token):
    shutil.copy(Path(__file__).with_name("samples") / f"version-{version}.db", tmp_path / FILE_NAME)
    with StoredParty(tmp_path) as party:
        (kim,) = party.rejoin([token])
        view = kim.view()
        assert (view.you, len(view.moves), view.awaits_deal, kim.player.preferences.points) == ("Kim", 6, False, True)
        assert len(party.play_out([kim])) == 4


def test_version_9_has_a_league_last_choices_a_daily_deal_and_a_second_try(tmp_path):
    shutil.copy(Path(__file__).with_name("samples") / "version-9.db", tmp_path / FILE_NAME)
    with StoredParty(tmp_path) as party:
        pat = party.back("Pat")
        assert (league_of(pat).rounds, pat.player.usual.table.pace, pat.daily_standing().streak) == (2, "fast", 1)
        assert (len(pat.view().moves), len(party.play_out([pat]))) == (4, 4)


def test_a_table_from_before_there_were_leagues_can_be_made_to_stand(party):
    ann, bob = party.back("Ann"), party.back("Bob")
    ann.send(Configure(standing=True))
    ann.send(Unpause())
    party.play_out([ann, bob])
    assert [each.rounds for each in league_of(bob).players] == [1, 1]


def test_rounds_from_before_version_6_say_which_rules_were_played_but_are_no_solo_record(party):
    cleo = party.back("Cleo")
    assert ([rules.name for rules in cleo.rules_played()], cleo.solo_records()) == (["regional"], ())


@pytest.fixture(params=["at once", "after another restart"])
def opened(request, tmp_path):
    """Opens a sample, and in one case kills the server straight after it has been migrated."""
    with ExitStack() as stack:

        def open_sample(name):
            (folder := tmp_path / "data").mkdir()
            shutil.copy(Path(__file__).with_name("samples") / name, folder / FILE_NAME)
            party = stack.enter_context(StoredParty(folder))
            if request.param != "at once":
                party.restart()
            return party

        yield open_sample


@pytest.fixture(params=["claimed-seats.db", "claimed-seats-format-3.db"])
def claims(request, opened):
    """Written by release b93083c, in which a claimant played under the owner's id. Each table has one guest.

    The second is that file as format 3 rewrote it.
    """
    party = opened(request.param)
    assert len(party.lobby.rooms) == 5
    return party


def test_a_stored_claimant_keeps_the_hand_that_was_dealt_to_them_and_is_now_their_own_player(claims):
    (bea,) = claims.rejoin(["kdsyd-buwry-23yfn-p7hb3"])
    view = bea.view()
    assert (view.you, view.your_seat.title, len(view.moves)) == ("Bea", "Vice President", 5)
    assert (view.hand, bea.player.preferences.points) == (parse_cards("5h 6s 7h 8s Td Jh Qh Ah 2c 2d 2s"), True)
    (owner,) = claims.rejoin(["u8uk9-2nc52-ebqs8-9g2s9"])
    assert (owner.view().you, owner.view().hand, owner.player.id == bea.player.id) == ("Bea", (), False)


def test_a_stored_claim_by_a_browser_still_hides_the_hand_and_the_owners_cookie_can_take_it_back(claims):
    claimant = claims.lobby.connect("", key="browser:other")
    assert (claimant.view().you, claimant.view().awaits_deal, len(claimant.view().moves)) == ("Dee", True, 8)
    (dee := claims.lobby.connect("", key="browser:dee")).send(Resume())
    assert (dee.view().you, dee.view().hand) == ("Dee", parse_cards("3d 5c 5d 6c 8c 9s Td Ts Qh Ac 2h"))


def test_a_stored_claim_from_between_rounds_has_its_title_at_the_next_deal(claims):
    (fay,), eli = claims.rejoin(["q67af-bkgv7-h47zx-dk376"]), claims.back("Eli")
    eli.send(Unpause())
    claims.next_deal(eli)
    assert (fay.view().your_seat.title, bool(fay.view().hand)) == ("Asshole", True)


def test_a_stored_claim_that_was_taken_back_stays_so(claims):
    with pytest.raises(Refused, match="doesn't open a seat"):
        claims.rejoin(["x2xw4-2zguw-p3s96-c78ed"])
    (hua,) = claims.rejoin(["56uez-nwdek-sm8je-g8vmt"])
    assert hua.view().hand == parse_cards("3h 6c 6d 7h 8h 8s 9h 9s Jh Qc Kd 2d")


def test_a_stored_table_that_was_made_unlisted_loses_its_word(claims):
    view = claims.back("Ivo").view()
    assert (view.settings.name, view.table == "FROG") == ("Hidden", False)


# The tokens of Wes, who is at a waiting table; of Lou, whose seat has lapsed; and two of Jan's, who came in mid-round.
_TOKENS = {
    2: ("6xyyh-bfj8z-c768n-5hef8", "jtpnd-5dj3u-d8prb-ud9uz", "v55k6-gd2cj-m3csr-gx78t", "83q2f-jney7-kyrns-fdatr"),
    3: ("722pv-34tgg-4veva-hpdst", "c6hdh-67znc-2vv8t-4myk4", "pp7qt-5qz6t-drrfy-dqa8e", "vkuun-hgzrn-zwptu-bhpuy"),
}


@pytest.fixture(params=_TOKENS, ids="format {}".format)
def guests(request, opened):
    """Guests at unlisted tables, from when a table itself held their tokens, addresses and settings."""
    party = opened(f"guests-format-{request.param}.db")
    party.tokens = dict(zip(("Wes", "Lou", "spent", "Jan"), _TOKENS[request.param], strict=True))
    return party


def test_a_stored_guest_comes_back_by_token_with_their_settings(guests):
    wes, jan = guests.rejoin([guests.tokens["Wes"], guests.tokens["Jan"]])
    assert (wes.view().you, wes.player.preferences.bell) == ("Wes", False)
    assert (jan.view().you, jan.view().phase, jan.player.preferences.points) == ("Jan", "play", True)
    assert not heard(jan, Notice), "The round was dealt again"
    assert refusal(guests.lobby.connect("guest"), Rejoin(guests.tokens["spent"])).code == "unknown_token"


@pytest.mark.parametrize(("name", "address"), [("Wes", "10.0.0.1"), ("Jan", "10.0.0.2")])
def test_a_stored_guests_seat_is_found_only_from_their_last_address(guests, name, address):
    assert guests.lobby.connect(name, address="10.0.0.9").view().empty_seat is None
    (guest := guests.lobby.connect(name, address=address)).send(ClaimSeat(name))
    assert guest.view().you == name


def test_a_stored_lapsed_seat_is_known_by_its_token(guests):
    (lou,) = guests.rejoin([guests.tokens["Lou"]])
    assert (lou.player.name, len(heard(lou, SeatLapsed))) == ("Lou", 1)


def test_a_stored_lapsed_seat_is_known_by_its_name_and_address(guests):
    stranger = guests.lobby.connect("Lou", address="10.0.0.9", ask_name=False)
    assert not heard(stranger, SeatLapsed)
    stranger.close()
    assert heard(guests.lobby.connect("Lou", address="10.0.0.3", ask_name=False), SeatLapsed)


def test_a_stored_table_no_longer_says_how_anybody_connects(guests):
    seats = [seat for room in guests.lobby.rooms.values() for seat in room.table.seats]
    assert [seat.name for seat in seats if seat.brisk] == ["Prog"]
    rows = guests.database.execute("SELECT checkpoint FROM checkpoints UNION SELECT entry FROM journal").fetchall()
    assert len(rows) > 4
    for word in ("token_hash", "10.0.0", "preferences", "by_api", "device"):
        assert word not in str(rows)
