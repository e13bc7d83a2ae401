"""Phrases about the present position."""

from server.game.cards import JOKER_RANK, Cards, without
from server.game.plays import Pile, is_bad_finish, rank_of
from server.game.titles import Office
from server.table.next_step import way_out
from server.table.views import ClaimView, View
from server.words.voice import counts_as, in_words, listed

_MOST_NAMED = 3


def to_beat(pile: Pile) -> str:
    return in_words(pile.top)


def task(view: View) -> str:
    """What the player in turn has to do, in at most 26 columns."""
    pile = view.pile
    if pile.opening:
        return "open with the 3♣"
    if not pile.top:
        return "lead anything"
    rank, top = rank_of(pile.top), counts_as(pile.top)
    if pile.must_match:
        return f"{rank.spoken}s or nothing"
    # A revolution leaves the jokers where they were.
    downwards = pile.reversed and rank != JOKER_RANK
    if view.rules.equal_rank == "forbidden":
        return f"go lower than {top}" if downwards else f"beat {top}"
    return f"{top} or lower" if downwards else f"match or beat {top}"


def bad_finish_warning(view: View, cards: Cards) -> str:
    """Why not to play these cards, and what to do instead, in at most 40 columns."""
    last, instead = without(view.hand, cards)[-1].rank.face, way_out(view)
    if instead is None:
        return f"You'll end on a {last}, and so come last"
    if not instead:
        advice = "Pass instead" if view.your_turn else "Let it go"
    elif is_bad_finish(view.rules, rank_of(instead)):
        advice = f"Play the {rank_of(instead).face}{'s now' if len(instead) > 1 else ' now'}"
    else:
        advice = f"Play {' '.join(card.rank.face for card in instead)}"
    return f"Ending on a {last} is last! {advice}"


def title_held(view: View) -> str | None:
    """A newcomer is Neutral too, so that one is nothing to lose."""
    seat = view.your_seat
    return seat.title if seat and seat.office is not Office.MIDDLE else None


def sitting_out_costs(view: View) -> str | None:
    if title := title_held(view):
        return f"Sitting out a deal costs your title: you are {title}."
    return "Sitting out a deal costs any title that you win in this round." if view.hand and not view.ranking else None


def not_back_yet(view: View) -> str:
    """Whom a break is waiting for."""
    people = (seat for seat in view.seats if not seat.bot and seat.status == "seated" and not seat.stepped_away)
    names = ["you" if seat.name == view.you else seat.name for seat in people if not seat.ready]
    if not names:
        return "Nobody else is here"
    return f"Waiting for {listed(names) if len(names) <= _MOST_NAMED else f'{len(names)} people'}"


def who_decides(claim: ClaimView) -> str:
    return f"{claim.judge} has to say yes" if claim.judge else "A player must be back to say yes"


def waiting_for(view: View) -> str:
    """What the table is waiting for, to somebody who has nothing to do."""
    if view.paused:
        here = any(seat.connected for seat in view.seats) and not view.awaits_its_players
        return f"Paused by {view.host}" if here else "Paused until a player is back"
    if view.on_a_break:
        return f"A break, called by {view.break_by}"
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
    dealer = view.seat(view.ranking[-1].name) if view.ranking and not view.last_round else None
    return f"{dealer.name} deals next" if dealer and dealer.status == "seated" else "The next deal is coming"
