"""Where each region goes on a phone, upright or on its side. It never depends on the cards, so no button moves."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from tui.drawing.invitation import INVITATION_SIZE
from tui.drawing.look import TARGET

_TOOLS_WIDTH, _HEADER_WIDTH, _CHIP_WIDTH = 21, 18, 10
_PROMPT_ROWS = 2
_FEWEST_PILE_ROWS, _MOST_PILE_ROWS = 3, 10
_QR_WIDTH = 33


class ThumbLayout(NamedTuple):
    header: Region
    tools: Region
    felt: Region
    # These are measured from the felt's corner, and the others from the screen's.
    seats: tuple[Region, ...]
    centre: Region
    log: Region
    prompt: Region
    buttons: Region
    hand: Region = Region()
    invitation: Region = Region()


@lru_cache(maxsize=256)
def lay_out(area: Region, seats: int, *, seated: bool, has_hand: bool, waiting: bool) -> ThumbLayout:
    sideways = area.height < 30
    if waiting:
        return _waiting(area, seats, sideways)
    return _sideways(area, seats, has_hand) if sideways else _upright(area, seats, seated, has_hand)


def _upright(area: Region, seats: int, seated: bool, has_hand: bool) -> ThumbLayout:
    header, tools, rest = _top(area)
    felt, places, rest = _seats(rest, seats, most_rows=4)
    rest, buttons = _foot(rest, (2 if seated else 1) * TARGET.height)
    spare = rest.height - _PROMPT_ROWS - TARGET.height
    rest, hand = _foot(rest, min(spare - _FEWEST_PILE_ROWS, max(3 * TARGET.height, spare * 3 // 4), 18) * has_hand)
    rest, prompt = _foot(rest, _PROMPT_ROWS)
    centre, log = rest.split_horizontal(min(_MOST_PILE_ROWS, rest.height - TARGET.height))
    return ThumbLayout(header, tools, felt, places, centre, log, prompt, buttons, hand)


def _sideways(area: Region, seats: int, has_hand: bool) -> ThumbLayout:
    log, tools, rest = _top(area)
    rest, buttons = _foot(rest, TARGET.height)
    rest, hand = _foot(rest, max(2 * TARGET.height, rest.height - 12) * has_hand)
    rest, prompt = _foot(rest, _PROMPT_ROWS)
    felt, places, rest = _seats(rest, seats, most_rows=1 if rest.height < 6 else 2)
    header, centre = rest.split_vertical(_HEADER_WIDTH)
    return ThumbLayout(header, tools, felt, places, centre, log, prompt, buttons, hand)


def _waiting(area: Region, seats: int, sideways: bool) -> ThumbLayout:
    """The invitation has the hand's place."""
    rest, invitation = area.split_vertical(area.width - _QR_WIDTH) if sideways else (area, Region())
    header, tools, rest = _top(rest)
    felt, places, rest = _seats(rest, seats, most_rows=3)
    rest, buttons = _foot(rest, TARGET.height)
    rest, prompt = _foot(rest, _PROMPT_ROWS)
    rest, log = _foot(rest, rest.height - (5 if sideways else INVITATION_SIZE.height - 1))
    if log.height < TARGET.height:
        rest, log = rest.union(log) if log else rest, Region()
    centre, invitation = (rest, invitation) if sideways else (Region(), rest)
    return ThumbLayout(header, tools, felt, places, centre, log, prompt, buttons, invitation=invitation)


def _top(area: Region) -> tuple[Region, Region, Region]:
    bar, rest = area.split_horizontal(TARGET.height)
    return *bar.split_vertical(bar.width - _TOOLS_WIDTH), rest


def _foot(region: Region, height: int) -> tuple[Region, Region]:
    return region.split_horizontal(region.height - height) if height > 0 else (region, Region())


def _seats(region: Region, count: int, most_rows: int) -> tuple[Region, tuple[Region, ...], Region]:
    """In playing order, read as a page is. Returns their region, their places in it, and what is left below."""
    rows = ceil(count / (region.width // _CHIP_WIDTH)) or 1
    columns, height = ceil(count / rows) or 1, max(1, min(3, most_rows // rows))
    pitch = min(2 * _CHIP_WIDTH, region.width // columns)
    left = (region.width - pitch * columns + 1) // 2
    places = (Region(left + at % columns * pitch, at // columns * height, pitch, height) for at in range(count))
    felt, rest = region.split_horizontal(rows * height)
    return felt, tuple(places), rest
