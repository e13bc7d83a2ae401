"""A player's past: their profile, the leaderboards, and replays of their rounds."""

import json
from collections.abc import Callable, Iterator

import msgspec

from server.game.cards import without
from server.game.record import Record, set_up
from server.game.refusal import Refused
from server.game.rules import PRESETS
from server.game.titles import Office, title
from server.lobby import commands as ask
from server.lobby.clock import Clock
from server.lobby.history.ratings import Career, History
from server.lobby.history.reports import Frame, PastRound, Profile, Replay, Rounds, Score, Scores
from server.lobby.sessions import Player, Session
from server.store.store import Store
from server.words.narrator import Narrator
from server.words.voice import Voice

MOST_SCORES = 20
MOST_ROUNDS = 50
# SQLite's integers stop here.
_LARGEST_ID = 2**63 - 1


class Queries:
    def __init__(
        self, store: Store, history: History, clock: Clock, profile_names: Callable[[], dict[str, str]], family: bool
    ) -> None:
        self._store = store
        self._history = history
        self._clock = clock
        self._profile_names = profile_names
        self._family = family

    def show_profile(self, session: Session, command: ask.ShowProfile) -> None:
        player = session.player
        career = self._history.all_time.careers.get(player.id) or Career()
        profile = Profile(
            name=player.name,
            lasting=player.key is not None,
            rounds=career.rounds,
            titles={title(PRESETS["classic"], held, self._family): career.offices[held] for held in Office},
            streak=career.streak,
            best_streak=career.best_streak,
            rating=career.rating,
        )
        session.inbox.deliver(profile)

    def show_scores(self, session: Session, command: ask.ShowScores) -> None:
        """Guests are on tonight's board, but only a profile lasts."""
        names = self._profile_names()
        tonight = self._history.tonight(self._clock.now()).careers
        lasting = {id: career for id, career in self._history.all_time.careers.items() if id in names}
        session.inbox.deliver(Scores(_board(tonight, names), _board(lasting, names)))

    def show_rounds(self, session: Session, command: ask.ShowRounds) -> None:
        rows = self._store.rounds_of(session.player.id, MOST_ROUNDS)
        session.inbox.deliver(Rounds(tuple(PastRound(*row) for row in rows)))

    def show_replay(self, session: Session, command: ask.ShowReplay) -> None:
        player = session.player
        number = self._latest(player) if command.number is None else command.number
        stored, voice = self.record(player, number), Voice.in_lobby(self._family, player.preferences.points)
        frames = _frames(msgspec.json.decode(stored, type=Record), voice)
        session.inbox.deliver(Replay(number, json.loads(stored), tuple(frames)))

    def record(self, player: Player, number: int | None) -> str:
        """Only a finished round is ever stored, and only those who played it may have it."""
        number = self._latest(player) if number is None else number
        if not 0 < number <= _LARGEST_ID or (stored := self._store.record(number, player.id)) is None:
            raise Refused("You didn't play in a finished round of that number", "unknown_round")
        return stored

    def _latest(self, player: Player) -> int:
        for number, *_ in self._store.rounds_of(player.id, 1):
            return number
        raise Refused("You haven't finished a round yet", "unknown_round")


def _board(careers: dict[str, Career], names: dict[str, str]) -> tuple[Score, ...]:
    rows = [
        Score(names.get(id, career.name), rating, career.rated_rounds)
        for id, career in careers.items()
        if career.name and (rating := career.rating) is not None
    ]
    return tuple(sorted(rows, key=lambda row: -row.rating)[:MOST_SCORES])


def _frames(record: Record, voice: Voice) -> Iterator[Frame]:
    round, moves = set_up(record)
    hands, narrator, refereed = dict(round.hands), Narrator(round.rules, voice), True
    yield Frame(dict(hands), (), None, ("The hands, after any exchange",))
    for move in moves:
        hands[move.player] = without(hands[move.player], move.cards)
        try:
            lines = [line.text for event in round.move(move) if (line := narrator.line(event))] if refereed else []
        except Refused:
            # A later fix to a rule must not lock anybody out of their history, so the rest goes unrefereed.
            refereed, lines = False, []
        told = lines or [f"{move.player}: {voice.cards(move.cards) or 'pass'}"]
        yield Frame(dict(hands), round.pile.cards if refereed else move.cards, move.player, tuple(told))
