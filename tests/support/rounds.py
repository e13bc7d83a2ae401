"""Whole rounds, most of them of one card each, whose result the test chooses."""

from server.lobby.commands import Create, Leave
from server.table.commands import Pass, Play, Ready, Start
from tests.support.lobby import heard

# Whoever holds the 3♣ goes out first, and the rest follow in seat order.
SHORT = {"exchange": "none", "first_lead": "three-of-clubs", "later_lead": "three-of-clubs", "going_out_clears": True}


def short_table(party, people=4, options=None, **create):
    return party.table(people, options=SHORT | (options or {}), **create)


def deal(party, people, *hands):
    """Deal these hands, in seat order, to those who are not sitting out. Stops as soon as they are dealt."""
    view = people[0].view()
    names = [seat.name for seat in view.seats if seat.status != "sitting_out"]
    stayed = [place.name for place in view.ranking if place.name in names]
    first = names.index(stayed[-1]) + 1 if len(stayed) >= 4 else 0
    party.rng.stack(*hands[first:], *hands[:first])
    if view.phase == "waiting":
        people[0].send(Start())
    elif not view.clock:
        people[0].send(Ready())
    party.clock.until(lambda: people[0].view().round > view.round)


def win(party, people, *winners):
    """Play a round for each of these names to win. Whoever sits on the winner's right comes last."""
    for winner in winners:
        names = [seat.name for seat in people[0].view().seats if seat.status != "sitting_out"]
        others = iter(("5c", "6c", "7c", "8c", "9c"))
        deal(party, people, *("3c" if name == winner else next(others) for name in names))
        assert party.play_out(people)[0].name == winner


def after(party, *winners, **create):
    """A table at the results of these rounds, with nothing heard yet."""
    people = short_table(party, **create)
    win(party, people, *winners)
    for client in people:
        heard(client)
    return people


def tallies(client):
    return {seat.name: seat.drinks for seat in client.view().seats if seat.drinks}


def play_badly(host, me):
    """Always the strongest single card, and never a set."""
    while (view := me.view()).phase != "results":
        if view.your_turn and view.legal:
            me.send(Play(max(view.legal, key=lambda cards: (-len(cards), cards[0].rank))))
        elif view.can_pass:
            me.send(Pass())
        else:
            host.clock.step()


def one_round(host, key):
    """Zoe and Ann play a round of Tycoon and go. Returns its ranking."""
    zoe = host.lobby.connect("Zoe", key=key.get_fingerprint())
    zoe.send(Create("tycoon"))
    ann = host.join("Ann", zoe)
    zoe.send(Start())
    ranking = [place.name for place in host.play_out([zoe, ann])]
    for client in (ann, zoe):
        client.send(Leave())
        client.close()
    return ranking
