"""What a restart brings back, and what happens when the disk or the journal lets us down."""

import json
import stat
from itertools import product

import pytest

from server.game.record import read
from server.lobby.commands import Join, Leave, Rejoin, Say, ShowToken
from server.lobby.rooms.room import DEALT_AGAIN
from server.lobby.saver import SECONDS_BETWEEN_TRIES
from server.lobby.views import Token
from server.table.commands import Back, Start
from server.table.events import Notice
from tests.support.lobby import NAMES, heard


def position(client):
    view = client.view()
    seats = [(seat.name, seat.title, seat.drinks) for seat in view.seats]
    table = (view.table, view.phase, view.round, view.settings, view.host, view.ranking, seats)
    return table if view.phase == "results" else (*table, view.hand, view.pile, view.turn, view.moves, view.trades)


def restarted(party, people=4):
    party.restart()
    return [party.back(name) for name in NAMES[:people]]


def some_moves(party, client, count=6):
    party.clock.until(lambda: len(client.view().moves) >= count)


@pytest.mark.parametrize(
    ("rules", "phase"),
    # Regional has no wait at the deal.
    [("classic", "deal"), *product(["classic", "regional"], ["waiting", "results", "exchange", "play"])],
)
def test_a_restart_in_any_phase_changes_nothing_and_play_goes_on(party, rules, phase):
    if phase == "waiting":
        people = party.table(rules=rules, name="Kitchen")
    else:
        people = party.game(rules=rules, name="Kitchen")
        party.play_out(people)
        party.until_phase(people[0], phase)
    if phase == "play":
        some_moves(party, people[0])
        # Somebody else stands in for a host whose clock ran out, and connecting again would end that.
        for each in (each for each in people if each.view().action(Back)):
            each.send(Back())
    before = list(map(position, people))
    for _ in range(2):
        people = restarted(party)
        assert list(map(position, people)) == before
    if phase != "waiting":
        party.until_phase(people[0], "play")
        assert len(party.play_out(people)) == 4


def test_a_closed_table_stays_closed(party):
    party.table(1)[0].send(Leave())
    party.restart()
    assert not party.lobby.rooms


def test_the_files_are_private_and_hold_no_chat_or_token(party):
    (ann,) = party.table(1)
    zoe = party.lobby.connect("Zoe")
    zoe.send(Join(ann.view().table))
    zoe.send(ShowToken())
    token = zoe.token()
    assert heard(zoe, Token) == [Token(token)]
    ann.send(Start())
    zoe.send(Say("rhubarb"))
    some_moves(party, ann)
    assert stat.S_IMODE(party.folder.stat().st_mode) == 0o700
    assert (party.folder / "presidents.db-wal").exists()
    for file in party.folder.iterdir():
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert not [word for word in ("rhubarb", token, token.replace("-", "")) if word.encode() in file.read_bytes()]
    # The turn clock may have made Zoe the stand-in host.
    ann.send(Say("back"))
    before = position(zoe)
    restarted(party, 1)
    zoe = party.lobby.connect("anybody")
    zoe.send(Rejoin(token))
    assert position(zoe) == before


def test_a_finished_round_replays_to_its_ranking_and_says_which_moves_a_bot_made(party):
    *others, dev = party.game()
    dev.close(on_purpose=True)
    ranking = tuple(place.name for place in party.play_out(others))
    party.restart()
    ((record, covered),) = party.database.execute("SELECT record, covered FROM rounds")
    ((round, moves),) = read(record)
    for move in moves:
        round.move(move)
    assert round.ranking == ranking
    assert tuple(name for (name,) in party.database.execute("SELECT name FROM places ORDER BY place")) == ranking
    covered = set(json.loads(covered))
    devs = {number: move for number, move in enumerate(moves, 1) if move.player == "Dev"}
    assert {number for number, move in devs.items() if move.cards} <= covered <= devs.keys()


@pytest.mark.parametrize("entry", ["half an ent", '[1,"nobody",{"do":"pass"}]'])
def test_a_journal_that_will_not_replay_is_dealt_again_and_people_are_told(party, logged_errors, entry):
    people = party.game()
    party.play_out(people)
    party.next_deal(people[0])
    some_moves(party, people[0])
    titles = [seat.title for seat in people[0].view().seats]
    with party.database:
        party.database.execute("UPDATE journal SET entry = ? WHERE number = 3", (entry,))
    people = restarted(party)
    assert "the journal of table" in logged_errors.pop()
    assert all(Notice(DEALT_AGAIN) in heard(each) for each in people)
    party.until_phase(people[0], "play")
    view = people[0].view()
    assert (view.round, [seat.title for seat in view.seats], view.moves) == (2, titles, ())
    assert len(party.play_out(people)) == 4


@pytest.mark.parametrize(
    ("breaking", "mending"),
    [("query_only = ON", "query_only = OFF"), ("max_page_count = 1", "max_page_count = 100000")],
    ids=["read-only", "full"],
)
def test_play_goes_on_unsaved_while_writes_fail_and_everything_is_saved_later(party, logged_errors, breaking, mending):
    people = party.game()
    party.database.execute("VACUUM")
    party.database.execute(f"PRAGMA {breaking}")
    party.clock.until(lambda: not people[0].view().saved)
    assert "Can't save" in logged_errors.pop()
    party.person("Eve")
    party.play_out(people)
    party.next_deal(people[0])
    some_moves(party, people[0])
    party.database.execute(f"PRAGMA {mending}")
    party.clock.advance(SECONDS_BETWEEN_TRIES)
    assert people[0].view().saved
    for each in (each for each in people if each.view().action(Back)):
        each.send(Back())
    before = list(map(position, people))
    assert list(map(position, restarted(party))) == before
    assert party.back("Eve").view().named
    assert party.database.execute("SELECT count(*) FROM rounds").fetchone() == (1,)
