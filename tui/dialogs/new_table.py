"""The form for a new table."""

from typing import ClassVar

from msgspec import structs
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from server.game.options import GROUPS, OPTIONS, Option, Value
from server.game.refusal import Refused
from server.game.rules import Rules
from server.lobby.client import Client
from server.lobby.commands import Create
from server.lobby.text import TABLE_NAME_CELLS
from server.table.settings import DEFAULT_SEATS
from server.words.rulebook import blurb
from server.words.table_settings import TABLE_SETTINGS
from server.words.voice import Voice
from tui.dialogs.form import Form, Group, Row
from tui.widgets.controls import LineInput, button

_MORE = Group("More", "The turn clock, hints, and who can find the table.", ("turn_clock", "hints", "listed"))
_HOUSE_RULES = Group(
    "House rules",
    "Change any of the rules that you chose above.",
    [Group(label, about, names) for label, (about, names) in GROUPS.items()],
)


class NewTable(Form):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("o", "open")]

    def __init__(self, client: Client) -> None:
        family, usual = client.lobby_view().family, Create(seats=DEFAULT_SEATS)
        self._client, self._rule_sets, self._voice = client, client.rule_sets(), Voice.in_lobby(family)
        rows: list[Row] = ["rules", "seats", "pace"]
        if not family:
            rows.append("sips")
        values = structs.asdict(usual) | self._rule_sets[usual.rules].options
        super().__init__("New table", [*rows, _MORE, _HOUSE_RULES], values)
        self._name_line = LineInput(placeholder="A name for it, if you like", limit=TABLE_NAME_CELLS)

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        # At the top, it would be typed at before it had the focus, and Enter in it would skip the choices.
        yield self._name_line

    def compose_buttons(self) -> ComposeResult:
        yield button("Open the table", "open", key="o", primary=True)
        yield from super().compose_buttons()

    def option(self, name: str) -> Option:
        if name == "rules":
            return Option("Rules", {each: blurb(each, self._voice) for each in self._rule_sets})
        if name == "seats":
            sizes = range(self._rules.min_players, self._rules.max_players + 1)
            return Option("Seats", {size: f"Room for {size}. Bots fill in if too few come." for size in sizes})
        label, meanings = TABLE_SETTINGS.get(name) or OPTIONS[name]
        return Option(self._voice.say(label), {value: self._voice.say(text) for value, text in meanings.items()})

    def word(self, name: str, value: Value) -> str:
        if name == "turn_clock" and value:
            return f"{value} seconds"
        return str(value) if name == "rules" else self._voice.say(super().word(name, value))

    def summary(self, group: Group) -> str:
        names = OPTIONS if group is _HOUSE_RULES else [name for name in OPTIONS if name in group.rows]
        changed = sum(self.values[name] != self._chosen.options[name] for name in names)
        return f"{changed} changed" if changed else ""

    def change(self, name: str, value: Value) -> None:
        self.values[name] = value
        if name == "rules":
            # A rule set that seats only four mustn't shrink the next one's table.
            self.values |= self._chosen.options | {"seats": DEFAULT_SEATS}
        self.values["seats"] = max(self._rules.min_players, min(self.values["seats"], self._rules.max_players))

    def on_input_submitted(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        settings = {name: value for name, value in self.values.items() if name not in OPTIONS}
        settings.update(name=self._name_line.value, options=self._rules.options)
        try:
            self._client.send(Create(**settings))
        except Refused as refusal:
            self.complain(refusal.reason)
        else:
            self.action_close()

    @property
    def _chosen(self) -> Rules:
        """The rule set as it came, before any house rule."""
        return self._rule_sets[self.values["rules"]]

    @property
    def _rules(self) -> Rules:
        return self._chosen.with_options({name: self.values[name] for name in OPTIONS})
