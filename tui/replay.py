"""Steps through a finished round, with every hand face up."""

from typing import ClassVar

from rich.cells import set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.events import Click
from textual.widgets import Static

from server.game.cards import Cards
from server.lobby.history.reports import Replay
from tui.dialogs import Dialog
from tui.drawing.cards import ink_of
from tui.drawing.look import Colour, Look, hex_of


class ReplayPage(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space,enter,n", "step(1)", priority=True),
        Binding("left,backspace,b", "step(-1)", priority=True),
        Binding("home", "step(-9999)", priority=True),
        Binding("end", "step(9999)", priority=True),
        Binding("q", "close", priority=True),
    ]
    FOOT = "←→ step · home, end · esc back"

    def __init__(self, replay: Replay, look: Look, export: str, height: int) -> None:
        super().__init__(f"Round #{replay.number}")
        self._frames, self._look, self._export = replay.frames, look, export
        self._height, self._at = height, 0
        self._position = Static(self._content())

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield self._position
        with Horizontal(id="steps"):
            yield Static("‹ back", id="back")
            yield Static("next ›", id="next")

    def action_step(self, step: int) -> None:
        self._at = max(0, min(self._at + step, len(self._frames) - 1))
        self._position.update(self._content())

    def on_click(self, event: Click) -> None:
        if event.widget and event.widget.id in ("back", "next"):
            self.action_step(1 if event.widget.id == "next" else -1)

    def _cards(self, cards: Cards) -> Content:
        paper = hex_of(Colour.PAPER)
        return Content(" ").join(
            Content.styled(card.face, f"bold {hex_of(ink_of(card, self._look))} on {paper}") for card in cards
        )

    def _content(self) -> Content:
        frame = self._frames[self._at]
        roomy = 2 * len(frame.hands) + 14 <= self._height
        width = max(Content(name).cell_length for name in ("Pile", *frame.hands))
        rows = [Content.styled(f"Move {self._at} of {len(self._frames) - 1}", "bold $accent")]
        for name, hand in frame.hands.items():
            label = Content(f"{'▶' if name == frame.mover else ' '}{set_cell_size(name, width)} ")
            rows.append(label + (self._cards(hand) if hand else Content("out")))
            rows += [Content("")] * roomy
        rows += [Content("")] * (not roomy)
        rows += [Content(f" {'Pile':{width}} ") + self._cards(frame.pile[-12:]), Content("")]
        rows += [Content.styled(line, "$secondary") for line in frame.lines]
        if self._export and not self._at:
            rows.append(Content(f"To export it: {self._export}"))
        return Content("\n").join(rows)
