"""Follows the link that a browser came by, such as `/join/TUBA`."""

from contextlib import suppress

from server.game.refusal import Refused
from server.lobby.commands import Join, Leave, Rejoin
from server.present.dialogs import Entry, Menu, Response, confirm
from server.present.viewer import Viewer
from server.table.commands import Command
from server.table.views import View
from server.words import lobby as words

_SECONDS_FOR_A_REFUSAL = 10


class Link:
    def __init__(self, viewer: Viewer, command: Command) -> None:
        self._viewer, self._command = viewer, command
        self._asked = False
        # Once this is true, the page's address should stop standing for the command.
        self.is_spent = False

    def try_at_once(self) -> None:
        """The lobby is not shown on the way, unless the link is refused."""
        if not self._viewer.client.at_table and self._may_be_followed():
            with suppress(Refused):
                self._viewer.carry_out(self._command)
                self.is_spent = True

    def follow(self) -> None:
        viewer, link = self._viewer, self._command
        if isinstance(link, Rejoin) and not self._asked:
            # It waits for a tap, so that a preview of the link doesn't spend its token.
            self._asked = True
            entries = [Entry("y", "Yes, play here", self._move), Entry("n", "No, leave it where it is", self._spend)]
            viewer.do(Menu("Move here?", entries, words.MOVE_HERE))
        elif self._may_be_followed():
            self._spend()
            here = viewer.view.table if isinstance(viewer.view, View) else ""
            # Scanning the code again is how many people come back, or ask for a seat that they have lost.
            is_back = here and (not viewer.client.seated or link == Join(here.lower()))
            if not is_back and self._is_stopped_by_a_seat():
                viewer.do(self._question(here))

    def _may_be_followed(self) -> bool:
        """A name comes first, and so does any question about a seat of theirs."""
        client = self._viewer.client
        if self.is_spent or isinstance(self._command, Rejoin) or not client.player.named:
            return False
        return client.at_table or client.lobby_view().seat is None

    def _spend(self) -> None:
        self.is_spent = True

    def _move(self) -> Response:
        self._spend()
        return self._command

    def _question(self, here: str) -> Menu:
        if isinstance(self._command, Join):
            there = self._command.table.upper()
            text, yes = words.GIVE_UP_TO_JOIN.format(here=here, there=there), f"Yes, join {there}"
        else:
            text, yes = words.GIVE_UP_TO_START.format(here=here), "Yes, start a new game"
        return confirm("Change tables?", text, f"No, stay at {here}", yes, self._change_tables)

    def _change_tables(self) -> Response:
        """The other table may have filled up while the question was open."""
        return self._command if self._is_stopped_by_a_seat() and self._viewer.do(Leave()) else None

    def _is_stopped_by_a_seat(self) -> bool:
        """Sends the link. True if all that stands in its way is the seat that the player has now."""
        try:
            self._viewer.carry_out(self._command)
        except Refused as refusal:
            if refusal.code == "already_seated":
                return True
            self._viewer.tell(refusal.reason, "alarm", _SECONDS_FOR_A_REFUSAL)
        return False
