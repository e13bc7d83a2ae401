"""A round at a table: moves, their pace and the turn clock, and the result."""

from collections import Counter
from collections.abc import Iterator

from server.game import deal
from server.game.cards import JOKER
from server.game.events import Cleared, Drink, Passed, Played, RoundOver, Skipped, WentOut
from server.game.pile import SQUARE, Move, completes_square
from server.game.plays import readings
from server.game.refusal import Refused
from server.game.round import Round
from server.game.titles import offices
from server.table import standing
from server.table.commands import BeginPlay, Hold, OutOfTime, Pass, PassAhead, Play
from server.table.events import PlayBegan, TimedOut
from server.table.phases import lesson, second_try
from server.table.rituals import drinks, house_rules, predictions, streaks, sweeping
from server.table.scoring import match, recap
from server.table.seat import Seat
from server.table.state import Due, Result, Table
from server.table.views import Clock, Ending

_FAST_FORWARD = 0.15
# A bot spots a square this far into the pause, which leaves a quick person time to beat it.
_REACTION = 0.8


def begin(table: Table, command: BeginPlay) -> None:
    assert table.dealer
    lead = deal.leader(table.rules, list(table.hands), table.dealer, table.order)
    table.round = Round(table.rules, table.hands, lead, table.order)
    table.covered_moves = []
    table.enter("play")
    table.tell(PlayBegan(lead, table.round.pile.opened_by))


def not_playing(table: Table, seat: Seat) -> str | None:
    if table.phase != "play":
        return "No round is being played now"
    return None if seat.name in table.hands else "You join at the next deal"


def may_play(table: Table, seat: Seat) -> bool:
    return bool(_round(table).legal_plays(seat.name))


def may_pass(table: Table, seat: Seat) -> bool:
    return _round(table).can_pass(seat.name)


def play(table: Table, seat: Seat, command: Play) -> None:
    if not command.cards:
        raise Refused("Choose at least one card", "illegal_move")
    # A square stands for as long as it is legal, whatever has been passed meanwhile.
    if not any(
        completes_square(table.rules, _round(table).pile, each) for each in readings(table.rules, command.cards)
    ):
        _check_fresh(table, command.version)
    _move(table, Move(seat.name, command.cards, command.read_as))


def pass_turn(table: Table, seat: Seat, command: Pass) -> None:
    _check_fresh(table, command.version)
    _move(table, Move(seat.name))


def not_passed_for(table: Table, seat: Seat) -> str | None:
    return None if _is_passed_for(table, seat) else "Nobody is about to pass for you"


def hold(table: Table, seat: Seat, command: Hold) -> None:
    """It makes no event, since even this would say something about the hand."""
    table.turn_held_at, seat.passes_ahead = table.version, False


def has_no_pile_to_pass(table: Table, seat: Seat) -> str | None:
    if lesson.next_move(table):
        return "Not during a lesson"
    return None if table.hands[seat.name] else "You are out, so you have no more turns"


def pass_ahead(table: Table, seat: Seat, command: PassAhead) -> None:
    """Nor does this make an event: the passes look like any others."""
    seat.passes_ahead = command.yes
    if command.yes and seat.name in _round(table).turn:
        table.turn_held_at = None


def out_of_time(table: Table, command: OutOfTime) -> None:
    seat = table.with_id(command.id)
    seat.covered = True
    table.tell(TimedOut(seat.name))


def _round(table: Table) -> Round:
    assert table.round
    return table.round


def _check_fresh(table: Table, version: int | None) -> None:
    if version is not None and version != table.version:
        raise Refused("Too late: somebody else moved first", "stale")


def _move(table: Table, move: Move) -> None:
    lesson.check(table, move.player, move.cards)
    events = _round(table).move(move)
    table.moved()
    if (seat := table.named(move.player)).bot_plays and not seat.bot:
        table.covered_moves.append(len(_round(table).moves))
    for event in events:
        if isinstance(event, Drink):
            drinks.cue(table, event)
            continue
        table.tell(event)
        if isinstance(event, Played | Passed | Skipped):
            table.acts[event.player] = event
        match event:
            case Played():
                seat.passes_ahead = False
                house_rules.played(table, event)
            case Cleared():
                table.acts.clear()
                for each in table.seats:
                    each.passes_ahead = False
                sweeping.pile_cleared(table, event)
            case WentOut(player):
                predictions.went_out(table, table.named(player))
            case RoundOver():
                _finish(table, event.ranking, next(each for each in events if isinstance(each, Played)))


