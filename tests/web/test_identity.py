"""A cookie is a profile, and its seat waits for it."""

import pytest

from server.game.events import Handed
from server.lobby.commands import Ban, ClaimSeat, Create, Join, Leave, Mute, Rejoin, Rename, Resume, Say, Watch
from server.table.commands import Approve, Start, StepAway
from server.table.events import CameBack, Claimed, Dropped
from server.terminal.switchboard import Limits
from tests.support.guest import MENU, until
from tests.support.lobby import Party, heard, play, refusal, seats
from tests.support.ssh import hosted
from tests.support.web import key_of, named_tab, new_cookie, tab

HANDS = ("3c 5d 9h", "4c 6d Th", "7c 8d Jh", "Qc Kd Ah")
BOB, OTHER = key_of("bob"), key_of("other")
IMPATIENT = Limits(seconds_between_heartbeats=0.2, seconds_of_silence=2, seconds_between_turns=0)


async def seated(host, **options):
    """Bob, in a browser, in the second seat of a dealt game."""
    (ann,) = host.table(1)
    bob = await named_tab(host, "Bob", f"/join/{ann.view().table}", **options)
    for name in ("Cleo", "Dev"):
        host.join(name, ann)
    host.rng.stack(*HANDS)
    ann.send(Start())
    play(ann, "3c")
    await bob.sees("YOUR TURN")
    ann.take_events()
    return ann, bob


async def test_a_link_asks_for_a_name_before_it_seats_anybody(host):
    (ann,) = host.table(1)
    bob = await tab(host, f"/join/{ann.view().table.lower()}")
    await bob.press("\r", "Type a name")
    assert list(seats(ann)) == ["Ann"]
    await bob.press("Bob\r", "Waiting for Ann")
    assert list(seats(ann)) == ["Ann", "Bob"]
    assert bob.page.latest("followed")


async def test_a_wrong_code_ends_in_the_lobby_with_the_reason(host):
    bob = await named_tab(host, "Bob", "/join/ZZZZ")
    await bob.sees("There is no table ZZZZ")
    assert "Join the party" in bob.text


@pytest.mark.parametrize("first", ["/solo", "/tutorial"])
async def test_a_link_offers_to_give_up_another_seat(host, first):
    (ann,) = host.table(1)
    code, alone = ann.view().table, await named_tab(host, "Bob", first)
    wrong = await tab(host, "/join/ZZZZ", cookie=alone.cookie)
    await wrong.sees("no table ZZZZ")
    bob = await tab(host, f"/join/{code}", cookie=alone.cookie)
    await bob.tap(f"Yes, join {code}")
    await bob.sees("Waiting for Ann")
    assert list(host.lobby.rooms) == [code]


async def test_a_brief_drop_is_not_noticed_and_the_log_comes_back(host):
    ann, bob = await seated(host)
    ann.send(Say("where did he go"))
    bob.page.stream.close()
    again = await tab(host, f"/join/{ann.view().table}", cookie=bob.cookie)
    await again.sees("YOUR TURN")
    assert "where did he go" in again.text
    await until(lambda: len(host.server.switchboard.connections) == 1 and len(host.apps()) == 1)
    assert heard(ann, Dropped | CameBack) == []


async def test_a_page_that_falls_silent_is_dropped_and_one_that_answers_is_not(tmp_path):
    async with hosted(tmp_path, limits=IMPATIENT) as host:
        awake = await named_tab(host, "Eve")
        ann, bob = await seated(host)
        bob.page.answers_pings = False
        await until(lambda: not seats(ann)["Bob"].connected)
        await awake.press("m", "Invite friends")
        await (await tab(host, cookie=bob.cookie, again=True)).sees("Ann leads 3♣")


async def test_an_older_tab_that_wakes_does_not_take_the_seat_back(host):
    _, older = await seated(host, tab=1)
    newer = await tab(host, cookie=older.cookie, tab=2)
    await newer.sees("YOUR TURN")
    woken = await tab(host, cookie=older.cookie, tab=1, again=True)
    for each in (older, woken):
        assert (await until(lambda: each.page.latest("end")))["again"] is False  # noqa: B023
    await newer.press(MENU, "Invite friends")


