"""A player's own settings. The table is never told of them."""

from typing import Literal

from msgspec import Struct, structs

from server.game.options import check, values_of
from server.game.refusal import Refused


class Preferences(Struct, frozen=True):
    points: bool = False
    bell: bool = True
    effects: bool = True
    tips: bool = True
    four_colour: bool = False
    mouse: bool = True
    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    signs: Literal["auto", "ascii", "unicode"] = "auto"

    def changed(self, setting: str, value: bool | str) -> "Preferences":
        if setting not in PREFERENCES:
            raise Refused(f"The settings are {', '.join(PREFERENCES)}", "unknown_option")
        check(f"setting {setting}", value, PREFERENCES[setting])
        return structs.replace(self, **{setting: value})


PREFERENCES = values_of(Preferences)
