"""A table's regions, for a player or for a spectator with a small window."""

from functools import lru_cache

from server.lobby.commands import Say
from server.present.show.values import Mood
from server.present.table.sitting import Sitting
from server.present.table.values import Button, Gathering, Placard, Scene, Tableau
from server.web.drawing.markup import shared

# Each side of the large button has the first of these that there is. Some have their own places, and the rest are
# rituals.
_LEFT = ("pass", "remove_bot", "leave")
_RIGHT = ("hold", "add_bot", "unpause", "review", "try_again", "claim", "hint")
_NOT_RITUALS = {*_LEFT, *_RIGHT, "sit_down", "help", "talk", "menu", "predict"}


def table_regions(at: Sitting, tableau: Tableau, scene: Scene) -> dict[str, str]:
    prompt, centre, may_talk = tableau.prompt, tableau.centre, at.can(Say)
    is_sidelined = at.is_sidelined or bool(tableau.candidates)
    buttons = {button.control: button for button in tableau.buttons}
    rituals = tuple([button for button in tableau.buttons if button.control not in _NOT_RITUALS])
    if "pass" in buttons and "leave" in buttons:
        # At a tutorial's end, Pass has the place that Leave would take.
        rituals += (buttons["leave"],)
    foot = [
        _first(buttons, _LEFT),
        prompt.action if tableau.yours else buttons.get("sit_down"),
        _first(buttons, _RIGHT),
    ]
    if is_sidelined:
        # With no cards to play, a button that can't be used has no place to keep.
        foot = [button if button and button.tone else None for button in foot]
    if isinstance(centre, Gathering):
        middle = shared("gathering", centre, at.view.table, tableau.invitation, tableau.rules)
    else:
        middle = shared("centre", centre, tableau.standings)
    you = tableau.yours.character if tableau.yours and "face" in buttons else None
    return {
        "place": shared("table", tableau.phase, len(tableau.seats), may_talk, is_sidelined),
        "heading": shared("heading", tableau.heading),
        **_seats(tableau, scene, at.viewer.voice.sip),
        "played": shared("played", tableau.played if tableau.phase == "play" else ()),
        "pinned": shared("pinned", tableau.pinned),
        "centre": middle,
        "moment": shared("moment", scene.spotlight),
        "bursts": shared("bursts", scene.bursts),
        "calls": shared("calls", scene.request, scene.race, scene.overheard, scene.remark),
        "chores": shared("chores", scene.cue, rituals, you, at.viewer.voice.points),
        "prompt": shared("prompt", prompt, scene.message, tableau.coaching, "YOUR TURN" in scene.calls),
        "hand": _hand(tableau),
        "buttons": shared("buttons", *foot),
        "reactions": shared("reactions") if may_talk else "",
    }


def colours(tableau: Tableau) -> dict[str | None, int]:
    """Each seat's by its name, and the viewer's own under None."""
    own: dict[str | None, int] = {None: tableau.yours.seat.colour} if tableau.yours else {}
    return own | {each.seat.name: each.seat.colour for each in tableau.seats}


def _hand(tableau: Tableau) -> str:
    if tableau.candidates:
        cards = {each.seat.name: each.seat.cards for each in tableau.seats}
        return shared("predicting", tuple([(who, cards[who.name]) for who in tableau.candidates]), tableau.prediction)
    return shared("hand", None if tableau.standings else tableau.hand)


def _seats(tableau: Tableau, scene: Scene, sip: str) -> dict[str, str]:
    regions = _everybodys_seats(tableau.seats, tableau.targets, tableau.aim, scene.speech, scene.moods, sip)
    for at, placard in enumerate(tableau.seats):
        if tableau.yours and placard.seat is tableau.yours.seat:
            return regions | {f"player-{at}": _player(at, placard, tableau.targets, is_yours=True)}
    return regions


@lru_cache(maxsize=64)
def _everybodys_seats(
    seats: tuple[Placard, ...],
    targets: tuple[str, ...],
    aim: str | None,
    speech: tuple[tuple[str, str], ...],
    moods: tuple[tuple[str, Mood], ...],
    sip: str,
) -> dict[str, str]:
    regions, said, felt = {}, dict(speech), dict(moods)
    for at, placard in enumerate(seats):
        name = placard.seat.name
        regions[f"seat-{at}"] = shared("seat", at, placard, name in targets, name == aim, said.get(name, ""), sip)
        regions[f"player-{at}"] = _player(at, placard, targets, is_yours=False)
        regions[f"character-{at}"] = shared("character", at, placard.character, felt.get(name))
    return regions


def _player(at: int, placard: Placard, targets: tuple[str, ...], *, is_yours: bool) -> str:
    name = placard.seat.name
    return shared("player", at, name, placard.has_power, is_yours, name in targets)


def _first(buttons: dict[str, Button], controls: tuple[str, ...]) -> Button | None:
    for control in controls:
        if control in buttons:
            return buttons[control]
    return None
