"""Large letters, for reading across a room. They are FIGlet's bitmap fonts, with two pixels to a cell."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from pyfiglet import FigletFont
from textual.geometry import Region, Size

from tui.drawing.canvas import Canvas, width_of, wrapped
from tui.drawing.look import Colour, Look

# Rows of pixels, in which a space is an unlit one.
Bitmap = tuple[str, ...]


class Face(NamedTuple):
    font: str
    scale: int


# From the largest to the smallest.
_FACES = (
    *(Face("clb8x8", scale) for scale in (4, 3)),
    *(Face(font, scale) for scale in (2, 1) for font in ("clb8x8", "6x10", "clr6x6", "clr5x6", "clr4x6")),
)
# The fonts lack these. Each is drawn five pixels high, and seven.
_SIGNS = {
    "♥": (".#.#. ##### ##### .###. ..#..", ".##.##. ####### ####### ####### .#####. ..###.. ...#..."),
    "♦": ("..#.. .###. ##### .###. ..#..", "...#... ..###.. .#####. ####### .#####. ..###.. ...#..."),
    "♠": ("..#.. .###. ##### ##### ..#..", "...#... ..###.. .#####. ####### ####### ...#... ..###.."),
    "♣": (".###. .###. ##### ##.## ..#..", "..###.. ..###.. ##.#.## ####### ##.#.## ...#... ..###.."),
    "★": ("..#.. ##### .###. .#.#. #...#", "...#... ...#... ####### .#####. ..###.. .##.##. .#...#."),
    "♛": ("#..#..# ##.#.## ####### ####### #######", "#..#..# #..#..# ##.#.## ####### ####### ....... #######"),
    "●": (".###. ##### ##### ##### .###.", "..###.. .#####. ####### ####### ####### .#####. ..###.."),
    "○": (".###. #...# #...# #...# .###.", "..###.. .#...#. #.....# #.....# #.....# .#...#. ..###.."),
}  # fmt: skip


class Lettering(NamedTuple):
    rows: tuple[str, ...]
    # How many rows tall a capital is. Plain text's is 1.
    tall: float


@cache
def _font(name: str) -> dict[str, Bitmap]:
    """Each glyph without its margins, from the top of a capital to one pixel below its foot."""
    drawn = {chr(code): [row.replace("$", " ") for row in rows] for code, rows in FigletFont(name).chars.items()}
    inked = [y for y, row in enumerate(drawn["H"]) if row.strip()]
    glyphs = {}
    for letter, rows in drawn.items():
        rows = [*rows, " " * len(rows[0])][inked[0] : inked[-1] + 2]
        if columns := [x for row in rows for x, pixel in enumerate(row) if pixel != " "]:
            glyphs[letter] = tuple(row[min(columns) : max(columns) + 1] for row in rows)
    for sign, (small, large) in _SIGNS.items():
        rows = [row.replace(".", " ") for row in (small if len(inked) == 5 else large).split()]
        glyphs[sign] = (*rows, " " * len(rows[0]))
    return glyphs


@lru_cache(maxsize=1024)
def _word(word: str, face: Face, ascii: bool) -> tuple[str, ...] | None:
    """Rows of cells, or None if the font lacks one of its letters. Capitals can do without their accents."""
    font = _font(face.font)
    letters = [each for each in unicodedata.normalize("NFKD", word.upper()) if not unicodedata.combining(each)]
    if not letters or any(letter not in font for letter in letters):
        return None
    lines = (" ".join(parts) for parts in zip(*(font[letter] for letter in letters), strict=True))
    pixels = ["".join(pixel * face.scale for pixel in line) for line in lines for _ in range(face.scale)]
    if ascii:
        return tuple(pixels)
    pairs = zip(pixels[::2], pixels[1::2], strict=True)
    return tuple("".join(" ▀▄█"[(a != " ") + 2 * (b != " ")] for a, b in zip(*pair, strict=True)) for pair in pairs)


def _lines(text: str, face: Face, width: int, ascii: bool) -> Iterator[list[str]]:
    """A word in a script that the font lacks stays plain text, half-way up the line."""
    height, gap = len(_word("H", face, ascii) or ()), " " * (3 * face.scale)
    line: list[str] = []
    for word in text.split():
        plain = [word if y == (height - 1) // 2 else " " * width_of(word) for y in range(height)]
        rows = _word(word, face, ascii) or plain
        if line and width_of(line[0]) + len(gap) + width_of(rows[0]) > width:
            yield line
            line = []
        line = [before + gap + row for before, row in zip(line, rows, strict=True)] if line else list(rows)
    yield line


@lru_cache(maxsize=512)
def lettered(text: str, room: Size, ascii: bool) -> Lettering:
    """The largest that fits, which may be plain text."""
    if any(_word(word, _FACES[-1], ascii) for word in text.split()):
        for face in _FACES:
            if len(_word("H", face, ascii) or ()) > room.height:
                continue
            rows = [row for line in _lines(text, face, room.width, ascii) for row in line]
            if len(rows) <= room.height and max(map(width_of, rows)) <= room.width:
                capital = (len(_font(face.font)["H"]) - 1) * face.scale
                return Lettering(tuple(rows), capital if ascii else capital / 2)
    return Lettering(wrapped(text, room.width)[: max(0, room.height)], 1)


def draw_words(canvas: Canvas, region: Region, text: str, colour: Colour, look: Look) -> None:
    """As large as fits, in the middle of the region."""
    rows = lettered(text, region.size, look.ascii).rows
    for y, row in enumerate(rows, region.y + (region.height - len(rows) + 1) // 2):
        canvas.centre(region, y, row, colour, bold=True)
