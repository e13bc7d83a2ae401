"""Puts together what one viewer's table shows until the next view or key."""

from collections.abc import Iterator
from functools import lru_cache

from server.game.cards import JOKER, Card
from server.present.invitation import to_table
from server.present.show.cast import called
from server.present.table import felt, reading, values
from server.present.table.controls import CARDS, CONTROLS, Control, now
from server.present.table.sitting import Sitting
from server.present.table.stage import stage
from server.present.table.steps import Step
from server.present.table.values import Button, Prompt, Tableau
from server.present.table.verdicts import is_the_lesson
from server.table.views import View
from server.words import rulebook
from server.words import table as words
from server.words.coaching import TO_LEAVE, coaching
from server.words.narrator import Line

_FOR_CARDS = {control.id for control in CARDS}


def tableau(at: Sitting, prompt: Prompt, *, has_an_intent: bool, is_introduced: bool, hint: str) -> Tableau:
    """Somebody who `is_introduced` is shown the rules even with cards in hand. `hint` is for a big display."""
    view, viewer, voice = at.view, at.viewer, at.viewer.voice
    seats, hand, invitation = felt.placards(view, voice), _hand(at), to_table(viewer, view.table)
    reads_the_rules = view.you and view.phase != "results" and (is_introduced or hand is None)
    counts_cards = view.settings.hints and viewer.client.player.preferences.played_ranks
    return Tableau(
        phase=view.phase,
        heading=felt.heading(view),
        seats=seats,
        yours=next((felt.as_yours(each) for each in seats if each.called == view.you), None),
        centre=_your_trade(at) or felt.centre(view, voice),
        hand=hand,
        played=felt.played_ranks(view) if hand and counts_cards else (),
        standings=felt.standings(view) if view.phase == "results" else None,
        prompt=prompt,
        buttons=tuple(_buttons(at) if viewer.device.page else _keys(at, prompt.action, has_an_intent)),
        chore=_chore(at),
        targets=at.targets if at.aim else (),
        aim=at.aim,
        candidates=tuple(filter(None, (called(name, view) for name in at.candidates))),
        prediction=view.your_prediction,
        pinned=reading.pinned(at),
        log=at.log,
        scrolled=at.scrolled,
        rules=rulebook.in_five_lines(view.rules, viewer.onlookers_voice) if reads_the_rules else (),
        coaching=_coaching(at),
        invitation=invitation,
        is_inviting=view.phase == "waiting" or viewer.client.read_only,
        stage=stage(view, voice, invitation.ways[0], hint) if viewer.client.read_only else None,
    )


@lru_cache(maxsize=128)
def _in_question(verbs: frozenset[str], *, on_a_page: bool) -> list[tuple[Control, bool]]:
    """The controls that could be named with these commands on offer, each with whether its own is among them."""
    named = (each for each in CONTROLS.values() if (each.button if on_a_page else each.label or each.id == "confirm"))
    controls = ((each, each.needs is None or each.needs.verb() in verbs) for each in named)
    return [(each, is_offered) for each, is_offered in controls if is_offered or (on_a_page and each.stays)]


def _keys(at: Sitting, enter: Button, has_an_intent: bool) -> Iterator[Button]:
    """Only what can be used now. While Enter is spoken for, that leaves out the cards."""
    cards_wait = has_an_intent or at.aim
    for control, _ in _in_question(at.verbs, on_a_page=False):
        if (cards_wait and control.id in _FOR_CARDS) or not (control.when(at) and control.shown(at)):
            continue
        if label := enter.label if control.id == "confirm" else control.name(at):
            yield Button(control.id, label)


def _buttons(at: Sitting) -> Iterator[Button]:
    """Those that can be used now, and those that keep their places so that nothing moves under a thumb."""
    for control, is_offered in _in_question(at.verbs, on_a_page=True):
        is_lit = is_offered and control.when(at) and control.shown(at)
        if (is_lit or (control.stays and control.stays(at))) and (label := control.name(at)):
            yield Button(control.id, label, now(control.tone, at) if is_lit else None)


def _hand(at: Sitting) -> values.Hand | values.FaceDown | None:
    view, seat = at.view, at.view.your_seat
    if seat is None or seat.status not in ("playing", "out", "seated") or view.phase == "waiting":
        return None
    if view.awaits_deal or seat.name in view.party.face_down:
        return values.FaceDown(seat.cards)
    playable, chosen = _playable(view) if view.phase == "play" else None, at.cards.selection.all_cards
    wanted = view.lesson.cards if view.lesson and not is_the_lesson(view, chosen) else ()
    pointed_at = tuple(card for card in wanted if card not in chosen)
    cursor, is_giving = at.cards.selection.cursor, at.step is Step.GIVE
    suits_count = view.rules.suits_count or cursor is not None
    return values.Hand(at.cards.groups, chosen, playable, view.your_turn, is_giving, pointed_at, cursor, suits_count)


def _playable(view: View) -> frozenset[Card]:
    """A view's plays leave out the other suits where those don't count, and a joker that could take a card's place."""
    cards = {card for play in view.marked_plays for card in play.cards}
    if any(play.size > 1 for play in view.marked_plays):
        cards.add(JOKER)
    ranks = () if view.rules.suits_count else {card.rank for card in cards}
    return frozenset(card for card in view.hand if card in cards or card.rank in ranks)


def _your_trade(at: Sitting) -> values.Asking | values.Swap | None:
    view = at.view
    if view.phase != "exchange" or (trade := view.your_trade) is None:
        return None
    if wanted := at.cards.selection.wanted:
        return values.Asking(words.ASK_FOR_A_RANK.format(loser=trade.loser), view.rules.ranks, trade.missed, wanted)
    gave, got = (trade.down, trade.up) if trade.winner == view.you else (trade.up, trade.down)
    labels = (Line("You gave" if gave else "You give", "good"), Line("You got" if got else "You get", "loud"))
    return values.Swap(trade.count, tuple(zip(labels, (gave, got), strict=True)))


def _coaching(at: Sitting) -> str | None:
    if (lesson := at.view.lesson) is None:
        return None
    said = coaching(at.view, at.viewer.voice)
    return f"{said} {at.viewer.say(TO_LEAVE)}".rstrip() if lesson.topic == "done" else said


def _chore(at: Sitting) -> Button | None:
    party = at.view.party
    if at.view.phase != "play" or not party.dead:
        return None
    return Button("sweep", at.viewer.say(words.TO_SWEEP, count=party.dead, player=party.clearer))
