"""The menus of a table's host."""

from collections.abc import Iterator, Sequence
from functools import partial

from server.lobby import commands as ask
from server.table import commands as do
from server.words.options import LEVELS
from server.words.voice import Sentence
from tui.dialogs.menu import Confirm
from tui.dialogs.table_form import ChangeTable
from tui.table.controls import TableControls
from tui.widgets.entries import Entry, numbered


def host_entries(screen: TableControls) -> Iterator[Entry]:
    view = screen.view
    if view.action(ask.Configure):
        yield Entry("c", "Change the rules, pace or seats…", partial(_change_the_table, screen))
        yield Entry("o", "Put the seats in order…", partial(_order_the_seats, screen))
    if heirs := view.action(do.MakeHost):
        yield Entry("h", "Make somebody else host…", partial(screen.pick, "The new host", heirs.choices, do.MakeHost))
    if view.action(do.AddBot):
        levels = numbered(Entry("", level, screen.sender(do.AddBot(level)), note) for level, note in LEVELS.items())
        yield Entry("b", "Add a bot…", partial(screen.open_menu, "Which bot?", levels))
    if view.action(do.RemoveBot):
        yield Entry("v", "Remove a bot", screen.action_remove_bot)
    if people := view.action(ask.Remove):
        yield Entry("r", "Remove somebody…", partial(screen.pick, "Remove", people.choices, ask.Remove))
    if screen.check_action("pause", ()):
        yield Entry("z", "Pause the table", screen.action_pause)
    if view.action(do.Unpause):
        label = "Carry on" if view.paused else "End the break" if view.on_a_break else "Call off the break"
        yield Entry("z" if view.paused or view.on_a_break else "k", label, screen.action_unpause)
    if view.action(do.PlayOn):
        yield Entry("p", "Play on: this isn't the last round", screen.sender(do.PlayOn()))
    if view.action(do.End):
        yield Entry("e", "End the game…", partial(_confirm_the_end, screen))


def _change_the_table(screen: TableControls) -> None:
    screen.app.push_screen(ChangeTable(screen.client, screen.view))


def _confirm_the_end(screen: TableControls) -> None:
    when = "The game ends now" if screen.view.phase == "results" else "This round is played out, and then the game ends"
    text = f"{when} for everybody, with a recap. Titles and scores start again. You can change the rules without that."
    screen.app.push_screen(Confirm("End the game?", text, "No, play on", "Yes, end it", screen.sender(do.End())))


def _order_the_seats(screen: TableControls, so_far: Sequence[str] = ()) -> None:
    """The host goes round the room from their own chair, and names one neighbour at a time."""
    view, action = screen.view, screen.view.action(do.SeatOrder)
    order = (view.you or "", *so_far)
    rest = [name for name in action.choices if name not in order] if action else []
    done = screen.sender(do.SeatOrder(order))
    if len(rest) <= 1:
        # Without the right to do it, this gets the server's reason.
        done()
        return
    entries = numbered(Entry("", name, partial(_order_the_seats, screen, (*so_far, name))) for name in rest)
    if so_far:
        entries.append(Entry("0", "Done: the rest follow", done))
    else:
        entries.append(Entry("0", "Shuffle the seats instead", screen.sender(ask.ShuffleSeats())))
    text = f"So far: {', '.join(('you', *so_far))}." if so_far else "Go round the room. It holds from the next deal."
    screen.open_menu(
        screen.voice.say(Sentence("Who is on {player}'s left?", you="Who is on your left?"), player=order[-1]),
        entries,
        text,
    )
