"""What the lobby hands to a front end, and the table that routes what comes back."""

import gc
import inspect

from server.lobby.lobby import Lobby
from server.lobby.rooms.room import Room
from server.lobby.routes import ROUTES
from server.store.store import Store
from server.table.state import Table
from server.text.catalogue import COMMANDS


def reachable(start):
    """Everything that attributes and items lead to, private ones included. A function is not opened."""
    found, waiting = {}, [start]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not (inspect.isroutine(each) or inspect.isclass(each)):
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return {type(each) for each in found.values()}


def test_nothing_leads_from_a_client_or_its_views_to_a_tables_state(party):
    ann, *_ = party.game()
    assert not reachable([ann, ann.view(), ann.lobby_view()]) & {Table, Room, Lobby, Store}
    assert Table in reachable(party.room(ann))


def test_every_verb_has_a_route():
    assert set(ROUTES) == set(COMMANDS.values())


def test_the_lobby_shows_who_is_here_but_not_the_code_of_an_unlisted_table(party):
    (ann,) = party.table(1)
    bob, zoe = party.person("Bob"), party.person("Zoe")
    party.lobby.connect("Nat")
    party.spectator(ann)
    zoe.take_events()
    bob.send(COMMANDS["solo"]())
    assert zoe.has_news
    shown = [(each.name, each.in_lobby, each.table) for each in zoe.view().people]
    assert shown == [("Ann", False, ann.view().table), ("Bob", False, None), ("Zoe", True, None)]
