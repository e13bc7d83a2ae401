"""Where each region of the table goes, for a screen size and a number of seats."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from tui.drawing.cards import HUGE, LARGE, MEDIUM, SMALL, CardSize
from tui.drawing.invitation import INVITATION_SIZE
from tui.table.pictures.hand import HAND_MARGIN
from tui.table.pictures.seats import ROOMY_RING

MIN_SIZE = Size(36, 10)
# A prompt is worded to fit this width. In less, it has another row.
PROMPT_WIDTH = 40
# Under this height, as when a phone's keyboard is up, the table is a strip.
FULL_HEIGHT = 20
BOX_HEIGHT = 3
_PILE_ROWS = 2
# The least that the felt and the log need, for the seats to go around the felt.
_RING = Size(120, 15)
_ROOM_ABOVE_THE_LOG = 36
_ROOM_FOR_TWO_ROWS, _ROOM_FOR_TWO_LARGER_ROWS = 30, 34
_NOWHERE = Region(0, 0, 0, 0)


class Layout(NamedTuple):
    header: Region
    felt: Region
    # Whether the felt has a rail, with the seats around it.
    ring: bool
    # These are measured from the felt's corner, and the others from the screen's.
    seats: tuple[Region, ...]
    centre: Region
    log: Region
    rules: Region
    prompt: Region
    hand: Region
    keys: Region
    invitation: Region = _NOWHERE


def fits(size: Size) -> bool:
    return size.width >= MIN_SIZE.width and size.height >= MIN_SIZE.height


@lru_cache(maxsize=256)
def lay_out(width: int, height: int, seats: int, has_hand: bool, rule_lines: int = 0, inviting: bool = False) -> Layout:
    narrow = width < 64
    if height < FULL_HEIGHT:
        return _strip(Region(0, 0, width, height), narrow, seats, has_hand, rule_lines)
    header, rest = Region(0, 0, width, height).split_horizontal(1)
    rest, keys = _foot(rest, 1 + narrow)
    rest, hand = _foot(rest, _hand_height(width, height, rule_lines) if has_hand else 0)
    rest, prompt = _foot(rest, 2 + (width < PROMPT_WIDTH))
    invitation = _NOWHERE
    if inviting and invites_in_a_column(width, height):
        rest, invitation = rest.split_vertical(width - INVITATION_SIZE.width)
    rest, rules = _foot(rest, min(rule_lines, rest.height - 2))

    if rest.width >= _RING.width and rest.height >= _RING.height:
        felt, log = rest.split_vertical(width - max(min(48, width // 4), INVITATION_SIZE.width * inviting))
        if inviting and not invitation and log.height > INVITATION_SIZE.height:
            invitation, log = log.split_horizontal(INVITATION_SIZE.height + 1)
        places, centre = _around(felt, seats)
        return Layout(header, felt, True, _within(felt, places), centre, log, rules, prompt, hand, keys, invitation)

    places = _in_rows(rest, seats, spare=7 if not rule_lines else 5)
    band = rest.split_horizontal(min(rest.height, places[-1].bottom - rest.y if places else 0))[1]
    if rest.width < 64:
        centre, log = band.split_horizontal(min(band.height, max(2, min(6, band.height - 3), band.height // 2)))
    else:
        centre, log = band.split_vertical(rest.width - max(26, rest.width * 2 // 5))
    return Layout(header, rest, False, _within(rest, places), centre, log, rules, prompt, hand, keys, invitation)


def _hand_height(width: int, height: int, rule_lines: int) -> int:
    """A tall narrow window, such as a phone's, has two rows of cards, so that they are large enough to tap."""
    if width < 64 and (free := height - rule_lines) >= _ROOM_FOR_TWO_ROWS:
        return 2 * ((MEDIUM if free >= _ROOM_FOR_TWO_LARGER_ROWS else SMALL).height + HAND_MARGIN)
    return _card_size(width, height, rule_lines).height + HAND_MARGIN


def _card_size(width: int, height: int, rule_lines: int) -> CardSize:
    if width < 64 or height < 24:
        return SMALL
    if width >= 170 and height >= 56:
        return HUGE
    # Besides the felt there are the header, the prompt and the keys.
    for_the_felt = height - 4 - rule_lines - LARGE.height - HAND_MARGIN
    return LARGE if width >= _RING.width and for_the_felt >= _RING.height else MEDIUM


