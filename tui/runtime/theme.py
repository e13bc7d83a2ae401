"""The game's colours for stock widgets: as CSS variables, and fitted to each player's terminal."""

from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from tui.drawing.look import HIGHLIGHTS, Colour, Depth, hex_of, in_palette, reduced

THEME = Theme(
    name="presidents",
    primary=hex_of(Colour.GOLD),
    foreground=hex_of(Colour.TEXT),
    background=hex_of(Colour.NIGHT),
    surface=hex_of(Colour.NIGHT),
    # Each colour of the table is a variable too: `$felt`, `$gold` and so on.
    variables={colour.name.lower(): hex_of(colour) for colour in Colour},
)


@cache
def css_variables() -> dict[str, str]:
    """They are the same for every app, and working out the shades is slow."""
    return THEME.to_color_system().generate() | THEME.variables


class DepthFilter(LineFilter):
    """Gives stock widgets the shades that the table has at this depth."""

    def __init__(self, depth: Depth) -> None:
        super().__init__()
        self._depth = depth

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _fitted(style, self._depth)) for text, style, _ in segments]


@lru_cache(maxsize=2048)
def _fitted(style: Style, depth: Depth) -> Style:
    ground = in_palette(style.bgcolor)
    if depth == "none":
        return style + Style(color="default", bgcolor="default", reverse=ground in HIGHLIGHTS or None)
    if ground is Colour.GOLD:
        # A list's cursor is gold, and its entries' own colours can't be read on that.
        # Many terminals with 16 colours show bold black as grey.
        style += Style(color=hex_of(Colour.BLACK), bold=False if depth == "16" else None)
    return style + Style(color=reduced(style.color, depth), bgcolor=reduced(style.bgcolor, depth))
