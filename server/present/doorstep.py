"""The places before the lobby: the welcome, and the choice for somebody whose seat another connection has."""

from server.lobby.commands import BeGuest, ClaimSeat, Leave, Rename, Resume, Watch
from server.lobby.text import NAME_CELLS, likeness
from server.lobby.views import HeldSeat, LobbyView
from server.present.dialogs import Entry, Menu, confirm
from server.present.viewer import Viewer
from server.words import lobby as words


class Welcome:
    question = words.WHAT_NAME

    def __init__(self, viewer: Viewer, view: LobbyView) -> None:
        self._viewer = viewer
        # Somebody whose phone died comes back under the same user name, which their own empty seat is holding.
        self._offered = view.empty_seat
        # A front end keeps this up to date. A browser brings no user name to suggest.
        self.typed = "" if viewer.device.page else view.empty_seat or view.you
        self.aside = self._usual = words.OR_ANOTHER_NAME if self.typed else words.NAME_LIMIT.format(letters=NAME_CELLS)

    def follow(self, view: LobbyView) -> None:
        typed, in_use = likeness(self.typed), view.name_in_use
        self.aside = words.NAME_IN_USE.format(name=in_use) if in_use and typed != likeness(in_use) else self._usual
        # Somebody who is typing another name is left alone, since their next letter would answer the question.
        untouched = typed in (likeness(view.you), likeness(view.empty_seat or ""))
        if view.empty_seat and view.empty_seat != self._offered and untouched:
            self._viewer.notice = None
            self._viewer.do(offer_of_a_seat(self._viewer, view.empty_seat))
        self._offered = view.empty_seat

    def submit(self, name: str) -> None:
        # If the name is an empty seat's, the next view offers it.
        self._offered, self.typed = None, name
        self._viewer.do(Rename(name))


class SeatChoice:
    """No card is shown until it is made."""

    def __init__(self, viewer: Viewer, seat: HeldSeat) -> None:
        name = viewer.client.player.name
        self.question = about_a_held_seat(seat, name)
        if seat.taken_by:
            resume = Entry("1", "Take my seat back", Resume(), "and play on this device")
            decline = Entry("2", "Let them keep it", Leave(), "if that was you, or you have finished")
        else:
            resume = Entry("1", f"Continue as {name}", Resume(), "take the seat here")
            decline = Entry("2", "Play as somebody else", BeGuest(), "for a friend on this device")
        self.entries = [resume, decline, Entry("3", "Just watch", Watch(seat.table), "with no cards shown")]


def about_a_held_seat(seat: HeldSeat, name: str) -> str:
    sentence = words.SEAT_TAKEN if seat.taken_by else words.SEAT_IN_USE if seat.in_use else words.SEAT_HELD
    return sentence.format(name=name, table=seat.table, claimant=seat.taken_by)


def offer_of_a_seat(viewer: Viewer, name: str) -> Menu:
    text = viewer.say(words.SEAT_EMPTY, name=name)
    return confirm("Welcome back?", text, "No, I'm somebody else", "Yes, get my seat back", ClaimSeat(name))
