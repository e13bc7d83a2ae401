"""The form for a new table: one row for each setting, with a line that explains its value."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Key
from textual.widgets import OptionList, Static

from server.game.refusal import Refused
from server.game.rules import OPTIONS, PRESETS, Option, Value
from server.lobby.client import Client
from server.lobby.commands import Create
from server.lobby.text import TABLE_NAME_CELLS, clean
from server.words.rulebook import BLURBS
from tui.dialogs import Dialog

_OPEN, _NAME = "open", "name"
_TABLE: dict[str, Option] = {
    "pace": Option(
        "Pace",
        {
            "normal": "Bots and automatic passes take about a second.",
            "fast": "Short pauses, for people who know the game.",
            "instant": "No pauses, countdowns or automatic passes. Meant for programs.",
            "relaxed": "Long pauses, with time to follow every move.",
        },
    ),
    "turn_clock": Option(
        "Turn clock",
        {
            **{
                seconds: f"After {seconds} seconds a bot moves for you. Never when you play alone."
                for seconds in (15, 30, 60)
            },
            0: "No clock: the table waits for ever.",
        },
    ),
    "listed": Option(
        "Listed",
        {True: "Anybody in the lobby can see it and join.", False: "Only people who know its code can join or watch."},
    ),
}


class NewTable(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down,tab", "move(1)", priority=True),
        Binding("left", "turn(-1)", priority=True),
        Binding("right", "turn(1)", priority=True),
        Binding("enter", "open", priority=True),
    ]
    FOOT = "←→ change · enter open · esc back"

    def __init__(self, client: Client) -> None:
        super().__init__("New table")
        self._client = client
        self._values: dict[str, Any] = {
            "rules": "classic",
            "seats": 8,
            "pace": "normal",
            "turn_clock": 30,
            "listed": True,
            _NAME: "",
        }
        self._values |= PRESETS["classic"].options
        self._rows = [_OPEN, "rules", "seats", *_TABLE, _NAME, *OPTIONS]
        self._list = OptionList(*map(self._prompt, self._rows))
        self._meaning = Static(id="meaning")

    def body(self) -> ComposeResult:
        yield self._list
        yield self._meaning

    def on_mount(self) -> None:
        self._list.highlighted = 1

    @property
    def _row(self) -> str:
        return self._rows[self._list.highlighted or 0]

    def _option(self, row: str) -> Option:
        if row == "rules":
            return Option("Rules", {name: BLURBS[name] for name in PRESETS})
        if row == "seats":
            rules = PRESETS[self._values["rules"]]
            sizes = range(rules.min_players, rules.max_players + 1)
            return Option(
                "Seats", {size: f"Room for {size}. Bots make up the numbers if too few come." for size in sizes}
            )
        return _TABLE.get(row) or OPTIONS[row]

    def _prompt(self, row: str) -> Content:
        if row == _OPEN:
            return Content.styled("[ Open the table ]", "bold")
        if row == _NAME:
            return Content(f"{'Name':17} {self._values[_NAME] or '(none)'}")
        return Content(f"{self._option(row).label:17} ‹{_shown(row, self._values[row])}›")

    def _redraw(self, *rows: str) -> None:
        for row in rows:
            self._list.replace_option_prompt_at_index(self._rows.index(row), self._prompt(row))
        row = self._row
        fixed = {_OPEN: "Friends can join once it is open.", _NAME: "Type a name for the table, if you like."}
        self._meaning.update(Content(fixed.get(row) or self._option(row).meanings[self._values[row]]), layout=False)

    def action_move(self, step: int) -> None:
        self._list.highlighted = ((self._list.highlighted or 0) + step) % len(self._rows)

    def action_turn(self, step: int) -> None:
        row = self._row
        if row in (_OPEN, _NAME):
            return
        values = list(self._option(row).meanings)
        self._values[row] = values[(values.index(self._values[row]) + step) % len(values)]
        if row == "rules":
            rules = PRESETS[self._values[row]]
            self._values |= rules.options | {
                "seats": max(rules.min_players, min(self._values["seats"], rules.max_players))
            }
            self._redraw("seats", *OPTIONS)
        self._redraw(row)

    def action_open(self) -> None:
        settings = dict(self._values)
        options = {name: settings.pop(name) for name in OPTIONS}
        try:
            self._client.send(Create(options=options, **settings))
        except Refused as refusal:
            self._meaning.update(Content.styled(refusal.reason, "bold reverse"), layout=False)
        else:
            self.action_close()

    def on_key(self, event: Key) -> None:
        if self._row != _NAME:
            return
        name = self._values[_NAME]
        if event.key == "backspace":
            name = name[:-1]
        elif event.is_printable and event.character:
            name += clean(event.character) or " "
        self._values[_NAME] = name[:TABLE_NAME_CELLS]
        self._redraw(_NAME)

    def on_option_list_option_highlighted(self) -> None:
        self._redraw()

    def on_option_list_option_selected(self) -> None:
        if self._row == _OPEN:
            self.action_open()
        else:
            self.action_turn(1)


def _shown(row: str, value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if row == "turn_clock":
        return f"{value} s" if value else "none"
    return str(value).replace("-", " ")
