"""A standing table, and short ways of spending days at it. Everybody here has a key."""

from datetime import datetime, timedelta

from server.lobby.commands import Create, Join, Leave, Rename, ShowLeague
from server.lobby.history.boards import League
from server.table.commands import Start
from tests.store.evening import key_of
from tests.support.lobby import heard

REGULARS = ("Ann", "Bob", "Cleo", "Dev")


def come(party, name, key=None):
    client = party.lobby.connect(name, key=key or key_of(name))
    client.send(Rename(name))
    return client


def set_the_date(party, *when):
    party.clock.correction = datetime(*when).timestamp() - party.clock.now()


def until_tomorrow(party):
    party.clock.advance(timedelta(days=1).total_seconds())


def found(party, host="Ann", key=None, **create):
    """Returns the code of a new standing table, whose host has gone again."""
    client = come(party, host, key)
    client.send(Create(**{"name": "Lunch", "standing": True} | create))
    code = client.view().table
    go([client])
    return code


def gather(party, code, names=REGULARS, keys=None):
    people = [come(party, name, (keys or {}).get(name)) for name in names]
    for client in people:
        client.send(Join(code))
    return people


def play_rounds(party, people, rounds=1):
    """Returns each round's ranking, by name."""
    next(each for each in people if each.view().action(Start)).send(Start())
    rankings = []
    for number in range(rounds):
        if number:
            party.next_deal(people[0])
        rankings.append([place.name for place in party.play_out(people)])
    return rankings


def go(people):
    for client in people:
        client.send(Leave())
        client.close()


def lunch(party, code, names=REGULARS, rounds=1, keys=None):
    people = gather(party, code, names, keys)
    rankings = play_rounds(party, people, rounds)
    go(people)
    return rankings


def league_of(client, code=""):
    client.send(ShowLeague(code))
    (league,) = heard(client, League)
    return league
