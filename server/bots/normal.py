"""A sound player who doesn't search: weighs a few moves by the hand, the rules and the cards still out."""

from typing import Literal

from server.bots.counting import Count, Outlook
from server.bots.features import traits
from server.bots.instinct import Instinct, instinct_for
from server.bots.model import dealt_in, model_of, unseen
from server.bots.playout import face_up
from server.bots.weights import add_up, fitted
from server.game import plays
from server.game.cards import EIGHT, JOKER, JOKER_RANK, THREE_OF_SPADES, Card, Cards, Rank, by_rank
from server.game.events import Effect
from server.table.views import View

Reason = Literal[
    "out", "square", "only", "shed", "deuce", "four", "skip", "lead", "whole", "split", "stuck", "save", "ask", "give",
    "eight", "spade", "revolution", "joker", "wild", "match",
]  # fmt: skip
SHORTLIST = 5
_SPECIAL: dict[Effect, Reason] = {"deuce": "deuce", "transparent": "four", "eight": "eight", "spade": "spade"}


def play(view: View) -> Cards:
    """The cards to play, or none to pass."""
    if not view.legal:
        return ()
    if not view.your_turn or view.pile.opening:
        return max(view.legal, key=lambda cards: (-cards.count(JOKER), len(cards)))
    model, sizes = model_of(view), [seat.cards for seat in dealt_in(view)]
    count = Count(face_up(view, model), unseen(view), sizes)
    choice = _best(instinct_for(model, len(sizes)), model.hand(view.hand), count)
    # The model has no more wild jokers than a pack does, but a hand that was set up may.
    otherwise = () if view.can_pass else view.legal[0]
    return next((cards for cards in view.legal if model.play(cards, view.pile) == choice), otherwise)


def _best(instinct: Instinct, hand: int, count: Count) -> int:
    """Instinct names a few moves, and the network picks from those with the cards counted."""
    top = count.face_up.top
    moves = instinct.moves(hand, top)
    certainties = [instinct.certainty(hand, top, move) for move in moves]
    moves = [move for move, certainty in zip(moves, certainties, strict=True) if certainty == max(certainties)]
    if len(moves) == 1:
        return moves[0]
    scores = dict(zip(moves, instinct.scores(hand, top, moves), strict=True))
    outlook, observer, network = Outlook(instinct, hand, count), instinct.observer, fitted().network
    for_every_move = traits(instinct.model, len(count.sizes)) | observer.shape(hand, top)._asdict() | outlook.table()
    shared = add_up(for_every_move, network.inputs, [0.0] * len(network.outputs))

    def score(move: int) -> float:
        features = observer.features(top, instinct.held(hand, move), move) | outlook.after(top, move)
        return network.score(add_up(features, network.inputs, shared))

    return max(sorted(moves, key=lambda move: -scores[move])[:SHORTLIST], key=score)


def reason(view: View, cards: Cards) -> Reason:
    """Why `play` chose these cards."""
    if not cards:
        return "save" if view.legal else "stuck"
    rules, rank = view.rules, plays.rank_of(cards)
    if len(cards) == len(view.hand) and not plays.is_bad_finish(rules, rank):
        return "out"
    if plays.makes_four(rules, view.pile, cards):
        return "square"
    if len(view.legal) == 1 and not view.can_pass:
        return "only"
    if plays.is_bad_finish(rules, rank) and len(by_rank(view.hand)) <= 4:
        return "shed"
    if plays.is_revolution(rules, cards):
        return "revolution"
    if special := _SPECIAL.get(plays.effect(rules, view.pile, cards)):
        return special
    if JOKER in cards:
        return "joker" if rank == JOKER_RANK else "wild"
    if plays.skips(rules, view.pile, cards):
        return "skip"
    if plays.after_play(rules, view.pile, "", cards).must_match:
        return "match"
    if len(cards) < len(by_rank(view.hand)[rank]):
        return "split"
    return "whole" if view.pile.top else "lead"


def ask(view: View, ranks: list[Rank]) -> Rank:
    """A miss costs nothing, so ask for the best first: jokers, 2s, then whatever makes the strongest set."""
    held = by_rank(view.hand)

    def appeal(rank: Rank) -> tuple[bool, bool, bool, int]:
        ordinary = not plays.is_transparent(view.rules, rank)
        return rank == JOKER_RANK, plays.is_deuce(view.rules, rank), ordinary, rank + 4 * len(held.get(rank, ()))

    return max(ranks, key=appeal)


def give(view: View, count: int) -> Cards:
    """Low cards that break no set and have no power of their own."""
    rules, held = view.rules, by_rank(view.hand)

    def use(card: Card) -> int:
        rank = card.rank
        if card == JOKER:
            return 200
        if plays.is_deuce(rules, rank):
            return 100
        if plays.is_transparent(rules, rank):
            return 9
        powerful = (rules.eight_clears and rank == EIGHT) or (rules.three_of_spades and card == THREE_OF_SPADES)
        return rank + 6 * (len(held[rank]) - 1) + 4 * powerful

    return tuple(sorted(view.hand, key=lambda card: (use(card), card))[:count])
