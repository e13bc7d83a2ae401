"""Every use of Textual's private names. Most undo its assumption of one app to a process.

Each is held by a test in tests/tui/ or tests/ssh/, to be run before Textual's pin is moved.
"""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any
from weakref import WeakSet

import textual.app
from rich.color import ColorSystem
from textual import events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.cache import FIFOCache, LRUCache
from textual.css.model import RuleSet
from textual.css.styles import RenderStyles, RulesMap
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.driver import Driver
from textual.geometry import Region
from textual.message import Message
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget
from textual.worker import Worker

from server import faults

_parse_rules = Stylesheet._parse_rules
_apply_rules = Stylesheet.apply
_on_timer_update = Screen._on_timer_update
_compositor_refresh = Screen._compositor_refresh
_restyle_parts = Stylesheet._process_component_classes
_set_timer = MessagePump.set_timer
_divide = Strip.divide
_clear_cache = LRUCache.clear
_end_widget = Widget._message_loop_exit
_get_inner_outer = StylesCache.get_inner_outer.__wrapped__
_NEVER_EAGER = {name: each for name, each in vars(asyncio).items() if name != "eager_task_factory"}
_RULES: dict[object, list[RuleSet]] = {}
_STYLES: FIFOCache[object, tuple[RulesMap, bool]] = FIFOCache(4096)
_in_a_frame: set[Screen[Any]] = set()


def _parse_rules_once(sheet: Stylesheet, css: str, read_from: Any, **how: Any) -> list[RuleSet]:
    # Every app has the same CSS, and parsed rules are never changed. When each app parses its own, a rush of arrivals
    # puts the 99th percentile of 400 players at 790 ms, against a budget of 400.
    key = (css, read_from, *how.items(), *sheet._variables.items())
    if key not in _RULES:
        _RULES[key] = _parse_rules(sheet, css, read_from, **how)
    return _RULES[key]


def _apply_rules_once(sheet: Stylesheet, node: DOMNode, *, animate: bool = False, cache: Any = None) -> None:
    # Every app has the same widgets in the same places, and matching them to rules is a fifth of what a screen costs.
    by_name = sheet.rules_map
    named = {rule for name in by_name.keys() & node._selector_names for rule in by_name[name]}
    path = [(type(at), at._id, frozenset(at._classes), at._pseudo_classes_cache_key) for at in node.css_path_nodes]
    key = (*filter(named.__contains__, sheet.rules), *path)
    if (known := _STYLES.get(key)) is None:
        _apply_rules(sheet, node, animate=animate)
        if not (node._has_focus_within or node._has_order_style or node._has_odd_or_even):
            _STYLES[key] = node.styles.base.get_rules(), node._has_hover_style
        return
    rules, node._has_hover_style = known
    node._has_focus_within = node._has_order_style = node._has_odd_or_even = False
    if rules != node.styles.base._rules:
        sheet.replace_rules(node, rules)
    else:
        node.notify_style_update()
    sheet._process_component_classes(node)


def _paint_a_frame(screen: Screen[Any]) -> None:
    # Asked to repaint part of a screen, as it is for a move behind a dialog, Textual forgets the widgets that changed
    # in the same frame.
    if screen._repaint_required:
        screen._compositor.update_widgets(screen._dirty_widgets)
    # A layout ends by painting, so a repaint can go with it.
    if screen._repaint_required and screen._layout_required and screen.is_current and not screen.app._batch_count:
        screen._repaint_required = False
        screen._dirty_widgets.add(screen)
    _in_a_frame.add(screen)
    try:
        _on_timer_update(screen)
    finally:
        _in_a_frame.remove(screen)


def _send_changes(screen: Screen[Any]) -> None:
    if screen not in _in_a_frame:
        # A screen that has just been opened or resized is painted whole in its next frame, so once is enough.
        screen.refresh()
        return
    compositor = screen._compositor
    if isinstance(screen.app, SharedApp) and screen.app.paints_whole_rows:
        width = compositor.size.width
        compositor._dirty_regions = {Region(0, each.y, width, each.height) for each in compositor._dirty_regions}
    _compositor_refresh(screen)


def _set_a_sure_timer(node: MessagePump, *arguments: Any, **options: Any) -> Timer:
    # A timer that starts late skips its only tick. On a busy server, that would lose a resize.
    timer = _set_timer(node, *arguments, **options)
    timer._skip = False
    return timer


