"""pyte, with short cuts for what the app sends most. pyte reads each code a character at a time."""

import re
from functools import lru_cache

import pyte

# A colour, a move of the cursor, or characters that are each one column wide.
_COMMON = re.compile(r"\x1b\[([\d;]*)m|\x1b\[([1-9]\d*);([1-9]\d*)H|([ -~\u2500-\u259f\u2800-\u28ff]+)")
_TITLE = re.compile(r"\x1b\[2[23];0t")


class Emulator(pyte.Screen):
    def __init__(self, columns, lines):
        super().__init__(columns, lines)
        self._stream = pyte.Stream(self)

    def feed(self, text):
        text, at, stream = _TITLE.sub("", text), 0, self._stream
        while at < len(text):
            if not (found := stream._taking_plain_text and _COMMON.match(text, at)):
                stream.feed(text[at])
                at += 1
                continue
            (colours, row, column, plain), at, cursor = found.groups(), found.end(), self.cursor
            if colours is not None:
                cursor.attrs = _recoloured(cursor.attrs, colours)
            elif row:
                cursor.y, cursor.x = min(int(row), self.lines) - 1, min(int(column), self.columns) - 1
            elif cursor.x + len(plain) > self.columns:
                self.draw(plain)
            else:
                self.buffer[cursor.y].update(enumerate(_characters(plain, cursor.attrs), cursor.x))
                self.dirty.add(cursor.y)
                cursor.x += len(plain)


@lru_cache(maxsize=8192)
def _recoloured(pen, codes):
    screen = pyte.Screen(1, 1)
    screen.cursor.attrs = pen
    screen.select_graphic_rendition(*(int(code or 0) for code in codes.split(";")))
    return screen.cursor.attrs


@lru_cache(maxsize=8192)
def _characters(text, pen):
    return [_character(each, pen) for each in text]


@lru_cache(maxsize=8192)
def _character(data, pen):
    return pen._replace(data=data)
