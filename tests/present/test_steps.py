"""What each viewer should do now, which the screen and plain mode both word."""

from server.present.table.steps import Step, is_called, next_step
from server.table.commands import Pause, PickUp, Start
from tests.support.lobby import play


def steps(*clients):
    return [next_step(client.view()) for client in clients]


def test_only_the_host_is_to_start(party):
    ann, bob = party.table(2)
    assert steps(ann, bob, party.spectator(ann)) == [Step.START, Step.WAIT, Step.WAIT]
    ann.send(Start())
    assert Step.START not in steps(ann, bob)


def test_in_play_each_is_to_play_pass_square_or_wait(party):
    clients = party.game("8c 8d 5c", "3d 5d 6d", "8h 8s 6c", "Jc Qc 6h", rules="regional")
    assert steps(*clients) == [Step.PLAY, Step.WAIT, Step.WAIT, Step.WAIT]
    assert is_called(clients[0].view(), Step.PLAY)
    play(clients[0], "8c 8d")
    assert steps(*clients) == [Step.WAIT, Step.PASS, Step.SQUARE, Step.WAIT]
    # The table passes for Bob, so he needn't look up.
    assert not is_called(clients[1].view(), Step.PASS)


def test_a_pause_comes_before_a_turn(party):
    ann, bob, *_ = party.game()
    ann.send(Pause())
    assert steps(ann, bob) == [Step.UNPAUSE, Step.PAUSED]


def test_hands_stay_off_until_the_dealer_has_picked_up(party):
    clients = party.game()
    party.play_out(clients)
    assert set(steps(*clients)) == {Step.READY, Step.DEAL}
    party.until_phase(clients[0], "deal")
    dealer = party.client(clients[0].view().dealer)
    others = [client for client in clients if client.player is not dealer.player]
    assert steps(dealer, *others) == [Step.PICK_UP, Step.HANDS_OFF, Step.HANDS_OFF, Step.HANDS_OFF]
    dealer.send(PickUp())
    assert steps(dealer, *others) == [Step.WAIT, Step.PICK_UP, Step.PICK_UP, Step.PICK_UP]
