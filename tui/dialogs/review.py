"""A round's review: its progress, and then the turning points, each of which opens the replay."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import ProgressBar, Static

from server.lobby.commands import ShowReplay
from server.lobby.history.reports import Review, ReviewFailed, Reviewing, TurningPoint
from server.table.commands import Command
from server.words.coaching import HEADING
from tui.dialogs.dialog import Dialog
from tui.widgets.entries import Entry, EntryList, numbered


class ReviewPage(Dialog):
    def __init__(self, send: Callable[[Command], bool]) -> None:
        self._entries = EntryList([])
        super().__init__(HEADING, self._entries)
        self._send = send
        # The turning point that the replay is to open at.
        self.chosen: TurningPoint | None = None
        self._text = Static("Waiting for a bot to look at your round…", id="text")
        # A bar with no total would be animated.
        self._progress = ProgressBar(total=1, show_eta=False)
        self._entries.display = False

    def compose_body(self) -> ComposeResult:
        yield from (self._text, self._progress, self._entries)

    def follow(self, news: Reviewing | Review | ReviewFailed) -> None:
        if isinstance(news, Reviewing):
            self._text.update(f"Going over your choices: {news.done + 1} of {news.of}")
            self._progress.update(total=news.of, progress=news.done)
            return
        points = news.turning_points if isinstance(news, Review) else ()
        self._text.update(Content(news.verdict + " Choose one to see it." * (len(points) > 1)))
        entries = [Entry("", point.sentence, partial(self._replay, news.number, point)) for point in points]
        entries.append(Entry("r", "Replay the whole round", partial(self._replay, news.number, None)))
        self._entries.show(numbered(entries))
        self._progress.display, self._entries.display, self._entries.highlighted = False, True, 0
        self._entries.focus()

    def _replay(self, number: int, point: TurningPoint | None) -> None:
        self.chosen = point
        self._send(ShowReplay(number))

    def on_key(self, event: events.Key) -> None:
        if entry := self._entries.entry_for(event.character):
            event.stop()
            entry.run()

    def on_entry_list_chosen(self, event: EntryList.Chosen) -> None:
        event.entry.run()
