"""Hooks that make msgspec write and read cards and ranks as `7c` and `A`."""

from server.game.cards import Card, Rank
from server.game.refusal import Refused


def spell(value: object) -> str:
    if isinstance(value, Card | Rank):
        return str(value)
    raise NotImplementedError(type(value).__name__)


def unspell(kind: type, value: object) -> Card | Rank:
    if kind is Rank and isinstance(value, int) and not isinstance(value, bool):
        value = str(value)
    if not isinstance(value, str):
        raise ValueError(f"Expected a {kind.__name__.lower()} as a string")
    try:
        return Card.parse(value) if kind is Card else Rank.parse(value)
    except Refused as refusal:
        raise ValueError(refusal.reason) from None
