"""The table's top coat: countdowns, notices, cues and effects, which come and go with no move being made."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from textual.geometry import Region

from server.table.views import Clock
from tui.drawing.canvas import Canvas, clipped, width_of, wrapped
from tui.drawing.look import Colour
from tui.drawing.tiles import Tile
from tui.table import panels
from tui.table.painting import Places
from tui.table.prompt import Prompt
from tui.table.sidebar import banner_tile

if TYPE_CHECKING:
    from tui.table.scene import TableScene


def passing_tiles(scene: TableScene, places: Places) -> Iterator[Tile]:
    view = scene.view
    yield _prompt_tile(places.prompt, places.said, scene)
    if view.phase == "play" and view.party.dead and places.centre.height >= 5:
        seconds = scene.seconds_until(view.party.sweep_by) if view.party.sweep_by else None
        key = ("dead", view.party.dead, view.party.clearer, view.party.clearer == view.you, seconds)
        sweep = partial(scene.press_control, "w")
        yield Tile(
            places.centre, key, lambda canvas: panels.paint_dead_cards(canvas, places.centre, view, seconds, sweep)
        )
    for name, reaction in scene.moments.reactions.items():
        if seat := places.seats.get(name):
            yield Tile(seat, ("reaction", reaction), partial(_paint_reaction, seat=seat, reaction=reaction))
    if banner := banner_tile(places.banner, scene):
        yield banner
    if effect := scene.moments.effect_tile(places.seats, places.centre):
        yield effect


def _paint_reaction(canvas: Canvas, seat: Region, reaction: str) -> None:
    canvas.put(seat.right - len(reaction) - 1, seat.bottom - 1, reaction, Colour.BLACK, Colour.SKY, bold=True)


def _prompt_tile(region: Region, said: Prompt, scene: TableScene) -> Tile:
    countdown = _countdown(scene, scene.view.clock, bar=region.width >= 64) if scene.view.clock else ""
    notice, ground = scene.notice, Colour.ALERT
    if not notice and scene.hint[:2] == (scene.view.version, scene.moves.selection.cards):
        notice, ground = scene.hint[2], Colour.BACK

    def paint(canvas: Canvas) -> None:
        _paint_prompt(canvas, region, said, countdown, notice, ground)
        if said.colour:
            canvas.on_tap(region, scene.moves.confirm if said.colour is Colour.GOLD else lambda: scene.press("space"))

    return Tile(region, (said, countdown, notice, ground), paint)


def _paint_prompt(canvas: Canvas, region: Region, said: Prompt, countdown: str, notice: str, ground: Colour) -> None:
    first, second = region.split_horizontal(1)
    canvas.fill(first, said.colour or Colour.PLATE)
    headline = said.headline
    if countdown:
        headline = f"{clipped(headline, region.width - width_of(countdown) - 2)}  {countdown}"
    canvas.centre(first, first.y, headline, Colour.BLACK if said.colour else Colour.TEXT, bold=True)

    canvas.fill(second, ground if notice or said.warning else Colour.FELT)
    rows = wrapped(notice or said.detail, region.width)
    if len(rows) > 1 and notice:
        canvas.fill(first, ground)
        canvas.centre(first, first.y, rows[0], bold=True)
        rows = rows[1:]
    canvas.centre(second, second.y, rows[0], bold=bool(notice))


def _countdown(scene: TableScene, clock: Clock, bar: bool) -> str:
    seconds = scene.seconds_until(clock.deadline)
    full = min(10, ceil(10 * seconds / clock.seconds))
    return f"{'▰' * full}{'▱' * (10 - full)} {seconds:2}s" if bar else f"{seconds:2}s"