async def test_an_older_tab_that_wakes_comes_back_if_the_newer_one_has_been_closed(host):
    _, older = await seated(host, tab=1)
    newer = await tab(host, cookie=older.cookie, tab=2)
    await newer.sees("YOUR TURN")
    newer.page.stream.close()
    await until(lambda: not any(each.has_a_stream for each in host.server.switchboard.connections))
    await (await tab(host, cookie=older.cookie, tab=1, again=True)).sees("YOUR TURN")


@pytest.mark.parametrize("dropped", [False, True])
async def test_a_spectator_comes_back_to_their_table_until_they_leave_it(host, dropped):
    (ann,) = host.table(1)
    bob = await named_tab(host, "Bob")
    host.client("Bob").send(Watch(ann.view().table))
    if dropped:
        (connection,) = host.server.switchboard.connections
        connection.abort()
        await until(lambda: not host.apps())
    again = await tab(host, cookie=bob.cookie)
    await again.sees("Sit down")
    await again.tap("Leave")
    await again.sees("Join the party")
    await (await tab(host, cookie=bob.cookie)).sees("Join the party")


async def test_a_display_does_not_take_over_from_the_same_browsers_player(host):
    ann, bob = await seated(host)
    watching = await tab(host, f"/watch/{ann.view().table}", cookie=bob.cookie)
    await watching.sees("Bob to play")
    await bob.press(MENU, "Invite friends")
    assert "6♦" not in watching.text


async def test_a_shutdown_tells_the_page_to_come_back_and_its_cookie_still_works(tmp_path):
    async with hosted(tmp_path, password="cuttlefish") as host:
        bob = await tab(host, "/solo")
        await bob.press("cuttlefish\r", "That's me")
        await bob.press("Bob\r", "round 1")
        hand = host.client("Bob").view().hand
        at_exit, host.at_exit = host.at_exit, type(host.at_exit)()
    await until(lambda: bob.page.latest("end"))
    await at_exit.aclose()
    assert bob.page.latest("end")["again"]
    assert "shutting down" in bob.text
    async with hosted(tmp_path, password="cuttlefish") as host:
        await (await tab(host, cookie=bob.cookie, again=True)).sees("Round 1:")
        assert host.client("Bob").view().hand == hand


async def test_a_lost_cookie_is_offered_its_seat_even_while_the_old_page_seems_to_be_there(tmp_path):
    async with hosted(tmp_path, limits=Limits(seconds_between_probes=0.05, seconds_between_turns=0)) as host:
        ann, bob = await seated(host)
        bob.page.stream.close()
        again = await tab(host, f"/join/{ann.view().table}")
        await again.press("Bob\r", "Is it yours?")
        await again.tap("Yes, get my seat back")
        await until(lambda: heard(ann, Claimed))
        ann.send(Approve(True))
        await again.sees("You play from the next deal")
        await (await tab(host, cookie=again.cookie)).sees("You play from the next deal")


@pytest.fixture
def claimed():
    """Another browser has claimed Bob's seat, in the second round, after his exchange."""
    party = Party()
    people = party.table(3)
    people.append(bob := party.join("Bob2", people[0], key=BOB))
    people[0].send(Start())
    party.play_out(people)
    party.next_deal(bob)
    party.clock.until(lambda: heard(bob, Handed))
    hand = bob.view().hand
    bob.close()
    claimant = party.lobby.connect("", key=OTHER)
    claimant.send(ClaimSeat("Bob2"))
    people[0].send(Approve(True))
    return party, claimant, hand


def test_a_claimants_log_has_none_of_the_owners_cards_and_the_owners_has_them(claimed):
    party, claimant, hand = claimed
    story = claimant.take_story()
    assert story and not [event for event in story if event.audience()]
    (owner := party.lobby.connect("", key=BOB)).send(Resume())
    assert owner.view().hand == hand
    assert [event for event in owner.take_story() if isinstance(event, Handed)]
    assert not party.lobby.connect("", key=OTHER).at_table


