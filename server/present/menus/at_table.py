"""The table's menu, and those that open from it. An entry comes and goes with the game, but its key never changes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from server.game.clashes import applies, nonsense
from server.lobby import commands as ask
from server.lobby.text import NAME_CELLS, label
from server.present.dialogs import Entry, Menu, Response, TextBox, confirm, pick
from server.present.invitation import invite
from server.present.menus import leaving
from server.present.menus.company import face_entry
from server.present.menus.looking_back import review
from server.present.menus.own import main_menu, own_entries
from server.present.menus.standing import own_tables_menu
from server.present.menus.table_form import change_the_table
from server.present.viewer import Viewer
from server.table import commands as do
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.table.views import View
from server.words import coaching, party
from server.words import lobby as words
from server.words.options import GROUPS, LEVELS, described
from server.words.table import NEW_NAME


def table_menu(viewer: Viewer, first: Sequence[Entry], rituals: Sequence[Entry]) -> Menu:
    """`first` and `rituals` stand for some of the table's controls."""
    view = viewer.table
    heading = "This table" if view.host in (view.you, None) else f"This table, hosted by {view.host}"
    rows: list[Entry | str] = [heading, *first, Entry("v", "Invite friends", invite(viewer, view.table))]
    submenus = (
        ("p", "The party", rituals),
        ("h", "Host: change the table", list(_for_the_host(viewer, view))),
        ("o", "Another device, and more" if view.you else "Other things", list(_other_things(viewer, view))),
    )
    rows += [Entry(key, f"{heading}…", Menu(heading, entries)) for key, heading, entries in submenus if entries]
    rows += ["You", *_your_seat(viewer, view), *own_entries(viewer)]
    rows.append(Entry("x", "Leave the table", partial(leaving.leave, viewer)))
    return main_menu(viewer, rows, partial(leaving.quit, viewer))


def _if_open(view: View, key: str, label: str, command: do.Command, note: str = "") -> Iterator[Entry]:
    if view.action(type(command)):
        yield Entry(key, label, command, note)


def _if_open_for(view: View, key: str, label: str, heading: str, kind: Callable[[str], do.Command]) -> Iterator[Entry]:
    """For a command that names somebody."""
    if action := view.action(type(kind(""))):
        yield Entry(key, label, pick(heading, action.choices, kind))


def _your_seat(viewer: Viewer, view: View) -> Iterator[Entry]:
    if breathers := list(_breathers(viewer, view)):
        yield Entry("w", "Step away, or call a break…", Menu("Need a moment?", breathers))
    yield from _if_open(view, "i", "Deal me in again", do.SitIn())
    if may_sit_down(viewer):
        yield Entry("i", "Sit down at this table", ask.Join(view.table))
    yield from _if_open_for(view, "b", "Ask for my seat back…", "Which seat is yours?", ask.ClaimSeat)
    if view.you:
        limit = words.NAME_LIMIT.format(letters=NAME_CELLS)
        yield Entry("n", "Change your name", TextBox("Your new name", limit, partial(_rename, viewer)))


def _breathers(viewer: Viewer, view: View) -> Iterator[Entry]:
    note = f"A bot plays for you. Your seat and title wait {MINUTES_A_SEAT_WAITS} minutes"
    yield from _if_open(view, "w", "Step away", do.StepAway(), note)
    yield from _if_open(view, "b", "Call a break", do.TakeBreak(), "The next deal waits until everybody is ready")
    if view.action(do.SitOut):
        yield Entry("i", "Sit out", partial(leaving.sit_out, viewer), "You are dealt no cards, and lose any title")


def _other_things(viewer: Viewer, view: View) -> Iterator[Entry]:
    yield from _if_open(view, "t", "Move to another device", ask.ShowToken(), "With your seat and your cards")
    if view.action(ask.ShowReview):
        yield Entry("v", coaching.HEADING, partial(review, viewer), "Look back at your last round")
    if view.action(ask.ShowLeague):
        yield Entry("g", "Members, and closing…", partial(own_tables_menu, viewer))
    yield from _if_open(view, "r", "The recap so far" if view.round else "The last game's recap", ask.ShowRecap())
    yield from _if_open_for(view, "x", "Mute somebody…", "Mute", ask.Mute)
    yield from _if_open_for(view, "u", "Unmute somebody…", "Unmute", ask.Unmute)
    if view.you:
        yield face_entry(viewer)
        yield Entry("s", "Save this table's rules", TextBox("Save these rules as", "A name", ask.SaveRules))


def may_sit_down(viewer: Viewer) -> bool:
    return viewer.table.you is None and not viewer.client.read_only and viewer.client.player.named


def _rename(viewer: Viewer, name: str) -> Response:
    """The results are up for too short a time to type in, so a name can be given beforehand."""
    if viewer.table.action(ask.Rename):
        return ask.Rename(name)
    viewer.memory.seat.next_name = label(name, NAME_CELLS)
    viewer.tell(NEW_NAME.format(name=viewer.memory.seat.next_name))
    return None


