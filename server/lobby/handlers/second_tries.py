"""Playing a finished round again from one of its moves, and practice, which picks the move. Neither is stored."""

from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from msgspec import structs

from server.game.pile import Move
from server.game.presets import polite
from server.game.record import Record, record_of
from server.game.refusal import Refused
from server.game.round import Round
from server.game.rules import Rules
from server.lobby import commands as ask
from server.lobby.handlers import alone, past
from server.lobby.parts import Parts
from server.lobby.sessions import Session
from server.store.store import OwnRound
from server.table.commands import DEFAULT_LEVEL, Level, Rewind
from server.table.events import Notice
from server.table.settings import SecondTry, Settings
from server.words.lobby import LOOKING_FOR_A_POINT, NO_ROUNDS, NO_TURNING_POINTS

# Practice looks for turning points among so many of a player's latest rounds, and reviews so many at a time.
_ROUNDS_LOOKED_AT, _ROUNDS_REVIEWED = 50, 5


def retry(lobby: Parts, session: Session, command: ask.Retry, *, practice: bool = False) -> None:
    player, move = session.player, command.move
    own, room = past.own_round(lobby, player, command.number), lobby.rooms.at(session)
    if (last := room and room.table.settings.second_try) and (last.number, last.move) == (own.number, move):
        # One more go doesn't end a practice.
        practice |= last.practice
    so_far, rules, ranking = _wound_back(own, move, player.name)
    settings = Settings(
        rules=structs.replace(polite(rules) if lobby.family else rules, match_rounds=0),
        seats=len(ranking),
        pace=command.pace or alone.usual_pace(player),
        listed=False,
        sips="points",
        second_try=SecondTry(
            own.number, move, ranking, lobby.saver.store.advice(player.id, own.number, move), practice
        ),
        family=lobby.family,
    )
    level = next((each for each in get_args(Level) if each == own.solo), DEFAULT_LEVEL)
    alone.open_for_one_round(lobby, session, settings).submit(None, Rewind(so_far, level))
    lobby.saver.save({("try", player.id): lambda store: store.count_a_try(player.id, own.number, move)})


def _wound_back(own: OwnRound, move: int, name: str) -> tuple[Record, Rules, tuple[str, ...]]:
    """The round up to that move, its rules, and how it finished. The player is in it under the name they have now."""
    first, moves = past.laid_out(own)
    if not 1 <= move <= len(moves):
        raise Refused(f"Round {own.number} has moves 1 to {len(moves)}", "bad_command")
    names = {each: each for each in first.players} | {name: own.name, own.name: name}
    hands, previous = {names[each]: hand for each, hand in first.dealt.items()}, map(names.get, first.previous_ranking)
    round = Round(first.rules, hands, first.lead and names[first.lead], list(filter(None, previous)))
    renamed = [Move(names[each.player], each.cards, each.read_as) for each in moves]
    with suppress(Refused):
        for each in renamed[: move - 1]:
            round.move(each)
        so_far, has_cards = record_of(round), bool(round.hands.get(name))
        for each in renamed[move - 1 :]:
            round.move(each)
    if round.ranking is None:
        raise Refused(f"Round {own.number} has a move that today's rules refuse, so it can't be played again")
    if not has_cards:
        raise Refused(f"You were out by move {move}. Choose an earlier one", "bad_command")
    return so_far, round.rules, round.ranking


def practise(lobby: Parts, session: Session, command: ask.Practice) -> None:
    alone.check_free(lobby, session)
    if not lobby.saver.store.rounds_of(session.player.id, 1):
        raise Refused(f"{NO_ROUNDS}, so there is nothing to practise", "unknown_round")
    session.start(_deal_a_turning_point(lobby, session, command))


def _deal_a_turning_point(lobby: Parts, session: Session, command: ask.Practice) -> Iterator[float]:
    """A new one comes before any that they have tried. If none is known, their latest rounds are reviewed."""
    store, id, problem = lobby.saver.store, session.player.id, NO_TURNING_POINTS
    try:
        for looked, number in enumerate(store.unreviewed_rounds(id, _ROUNDS_LOOKED_AT)[:_ROUNDS_REVIEWED]):
            if (point := store.next_point(id)) and not point.tries:
                break
            if not looked:
                session.inbox.deliver(Notice(LOOKING_FOR_A_POINT))
            yield from lobby.reviews.find_turning_points(session, number, past.whole_round(lobby, number))
    except Refused as refusal:
        problem = refusal.reason
    try:
        if (point := store.next_point(id)) is None:
            raise Refused(problem)
        if not session.inbox.dismissed:
            retry(lobby, session, ask.Retry(point.round, point.move, command.pace), practice=True)
    except Refused as refusal:
        # The command was answered long ago.
        session.inbox.deliver(Notice(refusal.reason))