def test_a_claimant_who_leaves_hands_the_seat_back_to_the_cookie(claimed):
    party, claimant, hand = claimed
    claimant.send(Leave())
    assert party.lobby.connect("", key=BOB).view().hand == hand


def test_the_hash_that_the_log_shows_is_no_token(claimed):
    party, claimant, _ = claimed
    assert claimant.token() is None
    assert refusal(party.person("Eve"), Rejoin(OTHER)).code == "unknown_token"


def test_whom_a_browser_has_muted_stays_muted_and_out_of_its_log():
    party = Party()
    (ann,) = party.table(1)
    party.join("Bob", ann, key=BOB).send(Mute("Ann"))
    ann.send(Say("psst"))
    bob = party.lobby.connect("", key=BOB)
    assert bob.lobby_view().muted == ("Ann",)
    assert "psst" not in str(bob.take_story())


def test_the_log_that_comes_back_has_no_talk_from_before_they_sat_down():
    party = Party()
    (ann,) = party.table(1)
    ann.send(Say("don't let Bob win"))
    party.join("Bob", ann, key=BOB).close()
    ann.send(Say("hurry back"))
    story = str(party.lobby.connect("", key=BOB).take_story())
    assert ("hurry back" in story, "let Bob win" in story) == (True, False)


def test_a_name_that_only_a_cookie_holds_is_free_as_soon_as_its_holder_has_gone():
    party = Party()
    party.person("Bob", key=BOB).close()
    party.person("Ann", key="SHA256:ann").close()
    other = party.lobby.connect("", key=OTHER)
    assert refusal(other, Rename("Ann")).code == "name_taken"
    other.send(Rename("bob"))
    party.restart()
    assert [party.lobby.connect("", key=key).player.name for key in (BOB, OTHER)] == ["Bob2", "bob"]


@pytest.mark.parametrize(("confirmed", "names"), [(False, ("bob2", "Bob")), (True, ("bob", "Bob2"))])
def test_a_cookie_that_comes_back_keeps_its_name_unless_somebody_is_playing_under_it(confirmed, names):
    party = Party()
    party.person("Bob", key=BOB).close()
    guest = party.lobby.connect("bob", ask_name=not confirmed)
    assert guest.player.name == "bob"
    browser = party.lobby.connect("", key=BOB)
    assert (guest.player.name, browser.player.name) == names


@pytest.mark.parametrize("reason", ["connected", "seated"])
def test_a_browser_that_is_still_about_keeps_its_name(reason):
    party = Party()
    (ann,) = party.table(1)
    party.join("Bob", ann, key=BOB).close() if reason == "seated" else party.person("Bob", key=BOB)
    assert refusal(ann, Rename("Bob")).code == "name_taken"


def test_friends_can_join_a_waiting_table_while_its_hosts_phone_is_locked():
    party = Party()
    (bob := party.person("Bob", key=BOB)).send(Create())
    code = bob.view().table
    bob.close()
    (ann := party.person("Ann")).send(Join(code))
    assert list(seats(ann)) == ["Bob", "Ann"]


async def test_a_ban_is_on_the_cookie_and_a_banned_address_cannot_come_by_browser(tmp_path):
    admin_key = "SHA256:" + "a" * 43
    async with hosted(tmp_path, admins=(admin_key,)) as host:
        admin = host.person("Ada", key=admin_key)
        bob, cleo = await named_tab(host, "Bob"), await named_tab(host, "Cleo")
        admin.send(Ban("Bob"))
        await bob.sees("You are banned")
        await (await tab(host, cookie=bob.cookie)).sees("You are banned")
        await host.in_lobby("Zoe")
        admin.send(Ban("Zoe"))
        await (await tab(host, cookie=new_cookie())).sees("You are banned")
        await (await tab(host, cookie=cleo.cookie)).sees("Hello, Cleo")


