"""What a tap, a key or a form on the page does. The templates name each in `data-do`, with a `value`."""

from collections.abc import Iterable
from contextlib import suppress

from server.game.cards import Card, Rank
from server.game.refusal import Refused
from server.present.dialogs import Dialog, Entry, Menu, TextBox
from server.present.doorstep import SeatChoice, Welcome
from server.present.lobby import Foyer
from server.present.menus.forms import Form
from server.present.menus.looking_back import ReplayPage
from server.present.menus.table_form import TableForm
from server.present.presenter import Presenter
from server.present.table.controls import CONTROLS
from server.present.table.presenter import TablePresenter

_REPLAY_STEPS = {"first": -9999, "previous": -1, "next": 1, "last": 9999}


def carry_out(presenter: Presenter, do: str, value: str) -> bool:
    """True if it was a line of talk, and has been said. Whatever the page would never send is ignored."""
    if dialogs := presenter.viewer.dialogs:
        _in_a_dialog(presenter, dialogs[-1], do, value)
        return False
    match presenter.place, do:
        case TablePresenter() as table, "say":
            return _say(table, value)
        case TablePresenter() as table, _:
            # A value that is not a card or a rank is refused.
            with suppress(Refused):
                _at_a_table(table, do, value)
        case Welcome() as welcome, "name":
            welcome.submit(value)
        case SeatChoice() as choice, "entry":
            _choose(presenter, choice.entries, value)
        case Foyer() as foyer, "entry":
            _choose(presenter, foyer.ways_in, value)
        case Foyer() as foyer, "join" | "watch":
            foyer.enter(value, to_watch=do == "watch")
        case Foyer() as foyer, "control" if value in ("menu", "rules"):
            foyer.press(value)
        case Foyer() as foyer, "say":
            foyer.say(value)
            return not foyer.is_talking
    return False


def _at_a_table(table: TablePresenter, do: str, value: str) -> None:
    match do:
        case "control" if value in CONTROLS:
            table.tap(value)
        case "lift" | "lower":
            table.turn_card(Card.parse(value), up=do == "lift")
        case "rank":
            table.tap(Rank.parse(value))
        case "seat":
            table.tap(next((each for each in table.tableau().seats if each.seat.name == value), None))
        case "predict":
            table.predict(value)
        # Once talk has begun, the page puts the keys that were on their way into its own line.
        case "key" if table.at.draft is None and len(value) == 1:
            table.press("space" if value == " " else value.lower(), value if value.isprintable() else None)
        case "key" if table.at.draft is None:
            table.press(value)


def _say(table: TablePresenter, text: str) -> bool:
    if table.at.draft is None:
        return table.keys.say(text)
    table.keys.enter_talk(text)
    return table.at.draft is None


def _in_a_dialog(presenter: Presenter, dialog: Dialog, do: str, value: str) -> None:
    match dialog, do:
        case _, "close":
            presenter.viewer.close(dialog)
        case _, "close_all":
            presenter.viewer.dialogs.clear()
        case Menu() as menu, "entry":
            _choose(presenter, menu.rows, value, menu)
        case TextBox() as box, "submit":
            presenter.submit(box, value)
        case TableForm() as form, "submit":
            form.submit(value)
        case Form() as form, "row" if row := next((each for each in form.rows if each.id == value), None):
            form.choose(row)
        case ReplayPage() as replay, "step" if value in _REPLAY_STEPS:
            replay.step(_REPLAY_STEPS[value])
        case ReplayPage() as replay, "run":
            replay.run_or_stop()
        case ReplayPage() as replay, "tick" if replay.is_running:
            replay.tick()
        case ReplayPage() as replay, "retry":
            replay.try_again()
        case ReplayPage() as replay, "review":
            replay.ask_why()


def _choose(presenter: Presenter, rows: Iterable[Entry | str], position: str, menu: Menu | None = None) -> None:
    for at, row in enumerate(rows):
        if isinstance(row, Entry) and str(at) == position:
            presenter.choose(row, menu)
