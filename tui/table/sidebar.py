"""The column beside the felt: a cue or a question, what stands at this table, and the log."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from server.words import party
from server.words.voice import listed
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import Colour
from tui.drawing.tiles import Tile
from tui.invitation import paint_invitation
from tui.table.moments import Banner

if TYPE_CHECKING:
    from tui.table.scene import TableScene


def sidebar_tile(region: Region, scene: TableScene) -> Tile:
    standing, app = _standing(scene), scene.app
    inviting = scene.view.you is None and region.height >= 28
    key = ("sidebar", inviting and (app.address, app.look), *standing, scene.log.showing(region.height))
    return Tile(region, key, lambda canvas: _paint_sidebar(canvas, region, scene, standing, inviting))


def _paint_sidebar(
    canvas: Canvas, region: Region, scene: TableScene, standing: list[tuple[str, Colour]], inviting: bool
) -> None:
    if inviting:
        region = region.shrink((paint_invitation(canvas, region, scene.app.address, scene.app.look) + 1, 0, 0, 0))
    # On a phone the log needs every line, and the rules are behind `?`.
    rows = [(row, colour) for text, colour in standing for row in wrapped(text, region.width - 2)]
    rows = rows[: (region.height - 1) // 2]
    pinned, rest = region.split_horizontal(len(rows))
    canvas.fill(pinned, Colour.PLATE)
    for y, (row, colour) in enumerate(rows, region.y):
        canvas.put(region.x + 1, y, row, colour)
    scene.log.paint(canvas, rest)


def _standing(scene: TableScene) -> list[tuple[str, Colour]]:
    state, voice = scene.view.party, scene.voice
    lines = [(f"Fetch for {listed(state.wanted)}", Colour.SKY)] if state.wanted else []
    return lines + [
        (f"♛ {party.rule_text(rule, scene.view.rules, voice)}", Colour.GOLD) for rule in reversed(state.house_rules)
    ]


def banner_tile(region: Region, scene: TableScene) -> Tile | None:
    """Across the top of the region. A cue is brief, so it goes before a question."""
    view = scene.view
    if cue := scene.moments.banner:
        return Tile(region, cue, lambda canvas: _paint(canvas, region, cue))
    if asked := party.question(view, scene.voice):
        return Tile(region, ("question", asked), lambda canvas: _paint_question(canvas, region, asked[1], scene))
    if view.party.sweep_by and view.party.clearer == view.you:
        call = Banner(f"SWEEP! {scene.seconds_until(view.party.sweep_by)}", "press w", Colour.SKY)
        sweep = partial(scene.press_control, "w")
        return Tile(region, call, lambda canvas: canvas.on_tap(_paint(canvas, region, call), sweep))
    return None


def _paint_question(canvas: Canvas, region: Region, question: str, scene: TableScene) -> None:
    box = _paint(canvas, region, Banner(question, " ", Colour.SKY))
    for half, key, label in zip(box.split_vertical(box.width // 2), "yn", ("y  yes", "n  no"), strict=True):
        canvas.centre(half, box.bottom - 1, f"[ {label} ]", Colour.BLACK, bold=True)
        canvas.on_tap(half, partial(scene.press_control, key))


def _paint(canvas: Canvas, region: Region, banner: Banner) -> Region:
    rows = wrapped(banner.headline, region.width - 2)[: max(1, region.height - 1)]
    padding = int(region.height >= len(rows) + 6)
    box = Region(region.x, region.y, region.width, len(rows) + 1 + padding * (1 + bool(banner.detail.strip())))
    canvas.fill(box, banner.colour)
    for y, row in enumerate(rows, box.y + padding):
        canvas.centre(box, y, row, Colour.BLACK, bold=True)
    canvas.centre(box, box.y + padding + len(rows), banner.detail, Colour.BLACK)
    return box
