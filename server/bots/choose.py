"""The one way to ask a bot: a seat's view goes in, and a command comes out."""

from server.bots import greedy
from server.game.cards import Rank
from server.table.commands import Ask, Command, Give, Pass, Play
from server.table.views import View


def choose(view: View) -> Command:
    if asking := view.action(Ask):
        return Ask(Rank.parse(asking.choices[-1]))
    if view.action(Give) and view.your_trade:
        return Give(view.hand[: view.your_trade.count])
    cards = greedy.play(view)
    return Play(cards) if cards else Pass()
