"""A player's past: their profile, the leaderboards, and replays and reviews of their rounds."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec

from server.game.events import Event
from server.game.pile import Move, Pile
from server.game.record import Record, set_up
from server.game.refusal import Refused
from server.game.round import Round
from server.game.titles import Office, title
from server.lobby import commands as ask
from server.lobby.history.ratings import Career, finished_by_a_bot
from server.lobby.history.reports import MOST_ROUNDS, Frame, PastRound, Profile, Replay, Rounds, Score, Scores
from server.lobby.parts import Parts
from server.lobby.sessions import Player, Session
from server.store.store import FinishedRound, OwnRound
from server.table.events import Notice
from server.words.lobby import NO_ROUNDS
from server.words.narrator import narrate
from server.words.voice import Voice

MOST_SCORES = 20
# Each step of a replay takes about a millisecond.
_FRAMES_A_STEP = 16
_SECONDS_BETWEEN_LOOKS = 0.2
# SQLite's integers stop here.
_LARGEST_ID = 2**63 - 1


def show_profile(lobby: Parts, session: Session, command: ask.ShowProfile) -> None:
    session.start(_once_counted(lobby, session, lambda: _profile(lobby, session.player)))


def show_scores(lobby: Parts, session: Session, command: ask.ShowScores) -> None:
    session.start(_once_counted(lobby, session, lambda: _scores(lobby)))


def show_rounds(lobby: Parts, session: Session, command: ask.ShowRounds) -> None:
    player = session.player
    rows = lobby.saver.store.rounds_of(player.id, MOST_ROUNDS)
    rounds = tuple(PastRound(*row, _was_finished_by_a_bot(lobby, row[0], player)) for row in rows)
    session.inbox.deliver(Rounds(rounds, unlisted=max(0, lobby.history.career(player.id).rounds - len(rounds))))


def _was_finished_by_a_bot(lobby: Parts, number: int, player: Player) -> bool:
    with suppress(Refused, ValueError, KeyError, TypeError):
        return player.id in finished_by_a_bot(lobby.saver.store.round(number))
    return False


def show_replay(lobby: Parts, session: Session, command: ask.ShowReplay) -> None:
    own = own_round(lobby, session.player, command.number)
    session.start(_replay(session, own, Voice.in_lobby(lobby.family, session.player.preferences.points)))


def show_review(lobby: Parts, session: Session, command: ask.ShowReview) -> None:
    number = own_round(lobby, session.player, command.number).number
    lobby.reviews.show(session, number, whole_round(lobby, number))


def own_round(lobby: Parts, player: Player, number: int | None) -> OwnRound:
    """Only a finished round is ever stored, and only those who played it may have it."""
    number = _latest(lobby, player) if number is None else number
    own = lobby.saver.store.own_round(number, player.id) if 0 < number <= _LARGEST_ID else None
    if own is None:
        raise Refused("You didn't play in a finished round of that number", "unknown_round")
    return own


def whole_round(lobby: Parts, number: int) -> FinishedRound:
    try:
        return lobby.saver.store.round(number)
    except (ValueError, TypeError):
        raise _damaged(number) from None


def laid_out(own: OwnRound) -> tuple[Round, list[Move]]:
    """Its opening position and its moves."""
    try:
        return set_up(msgspec.json.decode(own.record, type=Record))
    except (Refused, msgspec.DecodeError):
        raise _damaged(own.number) from None


def _damaged(number: int) -> Refused:
    return Refused(f"The record of round {number} is damaged", "unknown_round")


def _latest(lobby: Parts, player: Player) -> int:
    if lobby.saver.owes_a_round_of(player.id):
        raise Refused("Your last round isn't saved yet, since the server can't write to its disk", "not_saved")
    for number, *_ in lobby.saver.store.rounds_of(player.id, 1):
        return number
    raise Refused(NO_ROUNDS, "unknown_round")


def _once_counted(lobby: Parts, session: Session, report: Callable[[], Event]) -> Iterator[float]:
    if not lobby.history.is_counted:
        session.inbox.deliver(Notice("The server is still adding up old rounds. Your answer will follow"))
    while not lobby.history.is_counted and not session.inbox.dismissed:
        yield _SECONDS_BETWEEN_LOOKS
    if lobby.history.is_counted:
        session.inbox.deliver(report())


def _profile(lobby: Parts, player: Player) -> Profile:
    career = lobby.history.career(player.id)
    return Profile(
        name=player.name,
        lasting=player.key is not None,
        rounds=career.rounds,
        titles={title("classic", held, lobby.family): career.offices[held] for held in Office},
        streak=career.streak,
        best_streak=career.best_streak,
        rating=career.rating,
        helped=career.helped,
        solo=career.solo.records,
    )


def _scores(lobby: Parts) -> Scores:
    """Guests are on tonight's board, but only a profile lasts."""
    names = lobby.profiles.names()
    careers = lobby.history.all_time.careers
    lasting = {id: careers[id] for id in names if id in careers}
    return Scores(_board(lobby.history.tonight().careers, names), _board(lasting, names))


def _board(careers: dict[str, Career], names: dict[str, str]) -> tuple[Score, ...]:
    rows = [
        Score(names.get(id, career.name), rating, career.rated_rounds)
        for id, career in careers.items()
        if career.name and (rating := career.rating) is not None
    ]
    return tuple(sorted(rows, key=lambda row: -row.rating)[:MOST_SCORES])


def _replay(session: Session, own: OwnRound, voice: Voice) -> Iterator[float]:
    round, moves = laid_out(own)
    frames = []
    for frame in _frames(round, moves, voice):
        frames.append(frame)
        if len(frames) % _FRAMES_A_STEP == 0:
            yield 0
    yield 0
    session.inbox.deliver(Replay(own.number, json.loads(own.record), tuple(frames), own.name))


def _frames(round: Round, moves: list[Move], voice: Voice) -> Iterator[Frame]:
    hands, refereed = dict(round.hands), True
    yield Frame(dict(hands), (), None, ("The hands, after any exchange",), round.pile, ())
    for move in moves:
        try:
            events = round.move(move) if refereed else []
            lines = [line.text for event in events if (line := narrate(event, round.rules, voice))]
        except Refused:
            # A later fix to a rule must not lock anybody out of their history, so the rest goes unrefereed.
            refereed, lines = False, []
        if refereed:
            hands = dict(round.hands)
        else:
            hands = hands | {move.player: tuple((Counter(hands[move.player]) - Counter(move.cards)).elements())}
        told = lines or [f"{move.player}: {voice.cards(move.cards) or 'pass'}"]
        pile = round.pile if refereed else Pile(move.cards, move.cards)
        yield Frame(hands, pile.cards, move.player, tuple(told), pile, move.cards)
