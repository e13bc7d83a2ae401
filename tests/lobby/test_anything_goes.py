"""Arbitrary commands from players, spectators and strangers, with drops, restarts, and people who wander off."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from msgspec import Struct, structs

from server.bots.choose import choose
from server.game.cards import Card, Rank
from server.game.presets import PRESETS
from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.rooms import persistence
from server.table import commands as do
from server.table.rights import CHORES, RIGHTS
from tests.support.lobby import NAMES, Party

KINDS = [*RIGHTS, *CHORES, do.Approve, do.MakeRoom, do.ThatsMe]
KINDS += [kind for kind in vars(ask).values() if isinstance(kind, type) and kind.__module__ == ask.__name__]
MOVES = (do.Play, do.Pass, do.Ask, do.Give)
WAYS_FORWARD = (*MOVES, do.Start, do.Ready, do.SitIn, do.PickUp, do.Unpause, do.Back)
PEOPLE = st.integers(0, 5)
CHANGES = st.builds(
    ask.Configure,
    rules=st.sampled_from([None, *PRESETS]),
    options=st.sampled_from([None, {"three_players": True}, {"seats_by_rank": True}, {"match_rounds": 2}]),
    seats=st.sampled_from([None, 3, 4, 6, 9]),
    pace=st.sampled_from([None, "normal", "instant"]),
    turn_clock=st.sampled_from([None, 0, 5]),
    listed=st.none() | st.booleans(),
    standing=st.none() | st.booleans(),
    sips=st.sampled_from([None, "full", "light"]),
)
HOSTING = CHANGES | st.sampled_from([do.SeatOrder, ask.ShuffleSeats, do.MakeHost, do.MakeRoom, do.Unpause])
BREATHERS = st.sampled_from([do.StepAway, do.Back, do.TakeBreak, do.SitOut, ask.Rename, ask.JoinParty])


class ShortHands(Random):
    """Deals part of the pack, so that a short run reaches an exchange. No card comes twice, so each can be traced."""

    def sample(self, population, k):
        opener = min(population)
        return [opener, *[card for card in dict.fromkeys(super().sample(population, k)) if card != opener][:15]]


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    if isinstance(value, Struct):
        value = structs.astuple(value)
    return set().union(*map(cards_in, value)) if isinstance(value, tuple | list) else set()


class Evening(RuleBasedStateMachine):
    @initialize(
        seed=st.integers(0, 99),
        rules=st.sampled_from(["classic", "regional"]),
        pace=st.sampled_from(["normal", "instant"]),
    )
    def sit_down(self, seed, rules, pace):
        self.rng, self.tokens = Random(seed), {}
        self.party = Party(ShortHands(seed), admins=frozenset({"key4"}))
        self.clients = [self.connect(who) for who in range(6)]
        ann, *others, _, spectator = self.clients
        ann.send(ask.Create(rules, seats=5, pace=pace))
        for client in others[:2]:
            client.send(ask.Join(ann.view().table))
        spectator.send(ask.Watch(ann.view().table))
        ann.send(do.Start())

    def connect(self, who):
        key = None if who % 2 else f"key{who}"
        with suppress(Refused):
            client = self.party.lobby.connect(NAMES[who], key=key, address=str(who), read_only=who == 5)
            if self.tokens.get(who):
                with suppress(Refused):
                    client.send(ask.Rejoin(self.tokens[who]))
            return client
        # Banned.
        return self.clients[who]

    def invent(self, kind):
        rng, tables = self.rng, [room.table for room in self.party.lobby.rooms.values()]
        cards = [card for table in tables for hand in table.hands.values() for card in hand]
        values = {
            "cards": tuple(rng.sample(cards, min(len(cards), rng.randint(0, 2)))),
            "table": rng.choice([table.code for table in tables] or ["NONE"]),
            "id": rng.choice(self.clients).player.id,
            "token": rng.choice([*filter(None, self.tokens.values()), "wrong"]),
            "rank": Rank.parse(rng.choice("37A2")),
            "yes": rng.random() < 0.7,
            "reaction": "wow",
            "face": "fox",
            "players": tuple(rng.sample(NAMES[:4], rng.randint(0, 3))),
            "name": rng.choice([*NAMES, "Zed", "Yan"]),
            "number": 1,
            "move": rng.randint(1, 6),
            "option": "exchange",
            "value": "none",
        }
        wanted = [field.name for field in structs.fields(kind) if field.required]
        return kind(*(values.get(name, rng.choice(NAMES)) for name in wanted))

    @rule(tries=st.lists(st.tuples(PEOPLE, st.sampled_from(KINDS)), min_size=1, max_size=8))
    def send_anything(self, tries):
        for who, kind in tries:
            client = self.clients[who]
            forbidden = kind in CHORES or (kind in RIGHTS and not client.seated)
            with suppress(Refused):
                client.send(self.invent(kind))
                assert not forbidden
            self.check()

    @rule(commands=st.lists(HOSTING, min_size=1, max_size=3))
    def run_the_night(self, commands):
        for command in commands:
            for client in self.party.clients():
                if client.seated and client.view().host == client.view().you:
                    with suppress(Refused):
                        client.send(self.invent(command) if isinstance(command, type) else command)
            self.check()

    @rule(tries=st.lists(st.tuples(PEOPLE, BREATHERS), min_size=1, max_size=4))
    def take_a_breather(self, tries):
        self.send_anything(tries=tries)

    @rule(moves=st.integers(1, 25))
    def play_on(self, moves):
        for _ in range(moves):
            if not self.move(self.party.clients()) and self.party.clock.timers:
                self.party.clock.step()
            self.check()

    def move(self, clients):
        for client in clients:
            if client.seated and not client.dismissed:
                view = client.view()
                if view.lesson and view.lesson.is_yours and any(map(view.action, MOVES)):
                    client.send(do.Play(view.lesson.cards) if view.lesson.cards else do.Pass())
                    return True
                if (view.your_turn or view.phase == "exchange") and any(map(view.action, MOVES)):
                    client.send(choose(view))
                    return True
                for kind in (do.Unpause, do.PickUp, do.Ready, do.Start, do.SitIn):
                    if view.action(kind):
                        client.send(kind())
                        return True
        return False

    @rule(seconds=st.sampled_from([1, 25, 70, 1201]))
    def wait(self, seconds):
        clock = self.party.clock
        end = clock.now() + seconds
        while any(timer.when <= end for timer in clock.timers):
            clock.step()
            self.check()
        clock.time = end

    @rule(idle=st.sets(PEOPLE, min_size=1), stop=st.sampled_from([None, do.Pause, do.TakeBreak, do.End]))
    def wander_off(self, idle, stop):
        """Some stay connected and do nothing, the host perhaps among them. The others still get another round."""
        for client in self.party.clients() if stop else ():
            with suppress(Refused):
                client.send(stop())
        clock, idlers = self.party.clock, [self.clients[who].player for who in idle]
        for room in list(self.party.lobby.rooms.values()):
            busy = [each for each in self.at(room) if each.seated and each.player not in idlers]
            # A table with no turn clock has chosen to wait for everybody.
            if not busy or room.table.instant or not room.table.settings.turn_clock:
                continue
            luck, patience = room.table.luck, clock.now() + 3600
            while room.table.luck == luck and any(each.seated for each in busy):
                assert clock.now() < patience, "The table waits for somebody who has wandered off"
                for client in (each for each in busy if each.seated and each.view().action(do.Back)):
                    client.send(do.Back())
                if not self.move(busy):
                    clock.step()
                self.check()

    @rule(who=PEOPLE, by_token=st.booleans(), key=st.sampled_from([None, "browser:spare"]))
    def change_device(self, who, by_token, key):
        old, new = self.clients[who], self.party.lobby.connect("guest", key=key, address=str(who))
        with suppress(Refused):
            new.send(ask.Rejoin(old.token() or "") if by_token else ask.Rename(old.player.name))
        with suppress(Refused):
            old.send(do.ThatsMe(True))
        gone, self.clients[who] = (old, new) if old.dismissed else (new, old)
        for client in {gone, *(each for each in self.party.clients() if each.dismissed)}:
            client.close()
        self.check()

    @rule(who=PEOPLE, back=st.booleans())
    def drop(self, who, back):
        self.keep_token(who)
        self.clients[who].close()
        self.party.session(self.clients[who]).inbox.dismiss("Gone")
        if back:
            self.clients[who] = self.connect(who)
        self.check()

    @rule(who=PEOPLE, approved=st.booleans())
    def claim(self, who, approved):
        """Somebody with neither key nor token asks for a guest's empty seat."""
        self.drop(who, back=False)
        client = self.clients[who] = self.party.lobby.connect("guest", address=str(who))
        for room in list(self.party.lobby.rooms.values()):
            owners = [seat.id for seat in room.table.people if seat.id != client.player.id]
            for seat in room.table.people:
                with suppress(Refused):
                    client.send(ask.ClaimSeat(seat.name, room.table.code))
            for each in self.at(room):
                with suppress(Refused):
                    each.send(do.Approve(approved))
            if client.seated and client.player.name in room.table.hands:
                assert not client.view().hand
                assert client.player.id not in owners
        self.check()

    def keep_token(self, who):
        self.tokens[who] = self.clients[who].token() or self.tokens.get(who)

    @rule()
    def restart(self):
        for who, client in enumerate(self.clients):
            self.keep_token(who)
            session = self.party.session(client)
            session.inbox.dismiss("Gone")
            session.table, session.seated = None, False
        before = self.kept()
        self.party.restart()
        assert self.kept() == before
        self.clients = [self.connect(who) for who in range(6)]
        self.check()

    def kept(self):
        tables = [room.table for room in self.party.lobby.rooms.values()]
        return {
            table.code: (
                dict(table.hands) if table.in_round else table.results,
                (table.phase, table.settings, table.next_rules, table.next_seats, table.host, table.party.break_by),
                [(seat.id, seat.name, seat.office, seat.stepped_away) for seat in table.seats],
            )
            for table in tables
        }

    def at(self, room):
        return [self.party.lobby.client(session) for session in room.sessions]

    def check(self):
        for client in self.party.clients():
            if not client.at_table:
                # What they heard in a seat would later be taken for a spectator's news.
                client.take_events()
        for room in self.party.lobby.rooms.values():
            table, can_act = room.table, False
            trades = table.exchange.trades if table.exchange else ()
            for client in self.at(room):
                view = client.view()
                you = None if view.awaits_deal else view.you
                # What is left at the end of a round is turned up.
                hands = table.hands if table.in_round else {}
                hidden = {card for name, hand in hands.items() if name != you for card in hand}
                hidden -= cards_in([(each.up, each.down) for each in trades if you in (each.winner, each.loser)])
                assert not hidden & cards_in([view, client.take_events()])
                can_act |= any(map(view.action, WAYS_FORWARD))
            assert can_act or {room._timer, room._host_watch._timer} & {*self.party.clock.timers}, "The table is stuck"
            assert len(table.people) <= table.settings.seats
            assert not table.in_round or table.rules.min_players <= len(table.hands) <= table.rules.max_players
            assert all(
                table.with_id(each.player.id).holder.name == each.player.name for each in self.at(room) if each.seated
            )
            assert (
                len({seat.id for seat in table.seats}) == len({seat.name for seat in table.seats}) == len(table.seats)
            )
            for seat in table.people:
                assert sum(each.seated and each.player.id == seat.id for each in room.sessions) == seat.connected

    def teardown(self):
        """Whatever happened, those who are here can finish their round."""
        if not hasattr(self, "party"):
            return
        for room in list(self.party.lobby.rooms.values()):
            for _ in range(500):
                if room.table.deserted or not room.table.in_round:
                    break
                if not self.move(self.at(room)):
                    self.party.clock.step()
            else:
                raise AssertionError("The round never ended")
            self.deal_another(room)

    def deal_another(self, room):
        """And once they are back and ready, and the host has ended any break, there is another."""
        for _ in range(50):
            if room.table.deserted or room.table.phase != "results":
                return
            away = [each for each in self.at(room) if each.view().action(do.Back)]
            if away:
                away[0].send(do.Back())
            elif not self.move(self.at(room)):
                self.party.clock.step()
        raise AssertionError("The next deal never came")


@pytest.mark.parametrize("journal_length", [persistence.MAX_ENTRIES, 3], ids=["journalled", "folded"])
def test_no_table_gets_stuck_or_shows_a_hidden_card_or_loses_a_hand(monkeypatch, journal_length):
    monkeypatch.setattr(persistence, "MAX_ENTRIES", journal_length)
    seeded = settings(
        derandomize=True,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        max_examples=20,
        stateful_step_count=20,
        deadline=None,
        suppress_health_check=[*HealthCheck],
    )
    run_state_machine_as_test(Evening, settings=seeded)
