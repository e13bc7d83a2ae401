"""What a key means, where that depends on which widget has the focus."""

from textual import events
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from tui.runtime.keyboard import EscapeAndKey
from tui.table.moves import ACTING_KEYS, Moves

USE_LATIN = "Switch your keyboard to Latin letters"


def separated(event: Message, focused: Widget | None) -> list[Message]:
    if isinstance(event, EscapeAndKey):
        return event.as_keys(typing=isinstance(focused, Input), acting=ACTING_KEYS)
    return [event]


def acts_once(event: Message, focused: Widget | None) -> bool:
    """Held down, these would go on to whatever they come to mean next."""
    keys = ACTING_KEYS if isinstance(focused, Moves) else ("enter",)
    return isinstance(event, events.Key) and event.key.lower() in keys


def is_foreign(event: Message, focused: Widget | None) -> bool:
    """Whether this is a letter of another alphabet, pressed where only a shortcut would do."""
    letter = event.character if isinstance(event, events.Key) and event.is_printable else None
    return bool(letter and not letter.isascii()) and not isinstance(focused, Input | Moves)
