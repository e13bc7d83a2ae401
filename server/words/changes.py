"""A change to a table's settings, in one line."""

from server.game.options import OPTIONS, Value
from server.game.rules import PRESETS, Rules
from server.table.events import Configured
from server.words.voice import Voice, listed

# The meanings of more options than this would not be a line.
_MOST_EXPLAINED = 2


def configured(event: Configured, rules: Rules, voice: Voice) -> str:
    # A family server may still have a change of drinking in a log from before it was one.
    unsaid = ("rules", "sips") if voice.polite else ("rules",)
    at_once = [_setting(name, value) for name, value in event.changed.items() if name not in unsaid]
    new_rules = _rules(event, rules, voice)
    if not (at_once or new_rules):
        return f"{voice.does(event.by, 'leaves')} the table as it is"
    said = f"{voice.does(event.by, 'changes')} the table"
    # The rules come first, since a narrow screen has room for only the start of this.
    if new_rules and event.later:
        return f"{said}. Next deal: {new_rules}" + (f". Now: {', '.join(at_once)}" if at_once else "")
    return f"{said}: {', '.join(filter(None, (new_rules, *at_once)))}"


def _setting(name: str, value: Value) -> str:
    match name, value:
        case "name", "":
            return "no name"
        case "name", _:
            return f'its name is "{value}"'
        case "seats", _:
            return f"{value} seats"
        case "pace", _:
            return f"{value} pace"
        case "turn_clock", _:
            return f"{value} seconds a turn" if value else "no turn clock"
        case "listed", _:
            return "listed in the lobby" if value else "hidden from the lobby"
        case "hints", _:
            return "hints on" if value else "hints off"
        case "sips", "full":
            return "full drinking"
        case "sips", "light":
            return "light drinking"
    return "points in place of sips"


def _rules(event: Configured, rules: Rules, voice: Voice) -> str:
    if name := event.changed.get("rules"):
        usual = PRESETS.get(str(name))
        altered = usual and any(usual.options[option] != value for option, value in event.options.items())
        return f"{name} rules{', with changes' if altered else ''}"
    if len(event.options) > _MOST_EXPLAINED:
        return f"new rules for {listed([voice.reword(OPTIONS[option].label) for option in event.options])}"
    return " ".join(voice.option(rules, option, value) for option, value in event.options.items()).removesuffix(".")
