"""Steps through a finished round, or lets it run by itself."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.timer import Timer
from textual.widgets import Static

from server.game.cards import Cards
from server.lobby.history.reports import Replay, TurningPoint
from tui.dialogs.dialog import Dialog
from tui.replay.felt import ReplayFelt, seating
from tui.table.pile import PilePicture
from tui.widgets.controls import button, labelled
from tui.widgets.picture_view import PictureView

SECONDS_A_MOVE = 1.2


class _Sheet(VerticalScroll):
    """It scrolls only if even the smallest cards don't fit."""

    def __init__(self, felt: PictureView, seats: int, most: int) -> None:
        super().__init__(felt)
        self._felt, self._seats, self._most = felt, seats, most

    def on_resize(self) -> None:
        # A column is kept for the scrollbar.
        self._felt.styles.min_height = seating(self._seats, self._most, Size(max(1, self.size.width - 1), 0)).height


class ReplayPage(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space,enter,n", "step(1)"),
        Binding("left,backspace,b", "step(-1)"),
        Binding("home", "step(-9999)", priority=True),
        Binding("end", "step(9999)", priority=True),
        Binding("p", "run"),
        Binding("v", "review"),
        Binding("q", "close"),
    ]

    def __init__(
        self,
        replay: Replay,
        export: str,
        colours: Mapping[str, int],
        point: TurningPoint | None,
        review: Callable[[], None] | None,
    ) -> None:
        """`export` is the command that prints this round's record. `colours` are those that players have now.

        With a `point`, it opens just before that move. `review` asks for the round's review, unless one is open.
        """
        super().__init__(f"Round #{replay.number}")
        self._frames, self._export, self._at = replay.frames, export, point.move - 1 if point else 0
        self._point, self._review = point, review
        spare = (colour for colour in count() if colour not in colours.values())
        self._colours = {name: colours[name] if name in colours else next(spare) for name in replay.frames[0].hands}
        self._story = Static(id="story", classes="section")
        self._most = max(map(len, replay.frames[0].hands.values()))
        self._felt = PictureView(id="felt")
        self._sheet = _Sheet(self._felt, len(self._colours), self._most)
        self.set_class(bool(point), "-at-a-point", update=False)
        # A narrow window has no room to name the keys.
        self._roomy = self.has_class("-wide")
        self._run_button = button("Play", "run", key="p" * self._roomy)
        self._timer: Timer | None = None

    def compose_body(self) -> ComposeResult:
        yield self._sheet
        yield self._story

    def compose_buttons(self) -> ComposeResult:
        yield button("Prev", "step(-1)", key="←") if self._roomy else button("←", "step(-1)")
        yield button("Next", "step(1)", key="→" * self._roomy, primary=True)
        yield self._run_button
        if self._review:
            yield button("Why?", "review", key="v" * self._roomy)
        yield button("Close", "close", key="esc" * self._roomy)

    def on_mount(self) -> None:
        self._show()

    def action_review(self) -> None:
        self.action_close()
        if self._review:
            self._review()

    def action_step(self, step: int) -> None:
        self._stop()
        self._at = max(0, min(self._at + step, len(self._frames) - 1))
        self._show()

    def action_run(self) -> None:
        if self._timer:
            self._stop()
            return
        self._timer = self.set_interval(SECONDS_A_MOVE, self._run_on)
        self._run_button.label = labelled("Stop", "p" * self._roomy, self.app.look)
        # From the last move, it starts again.
        self._at = (self._at + 1) % len(self._frames)
        self._show()

    def _run_on(self) -> None:
        self._at = min(self._at + 1, len(self._frames) - 1)
        if self._at == len(self._frames) - 1:
            self._stop()
        self._show()

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
            self._run_button.label = labelled("Play", "p" * self._roomy, self.app.look)

    def _show(self) -> None:
        frame, look = self._frames[self._at], self.app.look
        lines = list(frame.lines)
        if self._export and not self._at:
            lines.append(f"To export it: {self._export}")
        self._story.border_title = f"Move {self._at} of {len(self._frames) - 1}"
        mover = frame.mover
        marked: Cards = ()
        if (point := self._point) and point.move == self._at + 1:
            mover, marked, lines = self._frames[point.move].mover, point.better, [point.sentence]
            self._story.border_title = f"Before move {point.move}{': better cards in gold' * bool(marked)}"
        self._story.update(Content(". ".join(lines)), layout=False)

        seats = tuple((name, self._colours[name], cards) for name, cards in frame.hands.items())
        pile = PilePicture(frame.on_the_table, frame.played, False, look)
        self._felt.show(ReplayFelt(seats, mover, pile, self._most, look, marked))
