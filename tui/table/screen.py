"""A table, for a player or a spectator. It follows the view, and hands the board the values to draw."""

import asyncio
from math import ceil, inf

from textual import events
from textual.app import ComposeResult
from textual.widgets import Input

from server.game.events import Event
from server.lobby.client import Client
from server.lobby.commands import Hint, React, Say
from server.lobby.history.reports import SoloRecord
from server.lobby.text import clean
from server.lobby.views import Hinted, LobbyView
from server.table.commands import Back, Command, Hold
from server.table.events import NewRules
from server.table.next_step import Step, is_called, next_step, your_clock
from server.table.views import View
from server.terminal.address import Address
from server.words.attention import is_news
from server.words.narrator import Narrator
from server.words.results import why_you_sank
from server.words.tips import Tips
from tui.dialogs.dialog import Dialog
from tui.drawing.invitation import ways_in
from tui.drawing.look import Colour
from tui.screens.base import SECONDS_FOR_A_NOTICE
from tui.table import aiming, refusals
from tui.table.arrangement import Arranged, Shown, arrange
from tui.table.board import Board
from tui.table.controls import TableControls
from tui.table.key_bar import KeyBar
from tui.table.key_guard import Caught, Intent, Talk
from tui.table.layout import fits
from tui.table.log import Log
from tui.table.log_page import log_page
from tui.table.menu import open_table_menu
from tui.table.messages import Messages
from tui.table.moves import Moves
from tui.table.prompt import Prompt, PromptBar, word_aim, word_step
from tui.table.show.instant import Instant
from tui.table.show.show import Scene, Show
from tui.table.talk_line import TalkLine
from tui.table.thumbs.arrangement import arrange_for_thumbs
from tui.table.thumbs.prompt import without_keys
from tui.widgets.picture_view import PictureView

# Redrawings keep to this beat, in seconds, so that one waking of the process serves a whole table.
_BEAT = 0.02
_SECONDS_FOR_NEWS = 6
_SECONDS_FOR_A_NUDGE = 1.5
# Beside these prompts, somebody else's seconds would seem to be this player's wait.
_UNTIMED = (Step.TAKE_OVER, Step.COME_BACK, Step.AWAIT_CLAIM, Step.AWAIT_DEAL)
_NOT_SENT = "Enter again sends it. Esc drops it"


