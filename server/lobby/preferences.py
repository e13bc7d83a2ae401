"""A player's own settings. The table is never told of them."""

from typing import Literal

from msgspec import Struct, structs

from server.game.options import Values, check
from server.game.refusal import Refused


class Preferences(Struct, frozen=True):
    points: bool = False
    bell: bool = True
    effects: bool = True
    tips: bool = True
    four_colour: bool = False
    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    signs: Literal["auto", "unicode", "ascii"] = "auto"
    mouse: bool = True

    def changed(self, setting: str, value: bool | str) -> "Preferences":
        if setting not in PREFERENCES:
            raise Refused(f"The settings are {', '.join(PREFERENCES)}", "unknown_option")
        check(f"setting {setting}", value, PREFERENCES[setting])
        return structs.replace(self, **{setting: value})


PREFERENCES: dict[str, Values] = {
    "points": (False, True),
    "bell": (True, False),
    "effects": (True, False),
    "tips": (True, False),
    "four_colour": (False, True),
    "mouse": (True, False),
    "colours": ("auto", "truecolor", "256", "16", "none"),
    "signs": ("auto", "ascii", "unicode"),
}
