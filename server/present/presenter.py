"""Follows one client, and knows which place they are in and which dialogs lie over it."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import inf

from server.game.events import Event
from server.game.refusal import Refused
from server.lobby.client import Client
from server.lobby.commands import Join
from server.lobby.history.boards import DailyBoard, League
from server.lobby.history.reports import Profile, Replay, Review, ReviewFailed, Reviewing, Rounds, Scores
from server.lobby.views import LobbyView, Roll, SeatLapsed, Token
from server.present.dialogs import Dialog, Entry, Menu, Response, TextBox, confirm
from server.present.doorstep import SeatChoice, Welcome
from server.present.follower import Follower
from server.present.invitation import token_page
from server.present.link import Link
from server.present.lobby import Foyer
from server.present.menus import alone, leaving, own, pages, standing
from server.present.menus.looking_back import ReplayPage, ReviewMenu
from server.present.table.presenter import TablePresenter
from server.present.table.sitting import rings_the_bell
from server.present.viewer import Device, Viewer
from server.table.commands import Command, ThatsMe
from server.table.events import Notice, Recap
from server.table.views import View
from server.terminal.address import Address
from server.words import lobby as words
from server.words.prompts import IS_THIS_YOU

_SECONDS_FOR_NEWS = 8
# A display has nobody to close a recap's page.
SECONDS_FOR_A_RECAP = 30

Location = Welcome | SeatChoice | Foyer | TablePresenter


class Presenter:
    def __init__(
        self,
        client: Client,
        address: Address,
        keymap: Mapping[str, tuple[str, ...]],
        device: Device,
        link: Command | None = None,
    ) -> None:
        """`link` is sent as soon as the player has a name."""
        self.viewer = viewer = Viewer(client, address, keymap, device)
        self.link = Link(viewer, link) if link else None
        self.place: Location | None = None
        # Whether the last `catch_up` brought something to ring for, besides their turn.
        self.rings = False
        # When `catch_up` is next needed, even if the client has no news.
        self.next_look: float | None = None
        self._where: object = None
        self._follower = Follower(viewer) if client.read_only else None
        self._recap: Dialog | None = None
        self._recap_until = -inf
        self._covered_by: Dialog | None = None
        self._asked_about_a_device = False

    def catch_up(self) -> None:
        """Call after each key or tap, and whenever the client has news."""
        viewer, client, place = self.viewer, self.viewer.client, self.place
        if self._follower:
            self._look_around(self._follower)
        if self.link:
            self.link.try_at_once()
        if isinstance(place, TablePresenter) and self._covered_by and not viewer.dialogs:
            place.uncovered(self._covered_by)
        view, happened = client.view(), [event for _, event in client.take_events()]
        # Each visit to a table is a new place. So is each seat to decide about, and the lobby once they have a name.
        where = ("table", client.visit) if isinstance(view, View) else view.seat or view.named
        if where != self._where and isinstance(place, TablePresenter) and client.now() < place.finale_until:
            # The table has closed, but the room has yet to see all of its finale.
            return
        viewer.follow(view)
        if where != self._where:
            viewer.dialogs.clear()
            viewer.notice = None
            self._where, self.place = where, self._place_for(view)
        self._follow(view, happened)
        for event in happened:
            viewer.do(partial(self._dialog_for, event))
        if self.link:
            self.link.follow()
        self._ask_about_another_device(view)
        if self._follower and self._recap in viewer.dialogs:
            self.next_look = self._recap_until
        self._covered_by = next(iter(viewer.dialogs), None)
        self.rings = client.player.preferences.bell and not client.read_only and rings_the_bell(happened, viewer)

    @property
    def notice(self) -> str:
        """Away from a table, a notice stays until the next key or tap."""
        viewer = self.viewer
        return viewer.notice.line.text if viewer.notice else "" if viewer.view.saved else words.UNSAVED

    @property
    def is_good_news(self) -> bool:
        """Any other notice is a refusal or a warning."""
        return self.viewer.notice is not None and self.viewer.notice.line.tone == "good"

    def choose(self, entry: Entry, menu: Menu | None = None) -> None:
        if menu and not isinstance(menu, ReviewMenu):
            self.viewer.close(menu)
        self.viewer.do(entry.does)

    def submit(self, box: TextBox, text: str) -> None:
        try:
            if text.strip():
                self.viewer.carry_out(partial(box.does, text))
            self.viewer.close(box)
        except Refused as refusal:
            box.problem = refusal.reason

    def quit(self) -> None:
        """Where it would cost anything this asks first, and asking again is a yes."""
        self.viewer.do(partial(leaving.quit, self.viewer))

    def _follow(self, view: View | LobbyView, happened: Sequence[Event]) -> None:
        match self.place, view:
            case TablePresenter() as table, View():
                table.follow(view, happened)
            case Foyer() as foyer, LobbyView():
                foyer.follow(view, happened)
            case Welcome() as welcome, LobbyView():
                welcome.follow(view)

    def _place_for(self, view: View | LobbyView) -> Location:
        if isinstance(view, View):
            return TablePresenter(self.viewer)
        if view.seat:
            return SeatChoice(self.viewer, view.seat)
        return Foyer(self.viewer, view) if view.named else Welcome(self.viewer, view)

    def _dialog_for(self, event: Event) -> Response:
        """These events are shown in the same way in every place."""
        viewer, client = self.viewer, self.viewer.client
        match event:
            case Notice(text):
                viewer.tell(text, "alarm", _SECONDS_FOR_NEWS)
            case SeatLapsed(table) if not client.at_table:
                text = viewer.say(words.SEAT_LAPSED, lapsed=event.explanation)
                return confirm("Welcome back", text, "No, stay in the lobby", f"Yes, join {table}", Join(table))
            case Token(token):
                return token_page(viewer, token)
            case Profile():
                return pages.profile_page(event, client.in_browser)
            case Scores():
                return pages.scores_page(event, client.player.name)
            case League():
                return standing.league_page(event, client.player.name)
            case DailyBoard():
                return alone.board_page(viewer, event)
            case Rounds():
                return own.rounds_menu(event)
            case Roll():
                return own.admin_menu(viewer, event)
            case Replay():
                return ReplayPage(viewer, event)
            case Reviewing() | Review() | ReviewFailed():
                for review in (each for each in viewer.dialogs if isinstance(each, ReviewMenu)):
                    review.follow(event, viewer)
            case Recap() if isinstance(viewer.view, View) and viewer.view.settings.is_one_round:
                # They have left a game for this round, and a recap would lie over its cards.
                return None
            case Recap() if not (isinstance(self.place, TablePresenter) and self.place.stages(event)):
                self._recap, self._recap_until = pages.recap_page(viewer, event), client.now() + SECONDS_FOR_A_RECAP
                return self._recap
        return None

    def _ask_about_another_device(self, view: View | LobbyView) -> None:
        """A table asks this as it asks anything."""
        if not view.moving_to:
            self._asked_about_a_device = False
        elif isinstance(view, LobbyView) and not (self._asked_about_a_device or self.viewer.device.typing):
            self._asked_about_a_device = True
            no = Entry("n", "No, that is somebody else", ThatsMe(False))
            yes = Entry("y", "Yes, move me there", ThatsMe(True))
            self.viewer.do(Menu("Another device", [no, yes], IS_THIS_YOU.format(device=view.moving_to)))

    def _look_around(self, follower: Follower) -> None:
        """A display sees a finale out before it moves on."""
        viewer, place = self.viewer, self.place
        if self._recap and viewer.client.now() >= self._recap_until:
            viewer.close(self._recap)
        finale_until = place.finale_until if isinstance(place, TablePresenter) else -inf
        self.next_look = follower.look_around(self._recap_until if self._recap in viewer.dialogs else finale_until)
