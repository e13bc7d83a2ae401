"""The bars across the table: its top line, the rules for a newcomer, the prompt, and the keys."""

from functools import lru_cache
from math import ceil

from textual.geometry import Region

from server.present.keymap import key_for
from server.present.table.values import Button, Countdown, Heading, Prompt
from server.words.narrator import Line
from tui.drawing.canvas import Canvas, clipped, fitting, width_of, wrapped, wrapped_into
from tui.drawing.look import TONES, Colour
from tui.drawing.picture import picture


@picture
def top_line(canvas: Canvas, heading: Heading) -> None:
    right = canvas.width
    if heading.warning:
        right -= len(heading.warning) + 2
        canvas.put(right, 0, f" {heading.warning} ", on=Colour.ALERT)
    elif heading.watching:
        right -= len(heading.watching) + 1
        canvas.put(right, 0, heading.watching, Colour.MUTED)
    x = canvas.put(1, 0, f"Table {heading.code}" if canvas.width >= 60 else heading.code, Colour.GOLD, bold=True)
    canvas.put(x, 0, clipped("".join(f" · {detail}" for detail in heading.details), right - x - 1))


@picture
def rules_strip(canvas: Canvas, rows: tuple[str, ...], is_coaching: bool) -> None:
    canvas.fill(canvas.area, Colour.SKY if is_coaching else Colour.PLATE)
    x = max(1, (canvas.width - max(map(len, rows), default=0)) // 2)
    for y, row in enumerate(rows):
        canvas.put(x, y, row, Colour.BLACK if is_coaching else Colour.MOSS)


@lru_cache(maxsize=64)
def rows_of_rules(rules: tuple[str, ...], coaching: str | None, width: int) -> tuple[str, ...]:
    if coaching is None:
        return tuple(row for line in rules for row in wrapped(line, width - 2))
    rows = wrapped(coaching, min(78, width - 2))
    # It is always as tall, so that the table doesn't jump about between steps.
    return rows + ("",) * ((2 if width >= 64 else 3) - len(rows))


@picture
def prompt_bar(canvas: Canvas, prompt: Prompt, countdown: Countdown | None, message: Line | None) -> None:
    headline, (first, rest) = prompt.headline, canvas.area.split_horizontal(1)
    clock = _countdown(*countdown, bar=canvas.width >= 64) if countdown else ""
    room = canvas.width - width_of(clock) - 2
    # With a row to spare, the clock goes there before it cuts the headline short.
    clock_below = rest.height > 1 and width_of(headline) > room
    if clock and not clock_below:
        headline = f"{clipped(headline, room)}  {clock}"
    canvas.fill(first, TONES[prompt.tone] if prompt.tone else Colour.PLATE)
    canvas.centre(first, 0, headline, Colour.BLACK if prompt.tone else Colour.TEXT, bold=True)
    if prompt.control:
        canvas.on_tap(canvas.area, prompt.control)

    if message:
        text, ground = message.text, TONES[message.tone]
    else:
        text = fitting(prompt.details, canvas.width) or "".join(prompt.details[-1:])
        ground = Colour.ALERT if prompt.warning else Colour.FELT
    rows = wrapped(text, canvas.width)
    canvas.fill(rest, ground)
    if message and len(rows) > rest.height:
        canvas.fill(first, ground)
        canvas.centre(first, 0, rows[0], bold=True)
        text = " ".join(rows[1:])
    for y, row in enumerate(wrapped_into(text, rest.size), rest.y):
        canvas.centre(rest, y, row, bold=bool(message))
    if clock_below:
        canvas.put(canvas.width - width_of(clock) - 1, canvas.height - 1, clock, Colour.GOLD, bold=True)


def _countdown(left: int, whole: float, bar: bool) -> str:
    full = min(10, ceil(10 * left / whole))
    return f"{'▰' * full}{'▱' * (10 - full)} {left:2}s" if bar else f"{left:2}s"


@picture
def key_bar(canvas: Canvas, buttons: tuple[Button, ...]) -> None:
    """Textual's `Footer` mounts its keys again at each change of turn, which costs more than all the rest of a move."""
    canvas.fill(canvas.area, Colour.PLATE)
    # The last is the menu, which always has its place. Of the others, as many are shown as fit.
    *others, last = buttons
    x, y, bottom = 0, 0, canvas.height - 1
    for button in others:
        if y < bottom and x + _width_of(button) > canvas.width:
            x, y = 0, y + 1
        if y < bottom or x + _width_of(button) <= canvas.width - _width_of(last):
            _paint_key(canvas, x, y, button)
            x += _width_of(button)
    _paint_key(canvas, canvas.width - _width_of(last), bottom, last)


def _width_of(button: Button) -> int:
    return width_of(key_for(button.control)) + width_of(button.label) + 3


def _paint_key(canvas: Canvas, x: int, y: int, button: Button) -> None:
    after = canvas.put(x + 1, y, key_for(button.control), Colour.GOLD, bold=True)
    canvas.put(after + 1, y, button.label)
    canvas.on_tap(Region(x, y, _width_of(button), 1), button.control)