def invites_in_a_column(width: int, height: int) -> bool:
    """Whether an invitation has a column of its own. Beside a large ring of seats, it goes above the log."""
    above_the_log = width >= _RING.width and height >= _ROOM_ABOVE_THE_LOG
    has_room = width >= PROMPT_WIDTH + INVITATION_SIZE.width and height >= INVITATION_SIZE.height + 2
    return has_room and not above_the_log


def _strip(area: Region, narrow: bool, seats: int, has_hand: bool, rule_lines: int) -> Layout:
    """The hand, the prompt and the pile come first. Seats that don't fit get no places, and share one line."""
    rest, keys = _foot(area, 1)
    rest, hand = _foot(rest, SMALL.height + HAND_MARGIN if has_hand else 0)
    rest, prompt = _foot(rest, 2)
    rest, rules = _foot(rest, min(rule_lines, rest.height))
    header, rest = rest.split_horizontal(int(rest.height > _PILE_ROWS + 1))
    places = _in_rows(rest, seats, spare=_PILE_ROWS + 2)
    used = places[-1].bottom - rest.y if places else 0
    if used > rest.height - _PILE_ROWS:
        places, used = (), int(rest.height > _PILE_ROWS)
    band = rest.split_horizontal(used)[1]
    if narrow:
        centre, log = band.split_horizontal(min(band.height, max(_PILE_ROWS, band.height - 2)))
    else:
        centre, log = band.split_vertical(area.width - max(26, area.width * 2 // 5))
    return Layout(header, rest, False, _within(rest, places), centre, log, rules, prompt, hand, keys)


def _within(felt: Region, places: tuple[Region, ...]) -> tuple[Region, ...]:
    return tuple(place.translate(-felt.offset) for place in places)


def _foot(region: Region, height: int) -> tuple[Region, Region]:
    return region.split_horizontal(region.height - height) if height > 0 else (region, _NOWHERE)


def _in_rows(region: Region, seats: int, spare: int) -> tuple[Region, ...]:
    """Boxes if they leave `spare` rows for the pile, and otherwise a line each."""
    rows = ceil(seats / max(1, region.width // 16))
    if rows * BOX_HEIGHT <= region.height - spare:
        columns, height = ceil(seats / max(1, rows)), BOX_HEIGHT
    else:
        fewest = max(1, region.width // 38)
        columns, height = min(max(fewest, ceil(seats / max(1, region.height - spare))), region.width // 13), 1
    pitch = min(region.width // max(1, columns), 24 if height > 1 else 40)
    left = region.x + (region.width - pitch * columns) // 2
    gap = int(height > 1 and pitch > 17)
    return tuple(
        Region(left + index % columns * pitch + gap, region.y + index // columns * height, pitch - gap, height)
        for index in range(seats)
    )


def _around(felt: Region, seats: int) -> tuple[tuple[Region, ...], Region]:
    """Clockwise from the foot of the table, which is the order of play."""
    each_side = 0 if seats < 3 else 1 if seats <= 8 else 2 if seats <= 12 else 3
    margin = int(felt.height >= ROOMY_RING)
    across = seats - 2 * each_side
    near = (across + 1) // 2 if seats > 5 else min(1, across)
    far = across - near
    width = min(26 if felt.width > 150 else 20, (felt.width - 4) // max(near, far, 1) - 1)

    def along(count: int, y: int) -> list[Region]:
        span = min(felt.width - 4, count * (width + 14))
        middles = [felt.x + (felt.width - span) // 2 + span * (2 * index + 1) // (2 * count) for index in range(count)]
        return [Region(middle - width // 2, y, width, BOX_HEIGHT) for middle in middles]

    def down(x: int) -> list[Region]:
        top, span = felt.y + BOX_HEIGHT + margin, felt.height - 2 * (BOX_HEIGHT + margin)
        middles = [top + span * (2 * index + 1) // (2 * each_side) for index in range(each_side)]
        return [Region(x, middle - 1, width, BOX_HEIGHT) for middle in middles]

    foot = along(near, felt.bottom - BOX_HEIGHT - margin)[::-1]
    ring = foot + down(felt.x + 1)[::-1] + along(far, felt.y + margin) + down(felt.right - width - 1)
    first = (near - 1) // 2
    return tuple(ring[first:] + ring[:first]), felt.shrink((BOX_HEIGHT + 2 * margin, width + 2 + margin) * 2)
