"""The form that opens a table, or changes one."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec import structs

from server.game.clashes import applies, settled
from server.game.options import Value, differences
from server.game.presets import built_in
from server.game.refusal import Refused
from server.game.rules import OPTIONS, Rules
from server.game.titles import own_titles
from server.lobby.commands import Configure, Create
from server.present.dialogs import Entry, TextBox
from server.present.menus.forms import Form, FormRow, Group
from server.present.viewer import Viewer
from server.table.settings import CHOICES
from server.table.views import View, options_set_by
from server.words import lobby as words
from server.words.options import ARGUED_ABOUT, GROUPS, Described, described, explained
from server.words.rulebook import blurb, changes_in_short
from server.words.voice import Voice

_MORE = Group("More", "The turn clock, hints, and who can find the table.", ("turn_clock", "hints", "listed"))
_HOUSE_RULES = "House rules"


# Every row is worked out again at each key.
@lru_cache(maxsize=512)
def _on_offer(rules: Rules, seats: int, option: str, voice: Voice) -> Described:
    possible = (value for value in OPTIONS[option] if settled(rules, seats, {option: value}))
    # The present value may be a host's own titles.
    values = dict.fromkeys((*possible, getattr(rules, option)))
    return Described(described(option, voice).label, {value: explained(option, value, voice) for value in values})


class TableForm(Form):
    def __init__(self, viewer: Viewer, rule_sets: Mapping[str, Rules], rules: Rules, table: View | Create) -> None:
        """It changes the table that a view is of, or opens one that starts with a command's choices."""
        self.is_new, self._rule_sets, self._rules_before = isinstance(table, Create), rule_sets, rules
        self._before = structs.asdict(table) if isinstance(table, Create) else table.settings.choices
        # Until a size is chosen, the table grows as far as its rules allow.
        self._sized = self._before["seats"] != rules.max_players
        # The options that have had to give way, as they were. Each goes back once it can.
        self._displaced: dict[str, Value] = {}
        # What else the last change made give way, by the row that was changed.
        self._gave_way: dict[str, str] = {}
        values = {**self._before, "rules": rules.name, **rules.options}
        super().__init__("New table" if self.is_new else "Change the table", viewer, (), values)
        self._opened_with = dict(values)

    @property
    def rows(self) -> list[FormRow]:
        first = ARGUED_ABOUT.get(built_in(self._chosen), ())
        groups = [Group(label, about, [n for n in names if n not in first]) for label, (about, names) in GROUPS.items()]
        others = Group(_HOUSE_RULES, "Change any of the other rules.", groups)
        sips = [] if self._viewer.voice.polite else ["sips"]
        standing = ["standing"] if self._viewer.client.player.key else []
        return list(self._rows(["rules", *first, "seats", "pace", *sips, *standing, _MORE, others], depth=0))

    @property
    def unsaved(self) -> dict[str, Value]:
        """Those that `take_up` needs to make a new form like this one."""
        chosen = self._chosen.options if self.values["rules"] != self._opened_with["rules"] else {}
        return differences(self._opened_with | chosen, self.values)

    def take_up(self, unsaved: Mapping[str, Value]) -> None:
        """The rule set goes first, since it resets the options. It may have been forgotten since."""
        if unsaved.get("rules") in self._rule_sets:
            self._change("rules", unsaved["rules"])
        self.values |= {name: value for name, value in unsaved.items() if name != "rules"}
        self._sized |= "seats" in unsaved
        self._fit_the_seats()

    def submit(self, name: str) -> None:
        choices = {each: self.values[each] for each in CHOICES} | {"name": name}
        try:
            self._viewer.carry_out(self._command(choices, self._rules))
            self._opened_with = dict(self.values)
            self._viewer.close(self)
        except Refused as refusal:
            self.problem = refusal.reason

    def _command(self, choices: dict[str, Any], rules: Rules) -> Create | Configure:
        if self.is_new:
            return Create(rules.name, rules.options, **choices)
        # Only what was changed is sent, since the table may have changed too while the form was open.
        changed: dict[str, Any] = differences(self._before, choices)
        if rules.name != self._rules_before.name:
            return Configure(rules.name, rules.options, **changed)
        return Configure(None, differences(self._rules_before.options, rules.options), **changed)

    def _described(self, name: str) -> Described:
        if name == "rules":
            return Described("Rules", {each: blurb(rules, self._voice) for each, rules in self._rule_sets.items()})
        if name == "seats":
            sizes = range(self._rules.min_players, self._rules.max_players + 1)
            return Described("Seats", {size: words.ROOM_FOR.format(count=size) for size in sizes})
        if name in OPTIONS:
            return _on_offer(self._rules, self.values["seats"], name, self._voice)
        label, meanings = super()._described(name)
        if name == "turn_clock" and (seconds := self.values[name]) not in meanings:
            # A typed command may have set any number.
            meanings = {seconds: f"After {seconds} seconds a bot moves for you.", **meanings}
        return Described(label, meanings)

    def _is_offered(self, name: str) -> bool:
        return name not in OPTIONS or (applies(self._rules, name) and len(self._described(name).meanings) > 1)

    def _other_entries(self, name: str) -> list[Entry]:
        box = TextBox("Five titles, first to last", "King, Duke, Knight, Serf, Fool", self._write_titles)
        return [Entry("", "Write your own…", box, "They are saved with the rules.")] if name == "titles" else []

    def _write_titles(self, line: str) -> None:
        """The comma has a line with none counted, and not taken for the name of a set."""
        self._change("titles", own_titles(f"{line},"))

    def _word(self, name: str, value: Value) -> str:
        if name == "turn_clock" and value:
            return f"{value} seconds"
        if name == "seats":
            return f"up to {value}"
        return str(value) if name == "rules" else super()._word(name, value)

    def _meaning(self, name: str) -> str:
        """That a 4 is an ordinary card says nothing of what "See-through 4s" would do."""
        is_off = name in OPTIONS and self.values[name] is False
        meaning = f"If yes: {explained(name, True, self._voice)}" if is_off else super()._meaning(name)
        return f"Also changed: {self._gave_way[name]}. {meaning}" if self._gave_way.get(name) else meaning

    def _summary(self, group: Group) -> str:
        groups = [each for each in (group, *group.members) if isinstance(each, Group)]
        names = [name for name in OPTIONS if any(name in each.members for each in groups)]
        chosen = self._chosen.options
        changed = sum(self.values[name] != chosen[name] for name in names)
        return f"{changed} changed" if changed else ""

    def _change(self, name: str, value: Value) -> None:
        was, self.values[name] = self.values[name], value
        self._sized |= name == "seats"
        self._displaced.pop(name, None)
        if name == "rules" and value != was:
            self.values, self._displaced = self.values | self._chosen.options, {}
        self._fit_the_seats()
        before, kept = self._rules, {name: value} if name in OPTIONS else {}
        wanted, seats = before.with_options(self._displaced), self.values["seats"]
        rules = settled(wanted, seats, kept) or settled(before, seats, kept) or before
        self.values |= rules.options
        self._displaced = differences(rules.options, wanted.options)
        self._gave_way = {name: changes_in_short(rules, before, self._voice.polite)}

    def _fit_the_seats(self) -> None:
        least, most = self._rules.min_players, self._rules.max_players
        # A rule set that seats only four mustn't shrink the next one's table.
        self._sized &= self.values["seats"] < most
        self.values["seats"] = max(least, self.values["seats"]) if self._sized else most

    @property
    def _chosen(self) -> Rules:
        """The rule set as it came, before any house rule."""
        return self._rule_sets[self.values["rules"]]

    @property
    def _rules(self) -> Rules:
        return structs.replace(self._chosen, **{name: self.values[name] for name in OPTIONS})


def new_table(viewer: Viewer) -> TableForm:
    """It opens with their last choices, unless those rules have been forgotten or no longer fit."""
    rule_sets, last = viewer.client.rule_sets(), viewer.client.player.usual.table
    with suppress(Refused):
        if last and last.rules in rule_sets:
            rules = rule_sets[last.rules].with_options(last.options or {})
            seats = max(rules.min_players, min(last.seats or rules.max_players, rules.max_players))
            return TableForm(viewer, rule_sets, rules, structs.replace(last, seats=seats))
    rules = rule_sets[Create().rules]
    return TableForm(viewer, rule_sets, rules, Create(seats=rules.max_players))


def change_the_table(viewer: Viewer) -> TableForm:
    """The table's own rules may have been saved by an earlier host, and what Presidents have ruled goes with any."""
    view, known = viewer.table, viewer.client.rule_sets()
    rules, ruled = view.next_rules or view.rules, options_set_by(view.party.house_rules)
    known.setdefault(rules.name, rules)
    form = TableForm(viewer, {name: each.with_options(ruled) for name, each in known.items()}, rules, view)
    form.take_up(viewer.memory.seat.unsaved)
    viewer.memory.seat.unsaved = {}
    return form
