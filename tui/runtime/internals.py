"""Every use of Textual's private names. Most undo its assumption of one app to a process.

Each is held by a test in tests/tui/, to be run before Textual's pin is moved.
"""

import asyncio
from contextlib import nullcontext
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any

import textual.app
from rich.color import ColorSystem
from textual import events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.driver import Driver
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen

from server import faults

_parse_rules = Stylesheet._parse_rules
_on_timer_update = Screen._on_timer_update
_compositor_refresh = Screen._compositor_refresh
_RULES: dict[object, list[RuleSet]] = {}


def _parse_rules_once(sheet: Stylesheet, css: str, read_from: Any, **how: Any) -> list[RuleSet]:
    # Every app has the same CSS, and parsed rules are never changed. When each app parses its own, a rush of arrivals
    # puts the 99th percentile of 400 players at 790 ms, against a budget of 400.
    key = (css, read_from, *how.items(), *sheet._variables.items())
    if key not in _RULES:
        _RULES[key] = _parse_rules(sheet, css, read_from, **how)
    return _RULES[key]


def _paint_a_frame(screen: Screen[Any]) -> None:
    # Asked to repaint part of a screen, as it is for a move behind a dialog, Textual forgets the widgets that changed
    # in the same frame.
    if screen._repaint_required:
        screen._compositor.update_widgets(screen._dirty_widgets)
    _on_timer_update(screen)


def _send_changes(screen: Screen[Any]) -> None:
    compositor = screen._compositor
    if isinstance(screen.app, SharedApp) and screen.app.paints_whole_rows:
        width = compositor.size.width
        compositor._dirty_regions = {Region(0, each.y, width, each.height) for each in compositor._dirty_regions}
    _compositor_refresh(screen)


def _patch() -> None:
    module: Any = textual.app
    # Overlapping apps would leave sys.stdout pointing at a dead one.
    module.redirect_stdout = module.redirect_stderr = nullcontext
    # From Python 3.12 the first app would make the whole loop's tasks eager, and asyncssh's logins then hang.
    module.asyncio = SimpleNamespace(**{name: it for name, it in vars(asyncio).items() if name != "eager_task_factory"})
    stylesheet: Any = Stylesheet
    stylesheet._parse_rules = _parse_rules_once
    screen: Any = Screen
    screen._on_timer_update = _paint_a_frame
    screen._compositor_refresh = _send_changes
    # This method's cache is keyed on the parser, and would keep every closed app alive.
    parser: Any = XTermParser
    parser._parse_extended_key = parser._parse_extended_key.__wrapped__
    # This one's would do the same for the drawn lines of every closed dialog.
    lines: Any = StylesCache
    lines.get_inner_outer = staticmethod(lru_cache(256)(partial(lines.get_inner_outer.__wrapped__, None)))


_patch()


class SharedApp(App[None]):
    """An app that shares its process. It takes nothing from the server's terminal, and its crashes are its own."""

    # The palette's screenshot would write a file on the host.
    ENABLE_COMMAND_PALETTE = False
    crashed = False
    paints_whole_rows = False

    def __init__(self, driver_class: type[Driver]) -> None:
        super().__init__(driver_class)
        # A toast or a tooltip would lie over the table, whose regions write straight to the terminal.
        self._disable_tooltips = self._disable_notifications = True
        # Textual would reduce colours to suit the server's terminal. A line filter suits them to the player's.
        self.console._color_system = ColorSystem.TRUECOLOR

    def write(self, text: str) -> None:
        if self._driver and self._running:
            self._driver.write(text)

    def paint_whole_rows(self) -> None:
        """From now on, since text has been shown that may be wider on the terminal than it is here."""
        if not self.paints_whole_rows and self._running:
            self.paints_whole_rows = True
            self.call_later(lambda: self.screen.refresh())

    def _set_pointer_shape(self, shape: str) -> None:
        """The code for it ends in a bell, which terminals that don't know it would ring."""

    async def _dispatch_message(self, message: Message) -> None:
        try:
            await super()._dispatch_message(message)
        except SystemExit as error:
            # Left alone, this would end every player's game.
            raise RuntimeError from error

    def _handle_exception(self, error: Exception) -> None:
        # The original prints a traceback with locals, hands included, on the host's terminal.
        faults.report("a player's screen", getattr(error, "error", error))
        self.crashed = True
        self._close_messages_no_wait()


def is_at_rest(node: DOMNode) -> bool:
    """Whether a node is waiting for its next message. An empty queue doesn't show that, since a handler may await."""
    queue: Any = node._message_queue
    return node._closing or (queue.empty() and bool(queue.ready_event._waiters))


def parse_keys(text: str) -> list[Message]:
    """Textual's parser, trusted only for keys and clicks. Bad input kills or misleads it, so each is used once."""
    try:
        messages = list(XTermParser().feed(text)) if text else []
    except Exception:
        # Several malformed sequences raise.
        return []
    wanted = events.Key | events.MouseEvent
    return [each for each in messages if isinstance(each, wanted) and not isinstance(each, events.MouseMove)]
