"""One round among bots, on the real rules and through real views."""

from collections.abc import Callable, Sequence
from random import Random

from server.bots.choose import choose
from server.game import deal
from server.game.exchange import Exchange
from server.game.pile import Move
from server.game.round import Round
from server.game.rules import Rules
from server.table.commands import Ask, Command, Give, Level, Play
from server.table.view_builder import in_a_round, in_an_exchange
from server.table.views import View

# A level, or any other way of choosing.
Bot = Level | Callable[[View], Command]


def name_of(index: int) -> str:
    return f"Bot {index}"


class Contest:
    def __init__(
        self,
        rules: Rules,
        bots: Sequence[Bot],
        seed: int,
        number: int,
        playouts: int | None = None,
        later: bool = False,
    ) -> None:
        """Deals, and makes the exchange. Each deal is played once for each rotation of the seats and their titles."""
        count = len(bots)
        deal_number, rotation = divmod(number, count)
        random, pack = Random(f"{seed} {deal_number}"), deal.pack(rules, count)
        names = [name_of((seat + rotation) % count) for seat in range(count)]
        shuffled, self._luck = tuple(random.sample(pack, len(pack))), random.getrandbits(32)
        self._bots, self._playouts = {name_of(index): bot for index, bot in enumerate(bots)}, playouts
        ranking = tuple(names if rules.seats_by_rank else random.sample(names, count)) if later else ()
        dealer = (ranking or names)[-1]
        self.exchange = exchange = Exchange(rules, deal.deal(rules, shuffled, names, dealer), ranking)
        exchange.begin()
        while trade := next((each for each in exchange.trades if not each.done), None):
            match self._ask(in_an_exchange(exchange, ranking, trade.winner)):
                case Ask(rank):
                    exchange.ask(trade.winner, rank)
                case Give(cards):
                    exchange.give(trade.winner, cards)
        self.round = Round(rules, exchange.hands, deal.leader(rules, names, dealer, ranking), ranking)

    def finish(self) -> tuple[str, ...]:
        while not self.round.ranking:
            self.move()
        return self.round.ranking

    def move(self) -> None:
        """As at a table, a square out of turn gets in before the next move."""
        round = self.round
        squares = (name for name in round.players if name not in round.turn and round.legal_plays(name))
        name = next(squares, round.turn[0])
        command = self._ask(in_a_round(round, name, self.exchange)) if round.legal_plays(name) else None
        round.move(Move(name, command.cards, command.read_as) if isinstance(command, Play) else Move(name))

    def _ask(self, view: View) -> Command:
        bot = self._bots[view.you or ""]
        return choose(view, bot, self._luck, self._playouts) if isinstance(bot, str) else bot(view)
