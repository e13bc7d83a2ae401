"""Views and events as the API's JSON. Everything here is a promise to other people's programs: add, never rename."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import structs

from server.game.cards import spell
from server.game.events import Event
from server.lobby.history.reports import Replay
from server.lobby.views import Listing, LobbyView
from server.table.views import View

Json = dict[str, Any]

# These fields are sent as they are. Any other is sent only if `view_json` names it.
_OF_THE_VIEW = (
    "table", "version", "phase", "round", "you", "hand", "awaits_deal", "turn", "legal", "can_pass", "seats",
    "match_after", "host", "dealer", "defender", "trades", "watchers", "claim", "lesson", "paused", "break_by",
    "wants_a_seat", "last_round", "saved", "your_prediction", "passing_ahead", "last_time",
)  # fmt: skip
_OF_THE_PILE = ("top", "owner", "run", "opening", "reversed", "must_match", "opened_by", "jack_back", "suit_lock")


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=spell)


def event_json(number: int, event: Event, sentence: str | None) -> Json:
    fields: Json = _replay_json(event) if isinstance(event, Replay) else _plain(event)
    # The recap carries these only so that it can be worded.
    fields.pop("settings", None)
    return {"type": "event", "n": number, **fields, "sentence": sentence}


def _replay_json(replay: Replay) -> Json:
    """Each frame has every hand and changes one, so a hand is spelled only once."""
    spelled = cache(_plain)
    frames = [
        {
            "hands": {name: spelled(hand) for name, hand in frame.hands.items()},
            "pile": spelled(frame.pile),
            "mover": frame.mover,
            "lines": frame.lines,
        }
        for frame in replay.frames
    ]
    return {"event": "replay", "number": replay.number, "record": replay.record, "frames": frames, "you": replay.you}


def lobby_json(view: LobbyView) -> Json:
    return {
        "type": "lobby",
        "you": view.you,
        "seat": _plain(view.seat),
        "empty_seat": view.empty_seat,
        "saved": view.saved,
        "tables": [_listing_json(table) for table in view.tables],
        "solo": list(view.playing_solo),
    }


def _listing_json(table: Listing) -> Json:
    fields = ("code", "name", "rules", "phase", "round", "paused", "people", "empty", "bots", "seats")
    # A program is told only whether the game has started.
    phase = "waiting" if table.phase == "waiting" else "play"
    standing = {"standing": bool(table.members), "yours": table.yours}
    return {name: getattr(table, name) for name in fields} | {"phase": phase, **standing}


def view_json(view: View, unix: Callable[[float], float] = float) -> Json:
    """`unix` turns a deadline into Unix time."""

    def when(deadline: float | None) -> float | None:
        return None if deadline is None else unix(deadline)

    shown = {
        "type": "view",
        **{name: getattr(view, name) for name in _OF_THE_VIEW},
        **{name: getattr(view.pile, name) for name in _OF_THE_PILE},
        "pile": view.pile.cards,
        "top_as": view.pile.read_as,
        "legal_as": [play.read_as for play in view.plays],
        "rules": view.rules.name,
        "options": view.rules.options,
        "next_rules": view.next_rules and view.next_rules.name,
        "next_options": view.next_rules and view.next_rules.options,
        "settings": view.settings.choices,
        "moves": [{"player": move.player, "cards": move.cards, "as": move.read_as} for move in view.moves],
        "ranking": [place.name for place in view.ranking] or None,
        "left": dict(view.ending.left if view.ending else ()) if view.ranking else None,
        "predictions": view.ending.predictions if view.ending and view.ranking else None,
        "drinks": {seat.name: seat.drinks for seat in view.seats if seat.drinks},
        "party": structs.replace(view.party, sweep_by=when(view.party.sweep_by)),
        "deadline": unix(view.clock.deadline) if view.clock else None,
        "actions": [structs.replace(action, deadline=when(action.deadline)) for action in view.actions],
    }
    return dict(_plain(shown))
