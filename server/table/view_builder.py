"""Builds one viewer's view from the fields that they may see. Nothing is copied and then blanked."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import structs

from server.game.exchange import Exchange, Trade
from server.game.pile import Pile
from server.game.round import Round
from server.game.rules import Rules
from server.game.titles import offices, title
from server.table import commands as do
from server.table import referee
from server.table.people.hosting import not_host
from server.table.phases import lesson
from server.table.rights import RIGHTS, WITH_CARDS, Right
from server.table.rituals import beer, predictions
from server.table.scoring import match
from server.table.seat import Seat
from server.table.settings import Settings
from server.table.state import Table
from server.table.views import Action, Clock, PartyView, Place, SeatView, Status, TradeView, View

# Each move builds a view for every seat, which need not be refused each right of these kinds in turn.
_Kinds = tuple[type[do.Command], ...]
_HOSTS = tuple(command for command, right in RIGHTS.items() if not_host in right.unless)
_OUTSIDE_PLAY = (do.PickUp, do.Ask, do.Give, do.Ready, do.DealNow)
_EARNED = (do.MakeRule, do.BanWord, do.DrinkOnRank, do.ChangeOption)
_ANSWERS = (do.AnswerOffer, do.FinishDrink, do.Judge)


def view(table: Table, viewer: str | None) -> View:
    """`viewer` is a player's id. Anybody without a seat gets the spectator's view."""
    seat = table.seat(viewer)
    if (id := seat.id if seat else None) not in table.views:
        table.views[id] = _for_its_player(table, seat, view(table, None)) if seat else _public(table)
    return table.views[id]


def _for_its_player(table: Table, seat: Seat, shown: View) -> View:
    if not (seat.awaits_deal or seat.stepped_away):
        return _for_seat(table, seat, shown)
    # Only the bot may play their cards. Somebody who has stepped away can see them, and a claimant can't.
    actions = tuple(_actions(table, seat, shown.clock, withheld=WITH_CARDS))
    if seat.awaits_deal:
        predicted = predictions.own_prediction(seat)
        return structs.replace(shown, you=seat.name, awaits_deal=True, your_prediction=predicted, actions=actions)
    return structs.replace(_for_seat(table, seat, shown), plays=(), can_pass=False, actions=actions)


def bot_view(table: Table, seat: Seat) -> View:
    """For the bot that plays this seat's cards, which its claimant may not see."""
    return _for_seat(table, seat, view(table, None))


def in_a_round(round: Round, player: str, exchange: Exchange | None = None) -> View:
    """For a round that has no table, as in the arena or a review."""
    table = _bare(round.rules, round.players, round.previous_ranking)
    table.phase, table.round, table.exchange = "play", round, exchange
    return view(table, player)


def in_an_exchange(exchange: Exchange, ranking: tuple[str, ...], player: str) -> View:
    table = _bare(exchange.rules, exchange.hands, ranking)
    table.phase, table.exchange = "exchange", exchange
    return view(table, player)


def _bare(rules: Rules, players: Iterable[str], ranking: tuple[str, ...]) -> Table:
    return Table("", Settings(rules=rules), [Seat(id=name, name=name) for name in players], order=ranking)


def _public(table: Table) -> View:
    host, round, clock, points = table.seat(table.acting_host), table.round, referee.clock(table), match.points(table)
    return View(
        table=table.code,
        version=table.version,
        phase=table.phase,
        round=table.round_number,
        settings=table.settings,
        next_rules=table.next_rules,
        match_after=table.match_after,
        host=host.name if host else None,
        dealer=table.dealer,
        seats=tuple(_seat(table, each, points[each.id]) for each in table.seats if table.in_round or not each.leaving),
        break_by=table.party.break_by,
        awaits_its_players=table.awaits_its_players,
        paused=table.stopped,
        pile=round.pile if round else Pile(),
        moves=tuple(round.moves) if round else (),
        defender=table.order[0] if table.order and table.rules.fallen_president else None,
        offenders=tuple(round.offenders) if round else (),
        ranking=_ranking(table),
        last_time=_last_time(table),
        ending=table.ending,
        next=round.next_player if round else None,
        clock=Clock(clock.deadline + table.lost, clock.seconds) if clock and not table.stopped else None,
        party=_party(table),
        last_round=table.last_round,
        # Naming who may open would say who holds the opening card.
        turn=round.turn if round and not round.pile.opening else (),
        trades=_trades(table, None),
    )


