"""A player's own settings. The table is never told of them."""

from typing import Literal

from msgspec import Struct, structs

from server.game.options import Option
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
        PREFERENCES[setting].check(f"setting {setting}", value)
        return structs.replace(self, **{setting: value})


PREFERENCES: dict[str, Option] = {
    "points": Option(
        "Points, not sips",
        {False: "You sip when the table does.", True: "You get penalty points in place of sips. Nobody is told."},
    ),
    "bell": Option("Bell", {True: "The terminal rings when it is your turn.", False: "No bell."}),
    "effects": Option(
        "Effects", {True: "Cards fly, and turn over one by one.", False: "The same things are shown, but still."}
    ),
    "tips": Option(
        "Tips", {True: "A line explains each rule the first time it affects you.", False: "No explanations."}
    ),
    "four_colour": Option("Four-colour deck", {False: "Red and black suits.", True: "Green clubs and blue diamonds."}),
    "mouse": Option(
        "Mouse and taps",
        {
            True: "You can tap cards and buttons.",
            False: "Keys only. The mouse is left to your terminal, to select text.",
        },
    ),
    "colours": Option(
        "Colours",
        {
            "auto": "Whatever your terminal says it has.",
            "truecolor": "Millions of colours.",
            "256": "256 colours.",
            "16": "16 colours.",
            "none": "No colour.",
        },
    ),
    "signs": Option(
        "Suits and lines",
        {
            "auto": "Symbols if your terminal has them. If cards look garbled, choose letters.",
            "ascii": "Letters for the suits: c d h s.",
            "unicode": "Symbols for the suits, and smooth lines.",
        },
    ),
}
