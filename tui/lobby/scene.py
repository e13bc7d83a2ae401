"""The lobby: ways to start, and the live list of tables."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region

from server.game.events import Event
from server.game.rules import PRESETS
from server.lobby.commands import (
    ClaimSeat,
    Join,
    Mute,
    QuickPlay,
    Rejoin,
    Rename,
    Say,
    ShowScores,
    Solo,
    Tutorial,
    Unmute,
    Watch,
)
from server.lobby.views import Listing, LobbyView
from server.table.events import Notice, Reacted, Said
from server.words import rulebook
from server.words.lesson import LEVELS
from server.words.narrator import Line, Narrator
from server.words.voice import Voice, counted
from tui.admin import admin_controls
from tui.drawing.canvas import Canvas, Tap, clipped, width_of, wrapped
from tui.drawing.look import Colour
from tui.drawing.tiles import Tile
from tui.history import history_controls
from tui.invitation import paint_invitation
from tui.lobby import banner
from tui.lobby.new_table import NewTable
from tui.scene import Control, Scene

if TYPE_CHECKING:
    from tui.app import PresidentsApp

_WIDEST = 100


class Row(NamedTuple):
    # A key, or a table's code. The cursor follows this, so it stays put when the list changes.
    id: str
    run: Tap
    label: str = ""
    note: str = ""
    table: Listing | None = None


class LobbyScene(Scene):
    def __init__(self, app: PresidentsApp, view: LobbyView) -> None:
        super().__init__(app)
        self.view = view
        self._cursor = ""
        self._speakers: dict[str, None] = {}

    def update(self, view: LobbyView, events: list[Event]) -> None:
        self.view = view
        for event in events:
            if isinstance(event, Notice):
                self.log.add(Line(event.text, "loud"))
            elif isinstance(event, Said | Reacted) and (line := Narrator(PRESETS["classic"]).line(event)):
                self.log.add(line)
                self._speakers[event.player] = None

    @property
    def _voice(self) -> Voice:
        return Voice.in_lobby(self.view.family, self.app.client.player.preferences.points)

    def _ways_in(self) -> list[Row]:
        if self.view.read_only:
            return [Row("c", partial(self.ask, "Table code:", Watch), "Watch by code", "for a table that isn't listed")]
        return [
            Row("p", self.sender(QuickPlay()), "Quick play", "join a waiting table, or open one"),
            Row("n", self._new_table, "New table", "choose the rules, seats and pace"),
            Row("c", partial(self.ask, "Table code:", Join), "Join by code", "the four letters from a friend"),
            Row("s", self._solo, "Solo", "straight in against three bots"),
            Row("t", self.sender(Tutorial()), "Tutorial", "new to it? learn in three minutes"),
        ]

    def _rows(self) -> list[Row]:
        tables = [Row(each.code, partial(self._enter, each), table=each) for each in self.view.tables]
        return tables + self._ways_in() if self.view.read_only else self._ways_in() + tables

    def _current(self, rows: list[Row]) -> int:
        return next((index for index, row in enumerate(rows) if row.id == self._cursor), 0)

    def _step(self, step: int) -> None:
        rows = self._rows()
        self._cursor = rows[(self._current(rows) + step) % len(rows)].id

    def _enter(self, table: Listing) -> None:
        enter = self.sender(Watch(table.code) if self.view.read_only or table.full else Join(table.code))
        if table.empty and not self.view.read_only:
            claims = [
                (f"I am {name}: ask for my seat back", self.sender(ClaimSeat(name, table.code))) for name in table.empty
            ]
            self.app.choose(f"Table {table.code}", [("Watch" if table.full else "Join", enter), *claims])
        else:
            enter()

    def _new_table(self) -> None:
        self.app.push_screen(NewTable(self.app.client, self.view.family))

    def _solo(self) -> None:
        def opponents(rules: str) -> Tap:
            levels = [(words, self.sender(Solo(rules, level))) for level, words in LEVELS.items()]
            return partial(self.app.choose, "Which bots?", levels)

        self._choose_rules(opponents)

    def _choose_rules(self, then: Callable[[str], Tap]) -> None:
        self.app.choose(
            "Which rules?",
            [(f"{name}: {rulebook.blurb(name, self._voice)}", then(name)) for name in self.app.client.rule_sets()],
        )

    def _watch(self) -> None:
        choices = [
            (f"{each.code}  {', '.join(each.people)}", self.sender(Watch(each.code))) for each in self.view.tables
        ]
        self.app.choose("Watch a table", [*choices, ("By code…", partial(self.ask, "Table code:", Watch))])

    def _rules(self) -> None:
        def page(name: str) -> Tap:
            rules = self.app.client.rule_sets()[name]
            return partial(self.app.show_page, f"The rules: {name}", rulebook.in_full(rules, self._voice))

        self._choose_rules(page)

    def controls(self) -> Iterator[Control]:
        rows = self._rows()
        row = rows[self._current(rows)]
        yield Control(("down", "tab"), partial(self._step, 1), "choose", cap="↑↓")
        yield Control(("up",), partial(self._step, -1))
        joins = row.table and not row.table.full and not self.view.read_only
        yield Control(("enter", "g"), row.run, "join" if joins else "watch" if row.table else "go")
        for number, table in enumerate(self.view.tables[:9], 1):
            yield Control((str(number),), partial(self._enter, table))
        for way in self._ways_in():
            yield Control((way.id,), way.run)
        if not self.view.read_only:
            watch = self.sender(Watch(row.table.code)) if row.table else self._watch
            yield Control(("w",), watch, "watch", "Watch a table")
            yield Control(("/",), partial(self.ask, "Say:", Say), "talk", "Say something to the lobby")
            yield Control((), partial(self.ask, "New name:", Rename), menu="Change your name")
        yield Control(("l",), self.sender(ShowScores()), "leaders", "The leaderboards")
        yield from history_controls(self)
        muted = list(self.view.muted)
        if speakers := [name for name in self._speakers if name not in (self.view.you, *muted)]:
            yield Control((), self.picker("Mute", speakers[::-1], Mute), menu="Mute somebody")
        if muted:
            yield Control((), self.picker("Unmute", muted, Unmute), menu="Unmute somebody")
        if not self.view.read_only:
            yield Control((), partial(self.ask, "Token:", Rejoin), menu="Get a seat back with its token")
        yield from admin_controls(self)
        yield Control((), self.app.open_settings, menu="Settings")
        yield Control(("?",), self._rules, "rules", "Read the rules")
        yield Control(("q",), self.app.exit, "quit", "Quit")
        yield Control(("m", "escape"), self.open_menu, "menu")

    def tiles(self, area: Region) -> list[Tile]:
        roomy, look = area.height >= (30 if self.view.read_only else 24), self.app.look
        top, rest = area.split_horizontal(banner.HEIGHT + 2 * (area.height >= 32) if roomy else 1)
        return [
            Tile(area, ("lobby", top, look), lambda canvas: banner.paint_banner(canvas, top, look)),
            Tile(rest, None, lambda canvas: self._paint(canvas, rest)),
        ]

    def _paint(self, canvas: Canvas, region: Region) -> None:
        body, keys = region.split_horizontal(region.height - 1 - (canvas.width < 60))
        margin = max(0, (canvas.width - _WIDEST) // 2)
        body = body.shrink((0, margin, 0, margin))
        greeting = "Pick a table to watch." if self.view.read_only else f"Hello, {self.view.you}."
        x = canvas.put(body.x + 1, body.y, greeting, Colour.MUTED)
        if not self.view.saved:
            canvas.put(x + 1, body.y, " NOT SAVED ", on=Colour.ALERT, bold=True)
        body = body.shrink((1, 0, 0, 0))
        if self.view.read_only and body.width >= 76:
            body, beside = body.split_vertical(body.width - 40)
            paint_invitation(canvas, beside, self.app.address, self.app.look)
        elif self.view.read_only:
            body, below = body.split_horizontal(body.height - 4)
            paint_invitation(canvas, below, self.app.address, self.app.look)
        elif self.log.lines:
            body, chat = body.split_horizontal(body.height - max(3, body.height // 3))
            self.log.paint(canvas, chat)
        self._paint_rows(canvas, body)
        if notice := self.notice:
            rows = wrapped(notice, canvas.width - 2)
            for y, row in enumerate(rows, keys.y - len(rows)):
                canvas.fill(Region(0, y, canvas.width, 1), Colour.ALERT)
                canvas.centre(canvas.area, y, row, bold=True)
        self.paint_keys(canvas, keys)

    def _paint_rows(self, canvas: Canvas, region: Region) -> None:
        rows, ways, tables = self._rows(), self._ways_in(), self.view.tables
        current = rows[self._current(rows)]
        for y, row in enumerate(ways, region.y):
            _paint_row(canvas, Region(region.x, y, region.width, 1), row, row.id, row.id == current.id)
        listed = [row for row in rows if row.table]
        y = region.y + len(ways) + 1
        room = max(1, region.bottom - y - 1)
        first = max(0, listed.index(current) - room + 1) if current.table else 0
        more = len(listed) - first - room
        heading = f"── {counted(len(tables), 'table')}" + (f", {more} more below " if more > 0 else " ")
        canvas.put(region.x + 1, y, heading.ljust(region.width - 2, "─"), Colour.MUTED)
        if not tables:
            canvas.put(
                region.x + 4,
                y + 1,
                "None yet." if self.view.read_only else "None yet. Quick play opens one.",
                Colour.MUTED,
            )
        for index, row in enumerate(listed[first : first + room], first):
            line = Region(region.x, y + 1 + index - first, region.width, 1)
            _paint_row(canvas, line, row, str(index + 1) if index < 9 else " ", row.id == current.id)


def _paint_row(canvas: Canvas, line: Region, row: Row, key: str, current: bool) -> None:
    canvas.fill(line, Colour.GOLD if current else Colour.NIGHT)
    canvas.on_tap(line, row.run)
    accent, text, muted = (Colour.BLACK,) * 3 if current else (Colour.GOLD, Colour.TEXT, Colour.MUTED)
    x = canvas.put(line.x, line.y, f"{'▶' if current else ' '} {key} ", accent, bold=True)
    label, note = row.label.ljust(14), row.note
    if table := row.table:
        count = f"{len(table.people)}/{table.seats}"
        label = f"{table.code}  {clipped(table.rules, 9):9} {count:5} {table.state:9}"
        note = ", ".join((*table.people, *([counted(table.bots, "bot")] if table.bots else [])))
        note = f"{table.name}: {note}" if table.name else note
    x = canvas.put(x, line.y, label, text, bold=True)
    if (room := line.right - x - 2) >= (8 if row.table else width_of(note)):
        canvas.put(x + 1, line.y, clipped(note, room), muted)
