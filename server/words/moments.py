"""The moments that a table stops to look at, each as a headline that can be read across a room."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from server.game import events as game
from server.game.cards import JOKER, Cards
from server.game.events import Event
from server.game.plays import Move, rank_of
from server.game.titles import Office
from server.table import events as table
from server.table.holds import beats
from server.table.views import View
from server.words import party, results
from server.words.voice import Voice, counted, four_name, listed, ordinal

Kind = Literal[
    "deal", "skip", "clear", "four", "revolution", "out", "bad_finish", "order", "touched", "too_slow", "offer",
    "call_out", "guilty", "cleared", "rule", "president", "asshole", "match",
]  # fmt: skip

_CLEARS = {"deuce": "A 2 clears the pile", "eight": "An 8 clears the pile", "spade": "The 3♠ beats the joker"}


class Moment(Struct, frozen=True):
    kind: Kind
    headline: str
    detail: str
    # Whom it is about.
    player: str
    cards: Cards = ()
    # A large one holds the table, and waits its turn to be seen. A small one gives way to whatever comes next.
    large: bool = False


def moments_in(events: Sequence[Event], view: View, voice: Voice) -> list[Moment]:
    """`view` is from after the events."""
    found: list[Moment] = []
    play: game.Played | None = None
    for event in events:
        play = event if isinstance(event, game.Played) else play
        if play and (moment := _of_a_play(event, play, events, view, voice)):
            found.append(moment)
        found += _of_the_party(event, view, voice)
        if isinstance(event, game.RoundOver):
            found += _ceremony(view, voice)
    return found


def _moment(event: Event, kind: Kind, headline: str, detail: str, player: str, cards: Cards = ()) -> Moment:
    return Moment(kind, headline.upper(), detail, player, cards, large=beats(event) > 0)


def _of_a_play(event: Event, play: game.Played, events: Sequence[Event], view: View, voice: Voice) -> Moment | None:
    match event:
        case game.Played(player, cards, effect) if effect in _CLEARS:
            return _moment(event, "clear", voice.does(player, "clears"), _CLEARS[effect], player, cards)
        case game.Skipped(player, by):
            skipped = [each.player for each in events if isinstance(each, game.Skipped) and each.by == by]
            who = voice.does(player, "is", "are") if len(skipped) == 1 else listed(skipped) + " are"
            return _moment(event, "skip", f"{who} skipped", f"{voice.does(by, 'matched')} the top cards", player)
        case game.FourInARow():
            return _four_in_a_row(event, play, view, voice)
        case game.Revolution(player, reversed):
            words = (
                ("Revolution!", "Low cards now beat high") if reversed else ("Counter-revolution!", "High beats low")
            )
            return _moment(event, "revolution", *words, player, play.cards)
        case game.Fell(player):
            return _moment(
                event, "bad_finish", voice.does(player, "falls"), "No second win, and that means last place", player
            )
        case game.WentOut(player, None):
            headline = f"{voice.does(player, 'goes', 'go')} out on a {rank_of(play.cards).face}"
            return _moment(event, "bad_finish", headline, "That means the bottom of the table", player, play.cards)
        case game.WentOut(player, int(place)) if player == play.player:
            headline = f"{voice.does(player, 'is', 'are')} out"
            return _moment(event, "out", headline, f"In {ordinal(place)} place", player, play.cards)
    return None


def _four_in_a_row(event: game.FourInARow, play: game.Played, view: View, voice: Voice) -> Moment:
    made = next((move for move in reversed(view.moves) if _is(move, play)), None)
    under = made.on.cards if made and made.on else ()
    run = [card for card in (*under, *play.cards) if card.rank == event.rank or card == JOKER]
    player, name, cards = event.player, four_name(view.rules), tuple(run[-max(4, len(play.cards)) :])
    if play.out_of_turn:
        headline, detail = f"{voice.does(player, 'steals')} the {name}", f"Four {event.rank.spoken}s, out of turn"
    else:
        headline, detail = f"{name}!", f"{voice.does(player, 'makes')} four {event.rank.spoken}s"
    if view.rules.drinks and view.settings.sips != "light":
        detail = f"By {voice.whom(player)}. " * (not play.out_of_turn) + f"A {voice.sip} for everybody"
    return _moment(event, "four", headline, detail, player, cards)


def _is(move: Move, play: game.Played) -> bool:
    return move.player == play.player and tuple(sorted(move.cards)) == play.cards


def _of_the_party(event: Event, view: View, voice: Voice) -> Iterator[Moment]:
    match event:
        case table.Dealt(round, dealer):
            yield _moment(event, "deal", voice.does(dealer, "deals"), f"Round {round}", dealer)
        case game.Drink((player,), "order", str(by)):
            order = f"a point for {voice.whom(player)}" if voice.points else voice.does(player, "drinks")
            yield _moment(event, "order", f"{by}: {order}", f"One {voice.sip} for {voice.whom(player)}", player)
        case game.Drink((player,), "early"):
            detail = f"A {voice.sip} {party.reason(event, voice)}"
            yield _moment(event, "touched", f"{voice.does(player, 'touched')} early!", detail, player)
        case table.Swept(player, _, True):
            yield _moment(event, "too_slow", f"Too slow, {player}", "The cards were not swept in time", player)
        case table.Offered(player):
            headline = f"{voice.does(player, 'offers')} {party.refreshments(voice)}"
            yield _moment(event, "offer", headline, "Who wants one?", player)
        case table.CalledOut(charge):
            headline = f"{voice.does(charge.by, 'accuses')} {voice.whom(charge.accused)}"
            rule = party.rule_text(charge.rule, view.rules, voice)
            yield _moment(event, "call_out", headline, f"The rule: {rule}", charge.accused)
        case table.Judged(str(by), accused, True):
            headline = f"{voice.does(accused, 'is', 'are')} guilty"
            yield _moment(event, "guilty", headline, f"{voice.does(by, 'says')} so: one {voice.sip}", accused)
        case table.Judged(by, accused):
            detail = f"{voice.does(by, 'says')} so" if by else "No verdict came in time"
            yield _moment(event, "cleared", f"{voice.does(accused, 'is', 'are')} not guilty", detail, accused)
        case table.RuleMade(rule):
            headline = f"{voice.does(rule.by, 'makes')} a rule"
            yield _moment(event, "rule", headline, party.rule_text(rule, view.rules, voice), rule.by)
        case table.MatchWon(player, points):
            headline = f"{voice.does(player, 'wins')} the match"
            yield Moment("match", headline.upper(), f"With {counted(points, 'point')}", player, large=True)


def _ceremony(view: View, voice: Voice) -> Iterator[Moment]:
    for number, place in enumerate(view.ranking, 1):
        if place.office in (Office.TOP, Office.BOTTOM):
            kind: Kind = "president" if place.office is Office.TOP else "asshole"
            headline = f"{voice.does(place.name, 'is', 'are')} {'the ' * (kind == 'asshole')}{place.title}"
            yield Moment(kind, headline.upper(), results.remarks(view, place, number), place.name, large=True)
