"""The keys that choose and play cards."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from server.game.cards import JOKER_RANK, RANKS_AND_JOKER, Card, Cards, Rank
from server.game.plays import leaves_bad_finish
from server.lobby.commands import Hint
from server.table import commands as do
from server.table.next_step import Step, next_step
from server.table.views import View
from server.words.voice import four_name
from tui.runtime.terminal_app import TerminalApp
from tui.table.key_bar import KeyHint, key_hints
from tui.table.layout import fits
from tui.table.refusals import no_square, nothing_to_confirm, only_choice
from tui.table.selection import Selection

# This is about a person's reaction time. A key so soon after a change was pressed for what came before it.
SECONDS_TO_NOTICE = 0.3

# The keys that make a move.
ACTING_KEYS = ("enter", "space")
# What the row of digits types on French and Belgian keyboards, unless Shift is held.
AZERTY_RANKS = dict(zip("&é\"'(-§è_ç", "T234566789", strict=True)) | {"à": "T"}
_TOO_SOON = "The table changed just then. Try again"
_ASK_FIRST = "First ask for a rank, from those above"

# For these steps Enter needs no choice to be made.
_SIMPLE_STEPS: dict[Step, do.Command] = {
    Step.COME_BACK: do.Back(),
    Step.UNPAUSE: do.Unpause(),
    Step.PICK_UP: do.PickUp(),
    Step.HANDS_OFF: do.PickUp(),
    Step.SIT_IN: do.SitIn(),
    Step.START: do.Start(),
    Step.DEAL: do.DealNow(),
    Step.READY: do.Ready(),
}
_ENTER_IS_CALLED = {
    Step.COME_BACK: "I'm back",
    Step.PLAY: "play",
    Step.PASS: "pass",
    Step.ASK: "ask",
    Step.GIVE: "give",
    Step.START: "start",
    Step.DEAL: "deal",
    Step.READY: "ready",
    Step.SIT_IN: "deal me in",
}


def _must_spot_squares(view: View) -> bool:
    """Without hints the key is always on offer, or it would give the square away."""
    return not view.settings.hints and view.phase == "play" and view.rules.four_in_a_row != "off"


class Moves(Widget, can_focus=True):
    """It has the focus unless a line is being typed, so none of its bindings can fire for a key meant as text."""

    app: TerminalApp

    # The board covers it, so Textual need not draw its background.
    BLANK = True
    FOCUS_ON_CLICK = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "square", "square"),
        Binding("enter", "confirm", "play"),
        Binding("p", "pass", "pass"),
        Binding("h", "hold", "hold for more time"),
        Binding("h", "hint", "hint"),
        Binding("backspace", "undo", "undo"),
        Binding("right,tab", "step(1)", "choose", key_display="←→"),
        Binding("left", "step(-1)", show=False),
        Binding("up", "resize(1)", "how many", key_display="↑↓"),
        Binding("down", "resize(-1)", show=False),
        *(Binding(rank.letter.lower(), f"rank('{rank.letter}')", show=False) for rank in RANKS_AND_JOKER),
        Binding("1", "rank('T')", show=False),
        Binding("0,à", "zero", show=False),
        *(Binding(key, f"rank('{rank}')", show=False) for key, rank in AZERTY_RANKS.items() if key != "à"),
    ]

    class Made(Message):
        def __init__(self, command: do.Command) -> None:
            super().__init__()
            self.command = command

    class Missed(Message):
        """A key has named a rank that there is none of."""

    class Objected(Message):
        def __init__(self, reason: str, brief: bool = False) -> None:
            super().__init__()
            self.reason, self.brief = reason, brief

    def __init__(self, board: Widget, view: View, now: Callable[[], float]) -> None:
        super().__init__(board)
        self.selection = Selection(view)
        self.step = next_step(view)
        self._now = now
        self._enter_changed = self._square_went = float("-inf")
        self._lost_square: Cards = ()
        self._warned_of: tuple[int, Cards] | None = None
        self._last_keys = ("", "")

    @property
    def _view(self) -> View:
        return self.selection.view

    def follow(self, view: View) -> None:
        meant, could_square = self._what_enter_means(), self._view.square
        self.selection.follow(view)
        self.step = next_step(view)
        if self._what_enter_means() != meant:
            self._enter_changed = self._now()
        if could_square and could_square != view.square:
            self._lost_square, self._square_went = could_square, self._now()

    def _what_enter_means(self) -> object:
        view, selection = self._view, self.selection
        if self.step is Step.COME_BACK:
            return self.step
        position = (view.phase, view.paused, view.round, view.your_turn, view.your_trade, view.pile.top)
        return position, self.step is Step.TAKE_OVER, selection.cards, selection.wanted

    def _too_soon(self, changed: float) -> bool:
        return self.app.pressed_at - changed < SECONDS_TO_NOTICE

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        view = self._view
        # The terminal may have shrunk since the screen was laid out.
        if view.you is None or not (fits(self.app.size) and fits(Size(*self.app.terminal.size))):
            return False
        match action:
            case "square":
                return bool(view.square) or _must_spot_squares(view)
            case "step" | "resize" | "rank" | "zero" | "hint" if view.paused:
                return False
            case "hold":
                return view.action(do.Hold) is not None
            case "undo":
                return bool(self.selection.set_aside)
            case "rank" if view.settings.tutorial and parameters == (JOKER_RANK.letter,):
                # There, the key is for leaving.
                return False
            case "step" | "resize" | "rank" | "zero":
                return bool(view.hand) and view.phase in ("play", "exchange")
        return True

    def key_hints(self) -> Iterator[KeyHint]:
        view, step, selection = self._view, self.step, self.selection
        wording = {"square": four_name(view.rules), "confirm": _ENTER_IS_CALLED.get(step, "")}
        if step is Step.PLAY and not selection.cards:
            wording["confirm"] = ""
        if view.rules.must_play == "always":
            # There, it would be on show for less than a second.
            wording["hold"] = ""
        if not view.can_pass or step is Step.PASS:
            wording["pass"] = ""
        if not view.action(Hint) or view.action(do.Hold):
            wording["hint"] = ""
        if step not in (Step.PLAY, Step.SQUARE, Step.ASK, Step.GIVE):
            wording["step"] = wording["resize"] = ""
        elif not selection.has_sizes:
            wording["resize"] = ""
        elif step is Step.GIVE:
            wording["resize"] = "suit"
        return key_hints(self, wording)

    # Choosing.

    def on_key(self, event: events.Key) -> None:
        self._last_keys = (self._last_keys[1], event.key)

    def action_rank(self, letter: str) -> None:
        rank, before = Rank.parse(letter), (self.selection.choice, self.selection.deliberate)
        if not self.selection.choose(rank):
            self.post_message(self.Objected(f"You have no {rank.spoken}s"))
            self.post_message(self.Missed())
            return
        self._hold_while_choosing()
        if before == (self.selection.choice, True) or (self.selection.wanted and before[0] == self.selection.choice):
            self._say_why_it_stays()

    def _hold_while_choosing(self) -> None:
        """Somebody who reaches for their 2 must not be passed for."""
        if self._view.legal and self._view.action(do.Hold):
            self.action_hold()

    def _say_why_it_stays(self) -> None:
        self.post_message(self.Objected(only_choice(self._view, self.selection.choice), brief=True))

    def action_zero(self) -> None:
        # Somebody who types "10" means one ten, not a second press.
        if self._last_keys not in (("1", "0"), ("ampersand", "à")):
            self.action_rank("T")

    def action_step(self, step: int) -> None:
        before = self.selection.choice
        self._hold_while_choosing()
        self.selection.step(step)
        if self.selection.choice == before:
            self.post_message(self.Objected("There is nothing else to choose", brief=True))

    def action_resize(self, step: int, wrap: bool = True) -> None:
        before = self.selection.choice
        self._hold_while_choosing()
        self.selection.resize(step, wrap=wrap)
        if self.selection.choice == before:
            self._say_why_it_stays()

    def action_undo(self) -> None:
        self.selection.start_again()

    def action_hint(self) -> None:
        self.post_message(self.Made(Hint()))

    def action_tap_card(self, card: str, position: int) -> None:
        if self.selection.wanted:
            self.post_message(self.Objected(_ASK_FIRST))
        elif self.selection.reach(Card.parse(card), position):
            self.action_confirm()
        else:
            self._hold_while_choosing()

    def action_thumb_card(self, card: str, position: int) -> None:
        self._hold_while_choosing()
        if self.selection.wanted:
            self.post_message(self.Objected(_ASK_FIRST))
        self.selection.thumb(Card.parse(card), position)

    def action_count(self, step: int) -> None:
        self.action_resize(step, wrap=self.step is Step.GIVE)

    def action_tap_rank(self, letter: str) -> None:
        if self.selection.wanted == Rank.parse(letter):
            self.action_confirm()
        else:
            self.action_rank(letter)

    # Playing.

    def action_pass(self) -> None:
        self.post_message(self.Made(do.Pass(self._view.version)))

    def action_hold(self) -> None:
        self.post_message(self.Made(do.Hold()))

    def action_square(self) -> None:
        cards = self._view.square
        if not cards:
            self.post_message(self.Objected(no_square(self._view)))
        elif cards == self._lost_square or not self._too_soon(self._square_went):
            self.post_message(self.Made(do.Play(cards, self._view.version)))
        else:
            self.post_message(self.Objected(_TOO_SOON, brief=True))

    def action_confirm(self) -> None:
        view, selection = self._view, self.selection
        if self._too_soon(self._enter_changed):
            self.post_message(self.Objected(_TOO_SOON, brief=True))
        elif command := _SIMPLE_STEPS.get(self.step):
            self.post_message(self.Made(command))
        elif self.step is Step.ASK and selection.wanted:
            self.post_message(self.Made(do.Ask(selection.wanted)))
        elif self.step is Step.GIVE and view.your_trade:
            self._give(view.your_trade.count)
        elif view.phase == "play" and selection.cards:
            # Out of turn too, so that the server can say what is wrong.
            self._play(selection.cards)
        elif self.step in (Step.PLAY, Step.PASS):
            self.action_pass()
        else:
            self.post_message(self.Objected(nothing_to_confirm(view), brief=True))

    def _give(self, count: int) -> None:
        cards = self.selection.choice.all_cards
        if len(cards) < count:
            self.selection.set_one_aside()
        else:
            self.post_message(self.Made(do.Give(cards)))

    def _play(self, cards: Cards) -> None:
        view = self._view
        avoidable = view.can_pass or len(view.legal) > 1
        risky = cards in view.legal and leaves_bad_finish(view.rules, view.hand, cards)
        if risky and avoidable and self._warned_of != (view.version, cards):
            self._warned_of = (view.version, cards)
            again = "Tap Play" if self.app.look.thumbs else "Enter"
            self.post_message(self.Objected(f"You'd finish last. {again} again to do it"))
        else:
            self.post_message(self.Made(do.Play(cards, view.version)))
