"""The whole log, for a phone that has room for only its last lines."""

from rich.console import Group

from server.table.views import View
from server.words.voice import Voice
from tui.dialogs.page import Page
from tui.table.log import Log
from tui.table.sidebar import TONE_COLOURS, Sidebar
from tui.widgets.columns import bullets

# Each line takes a while to lay out.
_MOST_LINES = 60


def log_page(view: View, voice: Voice, log: Log) -> Page:
    shown = Sidebar.of(view, voice, log, _MOST_LINES)
    lines = [(line.text, TONE_COLOURS[line.tone]) for line in reversed(shown.lines)]
    sections = (("The latest is last", lines), ("Still in force", shown.pinned))
    pages = [(name, Group(*(bullets([text], colour) for text, colour in rows))) for name, rows in sections if rows]
    return Page("The log", pages, from_the_end=True)
