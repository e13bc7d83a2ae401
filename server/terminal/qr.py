"""QR codes, as rows of modules and as rows of text."""

from functools import lru_cache

import segno

from server.terminal import pixels

_QUIET_ZONE = 2


@lru_cache(maxsize=64)
def modules(url: str) -> tuple[tuple[int, ...], ...]:
    """1 is dark."""
    return tuple(map(tuple, segno.make_qr(url, error="l").matrix_iter(border=_QUIET_ZONE)))


@lru_cache(maxsize=64)
def half_blocks(url: str) -> tuple[str, ...]:
    """Two rows of modules to a line, to be written in black on white."""
    return pixels.half_blocks(modules(url))


@lru_cache(maxsize=64)
def dots(url: str) -> tuple[str, ...]:
    """The same at half the size, for the page."""
    return pixels.dots(modules(url))
