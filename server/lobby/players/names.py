"""Names that can't be mistaken for each other."""

from collections.abc import Iterable
from itertools import count

import regex

from server.lobby import text

# This is for somebody whose user name is of no use, and who has not typed one.
_PLACEHOLDER = "Guest"


class Names:
    """Those that are spoken for."""

    def __init__(self, names: Iterable[str]) -> None:
        self._looks = text.RESERVED.union(*map(text.looks, names))

    def __contains__(self, name: str) -> bool:
        return not self._looks.isdisjoint(text.looks(name))

    def nearest(self, name: str) -> str:
        """The name itself if it is free, and otherwise with a number."""
        if name not in self:
            return name
        is_usable = text.RESERVED.isdisjoint(text.looks(name))
        stem = text.shortened(name, text.NAME_CELLS - 4) if is_usable else _PLACEHOLDER
        return next(each for number in count(1 + is_usable) if (each := f"{stem}{number}") not in self)


def clash(name: str, other: str) -> bool:
    return not text.looks(name).isdisjoint(text.looks(other))


def is_a_placeholder(name: str) -> bool:
    return regex.fullmatch(rf"{_PLACEHOLDER}\d+", name) is not None
