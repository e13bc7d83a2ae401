import pytest

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import limits
from server.lobby.views import Roll
from server.table.events import Notice
from tests.support.lobby import Party, heard, refusal, seats


@pytest.fixture
def party():
    return Party(admins=frozenset({"root"}))


@pytest.fixture
def admin(party):
    return party.person("Ada", key="root")


@pytest.mark.parametrize(
    "command", [ask.Who(), ask.Announce("hi"), ask.Kick("Bob"), ask.Ban("Bob"), ask.Unban("Bob"), ask.CloseTable("X")]
)
def test_only_an_admin_has_the_admins_tools(party, command):
    assert refusal(party.person("Ann", key="ann"), command).reason == "Only an admin can do that"


def test_an_admin_sees_who_is_connected_announces_kicks_and_closes_a_table(party, admin):
    ann, bob = party.table(2)
    admin.send(ask.Who())
    assert [each.name for each in heard(admin, Roll)[0].connected] == ["Ada", "Ann", "Bob"]
    admin.send(ask.Announce("Pizza"))
    assert heard(bob, Notice) == [Notice("Announcement from Ada: Pizza")]
    admin.send(ask.Kick("bob"))
    assert bob.dismissed and list(seats(ann)) == ["Ann"]
    admin.send(ask.CloseTable(ann.view().table))
    assert ann.view().tables == ()


@pytest.mark.parametrize("who", [{"key": "bob"}, {"address": "192.0.2.1"}], ids=str)
def test_a_ban_outlasts_a_restart_until_it_is_lifted(party, admin, who):
    bob = party.person("Bob", **who)
    admin.send(ask.Ban("Bob"))
    assert bob.dismissed
    party.restart()
    with pytest.raises(Refused, match="banned"):
        party.lobby.connect("other", **who)
    party.lobby.connect("ada", key="root").send(ask.Unban("Bob"))
    party.lobby.connect("bob", **who)


@pytest.mark.parametrize(("rate", "command"), [(limits.TALK, ask.Say("hi")), (limits.MOVING_ABOUT, ask.Rename("Al"))])
def test_a_flood_is_refused_for_a_moment_and_for_its_sender_alone(party, rate, command):
    ann = party.lobby.connect("ann")
    for _ in range(rate.burst):
        ann.send(command)
    assert refusal(ann, command).reason == rate.refusal
    party.person("Bob").send(ask.Say("hi"))
    party.clock.advance(60 / rate.a_minute)
    ann.send(command)


@pytest.mark.parametrize(("rate", "guess"), [(limits.CODES, ask.Join("x")), (limits.TOKENS, ask.Rejoin("x"))])
def test_wrong_guesses_are_counted_by_address(party, rate, guess):
    def answer(address):
        return refusal(party.lobby.connect("guest", address=address), guess).reason

    assert rate.refusal not in [answer("192.0.2.1") for _ in range(rate.burst)]
    assert answer("192.0.2.1") == rate.refusal != answer("192.0.2.2")


def test_at_the_limit_on_tables_only_a_deserted_one_gives_way(party, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLES", 1)
    [ann], bob = party.table(1), party.person("Bob")
    assert "all the tables it can hold" in refusal(bob, ask.Create()).reason
    ann.close()
    bob.send(ask.Create())
    assert len(party.lobby.rooms) == 1
