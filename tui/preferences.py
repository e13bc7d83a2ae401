"""The form for a player's own settings, which take effect as they are changed."""

from msgspec import structs

from server.game.options import Option
from server.lobby.client import Client
from server.lobby.commands import Prefer
from server.lobby.preferences import PREFERENCES
from server.words.voice import Voice
from tui.form import Form


class PreferencesForm(Form):
    FOOT = "←→ change · esc back"

    def __init__(self, client: Client, family: bool) -> None:
        rows = [row for row in PREFERENCES if not (family and row == "points")]
        super().__init__("Settings", rows, structs.asdict(client.player.preferences), Voice())
        self._client = client

    def option(self, row: str) -> Option:
        return PREFERENCES[row]

    def changed(self, row: str) -> None:
        self._client.send(Prefer(row, self.values[row]))
