"""A change of face, or of name between rounds. Titles and tallies go by id, so only what is shown has to follow."""

from msgspec import structs

from server.game.refusal import Refused
from server.table.commands import ChangeFace, ChangeName
from server.table.events import Renamed
from server.table.state import Table
from server.table.views import Charge, Ending, HouseRule, Prediction


def change_face(table: Table, command: ChangeFace) -> None:
    table.with_id(command.id).chosen_face = command.face


def change_name(table: Table, command: ChangeName) -> None:
    seat = table.with_id(command.id)
    if table.in_round:
        raise Refused("You can change your name between rounds")
    was, seat.name, seat.next_name = seat.name, command.name, ""
    # The finished round has its cards by name, and whoever took the old name would be shown its trades.
    table.round = table.exchange = None
    table.results = [result.renamed(seat.id, seat.name) for result in table.results]
    table.last_time = table.last_time and table.last_time.renamed(seat.id, seat.name)
    _replace_everywhere(table, was, seat.name)
    table.tell(Renamed(was, seat.name))


def _replace_everywhere(table: Table, was: str, now: str) -> None:
    def new(name: str) -> str:
        return now if name == was else name

    def new_rule(rule: HouseRule) -> HouseRule:
        return structs.replace(rule, by=new(rule.by))

    honours, party = table.honours, table.party
    table.house_rules = tuple(map(new_rule, table.house_rules))
    table.order = tuple(map(new, table.order))
    table.dealer = table.dealer and new(table.dealer)
    if ending := table.ending:
        last_play = structs.replace(ending.last_play, player=new(ending.last_play.player))
        left = tuple((new(name), cards) for name, cards in ending.left)
        predictions = tuple(Prediction(new(each.player), new(each.last), each.right) for each in ending.predictions)
        table.ending = Ending(last_play, left, ending.nearly_a_rule, predictions)
    if honours.reign:
        honours.reign = structs.replace(honours.reign, name=new(honours.reign.name))
    if honours.comeback:
        honours.comeback = structs.replace(honours.comeback, name=new(honours.comeback.name))
    party.break_by = party.break_by and new(party.break_by)
    if charge := party.charge:
        party.charge = Charge(new(charge.by), new(charge.accused), new_rule(charge.rule))
    if offer := party.offer:
        offer.name, offer.wanted = new(offer.name), list(map(new, offer.wanted))
