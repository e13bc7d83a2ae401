"""The two lines that say what is happening and what to do about it."""

from math import ceil
from typing import NamedTuple

from server.game.cards import Cards, faces
from server.game.plays import leaves_bad_finish, objection, rank_of, skips
from server.table.commands import Hold, MakeRule
from server.table.next_step import Step, is_called
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.table.views import Lesson, TradeView, View
from server.words.prompts import bad_finish_warning, not_back_yet, task, to_beat, waiting_for, who_decides
from server.words.voice import Voice, counted, ordinal
from tui.drawing.canvas import Canvas, clipped, width_of, wrapped
from tui.drawing.look import Colour
from tui.drawing.picture import Picture
from tui.table.selection import Choice


class Prompt(NamedTuple):
    headline: str
    detail: str = ""
    # The headline has this background when it calls for action.
    colour: Colour | None = None
    warning: bool = False

    def after(self, remark: str, width: int) -> "Prompt":
        """The remark comes before the detail, or takes its place if both don't fit."""
        both = ". ".join(filter(None, (remark, self.detail))).replace("!.", "!")
        return self._replace(detail=both if width_of(both) <= width else remark)


class PromptBar(Picture, frozen=True):
    prompt: Prompt
    # The seconds that are left on the table's clock, and how many it started with.
    countdown: tuple[int, float] | None
    # A refusal or a hint, with its background. It takes the place of the prompt's detail.
    message: tuple[str, Colour] | None
    # Two rows are too few for a thumb, which has a button instead.
    tappable: bool = True

    def paint(self, canvas: Canvas) -> None:
        (headline, detail, colour, warning), (first, second) = self.prompt, canvas.area.split_horizontal(1)
        if self.countdown:
            countdown = _countdown(*self.countdown, bar=canvas.width >= 64)
            headline = f"{clipped(headline, canvas.width - width_of(countdown) - 2)}  {countdown}"
        canvas.fill(first, colour or Colour.PLATE)
        canvas.centre(first, 0, headline, Colour.BLACK if colour else Colour.TEXT, bold=True)
        if colour and self.tappable:
            canvas.on_tap(canvas.area, "square" if colour is Colour.SKY else "confirm")

        text, ground = self.message or (detail, Colour.ALERT if warning else Colour.FELT)
        rows = wrapped(text, canvas.width)
        canvas.fill(second, ground)
        if self.message and len(rows) > 1:
            canvas.fill(first, ground)
            canvas.centre(first, 0, rows[0], bold=True)
            rows = rows[1:]
        canvas.centre(second, 1, " ".join(rows), bold=bool(self.message))


def _countdown(left: int, whole: float, bar: bool) -> str:
    full = min(10, ceil(10 * left / whole))
    return f"{'▰' * full}{'▱' * (10 - full)} {left:2}s" if bar else f"{left:2}s"


def word_aim(aim: str, view: View, voice: Voice, *, thumbs: bool) -> Prompt:
    headline = "WHO GETS A POINT?" if voice.points else "WHO DRINKS?"
    detail = "Tap their name" if thumbs else f"←→ or tap a seat. Enter picks {aim}"
    return Prompt(headline + " (It's your turn too)" * view.your_turn, detail, Colour.AMBER)


def word_step(step: Step, view: View, choice: Choice, voice: Voice, *, hands_off: bool = False) -> Prompt:
    """`hands_off` says whether to warn against picking up too soon. Without it, the cards look free to take."""
    trade = view.your_trade
    match step:
        case Step.AWAIT_CLAIM if view.claim:
            return Prompt(f"Asking for {view.claim.seat}'s seat…", who_decides(view.claim))
        case Step.AWAIT_DEAL:
            return Prompt("You play from the next deal", "A bot is finishing this hand")
        case Step.COME_BACK:
            return Prompt(
                f"AWAY: your seat waits {MINUTES_A_SEAT_WAITS} minutes", "Enter when you are back", Colour.AMBER
            )
        case Step.TAKE_OVER:
            return Prompt("A bot is playing for you", "Press any key to take over", Colour.AMBER)
        case Step.UNPAUSE if view.awaits_its_players:
            return Prompt("Its players are all away", "Enter has bots play their cards")
        case Step.UNPAUSE:
            return Prompt("PAUSED", "Enter carries on", Colour.GOLD)
        case Step.PICK_UP if view.dealer == view.you:
            return Prompt("Everybody waits for you", f"Enter picks up. d to {voice.give_one}", Colour.GOLD)
        case Step.HANDS_OFF if hands_off:
            return Prompt(f"HANDS OFF until {view.dealer} picks up", f"Touching early always costs a {voice.sip}")
        case Step.PICK_UP | Step.HANDS_OFF:
            return Prompt("Your cards are dealt", "Enter picks up", Colour.GOLD)
        case Step.SIT_IN:
            return Prompt("You are sitting out", "Enter deals you in again")
        case Step.START:
            short = view.rules.min_players - len(view.seats)
            detail = f"{counted(short, 'bot')} will make up the numbers" if short > 0 else ""
            return Prompt("Enter starts the game", detail, Colour.GOLD)
        case Step.ASK if trade:
            return _asking(trade, choice)
        case Step.GIVE if trade:
            return _giving(trade, choice)
        case Step.READY if view.on_a_break:
            return Prompt(waiting_for(view), f"Enter when you are ready{_ending_a_break(view)}", Colour.GOLD)
        case Step.WAIT if view.on_a_break:
            return Prompt(waiting_for(view), not_back_yet(view) + _ending_a_break(view))
        case Step.READY | Step.WAIT if view.phase == "results" and view.action(MakeRule):
            return Prompt("You have earned a rule", "r and Enter make it, now or later")
        case Step.READY if trade and view.phase == "exchange":
            return Prompt(_why_traded(view, trade), "Enter when you have seen it", Colour.GOLD)
        case Step.DEAL:
            return Prompt(f"You finish as {view.ranking[-1].title}, so you DEAL", "Enter deals", Colour.GOLD)
        case Step.READY:
            finishes = (f"You finish as {place.title}" for place in view.ranking if place.name == view.you)
            detail = "Enter when you want the recap" if view.last_round else "Enter when you are ready for more"
            return Prompt(next(finishes, _newcomer(view)), detail, Colour.GOLD)
        case Step.PLAY if view.action(Hold) and choice.cards in view.legal:
            detail = f"Enter plays {faces(choice.cards)}, or wait to pass. h holds"
            return _warned(Prompt(f"YOUR TURN: {task(view)}", detail, Colour.GOLD), view, choice.cards)
        case Step.PLAY:
            return _warned(
                Prompt(f"YOUR TURN: {task(view)}", _enter_does(view, choice), Colour.GOLD), view, choice.cards
            )
        case Step.SQUARE:
            prompt = Prompt("You can complete the square!", f"Space plays {faces(view.square)} now", Colour.SKY)
            return _warned(prompt, view, view.square)
        case Step.PASS:
            detail = "Passing for you. Enter: now. h: hold" if view.action(Hold) else "Enter passes"
            detail = detail if is_called(view, step) else "Passing for you…"
            return Prompt(f"You can't beat {to_beat(view.pile)}", detail)
        case Step.PAUSED if view.awaits_its_players and view.you:
            return Prompt(waiting_for(view), _newcomer(view))
        case Step.WAIT if view.phase == "play":
            return Prompt(waiting_for(view), _why_idle(view))
    return Prompt(waiting_for(view))


