"""The form for a new table."""

from msgspec import structs
from textual.content import Content
from textual.events import Key

from server.game.options import OPTIONS, Option
from server.game.refusal import Refused
from server.game.rules import PRESETS
from server.lobby.client import Client
from server.lobby.commands import Create
from server.lobby.text import TABLE_NAME_CELLS, clean
from server.table.settings import DEFAULT_SEATS
from server.words.rulebook import blurb
from server.words.voice import Voice
from tui.form import Form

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
    "sips": Option(
        "Cues",
        {
            "full": "Every cue is a sip. Anybody can quietly switch to points.",
            "light": "Only every third pass, skip or Social is a sip.",
            "points": "Penalty points instead. Nobody drinks.",
        },
    ),
    "hints": Option("Hints", {True: "The h key suggests a play.", False: "Nobody gets hints."}),
    "listed": Option(
        "Listed",
        {True: "Anybody in the lobby can see it and join.", False: "Only people who know its code can join or watch."},
    ),
}


class NewTable(Form):
    FOOT = "←→ change · enter open · esc back"

    def __init__(self, client: Client, family: bool) -> None:
        self._client, self._rule_sets = client, client.rule_sets()
        values = structs.asdict(Create(seats=DEFAULT_SEATS)) | PRESETS["classic"].options
        del values["options"]
        table = [row for row in _TABLE if not (family and row == "sips")]
        super().__init__(
            "New table", [_OPEN, "rules", "seats", *table, _NAME, *OPTIONS], values, Voice.in_lobby(family)
        )

    def on_mount(self) -> None:
        self.list.highlighted = 1

    def option(self, row: str) -> Option:
        if row == "rules":
            return Option("Rules", {name: blurb(name) for name in self._rule_sets})
        if row == "seats":
            sizes = self._sizes
            return Option(
                "Seats", {size: f"Room for {size}. Bots make up the numbers if too few come." for size in sizes}
            )
        return _TABLE.get(row) or OPTIONS[row]

    def prompt(self, row: str) -> Content:
        if row == _OPEN:
            return Content.styled("[ Open the table ]", "bold")
        return Content(f"{'Name':17} {self.values[_NAME] or '(none)'}") if row == _NAME else super().prompt(row)

    def meaning(self) -> str:
        fixed = {_OPEN: "Friends can join once it is open.", _NAME: "Type a name for the table, if you like."}
        return fixed.get(self.row) or super().meaning()

    @property
    def _sizes(self) -> range:
        rules = self._rule_sets[self.values["rules"]].with_options({name: self.values[name] for name in OPTIONS})
        return range(rules.min_players, rules.max_players + 1)

    def changed(self, row: str) -> None:
        if row == "rules":
            self.values |= self._rule_sets[self.values[row]].options
        sizes = self._sizes
        # A rule set that seats only four mustn't shrink the next one's table.
        self.values["seats"] = max(sizes[0], min(DEFAULT_SEATS if row == "rules" else self.values["seats"], sizes[-1]))
        self.redraw("seats", *OPTIONS if row == "rules" else ())

    def action_turn(self, step: int) -> None:
        if self.row == _OPEN:
            self.action_accept()
        elif self.row != _NAME:
            super().action_turn(step)

    def action_accept(self) -> None:
        settings = dict(self.values)
        options = {name: settings.pop(name) for name in OPTIONS}
        try:
            self._client.send(Create(options=options, **settings))
        except Refused as refusal:
            self.complain(refusal.reason)
        else:
            self.action_close()

    def on_key(self, event: Key) -> None:
        if self.row != _NAME:
            return
        name = self.values[_NAME]
        if event.key == "backspace":
            name = name[:-1]
        elif event.is_printable and event.character:
            name += clean(event.character) or " "
        self.values[_NAME] = name[:TABLE_NAME_CELLS]
        self.redraw(_NAME)
