"""A week at one standing table, beside a league that is worked out here from what the players saw."""

from collections import Counter
from fractions import Fraction
from itertools import groupby, permutations

from server.lobby.commands import DeleteProfile, Join
from server.table.commands import MakeRule, Start
from tests.support.lobby import rig
from tests.support.lunch import come, found, gather, go, league_of, lunch, play_rounds, set_the_date

PEOPLE = ("Ann", "Bob", "Cleo", "Dev", "Eve")


def among_people(rankings):
    return [[name for name in ranking if name in PEOPLE] for ranking in rankings]


def totals(rankings):
    """Each person's rounds, points and presidencies."""
    rounds, points = Counter(), Counter()
    for people in among_people(rankings):
        for beaten, name in enumerate(reversed(people)):
            rounds[name] += 1
            points[name] += round(Fraction(100 * beaten, len(people) - 1))
    return {name: (rounds[name], points[name], sum(each[0] == name for each in rankings)) for name in rounds}


def rows(contenders):
    return {each.name: (each.rounds, each.points, each.presidencies) for each in contenders}


def opens_with(party, people, ranking):
    """Starts, checks that the exchange follows this ranking, and plays the round."""
    next(each for each in people if each.view().action(Start)).send(Start())
    party.until_phase(people[0], "exchange")
    trades = [(trade.winner, trade.loser) for trade in people[0].view().trades]
    assert trades == [(ranking[0], ranking[-1]), (ranking[1], ranking[-2])]
    return [place.name for place in party.play_out(people)]


def test_five_days_with_restarts_an_absentee_a_newcomer_a_deleted_profile_and_a_months_end(party):
    set_the_date(party, 2027, 3, 29, 12)
    code = found(party, rules="regional", pace="fast", sips="points", listed=False)

    monday = gather(party, code)
    march = play_rounds(party, monday, 3)
    rig(party, monday[0], "Bob", rules_owed=1)
    monday[1].send(MakeRule("No talk of work"))
    go(monday)

    # The host is last to come, and the server has been killed overnight.
    party.restart()
    set_the_date(party, 2027, 3, 30, 12)
    tuesday = gather(party, code, ("Dev", "Cleo", "Bob", "Ann"))
    view = tuesday[0].view()
    assert (view.table, view.settings.name, view.rules.name, view.host) == (code, "Lunch", "regional", "Ann")
    assert [rule.text for rule in view.party.house_rules] == ["No talk of work"]
    march.append(opens_with(party, tuesday, march[-1]))
    # They shut their laptops in the middle of the next round, which never counts.
    party.next_deal(tuesday[0])
    for client in tuesday:
        client.close()
    party.clock.advance(2 * 3600)
    assert not party.clock.timers

    # The host is away and a newcomer comes. With only three of yesterday's, it is a first round.
    set_the_date(party, 2027, 3, 31, 12)
    march += lunch(party, code, ("Eve", "Bob", "Cleo", "Dev"), rounds=2)

    # Five play, and a restart comes in the middle of a round.
    set_the_date(party, 2027, 4, 1, 12)
    thursday = gather(party, code, PEOPLE)
    april = [opens_with(party, thursday, march[-1])]
    party.next_deal(thursday[0])
    party.restart()
    thursday = [party.back(name) for name in PEOPLE]
    april.append([place.name for place in party.play_out(thursday)])
    go(thursday)
    come(party, "Dev").send(DeleteProfile())

    # A bot makes up the numbers.
    party.restart()
    set_the_date(party, 2027, 4, 2, 12)
    april += lunch(party, code, ("Cleo", "Ann", "Eve"), rounds=2)
    assert set(april[-1]) == {"Ann", "Cleo", "Eve", "Bleep"}

    league, every = league_of(come(party, "Bob"), code), march + april
    members = set(PEOPLE) - {"Dev"}
    assert rows(league.players) == {name: row for name, row in totals(every).items() if name in members}
    assert rows(league.this_month) == {name: row for name, row in totals(april).items() if name in members}
    assert [each.points for each in league.players] == sorted((each.points for each in league.players), reverse=True)

    def shown(name):
        return name if name in members else "A former member"

    champion, (_, points, _) = max(totals(march).items(), key=lambda item: item[1][1:])
    assert [(each.month, each.names, each.points) for each in league.champions] == [
        ("2027-03", (shown(champion),), points)
    ]
    reigns = [(name, len(list(run))) for name, run in groupby(each[0] for each in every) if name in PEOPLE]
    name, length = max(reigns, key=lambda reign: reign[1])
    assert (league.longest_reign.name, league.longest_reign.rounds) == (shown(name), length)
    for one, other in permutations(members, 2):
        ahead = [each.index(one) < each.index(other) for each in every if one in each and other in each]
        (duel,) = (each for each in league.record_of(one) if each.other == other)
        assert (duel.ahead, duel.behind) == (ahead.count(True), ahead.count(False))
    for each in league.players:
        places = [people.index(each.name) + 1 for people in among_people(every) if each.name in people]
        assert each.form == tuple(places[-5:])
        assert (len(each.line), each.line[-1]) == (len(every) + 1, each.points - 50 * each.rounds)
    assert "Dev" not in repr(league)

    # The stored tally is only a shortcut, so the rounds alone give the same league.
    with party.database:
        party.database.execute("UPDATE leagues SET tally = 'damaged'")
    bob = come(party, "Bob")
    assert league_of(bob) == league
    bob.send(Join(code))
    assert bob.view().last_time == tuple(april[-1])
