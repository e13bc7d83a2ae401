"""The table's menu. An entry comes and goes with the game, but its key never changes."""

from collections.abc import Callable, Iterator
from functools import partial

from server.lobby import commands as ask
from server.table import commands as do
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.words import coaching, party
from server.words.prompts import sitting_out_costs
from tui.dialogs.menu import Confirm
from tui.screens.menus import open_main_menu, own_entries
from tui.table.controls import TableControls
from tui.table.host_menu import host_entries
from tui.widgets.entries import Entry


def open_table_menu(screen: TableControls, talk: Callable[[], None]) -> None:
    view = screen.view
    heading = "This table" if view.host in (view.you, None) else f"This table, hosted by {view.host}"
    rows: list[Entry | str] = [heading, Entry("?", "Keys and rules", screen.action_help)]
    if view.action(ask.Say):
        rows.append(Entry("/", "Say something", talk))
        rows.append(Entry("e", "React…", screen.action_choose_reaction))
    rows.append(Entry("v", "Invite friends", partial(screen.invite, view.table)))
    submenus = (
        ("p", "The party", _party),
        ("h", "Host: change the table", host_entries),
        ("o", "Another device, and more" if view.you else "Other things", _other),
    )
    for key, heading, make in submenus:
        if entries := list(make(screen)):
            rows.append(Entry(key, f"{heading}…", partial(screen.open_menu, heading, entries)))
    rows += ["You", *_your_seat(screen), *own_entries(screen)]
    open_main_menu(screen, [*rows, Entry("x", "Leave the table", screen.action_leave)])


def _your_seat(screen: TableControls) -> Iterator[Entry]:
    view = screen.view
    if breathers := list(_breathers(screen)):
        yield Entry("w", "Step away, or call a break…", partial(screen.open_menu, "Need a moment?", breathers))
    if view.action(do.SitIn):
        yield Entry("i", "Deal me in again", screen.sender(do.SitIn()))
    if screen.check_action("sit_down", ()):
        yield Entry("i", "Sit down at this table", screen.action_sit_down)
    if view.action(ask.ClaimSeat):
        yield Entry("b", "Ask for my seat back…", screen.action_claim_seat)
    if view.you:
        yield Entry("n", "Change your name", screen.action_rename)


def _breathers(screen: TableControls) -> Iterator[Entry]:
    view = screen.view
    if view.action(do.StepAway):
        note = f"A bot plays for you. Your seat and title wait {MINUTES_A_SEAT_WAITS} minutes"
        yield Entry("w", "Step away", screen.sender(do.StepAway()), note)
    if view.action(do.TakeBreak):
        yield Entry("b", "Call a break", screen.sender(do.TakeBreak()), "The next deal waits until everybody is ready")
    if view.action(do.SitOut):
        yield Entry("i", "Sit out", partial(_sit_out, screen), "You are dealt no cards, and lose any title")


def _sit_out(screen: TableControls) -> None:
    if cost := sitting_out_costs(screen.view):
        sit_out = screen.sender(do.SitOut())
        screen.app.push_screen(
            Confirm("Sit out?", cost, "No, stay in", "Yes, sit out", sit_out, *screen.or_step_away())
        )
    else:
        screen.send(do.SitOut())


def _party(screen: TableControls) -> Iterator[Entry]:
    """Each of these has the key that it has at the table."""
    view, voice = screen.view, screen.voice
    if asked := party.question(view, voice):
        yield Entry("y", "Yes", screen.sender(asked[0](True)), asked[1])
        yield Entry("n", "No", screen.sender(asked[0](False)))
    if view.action(do.PickUp):
        yield Entry("u", "Pick up your cards", screen.action_pick_up)
    if view.action(do.Sweep):
        yield Entry("w", "Sweep the used cards away", screen.action_sweep)
    if view.action(do.OrderDrink):
        yield Entry("d", f"{voice.give_one.capitalize()}…", screen.action_order_drink)
    if view.action(do.MakeRule):
        yield Entry("r", "Make your President's rule…", screen.action_make_rule)
    if view.action(do.OfferDrinks):
        yield Entry("o", f"Offer to fetch {party.refreshments(voice)}", screen.action_offer_drinks)
    if view.action(do.CallOut):
        yield Entry("c", "Call out a broken rule…", screen.action_call_out)
    if view.action(do.Volunteer):
        yield Entry("v", "Volunteer to sweep the used cards", screen.sender(do.Volunteer()))


def _other(screen: TableControls) -> Iterator[Entry]:
    view = screen.view
    if view.action(ask.ShowToken):
        yield Entry("t", "Move to another device", screen.sender(ask.ShowToken()), "With your seat and your cards")
    if view.action(ask.ShowReview):
        yield Entry("v", coaching.HEADING, screen.action_review, "Look back at your last round")
    if view.action(ask.ShowRecap):
        yield Entry("r", "The recap so far" if view.round else "The last game's recap", screen.sender(ask.ShowRecap()))
    if people := view.action(ask.Mute):
        yield Entry("x", "Mute somebody…", partial(screen.pick, "Mute", people.choices, ask.Mute))
    if muted := view.action(ask.Unmute):
        yield Entry("u", "Unmute somebody…", partial(screen.pick, "Unmute", muted.choices, ask.Unmute))
    if view.you:
        yield Entry("s", "Save this table's rules", partial(screen.ask, "Save these rules as", "A name", ask.SaveRules))
