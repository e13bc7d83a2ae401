"""Round records: one round as JSON, from after the exchange. docs/records.md has the format."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from server.game.cards import JOKER, Cards, Rank, parse_cards
from server.game.clashes import unplayable
from server.game.exchange import Exchange, Trade
from server.game.pile import Move
from server.game.plays import apart
from server.game.presets import PRESETS, preset
from server.game.refusal import Refused
from server.game.round import Round
from server.game.rules import Rules

FORMAT = 1
_BLANK = re.compile(r"\s*")


class RecordSeat(Struct, frozen=True, omit_defaults=True):
    name: str
    hand: str
    # For a winner of the last round: the cards of their trade, and the ranks that they asked for in vain.
    took: str = ""
    gave: str = ""
    missed: str = ""


class Record(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    rules: str
    options: dict[str, Any] | None = None
    seats: list[RecordSeat]
    lead: str | None = None
    previous_ranking: list[str] | None = None
    moves: list[str] = msgspec.field(default_factory=list)


class Unreadable(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def read(text: str) -> Iterator[tuple[Round, list[Move]]]:
    """Each record's opening position and its moves, which are not yet refereed."""
    for line, value in _json_values(text):
        try:
            yield set_up(msgspec.convert(value, Record))
        except (Refused, msgspec.ValidationError, UnicodeError) as error:
            raise Unreadable(line, str(error)) from None


def set_up(record: Record) -> tuple[Round, list[Move]]:
    if record.format != FORMAT:
        raise Refused(f"This version reads records of format {FORMAT}, not {record.format}")
    rules = preset(record.rules).with_options(record.options or {})
    for clash in unplayable(rules, len(record.seats)):
        raise Refused(clash.reason)
    hands = {}
    for seat in record.seats:
        if not seat.name.strip():
            raise Refused("A seat has no name")
        if seat.name in hands:
            raise Refused(f"The name {seat.name!r} is used twice")
        hands[seat.name] = _cards(rules, seat.hand)
        if not hands[seat.name]:
            raise Refused(f"The hand of {seat.name!r} is empty")
    if record.lead is not None and record.lead not in hands:
        raise Refused(f"The lead is an unknown player, {record.lead!r}")
    previous = record.previous_ranking or []
    for name in previous:
        if name not in hands or previous.count(name) > 1:
            raise Refused(f"previous_ranking has an unknown player or a name used twice, {name!r}")
    round = Round(rules, hands, record.lead, previous)
    return round, [_move(number, text, round) for number, text in enumerate(record.moves, 1)]


def _cards(rules: Rules, text: str) -> Cards:
    cards = parse_cards(text)
    if JOKER in cards and not rules.jokers:
        raise Refused("'Xx' is not a card unless the option jokers is on")
    if stray := next((card for card in cards if card.rank not in rules.ranks), None):
        raise Refused(f"'{stray}' is not in the pack of {rules.pack}")
    return cards


def _move(number: int, text: str, round: Round) -> Move:
    cause = "Unknown player"
    # Names may hold spaces and even verbs, so try each name that fits, longest first.
    for player in sorted(round.players, key=len, reverse=True):
        if not text.startswith(player + " "):
            continue
        verb, _, cards = text[len(player) :].strip().partition(" ")
        if verb == "pass" and not cards:
            return Move(player)
        try:
            if verb == "play" and (played := _cards(round.rules, cards)):
                return Move(player, *apart(round.rules, played))
            cause = "Unknown verb: write 'NAME play CARDS' or 'NAME pass'"
        except Refused as refusal:
            cause = refusal.reason
    raise Refused(f"move {number}, {text!r}: {cause}")


def _json_values(text: str) -> Iterator[tuple[int, object]]:
    """One value after another, with the line on which each starts."""
    decoder, line, at = json.JSONDecoder(), 1, 0
    if not text.strip():
        raise Unreadable(1, "There is no record here")
    while (blank := _BLANK.match(text, at)) and (start := blank.end()) < len(text):
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise Unreadable(error.lineno, f"Not valid JSON: {error.msg} (column {error.colno})") from None
        except (RecursionError, ValueError):
            raise Unreadable(line, "Not a record: too deeply nested, or a number is too long") from None
        yield line, value
        line += text.count("\n", start, at)


def exchange_of(record: Record, round: Round) -> Exchange:
    """As it was when it was over, with only those trades that the record has."""
    exchange = Exchange(round.rules, round.dealt, round.previous_ranking)
    for trade in exchange.trades:
        seat = record.seats[round.players.index(trade.winner)]
        trade.up, trade.down = (round.rules.in_order(parse_cards(cards)) for cards in (seat.took, seat.gave))
        trade.hits = tuple(card.rank for card in trade.up if round.rules.exchange == "request")
        trade.missed = tuple(map(Rank.parse, seat.missed.split()))
    exchange.trades = [trade for trade in exchange.trades if trade.done]
    return exchange


def record_of(round: Round, trades: Iterable[Trade] = ()) -> Record:
    """Every option is spelled out, so that the record doesn't depend on any preset staying as it is."""
    rules, traded = round.rules, {each.winner: map(_spaced, (each.up, each.down, each.missed)) for each in trades}
    return Record(
        rules=rules.name if rules.name in PRESETS else "classic",
        options=rules.options,
        seats=[RecordSeat(player, _spaced(hand), *traded.get(player, ())) for player, hand in round.dealt.items()],
        lead=round.lead,
        previous_ranking=list(round.previous_ranking) or None,
        moves=list(map(_written, round.moves)),
    )


def _written(move: Move) -> str:
    named = ("as", *move.read_as) if move.read_as else ()
    return _spaced((move.player, "play" if move.cards else "pass", *move.cards, *named))


def _spaced(words: Iterable[object]) -> str:
    return " ".join(map(str, words))
