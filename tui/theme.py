"""The colours of menus and forms."""

from functools import cache

from textual.theme import Theme

from tui.drawing.look import Colour, hex_of

THEME = Theme(
    name="presidents",
    primary=hex_of(Colour.GOLD),
    accent=hex_of(Colour.GOLD),
    secondary=hex_of(Colour.MOSS),
    foreground=hex_of(Colour.TEXT),
    background=hex_of(Colour.NIGHT),
    surface=hex_of(Colour.NIGHT),
)


@cache
def css_variables() -> dict[str, str]:
    """Working out the shades takes as long as the rest of an app's start."""
    return THEME.to_color_system().generate()
