"""The form for a player's own settings, which take effect as they are changed."""

from msgspec import structs

from server.game.options import Option, Value
from server.lobby.client import Client
from server.lobby.commands import Prefer
from server.lobby.preferences import PREFERENCES
from tui.dialogs.form import Form


class SettingsForm(Form):
    def __init__(self, client: Client) -> None:
        family = client.lobby_view().family
        rows = [name for name in PREFERENCES if not (family and name == "points")]
        super().__init__("Settings", rows, structs.asdict(client.player.preferences))
        self._client = client

    def option(self, name: str) -> Option:
        return PREFERENCES[name]

    def change(self, name: str, value: Value) -> None:
        assert isinstance(value, bool | str)
        self._client.send(Prefer(name, value))
        self.values[name] = value
