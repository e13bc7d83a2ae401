"""Menus and pages about the past, in the lobby and at any table."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from server.game.events import Event
from server.lobby import commands as ask
from server.lobby.history.reports import Profile, Replay, Rounds, Scores
from tui.dialogs import Confirm
from tui.replay import ReplayPage
from tui.scene import Control, Scene

if TYPE_CHECKING:
    from tui.app import PresidentsApp


def history_controls(scene: Scene) -> Iterator[Control]:
    if not scene.app.client.read_only:
        yield Control((), partial(_menu, scene), menu="Your profile and replays")


def _menu(scene: Scene) -> None:
    player = scene.app.client.player
    choices = [
        ("Your profile", scene.sender(ask.ShowProfile())),
        ("Replay one of your rounds", scene.sender(ask.ShowRounds())),
        ("The leaderboards", scene.sender(ask.ShowScores())),
    ]
    if player.rule_sets:
        choices.append(("Forget a saved rule set", scene.picker("Forget", list(player.rule_sets), ask.ForgetRules)))
    if player.key:
        text = "Your name, settings, saved rules, rating and results go for good."
        sure = [("No, keep it", lambda: None), ("Yes, delete it", scene.sender(ask.DeleteProfile()))]
        choices.append(
            ("Delete your profile", lambda: scene.app.push_screen(Confirm("Delete your profile?", sure, text)))
        )
    scene.app.choose("Your profile and replays", choices)


def present(app: PresidentsApp, event: Event) -> None:
    match event:
        case Profile():
            app.show_page("Your profile", event.sections)
        case Scores():
            app.show_page("The leaderboards", event.sections)
        case Rounds(()):
            app.scene.notify("You haven't finished a round yet")
        case Rounds(rounds):
            choices = [(each.description, app.scene.sender(ask.ShowReplay(each.number))) for each in rounds]
            app.choose("Which round?", [*choices, ("By number…", partial(app.scene.ask, "Round number:", _by_number))])
        case Replay():
            export = f"{app.address.command()} export {event.number}" if app.client.player.key else ""
            app.push_screen(ReplayPage(event, app.look, export, app.terminal.size[1]))


def _by_number(text: str) -> ask.ShowReplay:
    digits = text.strip().removeprefix("#")
    return ask.ShowReplay(int(digits) if digits.isdecimal() else 0)
