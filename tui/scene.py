"""What fills the board: the welcome, the lobby or a table. A scene paints a view and offers controls."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region

from server.game.refusal import Refused
from server.table.commands import Command
from tui.drawing.canvas import Canvas, Tap, width_of
from tui.drawing.look import Colour
from tui.drawing.tiles import Tile
from tui.log import Log
from tui.typing_line import TypingLine

if TYPE_CHECKING:
    from tui.app import PresidentsApp

_SECONDS_FOR_A_NOTICE = 4


class Control(NamedTuple):
    """One thing to do, with its keys. The key bar, the menu and taps all come from the same list."""

    keys: tuple[str, ...]
    run: Tap
    # Shown in the key bar, after the first key.
    hint: str = ""
    # Shown in the menu.
    menu: str = ""
    # What the key bar calls the key, if not by its name.
    cap: str = ""


class Scene(ABC):
    def __init__(self, app: PresidentsApp) -> None:
        self.app = app
        self.log = Log()
        self.typing: TypingLine | None = None
        self._notice = ("", 0.0)

    @abstractmethod
    def tiles(self, area: Region) -> Sequence[Tile]:
        """A backdrop that covers the area, and then any tiles that lie on it. Those must not overlap."""

    def top_coat(self) -> Sequence[Tile]:
        """Whatever changes by itself as time passes, if a scene has enough of it to be worth a coat of its own."""
        return ()

    @abstractmethod
    def controls(self) -> Iterator[Control]: ...

    @property
    def alert(self) -> str:
        """What somebody must know even with a dialog open."""
        return ""

    @property
    def notice(self) -> str:
        """A passing message, such as why a move was refused."""
        text, until = self._notice
        return text if self.app.lasts(until) else ""

    def notify(self, text: str, seconds: float = _SECONDS_FOR_A_NOTICE) -> None:
        self._notice = (text, self.app.client.now() + seconds if text else 0)

    def send(self, command: Command) -> bool:
        try:
            self.app.client.send(command)
        except Refused as refusal:
            self.notify(refusal.reason)
            return False
        return True

    def sender(self, command: Command) -> Tap:
        return partial(self.send, command)

    def picker(self, heading: str, choices: Iterable[str], command: Callable[[str], Command]) -> Tap:
        """Opens a menu of these, and sends the command for the one that is chosen."""
        return lambda: self.app.choose(heading, [(choice, self.sender(command(choice))) for choice in choices])

    def seconds_until(self, deadline: float) -> int:
        """For a countdown, which is painted again as each second goes."""
        seconds = max(0, ceil(deadline - self.app.client.now() - 1e-3))
        if seconds:
            self.app.lasts(deadline - seconds + 1)
        return seconds

    def ask(self, label: str, command: Callable[[str], Command]) -> None:
        """Have a line typed, and send it."""
        self.typing = TypingLine(label, lambda text: not text.strip() or self.send(command(text)))

    def press(self, key: str) -> None:
        self.notify("")
        if key in ("pageup", "pagedown", "wheelup", "wheeldown"):
            self.log.scroll((3 if key.startswith("page") else 1) * (1 if key.endswith("up") else -1))
        elif self.typing:
            self._type(self.typing, key)
        else:
            self.press_control(key)

    def press_control(self, key: str) -> None:
        if control := next((each for each in self.controls() if key.lower() in each.keys), None):
            control.run()

    def tap(self, tap: Tap | None) -> None:
        self.notify("")
        if tap:
            tap()

    def _type(self, line: TypingLine, key: str) -> None:
        if key not in ("enter", "escape"):
            line.edit(key)
        elif (key == "escape" or line.submit(line.text)) and self.typing is line:
            self.typing = None

    def open_menu(self) -> None:
        self.app.choose("Menu", [(each.menu, each.run) for each in self.controls() if each.menu])

    def paint_keys(self, canvas: Canvas, region: Region) -> None:
        """The line being typed, or as many controls as fit. The last, the menu, always has its place."""
        if self.typing:
            self.typing.paint(canvas, region)
            canvas.on_tap(region, partial(self.press, "escape"))
            return
        canvas.fill(region, Colour.PLATE)
        *shown, last = (each for each in self.controls() if each.hint)
        x, y = region.x, region.y
        for control in shown:
            if x + _width(control) > region.right - (_width(last) if y == region.bottom - 1 else 0):
                if y == region.bottom - 1:
                    continue
                x, y = region.x, y + 1
            x = _paint_control(canvas, x, y, control)
        _paint_control(canvas, region.right - _width(last), region.bottom - 1, last)


def _width(control: Control) -> int:
    return width_of(control.cap or control.keys[0]) + width_of(control.hint) + 3


def _paint_control(canvas: Canvas, x: int, y: int, control: Control) -> int:
    after = canvas.put(x + 1, y, control.cap or control.keys[0], Colour.GOLD, bold=True)
    canvas.put(after + 1, y, control.hint)
    canvas.on_tap(Region(x, y, _width(control), 1), control.run)
    return x + _width(control)
