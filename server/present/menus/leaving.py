"""The questions before anything that would cost a player their hand, their title or their table."""

from functools import partial

from server.lobby.commands import Leave
from server.present.dialogs import Entry, Menu, Response, confirm
from server.present.viewer import Viewer
from server.table.commands import SitOut, StepAway
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.table.views import View
from server.words import lobby as words
from server.words.prompts import sitting_out_costs, title_held


class QuitQuestion(Menu):
    """Asking to quit again while this is open is a yes."""


def leave(viewer: Viewer) -> Response:
    if cost := _cost_of_leaving(view := viewer.table):
        return confirm("Leave the table?", cost, "No, stay", "Yes, give up my seat", Leave(), *_or_step_away(view))
    return Leave()


def sit_out(viewer: Viewer) -> Response:
    if cost := sitting_out_costs(view := viewer.table):
        return confirm("Sit out?", cost, "No, stay in", "Yes, sit out", SitOut(), *_or_step_away(view))
    return SitOut()


def quit(viewer: Viewer) -> Response:
    """Once a game has started, quitting keeps a seat for as long as others play on."""
    view, top = viewer.client.view(), viewer.dialogs[-1] if viewer.dialogs else None
    if isinstance(top, QuitQuestion):
        return next(row.does for row in top.rows if isinstance(row, Entry) and row.key == "y")
    if not isinstance(view, View) or not (text := _cost_of_leaving(view)):
        return viewer.quit
    # What is promised here is kept even if the others leave while the question is open.
    started, others = view.phase != "waiting", []
    if keeps_seat := started and _has_company(view):
        if not _in_a_round(view):
            return viewer.quit
        text = words.SEAT_KEPT.format(minutes=MINUTES_A_SEAT_WAITS)
    elif started:
        others.append(Entry("k", "Quit, but keep this game", partial(viewer.quit, keep_seat=True)))
    elif not _has_company(view):
        return viewer.quit
    yes = Entry("y", "Yes, quit", partial(viewer.quit, keeps_seat))
    return QuitQuestion("Quit?", [Entry("n", "No, stay", None), yes, *others], text)


def _or_step_away(view: View) -> list[Entry]:
    is_of_use = view.action(StepAway) and view.phase != "waiting"
    return [Entry("w", "Just step away for a while", StepAway())] if is_of_use else []


def _in_a_round(view: View) -> bool:
    return bool(view.your_seat and view.your_seat.status in ("playing", "out"))


def _has_company(view: View) -> bool:
    return sum(not seat.bot and not seat.left for seat in view.seats) > 1


def _cost_of_leaving(view: View) -> str:
    """Empty if it would cost nothing, as in a tutorial."""
    settings = view.settings
    if view.you is None or settings.tutorial or settings.is_spare(view.phase == "results"):
        return ""
    if settings.daily:
        return words.TRY_LOST
    costs = [words.MID_ROUND] if _in_a_round(view) else []
    if settings.standing and not costs:
        # It keeps its host, and its titles for as long as nobody plays on.
        return ""
    if settings.standing and not _has_company(view):
        return " ".join([*costs, words.ROUND_DROPPED])
    if not _has_company(view):
        return " ".join([*costs, words.TABLE_CLOSES])
    if costs:
        costs.append(words.BOT_TAKES_OVER)
    if settings.standing:
        costs.append(words.TABLE_STANDS)
    if title := title_held(view):
        costs.append((words.TITLE_AT_RISK if settings.standing else words.TITLE_LOST).format(title=title))
    if view.host == view.you and not settings.standing:
        costs.append(words.HOST_CHANGES)
    return " ".join(costs)
