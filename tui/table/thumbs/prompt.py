"""A phone's prompt names no key, since the large button says what it does."""

from server.game.cards import faces
from server.game.plays import skips
from server.table.commands import Hold, MakeRule
from server.table.next_step import Step, is_called
from server.table.views import View
from server.words.prompts import not_back_yet
from server.words.voice import Voice
from tui.table.prompt import Prompt, lesson_nudge
from tui.table.selection import Choice


def without_keys(prompt: Prompt, step: Step, view: View, choice: Choice, voice: Voice) -> Prompt:
    if step is Step.START:
        return prompt._replace(headline="Start when everybody is here")
    detail = None if prompt.warning else _detail(prompt, step, view, choice, voice)
    return prompt if detail is None else prompt._replace(detail=detail)


def _detail(prompt: Prompt, step: Step, view: View, choice: Choice, voice: Voice) -> str | None:
    """None where the usual one will do."""
    trade = view.your_trade
    match step:
        case Step.TAKE_OVER:
            return "Tap anywhere to take over"
        case Step.COME_BACK:
            return "A bot is playing for you"
        case Step.READY | Step.WAIT if view.on_a_break:
            return not_back_yet(view)
        case Step.PICK_UP if view.dealer == view.you:
            return f"Until you pick up, you may {voice.give_some}"
        case Step.READY | Step.WAIT if view.phase == "results" and view.action(MakeRule):
            return "Tap Rule to make it, now or later"
        case Step.WAIT if view.phase == "waiting" and view.you:
            return "You're in!"
        case Step.HANDS_OFF if prompt.colour is None:
            return None
        case Step.UNPAUSE if view.awaits_its_players:
            return "Carry on, and bots play their cards"
        case Step.UNPAUSE | Step.PICK_UP | Step.HANDS_OFF | Step.SIT_IN | Step.DEAL | Step.READY:
            return ""
        case Step.ASK if trade:
            missed = f"No {trade.missed[-1].spoken}s. " if trade.missed else ""
            return missed + (f"Got {faces(trade.up)}. " if trade.up else "") + "Tap a rank above"
        case Step.GIVE:
            return "Tap what you can do without"
        case Step.SQUARE:
            return "Quick, before anybody else moves"
        case Step.PASS if is_called(view, step):
            return "Passing for you. Hold gives more time" if view.action(Hold) else "Tap Pass"
        case Step.PLAY if view.action(Hold):
            return "Play a 2, or pass. Hold gives more time"
        case Step.PLAY if view.lesson and view.lesson.is_yours:
            return lesson_nudge(view.lesson, choice, thumbs=True) or "Tap Play"
        case Step.PLAY:
            return _about_the_play(view, choice)
    return None


def _about_the_play(view: View, choice: Choice) -> str | None:
    cards = choice.cards
    if cards and cards not in view.legal:
        return None
    if cards and cards == view.marked_square:
        return "That makes four in a row!"
    if cards and skips(view.rules, view.pile, cards):
        return "A match skips the next player"
    if len(cards) > len(view.pile.top) > 0:
        return "More cards beat fewer"
    return "Tap Play, or choose other cards" if cards else "Tap cards to choose, then Play"
