"""What each of a phone's buttons says and does, for a view."""

from collections.abc import Iterator

from server.game.cards import Cards, faces
from server.game.titles import Office
from server.lobby import commands as ask
from server.table import commands as do
from server.table.next_step import Step, next_step
from server.table.views import View
from server.words.voice import Voice, counts_as, four_name
from tui.drawing.look import Colour, Look
from tui.table.arrangement import Shown
from tui.table.prompt import lesson_nudge
from tui.table.selection import Choice
from tui.table.thumbs.buttons import Button, ButtonPad, ButtonRow

_MOST_FACES = 4
_LEAVE = Button("Leave", "screen.leave")
_SIMPLE_STEPS = {
    Step.COME_BACK: "I'm back",
    Step.TAKE_OVER: "Take over",
    Step.UNPAUSE: "Carry on",
    Step.PICK_UP: "Pick up",
    Step.HANDS_OFF: "Pick up",
    Step.DEAL: "Deal",
    Step.SIT_IN: "Deal me in",
    Step.START: "Start the game",
}


def tools(view: View, look: Look) -> ButtonRow:
    chat = Button("Chat", "screen.talk") if view.action(ask.Say) else Button()
    return ButtonRow((Button("Rules", "screen.help"), chat, Button("Menu", "screen.menu")), look)


def pad(shown: Shown) -> ButtonPad:
    view, choice, look, step = shown.view, shown.choice, shown.look, next_step(shown.view)
    if view.you is None:
        return ButtonPad(*_for_a_spectator(view, step, shown.read_only), look)
    if view.phase == "waiting":
        return ButtonPad(*_before_the_start(view, step, choice), look)
    hint = Button("Hint", "hint") if view.action(ask.Hint) else Button("Hint" * view.settings.hints, "hint", None)
    if view.lesson and view.lesson.topic == "done":
        hint = _LEAVE
    elif view.action(do.Hold) and view.rules.must_play != "always":
        hint = Button("Hold", "hold")
    elif view.on_a_break and view.action(do.Unpause):
        hint = Button("Deal", "screen.unpause")
    elif view.phase == "results" and view.action(ask.ShowReview) and not view.lesson:
        hint = Button("Why?", "screen.review")
    main = _main(view, step, choice)
    if shown.aim:
        main = Button("Never mind", "screen.stop_aiming")
    elif step is Step.HANDS_OFF and shown.hands_off:
        main = Button("Pick up early", "confirm", None)
    return ButtonPad(hint, main, _pass(view, step), look, tuple(_rituals(view, shown.voice)))


def _for_a_spectator(view: View, step: Step, read_only: bool) -> tuple[Button, Button, Button]:
    sit = Button() if read_only or step is Step.AWAIT_CLAIM else Button("Sit down", "screen.sit_down", Colour.GOLD)
    return _LEAVE, sit, Button("Claim", "screen.claim_seat") if view.action(ask.ClaimSeat) else Button()


def _before_the_start(view: View, step: Step, choice: Choice) -> tuple[Button, Button, Button]:
    if not view.action(ask.ShuffleSeats):
        learn = Button("How to play", "screen.help", Colour.GOLD)
        return _LEAVE, _main(view, step, choice) if step in _SIMPLE_STEPS else learn, Button()
    return (
        Button("- Bot", "screen.remove_bot") if view.action(do.RemoveBot) else Button.dim("- Bot", "There is no bot"),
        _main(view, step, choice),
        Button("+ Bot", "screen.add_bot") if view.action(do.AddBot) else Button.dim("+ Bot", "Every seat is taken"),
    )


def _named(cards: Cards) -> str:
    return faces(cards) if len(cards) <= _MOST_FACES else counts_as(cards)


def _main(view: View, step: Step, choice: Choice) -> Button:
    trade, gift = view.your_trade, choice.all_cards
    match step:
        case _ if step in _SIMPLE_STEPS:
            return Button(_SIMPLE_STEPS[step], "confirm", Colour.GOLD)
        case Step.READY if view.phase == "exchange":
            return Button("Got it", "confirm", Colour.GOLD)
        case Step.READY:
            return Button("See the recap" if view.last_round else "Ready for more", "confirm", Colour.GOLD)
        case Step.ASK if choice.wanted:
            return Button(f"Ask for {choice.wanted.spoken}s", "confirm", Colour.GOLD)
        case Step.GIVE if trade and len(gift) < trade.count:
            return Button("Add 1 more card", "confirm")
        case Step.GIVE:
            return Button(f"Give {faces(gift)}", "confirm", Colour.GOLD)
        case Step.SQUARE:
            return Button(f"Play {_named(view.square)}", "square", Colour.SKY)
    if view.phase == "play" and choice.cards:
        # The server says what is wrong with a play that can't be made.
        goes = choice.cards in view.marked_plays and not (
            view.lesson and lesson_nudge(view.lesson, choice, thumbs=True)
        )
        return Button(f"Play {_named(choice.cards)}", "confirm", Colour.GOLD if goes else None)
    return Button.dim("Play", "Tap a card first" if view.marked_plays else "You have nothing to play now")


def _pass(view: View, step: Step) -> Button:
    if view.can_pass:
        is_due = step is Step.PASS or (view.lesson and view.lesson.passing)
        return Button("Pass", "pass", Colour.GOLD if is_due else Colour.BACK)
    return Button("Pass", "pass", None)


def order_label(voice: Voice) -> str:
    return "Punish" if voice.points else "Order"


def _rituals(view: View, voice: Voice) -> Iterator[Button]:
    """Which ones there are depends only on the table's rules."""
    rules = view.rules
    if rules.four_in_a_row != "off":
        label = four_name(rules).title()
        why = "This lights up when your cards would make four of a rank in a row"
        if not view.settings.hints:
            yield Button(label, "square")
        else:
            yield Button(label, "square", Colour.SKY) if view.square else Button.dim(label, why)
    if view.action(do.Sweep):
        yield Button("Sweep", "screen.sweep", Colour.SKY)
    elif view.action(do.Volunteer):
        yield Button("Sweep", "screen.offer_to_clear", None)
    else:
        yield Button.dim("Sweep", "This lights up when it is your job to sweep the used cards away")
    if rules.pick_up:
        label, why = order_label(voice), f"From round 2, whoever has the ★ may {voice.give_some}"
        yield Button(label, "screen.order_drink") if view.party.power == view.you else Button.dim(label, why)
    if rules.titles == "regional":
        why = f"The {voice.title(rules, Office.SECOND_LAST)} offers to fetch something for everybody"
        yield Button("Offer", "screen.offer_drinks") if view.action(do.OfferDrinks) else Button.dim("Offer", why)
    if view.action(do.MakeRule):
        yield Button("Rule", "screen.make_rule", Colour.SKY)
    elif view.action(do.CallOut):
        yield Button("Call", "screen.call_out")
    elif rules.presidents_rule != "off":
        yield Button.dim("Rule", f"{voice.title(rules, Office.TOP)} three times earns you a rule of your own")
