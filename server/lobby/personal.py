"""What is a player's own: their settings, and what they have been shown or queued. The table learns only their face."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct, structs

from server.game.events import Drink
from server.game.options import Value, check, values_of
from server.game.refusal import Refused
from server.lobby.commands import Create, Solo
from server.table.faces import Face


class Preferences(Struct, frozen=True):
    points: bool = False
    bell: bool = True
    announce: bool = False
    effects: bool = True
    tips: bool = True
    four_colour: bool = False
    by_suit: bool = False
    played_ranks: bool = False
    stay_awake: bool = False
    mouse: bool = True
    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    signs: Literal["auto", "ascii", "unicode"] = "auto"
    # None until they choose one, or first sit down.
    face: Face | None = None

    def changed(self, setting: str, value: bool | str) -> "Preferences":
        if setting not in PREFERENCES:
            raise Refused(f"The settings are {', '.join(PREFERENCES)}", "unknown_option")
        check(f"setting {setting}", value, PREFERENCES[setting])
        return structs.replace(self, **{setting: value})


# A face has its own command, since the table is told of it.
PREFERENCES = {name: values for name, values in values_of(Preferences).items() if name != "face"}


class Usual(Struct, frozen=True, omit_defaults=True):
    """Their last choices, as the commands that would make them again."""

    table: Create | None = None
    solo: Solo | None = None
    # A standing table is gone back to, and a copy of it would only split its members.
    last: Literal["table", "solo", "standing"] = "table"

    @property
    def latest(self) -> Create | Solo | None:
        return {"table": self.table, "solo": self.solo}.get(self.last)

    def after(self, chosen: Create | Solo) -> "Usual":
        if isinstance(chosen, Solo):
            return Usual(self.table, chosen, "solo")
        if chosen.standing:
            return Usual(structs.replace(chosen, standing=False, name=""), self.solo, "standing")
        return Usual(chosen, self.solo, "table")


@dataclass
class SeatMemory:
    table: str = ""
    # Their cue to drink, which adds up until they next act.
    drinks: list[Drink] = field(default_factory=list)
    # A name that was typed during a round, and waits for its end.
    next_name: str = ""
    # The round in which they passed up offering drinks, and the one in whose deal they are told "hands off".
    declined_in: int = 0
    warned_in: int = 0
    # What they had changed on the table's form when their turn called them away from it.
    unsaved: dict[str, Value] = field(default_factory=dict)


@dataclass
class Memory:
    """It outlasts a connection, so a reload loses none of it."""

    # Each tip is given once.
    tips_given: set[str] = field(default_factory=set)
    seat: SeatMemory = field(default_factory=SeatMemory)
    # The table that a display is showing, and whether it went there by itself.
    on_display: str = ""
    found_by_itself: bool = False

    def is_first(self, subject: str) -> bool:
        """True only the first time that it is asked."""
        is_first = subject not in self.tips_given
        self.tips_given.add(subject)
        return is_first
