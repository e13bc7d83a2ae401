"""The table's screen for a connection that can only watch. In a large enough window it is the big display."""

from math import ceil
from typing import NamedTuple

from server.game.events import Event, Played
from server.lobby.client import Client
from server.lobby.views import LobbyView
from server.table.events import Recap
from server.table.views import View
from server.terminal.address import Address
from server.words.moments import Moment
from tui.display import sounds
from tui.display.arrangement import arrange_display
from tui.display.finale import arrange_finale
from tui.display.follower import Follower
from tui.display.layout import MIN_SIZE
from tui.table.arrangement import Arranged, Shown
from tui.table.screen import TableScreen
from tui.table.show.instant import Instant
from tui.table.show.show import Scene, Show

SECONDS_AN_AWARD = 4
# The awards go round until a new game starts, or until they have had at least this long.
SECONDS_FOR_A_FINALE = 60


class _Finale(NamedTuple):
    recap: Recap
    began: float


class DisplayScreen(TableScreen):
    def __init__(self, client: Client, address: Address, view: View, follower: Follower) -> None:
        super().__init__(client, address, view)
        self.show = Show(with_chat=True, frames_a_flight=4)
        self._follower = follower
        self._finale: _Finale | None = None
        self._sounded: Moment | None = None

    @property
    def _is_big(self) -> bool:
        return self.app.size.region.contains_region(MIN_SIZE.region) and not self.app.look.thumbs

    def follow(self, view: View | LobbyView, happened: list[Event]) -> None:
        super().follow(view, happened)
        if any(isinstance(event, Played) for event in happened):
            self._play(sounds.CARD)

    def shows_a_recap(self, recap: Recap) -> bool:
        if taken := self._is_big and self.view.phase == "waiting":
            self._finale = _Finale(recap, self.client.now())
            self.draw()
        return taken

    def arranged(self, shown: Shown, instant: Instant) -> Arranged:
        if not self._is_big:
            return super().arranged(shown, instant)
        silent = self.client.in_browser and self.client.player.preferences.bell and not self._follower.was_attended
        hint = "Click for sound" if silent else ""
        if self._finale and shown.view.phase == "waiting":
            recap, began = self._finale
            turns = (None, *recap.awards)
            steps = len(turns) * ceil(SECONDS_FOR_A_FINALE / SECONDS_AN_AWARD / len(turns))
            if (step := instant.frame_since(began, SECONDS_AN_AWARD, steps)) < steps:
                return arrange_finale(self.app.size, shown, hint, recap, turns[step % len(turns)])
        self._finale = None
        return arrange_display(self.app.size, shown, hint)

    def scene(self, shown: Shown, instant: Instant) -> Scene:
        scene = super().scene(shown, instant)
        if scene.moment and scene.moment is not self._sounded:
            self._sounded = scene.moment
            self._play(sounds.TUNES[scene.moment.kind])
        return scene

    def _play(self, tune: sounds.Tune) -> None:
        if (browser := self.app.terminal.browser) and self._is_big and self.client.player.preferences.bell:
            browser.play(tune)