def _finish(table: Table, ranking: tuple[str, ...], last_play: Played) -> None:
    for name, office in offices(ranking).items():
        table.named(name).office = office
    recap.add_result(table, Result(tuple(table.named(name).credited for name in ranking), ranking))
    standing.remember(table, table.results[-1])
    second_try.compare(table, ranking)
    table.faces |= {seat.credited: seat.face for seat in table.players if not seat.awaits_deal}
    predicted = predictions.settle(table, ranking[-1])
    table.acts.clear()
    table.party.end_round()
    streaks.count(table, ranking)
    drinks.weigh_the_round(table, len(ranking))
    match.round_over(table)
    left = tuple((name, cards) for name, cards in _round(table).hands.items() if cards)
    table.ending = Ending(last_play, left, streaks.is_nearly_a_rule(table, table.named(ranking[0])), predicted)
    table.enter("results")


def clock(table: Table) -> Clock | None:
    """The same whoever is in turn and whatever they hold, so that it gives nothing away."""
    seconds = table.settings.turn_clock
    if not seconds or table.instant or table.alone:
        return None
    return table.countdown(table.counts_from, seconds)


def _pause(table: Table) -> float:
    """Depends only on what is face up."""
    round = _round(table)
    if not any(round.hands.get(seat.name) for seat in table.people if not seat.awaits_deal):
        return min(_FAST_FORWARD, table.pace.move)
    return table.pace.race if round.pile.opening or _square_is_open(round) else table.pace.move


def _is_passed_for(table: Table, seat: Seat) -> bool:
    """Somebody whose only plays are 2s is treated as somebody who has none, or the wait would tell them apart."""
    if table.phase != "play" or table.turn_held_at == table.version or lesson.next_move(table):
        return False
    round = _round(table)
    if seat.passes_ahead or table.instant:
        return seat.passes_ahead and round.can_pass(seat.name)
    return round.can_pass(seat.name) and not (_passes_freely(round) and round.legal_plays(seat.name))


def _passes_freely(round: Round) -> bool:
    return round.rules.must_play == "never" or round.pile.owner in round.turn


def time_of_the_pass(table: Table) -> float:
    """Depends only on the rules, what is face up and chance."""
    pace = table.pace
    match "never" if _passes_freely(_round(table)) else table.rules.must_play:
        case "always":
            wait = _pause(table)
        case "unless-deuce":
            wait = pace.countdown
        case "never":
            # Where anybody may pass, a pass that always came on the beat would say that its player had nothing.
            wait = pace.race + pace.hesitation * table.whim(f"pass {table.version}", 1000) / 1000
    return table.counts_from + wait


def _square_is_open(round: Round) -> bool:
    """Whether enough cards of the top's rank are unplayed for anybody to make a square of them."""
    pile = round.pile
    if round.rules.four_in_a_row != "any-time" or not pile.run:
        return False
    # The hands themselves would tell of cards that were set aside.
    unplayed = Counter(deal.pack(round.rules, len(round.players)))
    unplayed.subtract(card for move in round.moves for card in move.cards)
    return pile.run + sum(n for card, n in unplayed.items() if card.rank == pile.play.rank or card == JOKER) >= SQUARE


def dues(table: Table) -> Iterator[Due]:
    if table.phase != "play":
        return
    if set_move := lesson.next_move(table):
        yield from lesson.dues(table, set_move)
        return
    round, pause, limit = _round(table), _pause(table), clock(table)
    for seat in table.players:
        if seat.name not in round.turn:
            if seat.bot_plays and round.legal_plays(seat.name):
                # Sorts before the next player's move even when there are no pauses.
                yield Due(table.counts_from + pause * _REACTION - 1e-3, "think", seat)
        elif seat.bot_plays:
            yield Due(table.counts_from + pause, "think", seat)
        elif _is_passed_for(table, seat):
            yield Due(time_of_the_pass(table), Pass(), seat)
        elif limit:
            yield Due(limit.deadline, OutOfTime(seat.id))
