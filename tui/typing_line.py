"""One line being typed at the foot of a scene.

Not a stock Input, which takes the focus only a moment after it is asked to: the first letters of a quick typist's
chat would reach the table and play cards.
"""

from collections.abc import Callable
from dataclasses import dataclass

from textual.geometry import Region

from server.lobby.text import LINE_LENGTH, clean
from tui.drawing.canvas import Canvas, cells, width_of
from tui.drawing.look import Colour


@dataclass
class TypingLine:
    label: str
    # Returns whether the text was accepted. If not, it stays to be corrected.
    submit: Callable[[str], bool]
    before: str = ""
    after: str = ""
    limit: int = LINE_LENGTH
    # The text is a suggestion, which the first letter typed replaces.
    suggested: bool = False

    @property
    def text(self) -> str:
        return self.before + self.after

    def insert(self, text: str) -> None:
        if self.suggested:
            self.before, self.suggested = "", False
        self.before += text[: self.limit - len(self.text)]

    def paste(self, text: str) -> None:
        self.insert(clean(text))

    def edit(self, key: str) -> None:
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
            return
        self.suggested = False
        match key:
            case "backspace":
                self.before = self.before[:-1]
            case "delete":
                self.after = self.after[1:]
            case "left":
                self.before, self.after = self.before[:-1], self.before[-1:] + self.after
            case "right":
                self.before, self.after = self.before + self.after[:1], self.after[1:]
            case "home" | "ctrl+a":
                self.before, self.after = "", self.text
            case "end" | "ctrl+e":
                self.before, self.after = self.text, ""
            case "ctrl+u":
                self.before = ""
            case "ctrl+w":
                self.before = self.before[: self.before.rstrip().rfind(" ") + 1]

    def paint(self, canvas: Canvas, region: Region) -> None:
        canvas.fill(region, Colour.PLATE)
        x = canvas.put(region.x + 1, region.y, self.label + " ", Colour.GOLD, bold=True)
        room = max(1, region.right - x - 2)
        shown = "".join(cells(self.before)[-room:])
        x = canvas.put(x, region.y, shown, bold=True)
        rest = "".join(cells(self.after + " ")[: room + 1 - width_of(shown)])
        x = canvas.put(x, region.y, rest[:1], Colour.BLACK, Colour.GOLD)
        canvas.put(x, region.y, rest[1:])