# The host.


def _for_the_host(viewer: Viewer, view: View) -> Iterator[Entry]:
    if view.action(ask.Configure):
        yield Entry("c", "Change the rules, pace or seats…", partial(change_the_table, viewer))
        yield Entry("o", "Put the seats in order…", partial(_order_the_seats, viewer))
    yield from _if_open_for(view, "h", "Make somebody else host…", "The new host", do.MakeHost)
    if view.action(do.AddBot):
        levels = [Entry("", level, do.AddBot(level), note) for level, note in LEVELS.items()]
        yield Entry("b", "Add a bot…", Menu("Which bot?", levels))
    yield from _if_open(view, "v", "Remove a bot", do.RemoveBot())
    yield from _if_open_for(view, "r", "Remove somebody…", "Remove", ask.Remove)
    if not view.on_a_break:
        yield from _if_open(view, "z", "Pause the table", do.Pause())
    if view.paused or view.on_a_break:
        yield from _if_open(view, "z", "Carry on" if view.paused else "End the break", do.Unpause())
    else:
        yield from _if_open(view, "k", "Call off the break", do.Unpause())
    yield from _if_open(view, "p", "Play on: this isn't the last round", do.PlayOn())
    if view.action(do.StartAfresh):
        afresh = confirm("Start afresh?", words.STARTS_AFRESH, "No, keep them", "Yes, start afresh", do.StartAfresh())
        yield Entry("a", "Start afresh…", afresh)
    if view.action(do.End):
        yield Entry("e", "End the game…", partial(_end_the_game, viewer))


def _end_the_game(viewer: Viewer) -> Menu:
    text = words.ENDS_NOW if viewer.table.phase == "results" else words.ENDS_AFTER_THIS
    text = words.ENDS_FOR_TODAY if viewer.table.settings.standing else text
    return confirm("End the game?", text, "No, play on", "Yes, end it", do.End())


def _order_the_seats(viewer: Viewer, so_far: Sequence[str] = ()) -> Response:
    """The host goes round the room from their own chair, and names one neighbour at a time."""
    view = viewer.table
    order = (view.you or "", *so_far)
    rest = [name for name in view.choices(do.SeatOrder) if name not in order]
    if len(rest) <= 1:
        # Without the right to do it, this gets the server's reason.
        return do.SeatOrder(order)
    entries = [Entry("", name, partial(_order_the_seats, viewer, (*so_far, name))) for name in rest]
    if so_far:
        entries.append(Entry("0", "Done: the rest follow", do.SeatOrder(order)))
    else:
        entries.append(Entry("0", "Shuffle the seats instead", ask.ShuffleSeats()))
    text = words.SO_FAR.format(names=", ".join(so_far)) if so_far else words.GO_ROUND
    return Menu(viewer.say(words.ON_WHOSE_LEFT, player=order[-1]), entries, text)


# What the table's controls open.


def claim_menu(viewer: Viewer) -> Menu:
    return pick("Which seat is yours?", viewer.table.choices(ask.ClaimSeat), ask.ClaimSeat)


def rule_menu(viewer: Viewer) -> Menu:
    view, voice = viewer.table, viewer.voice

    def changes(names: Sequence[str]) -> Menu:
        entries = [
            Entry("", option.label, do.ChangeOption(name, value), meaning)
            for name in names
            for option in [described(name, voice)]
            for value, meaning in option.meanings.items()
            if value != getattr(view.rules, name)
            and applies(view.rules, name)
            and not nonsense(view.rules.with_options({name: value}), view.settings.seats)
        ]
        return Menu("From the next deal", entries)

    ranks = [Entry("", f"{rank.spoken}s", do.DrinkOnRank(rank)) for rank in view.rules.ranks]
    groups = [Entry("", label, partial(changes, names), voice.say(about)) for label, (about, names) in GROUPS.items()]
    entries = [
        Entry("1", "Write your own", TextBox("Your rule", "No first names", do.MakeRule)),
        Entry("2", "Ban a word from chat", TextBox("The banned word", "One word", do.BanWord)),
        Entry("3", f"A {voice.sip} for playing a rank…", Menu("Which rank?", ranks)),
        Entry("4", "Change how the table plays…", Menu("Change which part?", groups)),
    ]
    return Menu("Your rule", entries, words.ABOUT_A_RULE)


def call_out_menu(viewer: Viewer) -> Menu:
    view, suspects = viewer.table, viewer.table.choices(do.CallOut)
    entries, rules = [], view.party.house_rules
    for number, rule in enumerate(rules, 1):
        whom = pick("Who broke it?", suspects, partial(do.CallOut, rule=number))
        entries.append(Entry("", party.rule_text(rule, view.rules, viewer.voice), whom))
    return whom if len(rules) == 1 else Menu("Which rule?", entries)