def _ending_a_break(view: View) -> str:
    return ". z and Enter deal now" if view.you == view.host else ""


def _enter_does(view: View, choice: Choice) -> str:
    cards = choice.cards
    if view.lesson and (nudge := lesson_nudge(view.lesson, choice, thumbs=False)):
        return nudge
    if not cards:
        return "Enter passes"
    if cards not in view.legal:
        return objection(view.rules, view.pile, cards, in_turn=True) or ""
    if cards == view.marked_square:
        return f"Enter plays {faces(cards)}: four in a row!"
    if skips(view.rules, view.pile, cards):
        return f"Enter plays {faces(cards)} and skips a player"
    return f"Enter plays {faces(cards)}"


def lesson_nudge(lesson: Lesson, choice: Choice, *, thumbs: bool) -> str:
    """How to get from the cards that are chosen to the lesson's move. It is empty once they are the same."""
    wanted, cards = lesson.cards, choice.cards
    if lesson.passing:
        return "Tap Pass" if thumbs else "Press p and then Enter to pass"
    if not wanted or [card.rank for card in cards] == [card.rank for card in wanted]:
        return ""
    rank = rank_of(wanted)
    if thumbs:
        if len(wanted) > 1:
            return f"Tap your {ordinal(len(wanted))} {rank.spoken}, to choose {len(wanted)} of them"
        return f"Tap your {'first ' * (bool(cards) and rank_of(cards) == rank)}{rank.spoken}"
    if cards and rank_of(cards) == rank:
        return f"Choose how many with ↑ ↓: you want {len(wanted)}"
    return f"Choose your {rank.spoken}: use ← →, or type {rank.face}"


def _warned(prompt: Prompt, view: View, cards: Cards) -> Prompt:
    if cards in view.legal and leaves_bad_finish(view.rules, view.hand, cards):
        return prompt._replace(detail=bad_finish_warning(view, cards), warning=True)
    return prompt


def _why_idle(view: View) -> str:
    seat = view.your_seat
    if seat is None:
        return ""
    if seat.locked_out:
        return "You passed: out until the pile clears"
    return {"next_deal": _newcomer(view), "out": "You are out. Sit back and heckle"}.get(seat.status, "")


def _newcomer(view: View) -> str:
    return "Last round: you are in the next game" if view.last_round else "You join at the next deal"


def _asking(trade: TradeView, choice: Choice) -> Prompt:
    said = []
    if trade.missed:
        said.append(f"No {trade.missed[-1].spoken}s.")
    if trade.up:
        said.append(f"Got {faces(trade.up)}.")
    if choice.wanted:
        said.append(f"Enter asks: any {choice.wanted.spoken}s?")
    return Prompt(f"ASK until you get {counted(trade.count, 'card')}", " ".join(said), Colour.GOLD)


def _giving(trade: TradeView, choice: Choice) -> Prompt:
    cards = choice.all_cards
    detail = f"Enter gives {faces(cards)}" if len(cards) == trade.count else f"Enter picks {faces(cards)} as the first"
    return Prompt(f"GIVE {trade.loser} {counted(trade.count, 'card')}", detail, Colour.GOLD)


def _why_traded(view: View, trade: TradeView) -> str:
    winning = trade.winner == view.you
    if view.rules.exchange == "request":
        return f"You traded with {trade.loser if winning else trade.winner}"
    return f"You get {trade.loser}'s best" if winning else f"{trade.winner} gets your best"
