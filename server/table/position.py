"""A table in the middle of a round, in a form that can be stored."""

from msgspec import Struct, structs

from server.game.cards import Cards
from server.game.events import Passed, Played, Skipped
from server.game.exchange import Exchange, Trade
from server.game.plays import Move
from server.game.round import Round
from server.table.state import Checkpoint, Table


class Position(Struct, frozen=True):
    table: Checkpoint
    # As the exchange has left them so far, which is before any card is played.
    hands: dict[str, Cards]
    trades: list[Trade]
    trading_since: float
    lead: str | None
    # None until play begins.
    moves: list[tuple[str, Cards]] | None
    acts: dict[str, Played | Passed | Skipped]
    covered_moves: list[int]

    @staticmethod
    def of(table: Table) -> "Position":
        assert table.exchange
        round = table.round
        return Position(
            table=table.as_checkpoint(),
            hands=table.exchange.hands,
            trades=table.exchange.trades,
            trading_since=table.trading_since,
            lead=round.lead if round else None,
            moves=[(move.player, move.cards) for move in round.moves] if round else None,
            acts=table.acts,
            covered_moves=table.covered_moves,
        )

    def restore(self) -> Table:
        table = Table(**structs.asdict(self.table))
        table.trading_since, table.acts, table.covered_moves = self.trading_since, self.acts, self.covered_moves
        table.exchange = Exchange(table.rules, self.hands, table.order)
        table.exchange.trades = self.trades
        if self.moves is not None:
            table.round = Round(table.rules, self.hands, self.lead, table.order)
            for player, cards in self.moves:
                table.round.move(Move(player, cards))
        return table
