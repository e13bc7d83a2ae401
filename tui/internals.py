"""Every use of Textual's private names. Textual assumes one app to a process, and these undo that.

Each is held by a test in tests/tui/, to be run before Textual's pin is moved.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any

import textual.app
from rich.color import ColorSystem
from rich.style import Style
from textual import events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.driver import Driver
from textual.filter import LineFilter, Monochrome, NoColor
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

from server import faults
from tui.drawing.look import Depth

_COLOUR_SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}


def _render_style(style: Style, text: str, color_system: ColorSystem) -> str:
    # The original reuses codes cached on the shared Style, whatever colour depth they were made for.
    codes = Strip.render_ansi(style, color_system)
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


_parse_rules = Stylesheet._parse_rules
_RULES: dict[object, list[RuleSet]] = {}


def _parse_rules_once(sheet: Stylesheet, css: str, read_from: Any, **how: Any) -> list[RuleSet]:
    # Every app has the same CSS, and parsing it was half the cost of a connection. Parsed rules are never changed.
    key = (css, read_from, *how.items(), *sheet._variables.items())
    if key not in _RULES:
        _RULES[key] = _parse_rules(sheet, css, read_from, **how)
    return _RULES[key]


def _patch() -> None:
    module: Any = textual.app
    # Overlapping apps would leave sys.stdout pointing at a dead one.
    module.redirect_stdout = module.redirect_stderr = nullcontext
    # From Python 3.12 the first app would make the whole loop's tasks eager, and asyncssh's logins then hang.
    module.asyncio = SimpleNamespace(**{name: it for name, it in vars(asyncio).items() if name != "eager_task_factory"})
    stylesheet: Any = Stylesheet
    stylesheet._parse_rules = _parse_rules_once
    strip: Any = Strip
    strip.render_style = staticmethod(_render_style)
    # Its lru_cache is keyed on the parser, and would keep every closed app alive.
    parser: Any = XTermParser
    parser._parse_extended_key = parser._parse_extended_key.__wrapped__
    # The same, for the drawn lines of every closed dialog.
    lines: Any = StylesCache
    lines.get_inner_outer = staticmethod(lru_cache(256)(partial(lines.get_inner_outer.__wrapped__, None)))


_patch()


class BareScreen(Screen[None]):
    """Textual never draws it, so the app is free to write its own cells while it is on top."""

    def _compositor_refresh(self) -> None:
        self._dirty_widgets.clear()


class SharedApp(App[None]):
    """An app that shares its process: its colours are its own, and so are its crashes."""

    ENABLE_COMMAND_PALETTE = False
    crashed = False

    def __init__(self, driver_class: type[Driver]) -> None:
        super().__init__(driver_class)
        # Each would be one more widget to start on every screen.
        self._disable_tooltips = self._disable_notifications = True

    def set_depth(self, depth: Depth) -> None:
        """Textual takes both of these from the server's environment."""
        self.console._color_system = _COLOUR_SYSTEMS.get(depth, ColorSystem.STANDARD)
        kept: list[LineFilter] = [each for each in self._filters if not isinstance(each, NoColor | Monochrome)]
        self._filters = [*kept, NoColor()] if depth == "none" else kept

    def write(self, text: str) -> None:
        if self._driver and self._running:
            self._driver.write(text)

    def _set_pointer_shape(self, shape: str) -> None:
        """The code for it ends in a bell, which terminals that don't know it would ring."""

    @contextmanager
    def contained(self) -> Iterator[None]:
        """For code that the event loop calls directly, outside Textual's own handling of errors."""
        try:
            yield
        except Exception as error:
            self._handle_exception(error)

    async def mounted(self, screen: Screen[Any]) -> None:
        await screen._mounted_event.wait()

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


def parse_keys(text: str) -> list[Message]:
    """Textual's parser, trusted only for keys and clicks. Bad input kills or misleads it, so each is used once."""
    try:
        messages = list(XTermParser().feed(text)) if text else []
    except Exception:
        # Several malformed sequences raise.
        return []
    wanted = events.Key | events.MouseEvent
    return [each for each in messages if isinstance(each, wanted) and not isinstance(each, events.MouseMove)]
