"""The daily deal: one try each at the same hand, its board, and streaks."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from msgspec import structs

from server.game.cards import Cards
from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.handlers import alone, past, seating
from server.lobby.history.boards import DailyBoard, DailyFinish, DailyStanding, day_name
from server.lobby.parts import Parts
from server.lobby.sessions import Player, Session
from server.store.store import DailyTry
from server.table.settings import SOLO_SEATS
from server.words.voice import counted, ordinal

MOST_ON_THE_BOARD = 50
_DAYS_SHARED = 7


def deal(lobby: Parts, session: Session, command: ask.Daily) -> None:
    """Somebody who has had their try is given the board."""
    player, day = session.player, lobby.today().toordinal()
    if standing(lobby, player).tried:
        show_board(lobby, session, ask.ShowBoard())
        return
    wanted = ask.Solo(pace=command.pace or alone.usual_pace(player))
    settings = structs.replace(alone.settings_for(lobby, player, wanted), daily=day, hints=False)
    room = alone.open_for_one_round(lobby, session, settings)
    # It is stored before any card is seen, so that no way of leaving gives another.
    if not lobby.saver.save_or_give_up(lambda store: store.add_daily_try(day, player.id)):
        seating.leave_table(lobby, session)
        raise Refused("The server can't write to its disk, so it couldn't keep your try. Come back later", "not_saved")
    alone.start_with_bots(room, player, wanted.level)


def standing(lobby: Parts, player: Player) -> DailyStanding:
    day = lobby.today().toordinal()
    # Every lobby asks for this, and must not fail with the disk.
    with suppress(sqlite3.Error):
        tries = {each.day: each for each in lobby.saver.store.daily_tries_of(player.id, day - 1)}
        if own := tries.get(day):
            return DailyStanding(True, own.place, own.streak)
        return DailyStanding(streak=tries[day - 1].streak if day - 1 in tries else 0)
    return DailyStanding()


def show_board(lobby: Parts, session: Session, command: ask.ShowBoard) -> None:
    session.start(_board(lobby, session))


def _board(lobby: Parts, session: Session) -> Iterator[float]:
    """A guest could have any number of tries, so only their own board has them."""
    player, store, today = session.player, lobby.saver.store, lobby.today()
    own, names = standing(lobby, player), lobby.profiles.names() | {player.id: player.name}
    tries = [each for each in store.daily_tries_on(today.toordinal()) if each.player in names]
    tries.sort(key=lambda each: (each.place or SOLO_SEATS + 1, -each.streak))
    finishes, hand = [], Cards()
    for rank, each in enumerate(tries):
        if rank < MOST_ON_THE_BOARD or each.player == player.id:
            dealt, plays = _cards_of(lobby, each) if own.place else ((), ())
            finishes.append(DailyFinish(names[each.player], each.place, each.streak, plays))
            hand = dealt if each.player == player.id else hand
            if plays and len(tries) > 1:
                yield 0
    best, share = store.best_daily_streak(player.id), _to_share(lobby, player, today, own)
    session.inbox.deliver(DailyBoard(today.isoformat(), *own, best, tuple(finishes), hand, share))


def _cards_of(lobby: Parts, attempt: DailyTry) -> tuple[Cards, tuple[Cards, ...]]:
    """The hand, and each play that was made from it."""
    with suppress(Refused):
        if attempt.round and (own := lobby.saver.store.own_round(attempt.round, attempt.player)):
            round, moves = past.laid_out(own)
            plays = tuple(move.cards for move in moves if move.player == own.name and move.cards)
            return round.dealt.get(own.name, ()), plays
    return (), ()


def _to_share(lobby: Parts, player: Player, today: date, own: DailyStanding) -> tuple[str, ...]:
    """Places alone, which say nothing of the cards."""
    if own.place is None:
        return ()
    days = range(today.toordinal() - _DAYS_SHARED + 1, today.toordinal() + 1)
    places = {each.day: each.place for each in lobby.saver.store.daily_tries_of(player.id, days[0])}
    return (
        f"Presidents daily deal, {day_name(today)}",
        f"{ordinal(own.place)} of {SOLO_SEATS}, {counted(own.streak, 'day')} running",
        f"Last {_DAYS_SHARED} days: {' '.join(str(places.get(day) or '-') for day in days)}",
    )