def _divide_without_a_cycle(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
    # A line that is left whole would be kept in its own cache.
    length = strip.cell_length
    inside = [cut for cut in cuts if cut <= length]
    return [strip] if inside == [length] else _divide(strip, inside)


def _clear_without_a_cycle(cache: LRUCache[Any, Any]) -> None:
    # Its entries are linked in a ring.
    for link in cache._cache.values():
        link.clear()
    _clear_cache(cache)


def _forget_nodes(styles: Iterable[RenderStyles]) -> None:
    for each in styles:
        each.base.node = each.inline.node = None


def _restyle_without_cycles(sheet: Stylesheet, node: DOMNode) -> None:
    # Each part of a widget, such as its cursor, is given a new node every time.
    replaced = list(node._component_styles.values())
    _restyle_parts(sheet, node)
    _forget_nodes(replaced)


async def _end_without_cycles(widget: Widget) -> None:
    """A closed widget may still be sent a message or asked a question, so it loses only what it needed for drawing."""
    styles = [widget.styles, *widget._component_styles.values()]
    await _end_widget(widget)
    _forget_nodes(styles)
    widget._styles_cache.clear()
    for part in vars(widget).values():
        if isinstance(part, LRUCache):
            part.clear()
        elif isinstance(part, Timer):
            part._callback = None
    if isinstance(widget, Screen):
        widget._compositor.root = None
        widget._layout_widgets.clear()
        widget._callbacks.clear()
    if isinstance(widget.app, SharedApp):
        widget.app._parts.add(widget)


_PATCHES: list[tuple[object, str, object]] = [
    # Overlapping apps would leave sys.stdout pointing at a dead one.
    (textual.app, "redirect_stdout", nullcontext),
    (textual.app, "redirect_stderr", nullcontext),
    # From Python 3.12 the first app would make the whole loop's tasks eager, and asyncssh's logins then hang.
    (textual.app, "asyncio", SimpleNamespace(**_NEVER_EAGER)),
    (Stylesheet, "_parse_rules", _parse_rules_once),
    (Stylesheet, "apply", _apply_rules_once),
    # The original gives the same result, but in Python.
    (RuleSet, "__hash__", object.__hash__),
    (Screen, "_on_timer_update", _paint_a_frame),
    (Screen, "_compositor_refresh", _send_changes),
    (MessagePump, "set_timer", _set_a_sure_timer),
    # These two caches are keyed on their instances, and would keep every closed app and dialog alive.
    (XTermParser, "_parse_extended_key", XTermParser._parse_extended_key.__wrapped__),
    (StylesCache, "get_inner_outer", staticmethod(lru_cache(256)(partial(_get_inner_outer, None)))),
    # Whatever is in a cycle waits for a full collection, which comes only after hundreds of screens.
    (Stylesheet, "_process_component_classes", _restyle_without_cycles),
    (Strip, "divide", _divide_without_a_cycle),
    (LRUCache, "clear", _clear_without_a_cycle),
    (Widget, "_message_loop_exit", _end_without_cycles),
]
for patch in _PATCHES:
    setattr(*patch)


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
        # These point back at the app or at one another, and are emptied with it.
        self._parts: WeakSet[object] = WeakSet([self, self._animator])
        self._owner = asyncio.current_task()

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        # A new widget asks for this with each class that it gives itself, and is styled anyway when it is mounted.
        if node is self or node.parent is not None:
            super().update_styles(node, animate=False)

    def run_worker(self, *arguments: Any, **options: Any) -> Worker[Any]:
        worker = super().run_worker(*arguments, **options)
        self._parts.add(worker)
        return worker

    async def _shutdown(self) -> None:
        await super()._shutdown()
        # The task that made the app may look at it once it has ended.
        if self._owner:
            self._owner.add_done_callback(self._take_apart)

    def _take_apart(self, task: asyncio.Task[Any]) -> None:
        """Break every cycle that is left, whoever made it. The flags stay, so that a late message is still refused."""
        for part in list(self._parts):
            part.__dict__ = {name: value for name, value in vars(part).items() if isinstance(value, bool)}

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
    parser = XTermParser()
    try:
        messages = list(parser.feed(text)) if text else []
    except Exception:
        # Several malformed sequences raise.
        return []
    finally:
        # The parser and its generator are a cycle, which holds the last key and so its app.
        parser._gen.close()
    wanted = events.Key | events.MouseEvent
    return [each for each in messages if isinstance(each, wanted) and not isinstance(each, events.MouseMove)]
