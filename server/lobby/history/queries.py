"""A player's past: their profile, the leaderboards, and replays of their rounds."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from server.game.events import Event
from server.game.plays import Move, Pile
from server.game.record import Record, set_up
from server.game.refusal import Refused
from server.game.round import Round
from server.game.rules import PRESETS
from server.game.titles import Office, title
from server.lobby import commands as ask
from server.lobby.history.history import History
from server.lobby.history.ratings import Career, finished_by_a_bot
from server.lobby.history.reports import MOST_ROUNDS, Frame, PastRound, Profile, Replay, Rounds, Score, Scores
from server.lobby.saver import Saver
from server.lobby.sessions import Player, Session
from server.store.store import FinishedRound
from server.table.events import Notice
from server.words.lobby import NO_ROUNDS
from server.words.narrator import Narrator
from server.words.voice import Voice

MOST_SCORES = 20
# Each step of a replay takes about a millisecond.
_FRAMES_A_STEP = 16
_SECONDS_BETWEEN_LOOKS = 0.2
# SQLite's integers stop here.
_LARGEST_ID = 2**63 - 1


@dataclass
class Queries:
    saver: Saver
    history: History
    profile_names: Callable[[], dict[str, str]]
    family: bool

    def show_profile(self, session: Session, command: ask.ShowProfile) -> None:
        session.start(self._once_counted(session, lambda: self._profile(session.player)))

    def show_scores(self, session: Session, command: ask.ShowScores) -> None:
        session.start(self._once_counted(session, self._scores))

    def show_rounds(self, session: Session, command: ask.ShowRounds) -> None:
        player = session.player
        rows = self.saver.store.rounds_of(player.id, MOST_ROUNDS)
        rounds = tuple(PastRound(*row, self._was_finished_by_a_bot(row[0], player)) for row in rows)
        session.inbox.deliver(Rounds(rounds, unlisted=max(0, self.history.career(player.id).rounds - len(rounds))))

    def _was_finished_by_a_bot(self, number: int, player: Player) -> bool:
        with suppress(Refused, ValueError, KeyError, TypeError):
            return player.id in finished_by_a_bot(self._stored(number))
        return False

    def show_replay(self, session: Session, command: ask.ShowReplay) -> None:
        player = session.player
        number = self._latest(player) if command.number is None else command.number
        stored, voice = self.record(player, number), Voice.in_lobby(self.family, player.preferences.points)
        session.start(_replay(session, number, stored, voice))

    def record(self, player: Player, number: int | None) -> str:
        """Only a finished round is ever stored, and only those who played it may have it."""
        number = self._latest(player) if number is None else number
        stored = self.saver.store.record(number, player.id) if 0 < number <= _LARGEST_ID else None
        if stored is None:
            raise Refused("You didn't play in a finished round of that number", "unknown_round")
        return stored

    def round_of(self, player: Player, number: int | None) -> tuple[int, FinishedRound]:
        number = self._latest(player) if number is None else number
        self.record(player, number)
        return number, self._stored(number)

    def _stored(self, number: int) -> FinishedRound:
        try:
            return self.saver.store.round(number)
        except (ValueError, TypeError):
            raise Refused(f"The record of round {number} is damaged", "unknown_round") from None

    def _latest(self, player: Player) -> int:
        if self.saver.owes_a_round_of(player.id):
            raise Refused("Your last round isn't saved yet, since the server can't write to its disk", "not_saved")
        for number, *_ in self.saver.store.rounds_of(player.id, 1):
            return number
        raise Refused(NO_ROUNDS, "unknown_round")

    def _once_counted(self, session: Session, report: Callable[[], Event]) -> Iterator[float]:
        if not self.history.is_counted:
            session.inbox.deliver(Notice("The server is still adding up old rounds. Your answer will follow"))
        while not self.history.is_counted and not session.inbox.dismissed:
            yield _SECONDS_BETWEEN_LOOKS
        if self.history.is_counted:
            session.inbox.deliver(report())

    def _profile(self, player: Player) -> Profile:
        career = self.history.career(player.id)
        return Profile(
            name=player.name,
            lasting=player.key is not None,
            rounds=career.rounds,
            titles={title(PRESETS["classic"], held, self.family): career.offices[held] for held in Office},
            streak=career.streak,
            best_streak=career.best_streak,
            rating=career.rating,
            helped=career.helped,
            solo=career.solo_records,
        )

    def _scores(self) -> Scores:
        """Guests are on tonight's board, but only a profile lasts."""
        names, careers = self.profile_names(), self.history.all_time.careers
        lasting = {id: careers[id] for id in names if id in careers}
        return Scores(_board(self.history.tonight().careers, names), _board(lasting, names))


def _board(careers: dict[str, Career], names: dict[str, str]) -> tuple[Score, ...]:
    rows = [
        Score(names.get(id, career.name), rating, career.rated_rounds)
        for id, career in careers.items()
        if career.name and (rating := career.rating) is not None
    ]
    return tuple(sorted(rows, key=lambda row: -row.rating)[:MOST_SCORES])


def _replay(session: Session, number: int, stored: str, voice: Voice) -> Iterator[float]:
    try:
        round, moves = set_up(msgspec.json.decode(stored, type=Record))
    except (Refused, msgspec.DecodeError):
        raise Refused(f"The record of round {number} is damaged", "unknown_round") from None
    frames = []
    for frame in _frames(round, moves, voice):
        frames.append(frame)
        if len(frames) % _FRAMES_A_STEP == 0:
            yield 0
    yield 0
    session.inbox.deliver(Replay(number, json.loads(stored), tuple(frames)))


def _frames(round: Round, moves: list[Move], voice: Voice) -> Iterator[Frame]:
    hands, narrator, refereed = dict(round.hands), Narrator(round.rules, voice), True
    yield Frame(dict(hands), (), None, ("The hands, after any exchange",), round.pile, ())
    for move in moves:
        try:
            lines = [line.text for event in round.move(move) if (line := narrator.line(event))] if refereed else []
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
