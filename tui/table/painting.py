"""Cuts the table into tiles, and gives each its painter and its key."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region

from server.game.rules import Rules
from server.table.views import SeatView, View
from server.words import rulebook
from server.words.lesson import COACHING
from server.words.voice import Voice
from tui.drawing.canvas import Canvas, clipped, wrapped
from tui.drawing.look import Colour
from tui.drawing.tiles import Tile
from tui.invitation import FINGERPRINT
from tui.table import panels
from tui.table.hand import paint_face_down, paint_hand
from tui.table.layout import Layout, lay_out
from tui.table.pile import last_play, paint_pile
from tui.table.prompt import Prompt, prompt
from tui.table.seats import seat_tiles
from tui.table.sidebar import sidebar_tile

if TYPE_CHECKING:
    from tui.table.scene import TableScene


class Places(NamedTuple):
    """What the top coat needs to know of the one under it."""

    seats: dict[str, Region]
    centre: Region
    banner: Region
    prompt: Region
    said: Prompt


def table_tiles(area: Region, scene: TableScene) -> tuple[list[Tile], Places]:
    view = scene.view
    seat = view.your_seat
    dealt_in = bool(seat and seat.status in ("playing", "out"))
    rules = _rule_lines(scene, area.width, dealt_in)
    layout = lay_out(area.width, area.height, len(view.seats), dealt_in, len(rules))
    centre, log = _centre_and_log(layout, view)
    # Where there is no ring, the new order takes the seats' place.
    seats = seat_tiles(layout, view, scene.voice) if layout.ring or view.phase != "results" else {}

    header = ("header", view.table, view.round, view.last_round, view.settings, view.saved, view.watchers)
    tiles = [
        Tile(area, ("felt", layout.felt, layout.ring), lambda canvas: _paint_felt(canvas, layout)),
        Tile(layout.header, header, lambda canvas: _paint_header(canvas, layout.header, view)),
        *seats.values(),
        *_middle(scene, centre, log, layout.ring),
    ]
    if rules:
        coaching = bool(view.lesson)
        paint = partial(_paint_rules, region=layout.rules, rows=rules, coaching=coaching)
        tiles.append(Tile(layout.rules, ("rules", rules, coaching), paint))
    tiles += _your_side(scene, layout, seat if dealt_in else None)
    # Left bare for the top coat.
    tiles.append(Tile(layout.prompt, "prompt", lambda canvas: None))

    roomy = layout.ring and view.phase in ("deal", "play") and centre.height >= 20
    # It needs two lines, even where the log has fewer.
    banner = (
        centre.shrink((0, centre.width // 6, 0, centre.width // 6))
        if roomy
        else log._replace(height=max(2, log.height))
    )
    places = {name: tile.region for name, tile in seats.items()}
    return tiles, Places(places, centre, banner, layout.prompt, _prompt(scene, area.width))


def _rule_lines(scene: TableScene, width: int, dealt_in: bool) -> tuple[str, ...]:
    view = scene.view
    if view.lesson:
        rows = wrapped(scene.voice.say(COACHING[view.lesson.topic]), min(78, width - 2))
        # Always as tall, so that the table doesn't jump about between steps.
        return rows + ("",) * ((2 if width >= 64 else 3) - len(rows))
    if (scene.showing_rules or not dealt_in) and view.phase != "results" and view.your_seat:
        return _five_lines(view.rules, scene.voice._replace(you=None), width - 2)
    return ()


@lru_cache(maxsize=64)
def _five_lines(rules: Rules, voice: Voice, width: int) -> tuple[str, ...]:
    return tuple(row for line in rulebook.in_five_lines(rules, voice) for row in wrapped(line, width))


def _centre_and_log(layout: Layout, view: View) -> tuple[Region, Region]:
    if view.phase != "results" or layout.ring:
        return layout.centre, layout.log
    if layout.log.x:
        return layout.felt.split_vertical(layout.log.x)
    return layout.felt.split_horizontal(min(len(view.ranking) + 3, layout.felt.height - 2))


def _middle(scene: TableScene, centre: Region, log: Region, ring: bool) -> list[Tile]:
    view, look, wanted = scene.view, scene.app.look, scene.moves.selection.wanted
    if view.phase == "play":
        shown = ("pile", view.pile, last_play(view), bool(view.moves), view.rules, look)
        return [Tile(centre, shown, lambda canvas: paint_pile(canvas, centre, view, look)), sidebar_tile(log, scene)]
    trade = view.your_trade if view.phase == "exchange" else None
    # A trade takes the log's place where it needs the room.
    crowded = trade and not ring and (wanted or centre.height <= 2)
    region = centre.union(log) if crowded else centre

    def paint(canvas: Canvas) -> None:
        if view.phase == "waiting":
            panels.paint_waiting(canvas, region, view, scene.app.address)
        elif view.phase == "deal":
            panels.paint_deal(canvas, region, view, scene.voice)
        elif view.phase == "results":
            panels.paint_results(canvas, region, view)
        elif trade and wanted:
            panels.paint_ranks(canvas, region, view.rules.ranks, trade, wanted, scene.moves.tap_rank)
        else:
            panels.paint_exchange(canvas, region, view, look)

    return [Tile(region, None, paint), *([] if crowded else [sidebar_tile(log, scene)])]


def _your_side(scene: TableScene, layout: Layout, seat: SeatView | None) -> Iterator[Tile]:
    """The hand, for a seat that has been dealt one, and the keys. Most moves by other people change neither."""
    view, moves, look = scene.view, scene.moves, scene.app.look
    selection, hand = moves.selection, layout.hand
    choice = ("hand", view.phase, view.hand, view.legal, selection.cards, selection.set_aside, look)
    if seat and seat.name in view.party.face_down:
        yield Tile(hand, ("backs", seat.cards), lambda canvas: paint_face_down(canvas, hand, seat.cards, moves.confirm))
    elif seat:
        yield Tile(hand, choice, lambda canvas: paint_hand(canvas, hand, selection, look, moves.tap_card))
    keys = None if scene.typing else ("keys", scene.what_keys_do())
    yield Tile(layout.keys, keys, lambda canvas: scene.paint_keys(canvas, layout.keys))


def _prompt(scene: TableScene, width: int) -> Prompt:
    said = prompt(scene.view, scene.moves.selection, scene.voice)
    if scene.view.you is None and not said.detail:
        invitation = f"Join: {scene.app.address.command()}"
        return said._replace(detail=f"{invitation}, and {FINGERPRINT}" if width >= 80 else invitation)
    return said


def _paint_header(canvas: Canvas, region: Region, view: View) -> None:
    right = " NOT SAVED " if not view.saved else f"{len(view.watchers)} watching " if view.watchers else ""
    parts = [
        view.rules.name,
        f"round {view.round}{f' of {view.rules.match_rounds}' * bool(view.rules.match_rounds)}" if view.round else "",
        "the last" * view.last_round,
        view.settings.name,
    ]
    x = canvas.put(1, 0, f"Table {view.table}" if region.width >= 60 else view.table, Colour.GOLD, bold=True)
    canvas.put(x, 0, clipped("".join(f" · {part}" for part in parts if part), region.width - x - len(right) - 1))
    canvas.put(
        region.right - len(right),
        0,
        right,
        Colour.MUTED if view.saved else Colour.TEXT,
        None if view.saved else Colour.ALERT,
    )


def _paint_felt(canvas: Canvas, layout: Layout) -> None:
    if not layout.ring:
        canvas.fill(layout.felt, Colour.FELT)
        return
    # Two rounded slabs, the felt on the rail, which runs under the middle of the seats.
    rail = layout.felt.shrink((2, 6, 2, 6))
    for region, colour in ((rail, Colour.RAIL), (rail.shrink((1, 2, 1, 2)), Colour.FELT)):
        for row, inset in enumerate((10, 6, 3, 1, 0)):
            canvas.fill(region.shrink((row, inset, row, inset)), colour)


def _paint_rules(canvas: Canvas, region: Region, rows: tuple[str, ...], coaching: bool) -> None:
    canvas.fill(region, Colour.SKY if coaching else Colour.PLATE)
    x = max(1, (region.width - max(map(len, rows), default=0)) // 2)
    for y, row in zip(region.line_range, rows, strict=False):
        canvas.put(x, y, row, Colour.BLACK if coaching else Colour.MOSS)
