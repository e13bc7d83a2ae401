"""The parts of a page, in columns that wrap well on a narrow screen. A player's text is never read as markup here."""

from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.table import Column, Table
from rich.text import Text

from server.game.cards import JOKER, Card
from server.present.dialogs import Awards, Bullets, Figures, Pairs, Prose
from tui.drawing.look import TONES, Colour, hex_of, player_colour

# In a wider table, the eye loses the row between a name and its figures.
_WIDEST_FIGURES = 44


def typeset(part: Prose | Bullets | Pairs | Figures | Awards) -> RenderableType:
    match part:
        case Prose(lines, tone):
            return Text("\n".join(lines), hex_of(TONES[tone]))
        case Bullets(lines):
            bullets = Column(width=2, style=hex_of(Colour.MUTED))
            grid = Table.grid(bullets, Column(ratio=1, overflow="fold"), expand=True)
            for line in lines:
                grid.add_row(Text("·"), Text(line.text, hex_of(TONES[line.tone])))
                if line.picture:
                    grid.add_row("", Text(" › ").join(Text(" ").join(map(_chip, play)) for play in line.picture))
            return grid
        case Pairs(rows, tone):
            terms = Column(style=_bold(TONES[tone]), no_wrap=True)
            grid = Table.grid(terms, Column(ratio=1, overflow="fold"), padding=(0, 2), expand=True)
            for row in rows:
                grid.add_row(*map(Text, row))
            return grid
        case Awards(awards):
            return Text("\n").join(
                Text.assemble((f"★ {award}: ", _bold(Colour.GOLD)), (name, _bold(player_colour(colour))), f", {why}")
                for award, name, colour, why in awards
            )
        case Figures():
            return Group(Constrain(_figures(part), _WIDEST_FIGURES), *map(Text, part.notes))


def _chip(card: Card | None) -> Text:
    """A card, one line tall."""
    ink = Colour.BLUE if card in (None, JOKER) else Colour.RED if card and card.sign in "♦♥" else Colour.BLACK
    return Text(f" {card.face if card else '░░'} ", f"bold {hex_of(ink)} on {hex_of(Colour.PAPER)}")


def _figures(figures: Figures) -> Table:
    """Numbers are set to the right."""
    table = Table(box=None, pad_edge=False, collapse_padding=True, expand=True, header_style=hex_of(Colour.MUTED))
    for heading, cell in zip(figures.headings, figures.rows[0], strict=True):
        number = isinstance(cell, int)
        table.add_column(Text(heading), justify="right" if number else "left", ratio=None if number else 1)
    for row in figures.rows:
        table.add_row(*(Text(str(cell)) for cell in row), style=_bold(Colour.SKY) if figures.marked in row else "")
    return table


def _bold(colour: Colour) -> str:
    return f"bold {hex_of(colour)}"
