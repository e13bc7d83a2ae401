"""A change of name between rounds. Titles and tallies go by id, so only what is shown has to follow it."""

from msgspec import structs

from server.game.refusal import Refused
from server.table.commands import ChangeName
from server.table.events import Renamed
from server.table.state import Result, Table
from server.table.views import Charge, Ending, HouseRule


def change_name(table: Table, command: ChangeName) -> None:
    seat = table.with_id(command.id)
    if table.in_round:
        raise Refused("You can change your name between rounds")
    was, seat.name, seat.next_name = seat.name, command.name, ""
    # The finished round has its cards by name, and whoever took the old name would be shown its trades.
    table.round = table.exchange = None
    _Renaming(seat.id, was, seat.name).apply(table)
    table.tell(Renamed(was, seat.name))


class _Renaming:
    def __init__(self, id: str, was: str, now: str) -> None:
        self._id, self._was, self._now = id, was, now

    def apply(self, table: Table) -> None:
        honours, party = table.honours, table.party
        table.results = [self._result(each) for each in table.results]
        table.house_rules = tuple(map(self._rule, table.house_rules))
        table.order = tuple(map(self._name, table.order))
        table.dealer = table.dealer and self._name(table.dealer)
        table.ending = table.ending and self._ending(table.ending)
        if honours.reign:
            honours.reign = structs.replace(honours.reign, name=self._name(honours.reign.name))
        if honours.comeback:
            honours.comeback = structs.replace(honours.comeback, name=self._name(honours.comeback.name))
        party.break_by = party.break_by and self._name(party.break_by)
        if charge := party.charge:
            party.charge = Charge(self._name(charge.by), self._name(charge.accused), self._rule(charge.rule))
        if offer := party.offer:
            offer.name, offer.wanted = self._name(offer.name), list(map(self._name, offer.wanted))

    def _name(self, name: str) -> str:
        return self._now if name == self._was else name

    def _result(self, result: Result) -> Result:
        names = (self._now if id == self._id else name for id, name in zip(result.ids, result.names, strict=True))
        return Result(result.ids, tuple(names))

    def _rule(self, rule: HouseRule) -> HouseRule:
        return structs.replace(rule, by=self._name(rule.by))

    def _ending(self, ending: Ending) -> Ending:
        last_play = structs.replace(ending.last_play, player=self._name(ending.last_play.player))
        return Ending(last_play, tuple((self._name(name), cards) for name, cards in ending.left), ending.nearly_a_rule)
