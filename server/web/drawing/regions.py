"""Cuts a presenter's values into regions of markup, so that a move sends only those that it changes."""

from collections.abc import Iterable
from itertools import count, islice

from server.present.dialogs import Dialog, Page
from server.present.doorstep import SeatChoice, Welcome
from server.present.invitation import InvitationPage
from server.present.lobby import Foyer
from server.present.presenter import Presenter
from server.present.table.presenter import TablePresenter
from server.present.table.values import Scene, Tableau
from server.web.drawing.display import display_regions
from server.web.drawing.markup import render, shared
from server.web.drawing.table import colours, table_regions
from server.words.narrator import Line


class Regions:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._shown: dict[str, str] = {}
        # The place and then each dialog, with a number that nothing else on this tab has had.
        self._layers: dict[object, int] = {}
        self._numbers = count(1)
        self._lines_sent: int | None = None

    @property
    def top_layer(self) -> int:
        return next(reversed(self._layers.values()))

    def changed(self, tableau: Tableau | None, scene: Scene | None) -> dict[str, str]:
        presenter, viewer = self._presenter, self._presenter.viewer
        if presenter.place not in self._layers:
            self._shown, self._lines_sent = {}, None
        self._layers = {
            each: self._layers.get(each) or next(self._numbers) for each in (presenter.place, *viewer.dialogs)
        }
        frame = (tuple(self._layers.values()), viewer.client.player.preferences)
        regions = {"screen": shared("screen", *frame), **self._place(tableau, scene)}
        for dialog in viewer.dialogs:
            regions[f"dialog-{self._layers[dialog]}"] = self._dialog(dialog, tableau)
        if viewer.dialogs:
            refusal = scene.message.text if scene and scene.message and scene.message.tone == "alarm" else ""
            regions["alert"] = shared("alert", scene.alert if scene else "", refusal if scene else presenter.notice)
        before, self._shown = self._shown, regions
        return {id: markup for id, markup in regions.items() if markup and markup != before.get(id)}

    def _dialog(self, dialog: Dialog, tableau: Tableau | None) -> str:
        number = self._layers[dialog]
        if isinstance(dialog, Page | InvitationPage) and (unchanging := self._shown.get(f"dialog-{number}")):
            return unchanging
        return render("dialog", dialog, number, colours(tableau) if tableau else {})

    def _place(self, tableau: Tableau | None, scene: Scene | None) -> dict[str, str]:
        presenter = self._presenter
        match presenter.place:
            case TablePresenter() as table if tableau and scene:
                if tableau.stage and presenter.viewer.device.big:
                    return display_regions(tableau, scene, presenter.viewer.voice, table.display.has_sound)
                regions = table_regions(table.at, tableau, scene)
                regions["log"] = self._new_lines(table.at.log, table.at.lines_written)
                return regions
            case Foyer() as foyer:
                return self._lobby(foyer)
            case Welcome() as welcome:
                return {"place": shared("welcome", welcome.question, welcome.aside, presenter.notice)}
            case SeatChoice() as choice:
                return {"place": render("seat_choice", choice, presenter.notice)}
        raise AssertionError("The presenter has yet to catch up")

    def _lobby(self, foyer: Foyer) -> dict[str, str]:
        is_a_display = foyer.view.read_only
        listed = {
            "tables": shared("tables", foyer.tables, is_a_display),
            "notice": shared("notice", self._presenter.notice, self._presenter.is_good_news),
        }
        if is_a_display:
            return {"place": shared("display_lobby", foyer.invitation), **listed}
        return {
            "place": shared("lobby", foyer.greeting),
            "ways": shared("ways", tuple(way._replace(does=None) for way in foyer.ways_in)),
            "people": render("people", len(foyer.view.people), foyer.people),
            "log": self._new_lines(reversed(foyer.talk), foyer.lines_written),
            **listed,
        }

    def _new_lines(self, latest_first: Iterable[Line], written: int) -> str:
        """The page keeps those that it has, so that a screen reader reads only the new ones."""
        sent, self._lines_sent = self._lines_sent, written
        if sent == written:
            return ""
        lines = tuple(islice(latest_first, written - (sent or 0)))[::-1]
        # Otherwise the same line twice running would seem to be no change.
        self._shown.pop("log", None)
        return shared("log", lines, sent is not None)
