"""The table's top coat: countdowns, notices, cues and effects, which come and go with no move being made."""

from __future__ import annotations

from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from textual.geometry import Region

from server.table.views import Clock
from tui.drawing.canvas import Canvas, clipped, width_of, wrapped
from tui.drawing.look import Colour
from tui.table import panels
from tui.table.painting import Places
from tui.table.prompt import Prompt
from tui.table.sidebar import paint_banner

if TYPE_CHECKING:
    from tui.table.scene import TableScene


def paint_moments(canvas: Canvas, scene: TableScene, places: Places) -> None:
    view = scene.view
    _paint_prompt(canvas, places.prompt, places.said, scene)
    if view.phase == "play" and view.party.dead and places.centre.height >= 5:
        seconds = scene.seconds_until(view.party.sweep_by) if view.party.sweep_by else None
        panels.paint_dead_cards(canvas, places.centre, view, seconds, partial(scene.press_control, "w"))
    for name, reaction in scene.moments.reactions.items():
        if seat := places.seats.get(name):
            canvas.put(seat.right - len(reaction) - 1, seat.bottom - 1, reaction, Colour.BLACK, Colour.SKY, bold=True)
    paint_banner(canvas, places.banner, scene)
    scene.moments.paint_effect(canvas, places.seats, places.centre)


def _paint_prompt(canvas: Canvas, region: Region, said: Prompt, scene: TableScene) -> None:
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