def _for_seat(table: Table, seat: Seat, shown: View) -> View:
    """Adds what only this seat may see."""
    you, hands, round = seat.name, table.hands, table.round
    playing = round if you in hands and not table.paused else None
    offer = beer.latest_offer(table)
    wanted = tuple(offer.wanted) if offer and offer.id == seat.id else ()
    return structs.replace(
        shown,
        party=structs.replace(shown.party, wanted=wanted) if wanted else shown.party,
        lesson=lesson.view(table),
        you=you,
        hand=() if you in table.party.face_down else hands.get(you, ()),
        turn=(you,) if round and round.pile.opening and you in round.turn else shown.turn,
        plays=lesson.offered(table, seat, playing.legal_plays(you)) if playing else (),
        can_pass=bool(playing and playing.can_pass(you)),
        passing_ahead=seat.passes_ahead and table.phase == "play",
        trades=_trades(table, you),
        your_prediction=predictions.own_prediction(seat),
        actions=tuple(_actions(table, seat, shown.clock)),
    )


def _seat(table: Table, seat: Seat, points: int) -> SeatView:
    return SeatView(
        name=seat.name,
        colour=seat.colour,
        face=seat.face,
        cards=len(table.hands.get(seat.name, ())),
        title=title(table.rules.titles, seat.office, table.settings.family) if seat.office else None,
        office=seat.office,
        status=_status(table, seat),
        bot=seat.bot,
        covered=seat.bot is None and seat.bot_plays,
        connected=seat.connected,
        stepped_away=seat.stepped_away and not seat.leaving,
        left=seat.leaving,
        points=points,
        locked_out=bool(table.round and seat.name in table.round.pile.locked),
        ready=seat.ready,
        drinks=table.drinks.get(seat.id, 0),
        place=table.round.place_of(seat.name) if table.round else None,
        last=table.acts.get(seat.name),
        predicted=seat.guess is not None,
    )


def _status(table: Table, seat: Seat) -> Status:
    if table.in_round and seat.name in table.hands:
        return "playing" if table.hands[seat.name] else "out"
    if seat.sitting_out:
        return "sitting_out"
    return "next_deal" if table.in_round else "seated"


def _trades(table: Table, you: str | None) -> tuple[TradeView, ...]:
    return tuple(_trade(trade, you) for trade in table.exchange.trades) if table.exchange else ()


def _trade(trade: Trade, you: str | None) -> TradeView:
    yours = you in (trade.winner, trade.loser)
    return TradeView(
        winner=trade.winner,
        loser=trade.loser,
        count=trade.count,
        stage="done" if trade.done else "asking" if trade.asking else "giving",
        hits=trade.hits,
        missed=trade.missed,
        up=trade.up if yours else (),
        down=trade.down if yours else (),
    )


def _party(table: Table) -> PartyView:
    party, offer, power = table.party, table.party.offer, table.seat(table.party.power)
    return PartyView(
        power=power.name if power else None,
        face_down=tuple(party.face_down),
        clearer=party.clearer,
        dead=party.dead,
        sweep_by=_lobby_time(table, party.sweep_by),
        offered_by=offer.name if offer and offer.waiting else None,
        charge=party.charge,
        house_rules=table.house_rules,
    )


def _ranking(table: Table) -> tuple[Place, ...]:
    if table.phase != "results":
        return ()
    latest = table.results[-1]
    before = {id: place for result in table.results[-2:-1] for place, id in enumerate(result.ids, 1)}
    return tuple(
        Place(name, title(table.rules.titles, office, table.settings.family), office, before.get(id))
        for id, (name, office) in zip(latest.ids, offices(latest.names).items(), strict=True)
    )


def _last_time(table: Table) -> tuple[str, ...]:
    if table.phase != "waiting" or (last := table.last_time) is None:
        return ()
    return tuple(seat.name if (seat := table.seat(id)) else name for id, name in zip(last.ids, last.names, strict=True))


def _actions(table: Table, seat: Seat, clock: Clock | None, withheld: _Kinds = ()) -> Iterator[Action]:
    party = table.party
    for verb, right in _rights_without(
        withheld,
        () if table.may_host(seat) else _HOSTS,
        _OUTSIDE_PLAY if table.phase == "play" else (),
        () if seat.rules_owed else _EARNED,
        () if party.offer or party.finisher or party.charge else _ANSWERS,
    ):
        if right.barred(table, seat) or (right.offered and not right.offered(table, seat)):
            continue
        choices = tuple(right.choices(table, seat)) if right.choices else ()
        deadline = clock.deadline if clock and right.timed else None
        yield Action(verb, choices, _lobby_time(table, right.deadline(table)) if right.deadline else deadline)


@cache
def _rights_without(*barred: _Kinds) -> list[tuple[str, Right]]:
    return [(kind.verb(), right) for kind, right in RIGHTS.items() if not any(kind in each for each in barred)]


def _lobby_time(table: Table, deadline: float | None) -> float | None:
    return None if deadline is None or table.stopped else deadline + table.lost
