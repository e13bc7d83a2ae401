"""The two lines that say what is happening and what to do about it."""

from typing import NamedTuple

from server.game.cards import faces
from server.game.plays import leaves_bad_finish, objection, skips
from server.table.commands import Ask, Back, Give, MakeRule, PickUp, Ready, SitIn, Start, Unpause
from server.table.views import View
from server.words.prompts import bad_finish_warning, task, to_beat, waiting_for
from server.words.voice import Voice, counted
from tui.drawing.look import Colour
from tui.table.selection import Selection


class Prompt(NamedTuple):
    headline: str
    detail: str = ""
    # The headline's background when it calls for action.
    colour: Colour | None = None
    warning: bool = False


def prompt(view: View, selection: Selection, voice: Voice) -> Prompt:
    if view.claim and view.claim.yours:
        return Prompt(f"Asking for {view.claim.seat}'s seat…", "The table's host has to say yes")
    if view.action(Back):
        return Prompt("A bot is playing for you", "Press any key to take over", Colour.AMBER)
    if view.action(Unpause):
        return Prompt("PAUSED", "Enter carries on", Colour.GOLD)
    if view.paused:
        return Prompt(waiting_for(view))
    if view.action(PickUp):
        return _picking_up(view, voice)
    if view.action(SitIn) and not view.hand:
        return Prompt("You are sitting out", "Enter deals you in again")
    if view.phase == "play":
        return _playing(view, selection)
    if view.phase == "exchange":
        return _trading(view, selection)
    if view.action(Start):
        short = view.rules.min_players - len(view.seats)
        return Prompt(
            "Enter starts the game",
            f"{counted(short, 'bot')} will make up the numbers" if short > 0 else "",
            Colour.GOLD,
        )
    if view.action(MakeRule) and view.phase == "results":
        return Prompt("You have earned a rule", "Press r to make it, now or later")
    if view.action(Ready):
        yours = next(
            (f"You finish as {place.title}" for place in view.ranking if place.name == view.you),
            "You are in the next deal",
        )
        return Prompt(
            yours,
            "Enter when you want the recap" if view.last_round else "Enter when you are ready for more",
            Colour.GOLD,
        )
    return Prompt(waiting_for(view))


def _picking_up(view: View, voice: Voice) -> Prompt:
    if view.dealer == view.you:
        return Prompt("Everybody waits for you", f"d orders a {voice.sip}. Enter picks up", Colour.GOLD)
    if view.dealer in view.party.face_down:
        return Prompt(f"HANDS OFF until {view.dealer} picks up", f"Picking up now costs a {voice.sip}")
    return Prompt("PICK UP your cards", "Enter picks up", Colour.GOLD)


def _playing(view: View, selection: Selection) -> Prompt:
    cards, four = selection.cards, view.square
    if not view.your_turn and not four:
        seat = view.your_seat
        details = {"next_deal": "You join at the next deal", "out": "You are out. Sit back and heckle"}
        if seat and seat.locked_out:
            return Prompt(waiting_for(view), "You passed: out until the pile clears")
        return Prompt(waiting_for(view), details.get(seat.status, "") if seat else "")

    if not view.your_turn:
        headline, detail, cards = "You can complete the square!", f"Space plays {faces(four)} now", four
    elif not view.legal:
        return Prompt(
            f"You can't beat {to_beat(view.pile)}",
            "Enter passes" if view.settings.pace == "instant" else "Passing for you…",
        )
    else:
        headline = f"YOUR TURN: {task(view)}"
        detail = f"Enter plays {faces(cards)}" if cards else "Enter passes"
        if cards and cards not in view.legal:
            detail = objection(view.rules, view.pile, cards, in_turn=True) or ""
        elif cards and cards == four:
            detail += ": four in a row!"
        elif cards and skips(view.rules, view.pile, cards):
            detail += ": a match, to skip"
    colour = Colour.GOLD if view.your_turn else Colour.SKY
    if cards in view.legal and leaves_bad_finish(view.rules, view.hand, cards):
        return Prompt(headline, bad_finish_warning(view.rules), colour, warning=True)
    return Prompt(headline, detail, colour)


def _trading(view: View, selection: Selection) -> Prompt:
    trade = view.your_trade
    if trade and view.action(Ask) and selection.wanted:
        heard = [f"No {rank.spoken}s. " for rank in trade.missed[-1:]] + [f"Got {faces(trade.up)}. "] * bool(trade.up)
        question = f"Enter asks: any {selection.wanted.spoken}s?"
        return Prompt(f"ASK until you get {counted(trade.count, 'card')}", "".join(heard) + question, Colour.GOLD)
    if trade and view.action(Give):
        cards = selection.set_aside + selection.cards
        detail = (
            f"Enter gives {faces(cards)}" if len(cards) == trade.count else f"Enter picks {faces(cards)} as the first"
        )
        return Prompt(f"GIVE {trade.loser} {counted(trade.count, 'card')}", detail, Colour.GOLD)
    if trade and view.action(Ready):
        winning = trade.winner == view.you
        why = f"You get {trade.loser}'s best" if winning else f"{trade.winner} gets your best"
        if view.rules.exchange == "request":
            why = f"You traded with {trade.loser if winning else trade.winner}"
        return Prompt(why, "Enter when you have seen it", Colour.GOLD)
    return Prompt(waiting_for(view))
