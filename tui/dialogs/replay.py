"""Steps through a finished round, with every hand face up."""

from typing import ClassVar

from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from server.game.cards import Cards
from server.lobby.history.reports import Frame, Replay
from tui.dialogs.dialog import Dialog
from tui.drawing.cards import ink_of
from tui.drawing.look import Colour, hex_of
from tui.widgets.controls import button

_MOST_OF_THE_PILE = 12


class ReplayPage(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space,enter,n", "step(1)"),
        Binding("left,backspace,b", "step(-1)"),
        Binding("home", "step(-9999)", priority=True),
        Binding("end", "step(9999)", priority=True),
        Binding("q", "close"),
    ]

    def __init__(self, replay: Replay, export: str) -> None:
        """`export` is the command that prints this round's record, for a player who can use it."""
        super().__init__(f"Round #{replay.number}")
        self._frames, self._export, self._at = replay.frames, export, 0
        self._story = Static(id="story", classes="section")
        self._hands = Static()

    def compose_body(self) -> ComposeResult:
        yield self._story
        with VerticalScroll():
            yield self._hands

    def compose_buttons(self) -> ComposeResult:
        yield button("Prev", "step(-1)", key="←")
        yield button("Next", "step(1)", key="→", primary=True)
        yield from super().compose_buttons()

    def on_mount(self) -> None:
        self.action_step(0)

    def action_step(self, step: int) -> None:
        self._at = max(0, min(self._at + step, len(self._frames) - 1))
        frame = self._frames[self._at]
        lines = list(frame.lines)
        if self._export and not self._at:
            lines.append(f"To export it: {self._export}")
        self._story.border_title = f"Move {self._at} of {len(self._frames) - 1}"
        self._story.update(Content("\n".join(lines)))
        self._hands.update(self._position(frame))

    def _position(self, frame: Frame) -> Table:
        roomy = 2 * len(frame.hands) + 14 <= self.app.size.height
        columns = (Column(no_wrap=True), Column(ratio=1))
        grid = Table.grid(*columns, padding=(0, 1, int(roomy), 0), collapse_padding=False, expand=True)
        pile, muted = frame.pile[-_MOST_OF_THE_PILE:], hex_of(Colour.MUTED)
        grid.add_row(Text("  Pile", muted), self._cards(pile) if pile else Text("empty", muted))
        for name, hand in frame.hands.items():
            label = Text(f"▶ {name}", f"bold {hex_of(Colour.GOLD)}") if name == frame.mover else Text(f"  {name}")
            grid.add_row(label, self._cards(hand) if hand else Text("out"))
        return grid

    def _cards(self, cards: Cards) -> Text:
        look, paper = self.app.look, hex_of(Colour.PAPER)
        return Text(" ").join(Text(card.face, f"bold {hex_of(ink_of(card, look))} on {paper}") for card in cards)
