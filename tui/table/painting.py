"""Paints the whole table by giving each region to its painter."""

from __future__ import annotations

from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from textual.geometry import Region

from server.table.views import Clock, View
from server.words import rulebook
from server.words.lesson import COACHING
from tui.drawing.canvas import Canvas, clipped, width_of, wrapped
from tui.drawing.look import Colour
from tui.invitation import FINGERPRINT
from tui.table import panels
from tui.table.hand import paint_face_down, paint_hand
from tui.table.layout import Layout, lay_out
from tui.table.pile import paint_pile
from tui.table.prompt import prompt
from tui.table.seats import paint_seats
from tui.table.sidebar import paint_banner, paint_sidebar

if TYPE_CHECKING:
    from tui.table.scene import TableScene


def paint_table(canvas: Canvas, scene: TableScene) -> None:
    view = scene.view
    seat = view.your_seat
    dealt_in = bool(seat and seat.status in ("playing", "out"))
    rules: list[str] = []
    if view.lesson:
        rules = list(wrapped(scene.voice.say(COACHING[view.lesson.topic]), min(78, canvas.width - 2)))
        # Always as tall, so that the table doesn't jump about between steps.
        rules += [""] * ((2 if canvas.width >= 64 else 3) - len(rules))
    elif seat and view.phase != "results" and (scene.showing_rules or not dealt_in):
        rules = [
            row for line in rulebook.in_five_lines(view.rules, scene.voice) for row in wrapped(line, canvas.width - 2)
        ]
    layout = lay_out(canvas.width, canvas.height, len(view.seats), dealt_in, len(rules))

    _paint_header(canvas, layout.header, view)
    _paint_felt(canvas, layout)
    _paint_middle(canvas, layout, scene)
    _paint_rules(canvas, layout.rules, rules, coaching=bool(view.lesson))
    _paint_prompt(canvas, layout.prompt, scene)
    if dealt_in:
        canvas.fill(layout.hand, Colour.FELT)
        if seat and seat.name in view.party.face_down:
            paint_face_down(canvas, layout.hand, seat.cards, scene.moves.confirm)
        else:
            paint_hand(canvas, layout.hand, scene.moves.selection, scene.app.look, scene.moves.tap_card)
    scene.paint_keys(canvas, layout.keys)


def _paint_header(canvas: Canvas, region: Region, view: View) -> None:
    right = " NOT SAVED " if not view.saved else f"{len(view.watchers)} watching " if view.watchers else ""
    parts = [
        view.rules.name,
        f"round {view.round}" if view.round else "",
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


def _paint_middle(canvas: Canvas, layout: Layout, scene: TableScene) -> None:
    view, look, wanted = scene.view, scene.app.look, scene.moves.selection.wanted
    centre, log = layout.centre, layout.log
    seats: dict[str, Region] = {}
    if view.phase == "results" and not layout.ring:
        # The new order takes the seats' place.
        if log.x:
            centre, log = layout.felt.split_vertical(log.x)
        else:
            centre, log = layout.felt.split_horizontal(min(len(view.ranking) + 3, layout.felt.height - 2))
    else:
        seats = paint_seats(canvas, layout, view, scene.voice, scene.moments.reactions)
    paint_sidebar(canvas, log, scene)
    match view.phase:
        case "deal":
            panels.paint_deal(canvas, centre, view, scene.voice)
        case "waiting":
            panels.paint_waiting(canvas, centre, view, scene.app.address)
        case "exchange" if view.your_trade:
            whole = centre if layout.ring else centre.union(log)
            if wanted:
                panels.paint_ranks(canvas, whole, view.your_trade, wanted, scene.moves.tap_rank)
            else:
                canvas.fill(room := centre if centre.height > 2 else whole, Colour.FELT)
                panels.paint_exchange(canvas, room, view, look)
        case "exchange":
            panels.paint_exchange(canvas, centre, view, look)
        case "play":
            paint_pile(canvas, centre, view, look)
            if view.party.dead and centre.height >= 5:
                seconds = scene.seconds_until(view.party.sweep_by) if view.party.sweep_by else None
                panels.paint_dead_cards(canvas, centre, view, seconds, partial(scene.press_control, "w"))
        case "results":
            panels.paint_results(canvas, centre, view)
    roomy = layout.ring and view.phase in ("deal", "play") and centre.height >= 20
    paint_banner(canvas, centre.shrink((0, centre.width // 6, 0, centre.width // 6)) if roomy else log, scene)
    scene.moments.paint_effect(canvas, seats, centre)


def _paint_rules(canvas: Canvas, region: Region, rows: list[str], coaching: bool) -> None:
    canvas.fill(region, Colour.SKY if coaching else Colour.PLATE)
    x = max(1, (region.width - max(map(len, rows), default=0)) // 2)
    for y, row in zip(region.line_range, rows, strict=False):
        canvas.put(x, y, row, Colour.BLACK if coaching else Colour.MOSS)


def _paint_prompt(canvas: Canvas, region: Region, scene: TableScene) -> None:
    said = prompt(scene.view, scene.moves.selection, scene.voice)
    if scene.view.you is None and not said.detail:
        invitation = f"Join: {scene.app.address.command()}"
        said = said._replace(detail=f"{invitation}, and {FINGERPRINT}" if region.width >= 80 else invitation)
    first, second = region.split_horizontal(1)
    canvas.fill(first, said.colour or Colour.PLATE)
    headline = said.headline
    if scene.view.clock:
        countdown = _countdown(scene, scene.view.clock, bar=region.width >= 64)
        headline = f"{clipped(headline, region.width - width_of(countdown) - 2)}  {countdown}"
    canvas.centre(first, first.y, headline, Colour.BLACK if said.colour else Colour.TEXT, bold=True)

    notice, ground = scene.notice, Colour.ALERT
    if not notice and scene.hint[:2] == (scene.view.version, scene.moves.selection.cards):
        notice, ground = scene.hint[2], Colour.BACK
    canvas.fill(second, ground if notice or said.warning else Colour.FELT)
    rows = wrapped(notice or said.detail, region.width)
    if len(rows) > 1 and notice:
        canvas.fill(first, ground)
        canvas.centre(first, first.y, rows[0], bold=True)
        rows = rows[1:]
    canvas.centre(second, second.y, rows[0], bold=bool(notice))
    if said.colour:
        canvas.on_tap(region, scene.moves.confirm if said.colour is Colour.GOLD else lambda: scene.press("space"))


def _countdown(scene: TableScene, clock: Clock, bar: bool) -> str:
    seconds = scene.seconds_until(clock.deadline)
    full = min(10, ceil(10 * seconds / clock.seconds))
    return f"{'▰' * full}{'▱' * (10 - full)} {seconds:2}s" if bar else f"{seconds:2}s"
