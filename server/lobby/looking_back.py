"""A player's past: their profile, the leaderboards, and replays of their rounds."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

import msgspec

from server.game.cards import without
from server.game.record import Record, set_up
from server.game.refusal import Refused
from server.game.rules import PRESETS
from server.game.titles import Office, title
from server.lobby.client import Player
from server.lobby.history import Career
from server.lobby.reports import Frame, PastRound, Profile, Replay, Rounds, Score, Scores
from server.words.narrator import Narrator
from server.words.voice import Voice

if TYPE_CHECKING:
    from server.lobby.lobby import Lobby

MOST_SCORES = 20
MOST_ROUNDS = 50
# SQLite's integers stop here.
_LARGEST_ID = 2**63 - 1


def profile(lobby: Lobby, player: Player) -> Profile:
    career = lobby.history.all_time.careers.get(player.id) or Career()
    titles = {title(PRESETS["classic"], held, lobby.family): career.offices[held] for held in Office}
    return Profile(
        player.name, player.key is not None, career.rounds, titles, career.streak, career.best_streak, career.rating
    )


def scores(lobby: Lobby) -> Scores:
    """Guests are on tonight's board, but only a profile lasts."""
    names = {player.id: player.name for player in lobby.people.profiles.values()}

    def board(careers: dict[str, Career], guests: bool) -> tuple[Score, ...]:
        rows = [
            Score(names.get(id, career.name), rating, career.rated_rounds)
            for id, career in careers.items()
            if (guests or id in names) and career.name and (rating := career.rating) is not None
        ]
        return tuple(sorted(rows, key=lambda row: -row.rating)[:MOST_SCORES])

    history = lobby.history
    return Scores(board(history.tonight(lobby.clock.now()).careers, True), board(history.all_time.careers, False))


def rounds(lobby: Lobby, player: Player) -> Rounds:
    return Rounds(tuple(PastRound(*row) for row in lobby.saver.store.rounds_of(player.id, MOST_ROUNDS)))


def record(lobby: Lobby, player: Player, number: int | None) -> tuple[int, str]:
    """Only a finished round is ever stored, and only those who played it may have it."""
    store = lobby.saver.store
    if number is None:
        number = next((row[0] for row in store.rounds_of(player.id, 1)), None)
    if number is None:
        raise Refused("You haven't finished a round yet", "unknown_round")
    if not 0 < number <= _LARGEST_ID or (stored := store.record(number, player.id)) is None:
        raise Refused("You didn't play in a finished round of that number", "unknown_round")
    return number, stored


def replay(lobby: Lobby, player: Player, number: int | None) -> Replay:
    number, stored = record(lobby, player, number)
    voice = Voice.in_lobby(lobby.family, player.preferences.points)
    return Replay(number, json.loads(stored), tuple(_frames(msgspec.json.decode(stored, type=Record), voice)))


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
