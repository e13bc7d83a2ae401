"""Hints: what the `normal` bot would do with this player's view."""

from server.bots.choose import advise
from server.game.refusal import Refused
from server.lobby.views import Hinted
from server.table.commands import Ask, Give, Play
from server.table.views import View
from server.words.hints import REASONS


def hint(view: View) -> Hinted:
    if not view.settings.hints:
        raise Refused("This table plays without hints", "not_allowed")
    if not view.has_a_choice:
        raise Refused("You have nothing to decide just now")
    if view.lesson and view.lesson.cards:
        return Hinted(Play.verb(), view.lesson.cards, None, "it is this lesson's move")
    command, reason = advise(view)
    cards = command.cards if isinstance(command, Play | Give) else ()
    return Hinted(command.verb(), cards, command.rank if isinstance(command, Ask) else None, REASONS[reason])
