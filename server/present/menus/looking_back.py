"""A finished round: its review, whose turning points each open its replay."""

from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

from server.game.cards import Cards
from server.lobby.commands import Leave, Retry, ShowReplay, ShowReview
from server.lobby.history.reports import Replay, Review, ReviewFailed, Reviewing, TurningPoint
from server.present.dialogs import Dialog, Entry, Menu, Response, confirm
from server.present.trick import Trick, trick
from server.present.viewer import Viewer
from server.table.views import View
from server.words import coaching
from server.words import lobby as words

SECONDS_A_MOVE = 1.2


@dataclass(eq=False)
class ReviewMenu(Menu):
    """It has no entries until the review is done, and stays open under the replay."""

    # So many of the player's choices have been judged, out of so many.
    progress: tuple[int, int] = (0, 1)
    # The turning point that the replay is to open at.
    chosen: TurningPoint | None = None

    def follow(self, news: Reviewing | Review | ReviewFailed, viewer: Viewer) -> None:
        if isinstance(news, Reviewing):
            self.text = viewer.say(words.REVIEWING, number=news.done + 1, count=news.of)
            self.progress = (news.done, news.of)
            return
        points = news.turning_points if isinstance(news, Review) else ()
        self.text = words.CHOOSE_A_POINT.format(verdict=news.verdict) if len(points) > 1 else news.verdict
        entries = [Entry("", point.sentence, partial(self._replay, news.number, point)) for point in points]
        self.fill([*entries, Entry("r", "Replay the whole round", partial(self._replay, news.number, None))])

    def _replay(self, number: int, point: TurningPoint | None) -> ShowReplay:
        self.chosen = point
        return ShowReplay(number)


def review(viewer: Viewer, number: int | None = None) -> ReviewMenu:
    viewer.carry_out(ShowReview(number))
    return ReviewMenu(coaching.HEADING, [], words.REVIEW_QUEUED)


class Still(NamedTuple):
    """One position of a replay."""

    title: str
    story: str
    # Each player's name, colour and cards, in playing order.
    seats: tuple[tuple[str, int, Cards], ...]
    mover: str | None
    trick: Trick
    # These of the mover's cards stand out.
    marked: Cards


class ReplayPage(Dialog):
    """Steps through a round with every hand face up. While it `is_running`, a front end calls `tick` for each move."""

    def __init__(self, viewer: Viewer, replay: Replay) -> None:
        super().__init__(f"Replay #{replay.number}")
        under = viewer.dialogs[-1] if viewer.dialogs else None
        self.offers_a_review = not isinstance(under, ReviewMenu)
        self.point = under.chosen if isinstance(under, ReviewMenu) else None
        self.is_running = False
        self.longest_hand = max(map(len, replay.frames[0].hands.values()))
        self._viewer, self._replay, self._number, self._frames = viewer, replay, replay.number, replay.frames
        self._at = self.point.frame if self.point else 0

        names = list(replay.frames[0].hands)
        # At a turning point the player's own hand comes first, where it is in view however many there are.
        first = names.index(replay.you) if self.point else 0
        seated = {seat.name: seat.colour for seat in viewer.view.seats} if isinstance(viewer.view, View) else {}
        spare = (colour for colour in count() if colour not in seated.values())
        in_order = names[first:] + names[:first]
        self._colours = {name: seated[name] if name in seated else next(spare) for name in in_order}

    @property
    def still(self) -> Still:
        frame, point, client = self._frames[self._at], self.point, self._viewer.client
        seats = tuple((name, colour, frame.hands[name]) for name, colour in self._colours.items())
        pile = trick(frame.on_the_table, frame.played)
        if point and point.frame == self._at:
            # After an exchange, some of them may have been given away.
            better = tuple(card for card in point.better if card in frame.hands[self._replay.you])
            title = f"Before move {point.move}" if point.can_be_retried else "After the exchange"
            title += ": better cards in gold" * bool(better)
            return Still(title, point.sentence, seats, self._replay.you, pile, better)
        lines = list(frame.lines)
        if client.player.has_an_ssh_key and not self._at:
            lines.append(words.TO_EXPORT.format(command=f"{self._viewer.address.command()} export {self._number}"))
        return Still(f"Move {self._at} of {len(self._frames) - 1}", " · ".join(lines), seats, frame.mover, pile, ())

    def step(self, moves: int) -> None:
        self._at, self.is_running = max(0, min(self._at + moves, len(self._frames) - 1)), False

    def run_or_stop(self) -> None:
        self.is_running = not self.is_running
        if self.is_running:
            # From the last move, it starts again.
            self._at = (self._at + 1) % len(self._frames)

    def tick(self) -> None:
        self.step(1)
        self.is_running = self._at < len(self._frames) - 1

    @property
    def _move_to_retry(self) -> int:
        is_before_the_point = self.point is not None and self.point.frame == self._at
        return self._replay.own_move(self._at + is_before_the_point)

    def try_again(self) -> None:
        self.is_running = False
        self._viewer.do(lambda: _from_here(self._viewer, Retry(self._number, self._move_to_retry)))

    def ask_why(self) -> None:
        self._viewer.close(self)
        if self.offers_a_review:
            self._viewer.do(partial(review, self._viewer, self._number))


def _from_here(viewer: Viewer, retry: Retry) -> Response:
    def leave_first() -> Retry:
        viewer.carry_out(Leave())
        return retry

    view = viewer.view
    if isinstance(view, View) and view.you and not view.settings.is_spare(view.phase == "results"):
        text = words.GIVE_UP_TO_RETRY.format(table=view.table)
        return confirm(f"Try move {retry.move} again?", text, "No, stay", "Yes, leave the table", leave_first)
    return retry


def once_more(view: View) -> Retry | None:
    first = view.settings.second_try
    return Retry(first.number, first.move) if first else None
