"""The admin's menu, in the lobby and at any table."""

from collections.abc import Iterator
from functools import partial

from server.lobby.commands import Announce, Ban, CloseTable, Kick, Unban, Who
from server.lobby.views import Roll
from tui.scene import Control, Scene


def admin_controls(scene: Scene) -> Iterator[Control]:
    if scene.app.client.admin and not scene.app.client.read_only:
        yield Control((), scene.sender(Who()), menu="Admin")


def admin_menu(scene: Scene, roll: Roll) -> None:
    app = scene.app
    names = sorted({each.name for each in roll.connected} - {app.client.player.name}, key=str.casefold)
    who = [(f"{len(roll.connected)} connected", [each.description for each in roll.connected])]
    app.choose(
        "Admin",
        [
            ("Who is connected", partial(app.show_page, "Who is connected", who)),
            ("Announce to everybody", partial(scene.ask, "Announce:", Announce)),
            ("Kick somebody", scene.picker("Kick", names, Kick)),
            ("Ban a key, or a keyless address", scene.picker("Ban", names, Ban)),
            ("Lift a ban", scene.picker("Lift a ban", roll.banned, Unban)),
            ("Close a table", scene.picker("Close a table", roll.tables, CloseTable)),
        ],
    )
