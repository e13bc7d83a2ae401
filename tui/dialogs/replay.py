"""Steps through a finished round, or lets it run by itself."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from server.present.menus.looking_back import SECONDS_A_MOVE, ReplayPage
from server.present.presenter import Presenter
from tui.dialogs.dialog import DialogScreen
from tui.table.pictures.replay import replay_felt, seating
from tui.widgets.controls import button, labelled
from tui.widgets.picture_view import PictureView


class _Sheet(VerticalScroll):
    """It scrolls only if even the smallest cards don't fit."""

    def __init__(self, felt: PictureView, seats: int, most: int) -> None:
        super().__init__(felt)
        self._felt, self._seats, self._most = felt, seats, most

    def on_resize(self) -> None:
        # A column is kept for the scrollbar.
        self._felt.styles.min_height = seating(self._seats, self._most, Size(max(1, self.size.width - 1), 0)).height


class ReplayScreen(DialogScreen):
    dialog: ReplayPage
    BINDINGS = [
        Binding("right,space,enter,n", "step(1)"),
        Binding("left,backspace,b", "step(-1)"),
        Binding("home", "step(-9999)", priority=True),
        Binding("end", "step(9999)", priority=True),
        Binding("p", "run"),
        Binding("v", "review"),
        Binding("r", "retry"),
        Binding("q", "close"),
    ]

    def __init__(self, presenter: Presenter, replay: ReplayPage) -> None:
        super().__init__(presenter, replay)
        self.set_class(bool(replay.point), "-at-a-point", update=False)
        self._story, self._felt = Static(id="story", classes="section"), PictureView(id="felt")
        self._run_button = button("Play", "run", key=self._key("p"))
        self._shown: object = None

    def _key(self, name: str) -> str:
        """A narrow window has no room to name the keys."""
        return name if self.has_class("-wide") else ""

    def compose_body(self) -> ComposeResult:
        yield _Sheet(self._felt, len(self.dialog.still.seats), self.dialog.longest_hand)
        yield self._story

    def compose_buttons(self) -> ComposeResult:
        yield button("Prev", "step(-1)", key="←") if self.has_class("-wide") else button("←", "step(-1)")
        yield button("Next", "step(1)", key=self._key("→"), primary=True)
        yield self._run_button
        yield button("Retry", "retry", key=self._key("r"))
        if self.dialog.offers_a_review:
            yield button("Why?", "review", key=self._key("v"))
        yield button("Close", "close", key=self._key("esc"))

    def on_mount(self) -> None:
        self._timer = self.set_interval(SECONDS_A_MOVE, self._tick, pause=True)

    def show(self) -> None:
        replay, look = self.dialog, self.app.look
        if (shown := (replay.still, replay.is_running, look)) == self._shown:
            return
        self._shown, still = shown, shown[0]
        (self._timer.reset if replay.is_running else self._timer.pause)()
        self._run_button.label = labelled("Stop" if replay.is_running else "Play", self._key("p"))
        self._story.border_title = still.title
        self._story.update(Content(still.story), layout=False)
        self._felt.show(replay_felt(still, replay.longest_hand, look))

    def _tick(self) -> None:
        self.dialog.tick()
        self.show()

    def action_step(self, moves: int) -> None:
        self.dialog.step(moves)

    def action_run(self) -> None:
        self.dialog.run_or_stop()

    def action_retry(self) -> None:
        self.dialog.try_again()

    def action_review(self) -> None:
        self.dialog.ask_why()
