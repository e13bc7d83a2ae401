"""From one round to the next: the countdown, the deal, and the titles."""

from collections.abc import Iterator

from server.game import deal as dealer
from server.game.cards import Cards
from server.game.exchange import Exchange
from server.game.titles import Office, offices
from server.table import seating, standing
from server.table.commands import Deal, DealNow, Gather, Ready, Start
from server.table.events import Dealt
from server.table.phases import pick_up, trading
from server.table.scoring import recap
from server.table.seat import Seat
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.table.state import Due, Table
from server.table.views import Clock


def nobody_in(table: Table, seat: Seat | None = None) -> str | None:
    is_empty = all(seat.sitting_out for seat in table.seats if seat.present)
    return "Everybody is sitting out or away" if is_empty else None


def start(table: Table, seat: Seat, command: Start) -> None:
    table.finale = None
    gather(table, Gather())


def is_awaited(table: Table, seat: Seat) -> bool:
    if table.settings.is_one_round:
        return False
    return seat in (_awaited(table) if table.phase == "results" else trading.lookers(table))


def ready(table: Table, seat: Seat, command: Ready) -> None:
    # Never refused: saying it twice, or just as the countdown ends, is no mistake.
    if is_awaited(table, seat):
        seat.ready = True


def not_dealing_next(table: Table, seat: Seat) -> str | None:
    """An `instant` table always waits until every player is ready."""
    is_the_last = table.last_round or table.settings.is_one_round
    if table.phase != "results" or table.instant or is_the_last or table.party.deal_called:
        return "There is nothing to deal now"
    if table.on_a_break:
        return "The break lasts until everybody is ready, or the table's host ends it"
    deals = seat.id == table.results[-1].ids[-1] and not seat.sitting_out
    return None if deals else "Whoever came last deals"


def deal_now(table: Table, seat: Seat, command: DealNow) -> None:
    seat.ready = table.party.deal_called = True


def gather(table: Table, command: Gather) -> None:
    if table.last_round:
        recap.end_game(table)
        return
    table.collect_cards()
    table.acts.clear()
    table.party.deal_called, table.party.break_by = False, None
    seating.sit_out_the_silent(table)
    if nobody_in(table):
        return
    seating.line_up(table)
    table.gathered = True


def pack(table: Table) -> Cards:
    return dealer.pack(table.rules, len(seating.to_be_dealt(table)))


def deal(table: Table, command: Deal) -> None:
    players = seating.to_be_dealt(table)
    standing.admit(table, players)
    table.order = _last_ranking(table, players)
    if table.rules.seats_by_rank and table.order:
        # Newcomers are Neutral, so they sit in the middle.
        places = {name: float(place) for place, name in enumerate(table.order)}
        table.seats.sort(key=lambda seat: places.get(seat.name, (len(places) - 1) / 2))
    names = [seat.name for seat in seating.to_be_dealt(table)]
    held = offices(table.order)
    for seat in table.seats:
        # Newcomers are Neutral once there are titles at all.
        seat.office = held.get(seat.name, Office.MIDDLE) if table.order and seat in players else None
        if seat.dealt_to:
            seat.dealt_to, seat.wins_running, seat.losses_running, seat.rules_owed = "", 0, 0, 0
        seat.unrated = seat.is_person and (seat.bot_plays or not seat.connected)
        seat.dealt_blind, seat.passes_ahead = not seat.connected and not seat.stepped_away, False
        seat.missed_deals += seat.present and seat.covered
    # Everybody may have been ready before the ceremony was over.
    table.gathered, table.ending, table.held_until = False, None, table.now
    table.round_number += 1
    table.luck = command.luck
    table.dealer = table.order[-1] if table.order else names[command.luck % len(names)]
    hands = dealer.deal(table.rules, command.shuffled, names, table.dealer)
    table.exchange = Exchange(table.rules, hands, table.order)
    table.tell(Dealt(table.round_number, table.dealer))
    table.party.dealt_at, table.party.clearer, table.party.sips = table.now, table.dealer, 0
    pick_up.begin(table)


def _last_ranking(table: Table, players: list[Seat]) -> tuple[str, ...]:
    names = {seat.credited: seat.name for seat in players}
    rankings = [*table.results[-1:], *filter(None, [table.last_time if table.settings.standing else None])]
    # One member's round with the bots, while the others were coming, doesn't cost the group its titles.
    stayed = max((tuple(names[id] for id in each.ids if id in names) for each in rankings), key=len, default=())
    return stayed if len(stayed) >= table.rules.min_players else ()


def _awaited(table: Table) -> list[Seat]:
    """Phones lock during a break, so it waits for the disconnected too. An `instant` table never does."""
    here = (seat for seat in table.people if seat.connected or (table.on_a_break and not table.instant))
    return [seat for seat in here if not (seat.ready or seat.sitting_out or seat.stepped_away)]


def clock(table: Table) -> Clock | None:
    """There is no countdown for a person who is playing alone, unless their seat is `brisk`."""
    waits = table.settings.tutorial or (table.alone and not any(seat.present and seat.brisk for seat in table.seats))
    if table.instant or waits or table.settings.is_one_round or table.on_a_break or nobody_in(table):
        return None
    return table.countdown(table.counts_from, table.pace.results)


def dues(table: Table) -> Iterator[Due]:
    if table.gathered:
        yield Due(table.now, "shuffle")
    elif table.phase == "results" and not (nobody_in(table) or table.settings.is_one_round):
        if not _awaited(table):
            yield Due(table.now, Gather())
        elif table.party.deal_called:
            yield Due(table.held_until, Gather())
        elif countdown := clock(table):
            yield Due(countdown.deadline, Gather())
        elif not any(seat.connected for seat in _awaited(table)):
            # Only disconnected players are awaited, so the break ends when their seats would have lapsed.
            yield Due(table.rested_at + 60 * MINUTES_A_SEAT_WAITS, Gather())
