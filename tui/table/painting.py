"""Paints the whole table by giving each region to its painter."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region

from server.table.views import View
from server.words import rulebook
from server.words.lesson import COACHING
from tui.drawing.canvas import Canvas, clipped, wrapped
from tui.drawing.look import Colour
from tui.invitation import FINGERPRINT
from tui.table import panels
from tui.table.hand import paint_face_down, paint_hand
from tui.table.layout import Layout, lay_out
from tui.table.pile import last_play, paint_pile
from tui.table.prompt import Prompt, prompt
from tui.table.seats import paint_seats
from tui.table.sidebar import paint_sidebar

if TYPE_CHECKING:
    from tui.table.scene import TableScene


class Places(NamedTuple):
    """What the top coat needs to know of the one under it."""

    seats: dict[str, Region]
    centre: Region
    banner: Region
    prompt: Region
    said: Prompt


def paint_table(canvas: Canvas, scene: TableScene) -> Places:
    view, selection, look = scene.view, scene.moves.selection, scene.app.look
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

    header = (view.table, view.round, view.last_round, view.settings, view.saved, view.watchers)
    canvas.reuse(layout.header, header, partial(_paint_header, canvas, layout.header, view))
    _paint_felt(canvas, layout)
    seats, centre, banner = _paint_middle(canvas, layout, scene)
    if rules:
        _paint_rules(canvas, layout.rules, rules, coaching=bool(view.lesson))

    # Most moves change neither somebody else's hand nor what their keys do.
    choice = (view.phase, view.hand, view.legal, selection.cards, selection.set_aside, look)
    if seat and seat.name in view.party.face_down:
        paint_face_down(canvas, layout.hand, seat.cards, scene.moves.confirm)
    elif dealt_in:
        canvas.reuse(
            layout.hand, choice, partial(paint_hand, canvas, layout.hand, selection, look, scene.moves.tap_card)
        )
    if scene.typing:
        scene.paint_keys(canvas, layout.keys)
    else:
        offered = (tuple(action.do for action in view.actions), view.your_turn, bool(view.square), bool(view.lesson))
        keys = (choice, offered, scene.voice, view.rules, scene.app.client.read_only)
        canvas.reuse(layout.keys, keys, partial(scene.paint_keys, canvas, layout.keys))
    return Places(seats, centre, banner, layout.prompt, _prompt(scene, canvas.width))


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


def _paint_middle(canvas: Canvas, layout: Layout, scene: TableScene) -> tuple[dict[str, Region], Region, Region]:
    """Returns where the seats, the centre and a banner are."""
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
        seats = paint_seats(canvas, layout, view, scene.voice)
    paint_sidebar(canvas, log, scene)
    match view.phase:
        case "deal":
            panels.paint_deal(canvas, centre, view, scene.voice)
        case "waiting":
            panels.paint_waiting(canvas, centre, view, scene.app.address)
        case "exchange" if view.your_trade:
            whole = centre if layout.ring else centre.union(log)
            if wanted:
                panels.paint_ranks(canvas, whole, view.rules.ranks, view.your_trade, wanted, scene.moves.tap_rank)
            else:
                canvas.fill(room := centre if centre.height > 2 else whole, Colour.FELT)
                panels.paint_exchange(canvas, room, view, look)
        case "exchange":
            panels.paint_exchange(canvas, centre, view, look)
        case "play":
            shown = (view.pile, last_play(view), bool(view.moves), view.rules, look)
            canvas.reuse(centre, shown, partial(paint_pile, canvas, centre, view, look))
        case "results":
            panels.paint_results(canvas, centre, view)
    roomy = layout.ring and view.phase in ("deal", "play") and centre.height >= 20
    return seats, centre, centre.shrink((0, centre.width // 6, 0, centre.width // 6)) if roomy else log


def _paint_rules(canvas: Canvas, region: Region, rows: list[str], coaching: bool) -> None:
    canvas.fill(region, Colour.SKY if coaching else Colour.PLATE)
    x = max(1, (region.width - max(map(len, rows), default=0)) // 2)
    for y, row in zip(region.line_range, rows, strict=False):
        canvas.put(x, y, row, Colour.BLACK if coaching else Colour.MOSS)
