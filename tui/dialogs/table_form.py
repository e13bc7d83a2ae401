"""The form that opens a table, and later changes it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import structs
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from server.game.options import OPTIONS, Value
from server.game.refusal import Refused
from server.game.rules import Rules
from server.lobby.client import Client
from server.lobby.commands import Configure, Create
from server.lobby.text import TABLE_NAME_CELLS
from server.table.commands import Command
from server.table.settings import CHOICES
from server.table.views import View, options_set_by
from server.words.options import GROUPS, Described, described, value_word
from server.words.rulebook import blurb
from server.words.voice import Voice
from tui.dialogs.form import Form, Group, Row
from tui.widgets.controls import LineInput, button

_MORE = Group("More", "The turn clock, hints, and who can find the table.", ("turn_clock", "hints", "listed"))
_HOUSE_RULES = Group(
    "House rules",
    "Change any of the rules that you chose above.",
    [Group(label, about, names) for label, (about, names) in GROUPS.items()],
)


class TableForm(Form):
    def __init__(
        self, heading: str, client: Client, rule_sets: Mapping[str, Rules], rules: Rules, choices: Mapping[str, Any]
    ) -> None:
        family = client.lobby_view().family
        self._client, self._rule_sets, self._voice = client, rule_sets, Voice.in_lobby(family)
        rows: list[Row] = ["rules", "seats", "pace"]
        if not family:
            rows.append("sips")
        super().__init__(heading, [*rows, _MORE, _HOUSE_RULES], {**choices, "rules": rules.name, **rules.options})
        # Until a size is chosen, the table grows as far as its rules allow.
        self._sized = choices["seats"] != rules.max_players
        self._name_line = LineInput(choices["name"], "A name for it, if you like", limit=TABLE_NAME_CELLS)

    def command(self, choices: dict[str, Any], rules: Rules) -> Command:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        # At the top, it would be typed at before it had the focus, and Enter in it would skip the choices.
        yield self._name_line

    def option(self, name: str) -> Described:
        if name == "rules":
            return Described("Rules", {each: blurb(each, self._voice) for each in self._rule_sets})
        if name == "seats":
            sizes = range(self._rules.min_players, self._rules.max_players + 1)
            return Described("Seats", {size: f"Room for {size}. Bots fill in only if too few come." for size in sizes})
        label, meanings = described(name, self._voice)
        if name == "turn_clock" and (seconds := self.values[name]) not in meanings:
            # A typed command may have set any number.
            meanings = {seconds: f"After {seconds} seconds a bot moves for you.", **meanings}
        return Described(label, meanings)

    def about(self, group: Group) -> str:
        return self._voice.say(group.about)

    def meaning(self, name: str) -> str:
        """That a 4 is an ordinary card says nothing of what "See-through 4s" would do."""
        is_off = name in OPTIONS and self.values[name] is False
        return f"If yes: {self.option(name).meanings[True]}" if is_off else super().meaning(name)

    def word(self, name: str, value: Value) -> str:
        if name == "turn_clock" and value:
            return f"{value} seconds"
        if name == "seats":
            return f"up to {value}"
        return str(value) if name == "rules" else value_word(value, self._voice)

    def summary(self, group: Group) -> str:
        names = OPTIONS if group is _HOUSE_RULES else [name for name in OPTIONS if name in group.rows]
        changed = sum(self.values[name] != self._chosen.options[name] for name in names)
        return f"{changed} changed" if changed else ""

    def change(self, name: str, value: Value) -> None:
        was, self.values[name] = self.values[name], value
        self._sized |= name == "seats"
        if name == "rules" and value != was:
            self.values |= self._chosen.options
        least, most = self._rules.min_players, self._rules.max_players
        # A rule set that seats only four mustn't shrink the next one's table.
        self._sized &= self.values["seats"] < most
        self.values["seats"] = max(least, self.values["seats"]) if self._sized else most

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        choices = {name: self.values[name] for name in CHOICES} | {"name": self._name_line.value}
        try:
            self._client.send(self.command(choices, self._rules))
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


class NewTable(TableForm):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("o", "submit")]

    def __init__(self, client: Client) -> None:
        rule_sets = client.rule_sets()
        rules = rule_sets[Create().rules]
        super().__init__("New table", client, rule_sets, rules, structs.asdict(Create(seats=rules.max_players)))

    def compose_buttons(self) -> ComposeResult:
        yield button("Open the table", "submit", key="o", primary=True)
        yield button("Close", "close", key="esc" * self.has_class("-wide"))

    def command(self, choices: dict[str, Any], rules: Rules) -> Command:
        return Create(rules.name, rules.options, **choices)


class ChangeTable(TableForm):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("s,o", "submit")]

    def __init__(self, client: Client, view: View) -> None:
        self._before, self._choices_before = view.next_rules or view.rules, view.settings.choices
        # The table's own rules may have been saved by an earlier host, and what Presidents have ruled goes with any.
        known, ruled = client.rule_sets(), options_set_by(view.party.house_rules)
        known.setdefault(self._before.name, self._before)
        rule_sets = {name: rules.with_options(ruled) for name, rules in known.items()}
        super().__init__("Change the table", client, rule_sets, self._before, self._choices_before)

    def compose_buttons(self) -> ComposeResult:
        yield button("Save", "submit", key="s", primary=True)
        yield button("Cancel", "close", key="esc")

    def command(self, choices: dict[str, Any], rules: Rules) -> Command:
        """Only what was changed is sent, since the table may have changed too while the form was open."""
        changed = {name: value for name, value in choices.items() if value != self._choices_before[name]}
        if rules.name != self._before.name:
            return Configure(rules.name, rules.options, **changed)
        before = self._before.options
        return Configure(
            None, {name: value for name, value in rules.options.items() if value != before[name]}, **changed
        )