class TableScreen(TableControls):
    AUTO_FOCUS = "Moves"
    # The board covers it, so Textual need not draw its background.
    BLANK = True

    def __init__(self, client: Client, address: Address, view: View) -> None:
        super().__init__(client, address, view)
        self.board = Board()
        self.moves = Moves(self.board, view, client.now)
        self._visit = client.visit
        self._talk_line = TalkLine()
        self._log = Log()
        self.show = Show()
        self._tips = Tips(client.player.memory.tips_given)
        # Somebody who was dealt in at once hasn't seen the rules while waiting.
        self._introducing = bool(view.hand)
        self._messages = Messages()
        # The latest, by the number of the round that it followed.
        self._solo_records: dict[int, str] = {}
        self._shows_the_log = True
        self._alarm: asyncio.TimerHandle | None = None
        self._stale_at = inf
        self._write_up(client.take_story())

    def compose(self) -> ComposeResult:
        yield self.moves
        yield self._talk_line

    # Following the game.

    def shows(self, view: View | LobbyView) -> bool:
        return isinstance(view, View) and self.client.visit == self._visit

    @property
    def called(self) -> bool:
        return is_called(self.view, self.moves.step)

    @property
    def calls(self) -> tuple[str, ...]:
        """These go in the window's title, so they are in our own words alone."""
        calls, party = ["YOUR TURN"] if self.called else [], self.view.party
        if not self.client.in_browser:
            # A terminal's bell is too harsh to ring for every cue.
            return tuple(calls)
        if cue := self.show.cue.banner(self.voice):
            calls.append(cue.headline)
        if self.question:
            calls.append("YES OR NO?")
        if party.sweep_by and party.clearer == self.view.you:
            calls.append("SWEEP!")
        return tuple(calls)

    def send(self, command: Command) -> bool:
        """Talking is no sign that a player has seen their cue."""
        if (accepted := super().send(command)) and not isinstance(command, Say | React | Hint | Hold):
            self.show.cue.clear()
        return accepted

    def follow(self, view: View | LobbyView, happened: list[Event]) -> None:
        assert isinstance(view, View)
        moved, self.view = view.version != self.view.version, view
        self.moves.follow(view)
        self.guard.follow(self.client.now(), moved=moved)
        if self.aim and all(seat.name != self.aim for seat in aiming.targets(view)):
            self.aim = None
        if happened:
            self._hear(happened)
        self.draw()
        self.take_next_name()
        self.show_what_differs()

    def _hear(self, happened: list[Event]) -> None:
        view, wanted = self.view, self.client.player.preferences.effects
        effects = wanted and self.is_active and not self.client.busy() and not self.app.terminal.unsent
        self.show.follow(happened, view, self.voice, self.client.now(), effects=effects)
        for event in happened:
            if isinstance(event, Hinted) and view.has_a_choice:
                self.moves.selection.take(event)
                self._messages.advise(view, self.moves.selection.cards, event.advice)
            elif isinstance(event, NewRules):
                self._introducing = True
            elif isinstance(event, SoloRecord):
                self._solo_records = {view.round: event.in_short}
            elif is_news(event, view.you) and (line := Narrator(view.rules, self.voice).line(event)):
                # The next move would push it out of a short log.
                self._messages.announce(line.text, self.client.now() + _SECONDS_FOR_NEWS)
        if talk := self._write_up(happened):
            self._messages.overhear(talk, self.client.now() + SECONDS_FOR_A_NOTICE)

    def _write_up(self, happened: list[Event]) -> str:
        """Adds these to the log, and returns the last thing that anybody said."""
        view, narrator, talk = self.view, Narrator(self.view.rules, self.voice), ""
        tips = self.client.player.preferences.tips and not view.lesson
        for event in happened:
            if line := narrator.line(event):
                self._log.add(line)
                talk = line.text if line.tone == "chat" else talk
            if tips and (tip := self._tips.after(event, view.rules, narrator.voice)):
                self._log.add(tip)
        return talk

    def tell(self, text: str, seconds: float = SECONDS_FOR_A_NOTICE) -> None:
        self._messages.notify(text, self.client.now() + seconds)
        self.draw()

    def refuse(self, reason: str, seconds: float = SECONDS_FOR_A_NOTICE) -> None:
        self._messages.refuse(reason, self.client.now() + seconds, self.view.your_turn)
        self.draw()

    def tell_good_news(self, text: str) -> None:
        self._messages.notify(text, self.client.now() + SECONDS_FOR_A_NOTICE, Colour.BACK)
        self.draw()

    # Drawing.

    def shown(self) -> Shown:
        voice = self.voice
        return Shown(
            view=self.view,
            voice=voice,
            look=self.app.look,
            address=self.address,
            choice=self.moves.selection.choice,
            log=self._log,
            introducing=self._introducing,
            keys=KeyBar((*(() if self.aim or self.guard.intent else self.moves.key_hints()), *self.key_hints(voice))),
            read_only=self.client.read_only,
            hands_off=self._tips.warns_hands_off(self.view) and self.client.player.preferences.tips,
            aim=self.aim,
        )

    def arranged(self, shown: Shown, instant: Instant) -> Arranged:
        """If it asks `instant` about a time to come, everything is arranged again then."""
        return (arrange_for_thumbs if shown.look.thumbs else arrange)(self.app.size.region, shown)

    def scene(self, shown: Shown, instant: Instant) -> Scene:
        return self.show.at(instant, shown.view, shown.voice, shown.look, self.question)

    def draw(self) -> None:
        shown, instant = self.shown(), Instant(self.client.now())
        arrangement, self._stale_at = self.arranged(shown, instant), instant.next_change
        self._shows_the_log = arrangement.shows_the_log
        self._draw_this_instant(shown, arrangement, self._prompt(shown))

    def _draw_this_instant(self, shown: Shown, arrangement: Arranged, prompt: Prompt) -> None:
        """Countdowns, cues and effects change with time alone, so this is called again when the next of them does."""
        instant = Instant(self.client.now())
        if not instant.is_before(self._stale_at):
            self.draw()
            return
        drawings = arrangement.at_this_instant(self._prompt_bar(prompt, shown, instant), self.scene(shown, instant))
        self.board.show(drawings, under_a_dialog=not self.is_active, typing=self._talk_line.is_open)
        self.alert_over_a_dialog()
        self.call_player()
        self._cancel_alarm()
        if instant.next_change < inf:
            wait = ceil(instant.next_change / _BEAT) * _BEAT - instant.now
            # Textual's own timer sends a message, and any message has a screen under a dialog repainted whole.
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_later(wait, self._draw_this_instant, shown, arrangement, prompt)

    def _prompt(self, shown: Shown) -> Prompt:
        if shown.aim:
            return word_aim(shown.aim, shown.view, shown.voice, thumbs=shown.look.thumbs)
        prompt = word_step(self.moves.step, shown.view, shown.choice, shown.voice, hands_off=shown.hands_off)
        if shown.look.thumbs:
            prompt = without_keys(prompt, self.moves.step, shown.view, shown.choice, shown.voice)
        if self.moves.step in (Step.DEAL, Step.READY, Step.WAIT) and not shown.view.on_a_break:
            if why := why_you_sank(shown.view, shown.voice):
                return prompt.after(why, self.app.size.width)._replace(warning=True)
            if shown.view.ranking and (record := self._solo_records.get(shown.view.round)):
                return prompt.after(record, self.app.size.width)
        if shown.view.you or prompt.detail:
            return prompt
        return prompt._replace(detail=ways_in(self.address, self.app.size.width))

    def _prompt_bar(self, prompt: Prompt, shown: Shown, instant: Instant) -> PromptBar:
        view, width = shown.view, self.app.size.width
        # On a phone, a cue leaves the log only one line.
        log_holds = width - 2 if shown.look.thumbs and self.show.cue.banner(shown.voice) else inf
        message = self._messages.at(instant, view, shown.choice.cards, width, log_holds if self._shows_the_log else 0)
        if self.guard.intent:
            message = (f"Press Enter to {self.guard.intent.does}", Colour.BACK)
        clock = None if self.moves.step in _UNTIMED else your_clock(view)
        countdown = (instant.seconds_left(clock), clock.seconds) if clock else None
        return PromptBar(prompt, countdown, message, tappable=not (shown.look.thumbs or shown.aim))

    def alert_over_a_dialog(self) -> None:
        if isinstance(dialog := self.app.screen, Dialog):
            dialog.show_alert(self._alert())

    def _alert(self) -> str:
        thumbs = self.app.look.thumbs
        if self.moves.step is Step.TAKE_OVER:
            return f"A bot is playing for you! {'Close this' if thumbs else 'Tap here'}"
        if not self.called:
            return "Is this you? Close this to answer" if self.view.moving_to else ""
        clock = your_clock(self.view)
        time_left = f", {Instant(self.client.now()).seconds_left(clock)}s" if clock else ""
        return f"YOUR TURN{time_left}! {'Close this to play' if thumbs else 'Tap here or press esc'}"

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    def on_mount(self) -> None:
        self.draw()

    def on_resize(self) -> None:
        self.draw()

    def on_unmount(self) -> None:
        self._cancel_alarm()

    # Keys and taps.

    async def on_key(self, event: events.Key) -> None:
        """This comes before any binding."""
        if self._talk_line.is_open:
            return
        took_over = self._stir()
        match self.guard.judge(event, self.app.pressed_at):
            case Talk() as talk:
                self._take_as_talk(talk)
            case _ if took_over:
                self.guard.intent = None
            case Intent(_, active):
                await self.app.run_action(active.binding.action, active.node)
            case Caught.STRAY:
                self.tell_good_news("Just checking: press Enter again")
            case None if self.binding_for(event.key):
                return
            case None if fits(self.app.size):
                self.guard.typed.miss()
                self.refuse(refusals.for_key(event.key, self.view, self.client))
        event.stop()

    def _take_as_talk(self, talk: Talk) -> None:
        if self.view.action(Say):
            self.aim = None
            self._talk_line.open(talk.text, unasked=True)
            self.tell_good_news("That is going into the chat. Esc drops it")
            if talk.entered:
                self._keep_unsent()
        else:
            self.refuse("Only somebody with a seat can talk here")
        if talk.entered or self._talk_line.is_open:
            self.guard.start_afresh()

    def on_paste(self, event: events.Paste) -> None:
        if not self._talk_line.is_open and (pasted := clean(event.text)):
            self._take_as_talk(Talk(pasted, entered=False))

    def on_moves_missed(self) -> None:
        self.guard.typed.miss()

    async def on_picture_view_tapped(self, event: PictureView.Tapped) -> None:
        self.guard.start_afresh()
        if not self._stir() and event.action:
            await self.app.run_action(event.action, self.moves)

    def on_screen_resume(self) -> None:
        """Closing a dialog shows that the player is back, as any other press does."""
        self.guard.expect_a_stray(self.app.pressed_at)
        # A command from the dialog has taken the seat back already, and this screen's view may not show it yet.
        view = self.client.view()
        if isinstance(view, View) and next_step(view) is Step.TAKE_OVER:
            self.send(Back())

    def _stir(self) -> bool:
        """True if the press took the seat back from a bot. It then does nothing else, since the cards have moved on."""
        self._introducing = False
        self._messages.dismiss()
        return self.moves.step is Step.TAKE_OVER and self.send(Back())

    def on_moves_made(self, event: Moves.Made) -> None:
        self.send(event.command)

    def on_moves_objected(self, event: Moves.Objected) -> None:
        self.refuse(event.reason, _SECONDS_FOR_A_NUDGE if event.brief else SECONDS_FOR_A_NOTICE)

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll_log(1)

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll_log(-1)

    def action_scroll_log(self, lines: int) -> None:
        # On a phone a slip of the thumb would hide the latest line, so its log scrolls only once it is opened.
        if not self.app.look.thumbs:
            self._log.scroll(lines)
        elif lines > 1:
            self.action_open_log()

    def action_put_cue_away(self) -> None:
        self.show.cue.clear()

    def action_open_log(self) -> None:
        self.app.push_screen(log_page(self.view, self.voice, self._log))

    def action_menu(self) -> None:
        open_table_menu(self, self.action_talk)

    def action_talk(self) -> None:
        self.aim = None
        self._talk_line.open()

    def action_stop_talking(self) -> None:
        self._talk_line.close()
        self._messages.dismiss()
        self.guard.expect_a_stray(self.client.now())
        self.set_focus(self.moves)

    def action_say(self) -> None:
        if not self._talk_line.text.strip() or self.send(Say(self._talk_line.text)):
            self.action_stop_talking()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._talk_line.unasked:
            self._keep_unsent()
        else:
            self.action_say()

    def _keep_unsent(self) -> None:
        is_an_answer = self.question and self._talk_line.text.strip().lower() in ("yes", "no")
        self._talk_line.keep_unsent()
        self.tell_good_news("To answer: Esc, then y or n, and Enter" if is_an_answer else _NOT_SENT)
