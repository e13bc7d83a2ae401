"""Why a hint suggests what it does, in terms that a player can check."""

from typing import Literal

from server.game.cards import JOKER, JOKER_RANK, by_rank
from server.game.events import Effect
from server.game.legal import breaks_a_sequence
from server.game.pile import after_play, effect, forbidden_card, is_revolution, makes_four, skips, starts_a_lock
from server.game.plays import Play, splits_a_set
from server.table.views import View

Reason = Literal[
    "out", "square", "only", "shed", "deuce", "four", "skip", "lead", "whole", "split", "stuck", "save", "ask", "give",
    "eight", "spade", "revolution", "joker", "wild", "match", "sequence", "lock", "spares", "high",
]  # fmt: skip
_SPECIAL: dict[Effect, Reason] = {"deuce": "deuce", "transparent": "four", "eight": "eight", "spade": "spade"}


def reason(view: View, play: Play | None) -> Reason:
    if play is None:
        return "save" if view.plays else "stuck"
    rules, pile = view.rules, view.pile
    after = after_play(rules, pile, "", play)
    reasons: dict[Reason, object] = {
        "out": play.size == len(view.hand) and not forbidden_card(rules, pile, play),
        "square": makes_four(rules, pile, play),
        "only": len(view.plays) == 1 and not view.can_pass,
        "shed": forbidden_card(rules, pile, play) and len(by_rank(view.hand)) <= 4,
        "revolution": is_revolution(rules, play),
        **{why: effect(rules, pile, play) == its for its, why in _SPECIAL.items()},
        "sequence": play.kind == "sequence",
        "joker": play.rank == JOKER_RANK,
        "wild": JOKER in play.cards,
        "skip": skips(rules, pile, play),
        "match": after.must_match,
        "lock": starts_a_lock(rules, pile, play),
        "spares": any(breaks_a_sequence(rules, view.hand, (card,)) for card in by_rank(view.hand).get(play.rank, ()))
        and not breaks_a_sequence(rules, view.hand, play.cards),
        "high": pile.top and play.rank == rules.ladder[0 if after.low_wins else -1],
        "split": splits_a_set(view.hand, play),
    }
    return next((why for why, holds in reasons.items() if holds), "whole" if pile.top else "lead")
