import pytest

from server.game.cards import Rank, parse_cards
from server.game.events import Played
from server.lobby.commands import Create, Join, Leave, QuickPlay, Rename, Say, Solo, Watch
from server.table.commands import AddBot, Ask, Give, Pass, Play, Ready, RemoveBot, SitIn, SitOut, Start
from tests.support.lobby import heard, play, refusal

HANDS = ("3c Kc", "5c 6c", "8c Ac", "9c Tc")
CARDS = parse_cards("3c")


def test_a_spectator_sees_a_live_table_with_no_hand_on_it(party):
    ann, *_ = party.game(*HANDS)
    sam = party.spectator(ann)
    play(ann, "3c")
    view = sam.view()
    assert (view.you, view.hand, view.legal) == (None, (), ())
    assert [action.do for action in view.actions] == ["leave", "mute"]
    assert (view.pile.top, [seat.cards for seat in view.seats]) == (CARDS, [1, 2, 2, 2])
    assert heard(sam, Played) == [Played("Ann", CARDS, "lead")]
    assert len(ann.view().watchers) == 1


@pytest.mark.parametrize("read_only", [True, False], ids=["watch@", "from the lobby"])
def test_a_spectator_can_change_nothing_chat_included(party, read_only):
    ann, *_ = party.game(*HANDS)
    sam = party.spectator(ann, read_only=read_only)
    before = ann.view()
    moves = [Play(CARDS), Pass(), Ask(Rank.parse("A")), Give(CARDS)]
    for command in [*moves, Start(), Ready(), AddBot(), RemoveBot(), SitOut(), SitIn(), Say("hi"), Rename("Play a 3")]:
        assert refusal(sam, command).code == "read_only"
    assert (ann.view(), heard(ann)) == (before, [])


def test_a_read_only_connection_never_gets_a_seat(party):
    [ann] = party.table(1)
    sam = party.lobby.connect("watch", read_only=True)
    for command in (Join(ann.view().table), QuickPlay(), Create(), Solo()):
        assert refusal(sam, command).code == "read_only"


def test_somebody_watching_from_the_lobby_may_sit_down(party):
    [ann] = party.table(1)
    sam = party.spectator(ann, read_only=False)
    sam.send(Join(ann.view().table))
    assert (sam.view().you, ann.view().watchers) == ("Sam", ())


def test_a_player_who_leaves_and_watches_no_longer_sees_their_hand(party):
    ann, bob, *_ = party.game(*HANDS)
    ann.send(Leave())
    ann.send(Watch(bob.view().table))
    assert (ann.view().you, ann.view().hand) == (None, ())
