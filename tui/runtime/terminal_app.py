"""A Textual app on somebody else's terminal."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager

from textual import events
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.message import Message
from textual.theme import Theme
from textual.widgets import Input

from server.terminal.protocol import Terminal
from tui.drawing.look import Depth, detect
from tui.runtime.driver import MOUSE_OFF, MOUSE_ON, TerminalDriver
from tui.runtime.internals import SharedApp, is_at_rest
from tui.runtime.theme import THEME, DepthFilter, css_variables

# A screen has one CSS class from each list: the last whose size it reaches.
_WIDTHS = [(0, "-narrow"), (64, "-wide")]
_HEIGHTS = [(0, "-strip"), (20, "-short"), (24, "-medium"), (30, "-tall")]


class TerminalApp(SharedApp, inherit_bindings=False):
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS

    def __init__(self, terminal: Terminal, turn: Callable[..., AbstractAsyncContextManager[None]]) -> None:
        """`turn` is the client's, for the repaints that it can ask for as often as it likes."""
        super().__init__(driver_class=TerminalDriver)
        self.terminal = terminal
        self.client_turn = turn
        self._redrawing: asyncio.Task[None] | None = None
        self._tracking_mouse = False
        self.look = self.detected_look = detect(terminal.term or "", terminal.environment)
        self._calls: tuple[str, ...] | None = None
        self.animation_level = "none"
        self._depth_filter = DepthFilter(self.look.depth)

    def get_theme(self, theme_name: str) -> Theme:
        return THEME

    def get_css_variables(self) -> dict[str, str]:
        self.theme_variables = dict(css_variables())
        return self.theme_variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._depth_filter]

    @property
    def size_classes(self) -> list[str]:
        """Textual gives these to a screen only after drawing it once, so a screen starts with them, or would jump."""
        sizes = zip(self.size, (_WIDTHS, _HEIGHTS), strict=True)
        return [next(name for least, name in reversed(steps) if size >= least) for size, steps in sizes]

    def set_look(self, depth: Depth, ascii: bool, four_colour: bool) -> None:
        if (look := self.look._replace(depth=depth, ascii=ascii, four_colour=four_colour)) != self.look:
            self.look, self._depth_filter = look, DepthFilter(look.depth)
            self.screen.refresh()

    def call_player(self, calls: tuple[str, ...], *, ring: bool) -> None:
        """The window's title and the bell are for somebody who is looking elsewhere. Only a new call rings."""
        if calls != self._calls:
            bell = "\a" if ring and set(calls).difference(self._calls or ()) else ""
            self._calls = calls
            self.write(f"\x1b]2;{' - '.join((*calls, 'Presidents'))}\x1b\\{bell}")

    def ring(self) -> None:
        self.write("\a")

    def track_mouse(self, wanted: bool) -> None:
        """While it isn't tracked, the terminal has the mouse for selecting text."""
        if wanted != self._tracking_mouse:
            self._tracking_mouse = wanted
            self.write(MOUSE_ON if wanted else MOUSE_OFF)

    def action_redraw(self) -> None:
        # Held down on a slow link, it would pile up output until the connection was cut off.
        if not self.terminal.unsent and not self._redrawing:
            self._redrawing = asyncio.create_task(self._redraw())

    async def _redraw(self) -> None:
        async with self.client_turn(whole_screen=True):
            self._redrawing = None
            if self.is_running:
                self.screen.refresh()

    def write_cells(self, cells: str, *, typing: bool) -> None:
        """Draw without the compositor. While `typing`, the cursor goes back to where an input method would draw."""
        self.write(f"{cells}\x1b[0m")
        if typing:
            self.write(f"\x1b[{self.cursor_position.y + 1};{self.cursor_position.x + 1}H")

    async def press(self, event: Message) -> None:
        """Hand Textual one key, click or paste, and wait until all that follows from it has been done.

        Textual passes a key through several queues before a binding sees it, and moves the focus later still. Without
        the wait, a key could overtake the one before it, and the letters typed straight after `/` would play cards.
        """
        if isinstance(event, events.MouseEvent) and not self.size.contains(event.x, event.y):
            # Textual would take the focus away, and the keys with it.
            return
        if isinstance(event, events.Key) and len(event.key) == 1 and not isinstance(self.focused, Input):
            # Caps Lock makes no difference to a shortcut. The character is kept, since it may turn out to be talk.
            event = events.Key(event.key.lower(), event.character)
        self.post_message(event)
        await self.settle()

    async def settle(self) -> None:
        """Wait until the screen on top is mounted, and has no message left to handle."""
        while not (is_at_rest(self) and _all_at_rest(self.screen)):  # noqa: ASYNC110 (Textual has no event for this)
            await asyncio.sleep(0)


def _all_at_rest(node: DOMNode) -> bool:
    return is_at_rest(node) and all(map(_all_at_rest, node.children))
