"""The form for a player's own settings, which take effect as they are changed."""

from msgspec import structs

from server.game.options import Value
from server.lobby.client import Client
from server.lobby.commands import Prefer
from server.lobby.preferences import PREFERENCES
from server.words.options import Described, described
from server.words.voice import ANYBODY
from tui.dialogs.form import Form

_FOR_TERMINALS = ("mouse", "colours", "signs")
_SOUND = Described("Sound", {True: "A short sound tells you when the table needs you.", False: "No sound."})


class SettingsForm(Form):
    def __init__(self, client: Client) -> None:
        self._options = {name: described(name, ANYBODY) for name in PREFERENCES}
        if client.lobby_view().family:
            del self._options["points"]
        if client.in_browser:
            self._options = {name: each for name, each in self._options.items() if name not in _FOR_TERMINALS}
            self._options["bell"] = _SOUND
        super().__init__("Settings", list(self._options), structs.asdict(client.player.preferences))
        self._client = client

    def option(self, name: str) -> Described:
        return self._options[name]

    def change(self, name: str, value: Value) -> None:
        assert isinstance(value, bool | str)
        self._client.send(Prefer(name, value))
        self.values[name] = value
