"""Phrases about the present position."""

from server.game.plays import Pile
from server.game.rules import Rules
from server.table.views import View
from server.words.voice import in_words


def to_beat(pile: Pile) -> str:
    return in_words(pile.top)


def bad_finish_warning(rules: Rules) -> str:
    return f"Careful! Only 2s{' and 4s' * rules.transparent_fours} left: you'd be last"


def waiting_for(view: View) -> str:
    """What the table is waiting for, to somebody who has nothing to do."""
    if view.paused:
        here = any(seat.connected for seat in view.seats)
        return f"Paused by {view.host}" if here else "Paused until a player is back"
    match view.phase:
        case "waiting":
            return f"Waiting for {view.host} to start"
        case "deal":
            return f"Waiting for {view.dealer} to pick up" if view.dealer in view.party.face_down else "Picking up"
        case "exchange":
            deciding = [trade.winner for trade in view.trades if trade.stage != "done"]
            return f"Waiting for {' and '.join(deciding)} to trade" if deciding else "Play is about to begin"
        case "play":
            return f"{view.turn[0]} to play" if view.turn else "Waiting for the 3♣"
    return "The next deal is coming"
