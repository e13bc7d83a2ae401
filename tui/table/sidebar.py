"""The column beside the felt: a cue or a question, what stands at this table, and the log."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from server.words import party
from server.words.voice import listed
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import Colour
from tui.invitation import paint_invitation
from tui.table.moments import Banner

if TYPE_CHECKING:
    from tui.table.scene import TableScene


def paint_sidebar(canvas: Canvas, region: Region, scene: TableScene) -> None:
    if scene.view.you is None and region.height >= 28:
        region = region.shrink((paint_invitation(canvas, region, scene.app.address, scene.app.look) + 1, 0, 0, 0))
    # On a phone the log needs every line, and the rules are behind `?`.
    rows = [(row, colour) for text, colour in _standing(scene) for row in wrapped(text, region.width - 2)]
    rows = rows[: (region.height - 1) // 2]
    pinned, rest = region.split_horizontal(len(rows))
    canvas.fill(pinned, Colour.PLATE)
    for y, (row, colour) in enumerate(rows, region.y):
        canvas.put(region.x + 1, y, row, colour)
    scene.log.paint(canvas, rest)


def _standing(scene: TableScene) -> list[tuple[str, Colour]]:
    state, voice = scene.view.party, scene.voice
    lines = [(f"Fetch for {listed(state.wanted)}", Colour.SKY)] if state.wanted else []
    return lines + [(f"♛ {party.rule_text(rule, voice)}", Colour.GOLD) for rule in reversed(state.house_rules)]


def paint_banner(canvas: Canvas, region: Region, scene: TableScene) -> None:
    """Across the top of the region. A cue is brief, so it goes before a question."""
    view = scene.view
    if banner := scene.moments.banner:
        _paint(canvas, region, banner)
    elif asked := party.question(view, scene.voice):
        box = _paint(canvas, region, Banner(asked[1], " ", Colour.SKY))
        for half, key, label in zip(box.split_vertical(box.width // 2), "yn", ("y  yes", "n  no"), strict=True):
            canvas.centre(half, box.bottom - 1, f"[ {label} ]", Colour.BLACK, bold=True)
            canvas.on_tap(half, partial(scene.press_control, key))
    elif view.party.sweep_by and view.party.clearer == view.you:
        seconds = scene.seconds_until(view.party.sweep_by)
        canvas.on_tap(
            _paint(canvas, region, Banner(f"SWEEP! {seconds}", "press w", Colour.SKY)),
            partial(scene.press_control, "w"),
        )


def _paint(canvas: Canvas, region: Region, banner: Banner) -> Region:
    rows = wrapped(banner.headline, region.width - 2)[: max(1, region.height - 1)]
    padding = int(region.height >= len(rows) + 6)
    box = Region(region.x, region.y, region.width, len(rows) + 1 + padding * (1 + bool(banner.detail.strip())))
    canvas.fill(box, banner.colour)
    for y, row in enumerate(rows, box.y + padding):
        canvas.centre(box, y, row, Colour.BLACK, bold=True)
    canvas.centre(box, box.y + padding + len(rows), banner.detail, Colour.BLACK)
    return box
