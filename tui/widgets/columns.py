"""Text in columns that wrap well on a narrow screen. A player's text is never read as markup here."""

from collections.abc import Iterable, Sequence

from rich.table import Column, Table
from rich.text import Text

from tui.drawing.look import Colour, hex_of


def bullets(lines: Iterable[str], colour: Colour = Colour.TEXT) -> Table:
    grid = Table.grid(Column(width=2, style=hex_of(Colour.MUTED)), Column(ratio=1, overflow="fold"), expand=True)
    for line in lines:
        grid.add_row(Text("·"), Text(line, hex_of(colour)))
    return grid


def pairs(rows: Iterable[tuple[str, str]], colour: Colour = Colour.GOLD) -> Table:
    """Short terms, each beside what is said of it."""
    terms = Column(style=f"bold {hex_of(colour)}", no_wrap=True)
    grid = Table.grid(terms, Column(ratio=1, overflow="fold"), padding=(0, 2), expand=True)
    for row in rows:
        grid.add_row(*map(Text, row))
    return grid


def figures(headings: Sequence[str], rows: Iterable[Sequence[str | int]], marked: str = "") -> Table:
    """Numbers are set to the right. A row that has `marked` in it stands out."""
    rows = list(rows)
    table = Table(box=None, pad_edge=False, collapse_padding=True, expand=True, header_style=hex_of(Colour.MUTED))
    for heading, cell in zip(headings, rows[0], strict=True):
        number = isinstance(cell, int)
        table.add_column(Text(heading), justify="right" if number else "left", ratio=None if number else 1)
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row), style=f"bold {hex_of(Colour.SKY)}" if marked in row else "")
    return table
