"""Nothing that is stored grows without limit, however long a game or a server runs."""

from random import Random

import pytest

from server.lobby import limits
from server.lobby.commands import Create, Rename, ShowRecap, Solo
from server.lobby.rooms.persistence import MAX_ENTRIES
from server.table import commands as do
from server.table import journal
from server.table.events import Comeback, Recap, Reign
from server.table.scoring import recap
from server.table.state import Result
from server.text.wire import view_json
from server.words.recap import recap_sections
from server.words.voice import Voice
from tests.support.lobby import heard

HOUR = 3600


def rows(party):
    return party.store.connection.execute("SELECT count(*) FROM journal").fetchone()[0]


def test_a_ready_that_changes_nothing_is_accepted_and_writes_nothing(party):
    ann, *_ = people = party.game()
    for phase in ("play", "results"):
        assert ann.view().phase == phase
        ann.send(do.Ready())
        before = party.store.connection.total_changes
        for _ in range(50):
            ann.send(do.Ready())
        assert party.store.connection.total_changes == before
        party.play_out(people[1:])


@pytest.mark.parametrize("phase", ["exchange", "play"])
def test_a_journal_is_folded_however_often_a_table_is_paused(party, phase):
    ann = party.person("Ann", key="ann")
    ann.send(Solo("regional"))
    party.play_out([ann])
    party.next_deal(ann)
    while phase == "play" and len(ann.view().moves) < 2 and not ann.view().your_turn:
        ann.send(do.Ready())
        party.clock.step()
    for _ in range(MAX_ENTRIES + 5):
        ann.send(do.Pause())
        ann.send(do.Unpause())
    assert rows(party) <= MAX_ENTRIES
    before = view_json(ann.view())
    party.restart()
    ann = party.lobby.connect("Ann", key="ann")
    assert view_json(ann.view()) == before
    assert len(party.play_out([ann])) == 4


def test_a_long_games_checkpoint_and_recap_stop_growing_and_keep_its_honours(party):
    ann, *_ = party.game()
    table, rng, sizes = party.room(ann).table, Random(1), []
    for number in range(1, 1001):
        # Ann wins the first 150, Dev comes from last to first at once, and a stranger passes through each later one.
        names = ["Ann", "Bob", "Cleo", "Dev"]
        if number == 151:
            names.reverse()
        elif number > 151:
            names = [f"P{number:04}", *rng.sample(names, 3)]
            table.drinks[names[0]] = 1
        recap.add_result(table, Result(tuple(names), tuple(names)))
        sizes.append(len(journal.checkpoint(table)))
    assert sizes[999] < 1.02 * sizes[399]
    ann.send(ShowRecap())
    (told,) = heard(ann, Recap)
    assert (told.rounds, len(told.sizes)) == (1000, recap.RESULTS_KEPT)
    assert (told.reign, told.comeback) == (Reign("Ann", 150), Comeback("Dev", 4, 1, 151))
    assert recap_sections(told, Voice())[0][0] == "Places over 1000 rounds, the last 40 shown"


def overnight(party, hours):
    party.clock.time += hours * HOUR
    party.restart()
    party.clock.advance(0)


def test_a_deserted_tables_time_runs_across_restarts_and_then_its_names_are_free(party):
    for each in party.game():
        each.close()
    party.clock.advance(5 * HOUR)
    overnight(party, 6)
    assert party.lobby.rooms
    party.clock.advance(HOUR)
    assert not party.lobby.rooms
    party.lobby.connect("guest").send(Rename("Ann"))


@pytest.mark.parametrize("politely", [True, False])
def test_a_table_that_was_in_use_at_a_stop_gets_its_time_from_the_next_start(party, politely):
    party.game()
    if politely:
        party.lobby.close()
    overnight(party, 20)
    party.clock.advance(4 * HOUR)
    assert party.lobby.rooms
    overnight(party, 20)
    assert not party.lobby.rooms


def test_the_table_that_was_deserted_first_gives_way_even_if_rounds_were_played_there(party, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLES", 2)
    people = [party.person(name) for name in ("Ann", "Bob")]
    for each in people:
        each.send(Solo())
        party.play_out([each])
    kept = people[0].view().table
    for each in reversed(people):
        each.close()
        party.clock.advance(60)
    party.restart()
    zoe = party.person("Zoe")
    zoe.send(Create())
    assert set(party.lobby.rooms) == {kept, zoe.view().table}