async def test_a_family_server_is_one_in_a_browser_too(tmp_path):
    async with hosted(tmp_path, family=True) as host:
        bob = await named_tab(host, "Bob", "/solo", size=(60, 100))
        await bob.press("?", "take a point")
        assert "sip" not in bob.text
        assert "Asshole" not in bob.text


async def test_a_browser_that_wakes_is_told_who_has_its_seat_and_takes_it_back_with_a_tap(host):
    ann, bob = await seated(host)
    link, hand = f"/join/{ann.view().table}", host.client("Bob").view().hand
    next(iter(host.server.switchboard.connections)).abort()
    await until(lambda: not seats(ann)["Bob"].connected)
    (mal := host.person("Mal")).send(ClaimSeat("Bob", ann.view().table))
    ann.send(Approve(True))
    woken = await tab(host, link, cookie=bob.cookie, again=True)
    await woken.sees("somebody called")
    assert mal.seated
    await woken.tap("Take my seat back")
    await woken.sees("YOUR TURN")
    assert host.client("Bob").view().hand == hand


async def test_giving_the_name_of_somebody_who_is_connected_asks_their_device(host):
    ann, bob = await seated(host)
    new = await tab(host, f"/join/{ann.view().table}")
    await new.press("Bob\r", "is already here")
    await bob.sees("Is this you?")
    await bob.tap("Yes")
    await new.sees("YOUR TURN")
    await bob.sees("You have moved")
    await (await tab(host, cookie=new.cookie)).sees("YOUR TURN")


async def test_a_link_moves_a_browsers_player_but_only_after_a_tap(host):
    _, bob = await seated(host)
    await bob.press(MENU + "ot", "Works once")
    link = f"/rejoin/{host.session(host.client('Bob')).token}"
    for _ in range(2):
        new = await tab(host, link)
        await new.sees("Move here?")
    assert not bob.page.latest("end")
    await new.tap("Yes, play here")
    await new.sees("YOUR TURN")
    late = await tab(host, link)
    await late.tap("Yes, play here")
    await late.sees("That link or token")


async def test_a_seat_is_not_given_up_for_a_table_that_has_filled_up(host):
    ann, *_ = host.table(3, seats=4)
    alone = await named_tab(host, "Zoe", "/solo")
    zoe = await tab(host, f"/join/{ann.view().table}", cookie=alone.cookie)
    await zoe.sees("Change tables?")
    host.join("Dev", ann)
    await zoe.tap("Yes, join")
    await zoe.sees("is full")
    assert host.client("Zoe").seated


async def test_no_claim_through_a_public_url_goes_without_approval(tmp_path):
    async with hosted(tmp_path, public_url="https://party.example.com") as host:
        await named_tab(host, "Bob", "/solo")
        await until(lambda: host.lobby.rooms)
        next(iter(host.server.switchboard.connections)).abort()
        await until(lambda: not host.apps())
        again = await tab(host)
        await again.press("Bob\r", "Is it yours?")
        await again.tap("Yes, get my seat back")
        await again.sees("A player must be back")


async def test_a_phone_that_stepped_away_can_come_back_between_games(host):
    (ann,) = host.table(1)
    bob = await named_tab(host, "Bob", f"/join/{ann.view().table}.")
    await bob.sees("Waiting for Ann")
    host.client("Bob").send(StepAway())
    await bob.sees("I'm back")
    host.let_them_notice()
    await bob.tap("I'm back")
    await until(lambda: not seats(ann)["Bob"].stepped_away)


async def test_an_emoji_is_whole_on_the_page_and_simple_on_a_terminal(host):
    ann, bob = await seated(host, size=(80, 24), touch=False)
    zoe = await host.guest("watch", f"watch {ann.view().table}", size=(70, 18))
    await zoe.sees("Bob to play")
    ann.send(Say("🤷‍♀️ 👍🏽 fine"))
    for guest, drawn in ((bob, ("🤷‍♀️", "👍🏽")), (zoe, ("🤷", "👍"))):
        await guest.sees("fine")
        assert all(f"\x1b[2X\x1b7{each}\x1b8".encode() in guest.raw for each in drawn)
