"""Who sits where: coming and going, bots, the table's host, and the line-up for each deal."""

from server.game.clashes import nonsense
from server.game.refusal import Refused
from server.table.commands import DEFAULT_LEVEL, AddBot, Arrive, Depart, Level, RemoveBot, SitIn, SitOut
from server.table.events import Joined, Left, NewHost, NewRules, SittingOut
from server.table.faces import BOTS
from server.table.seat import Seat
from server.table.state import Table

_SILENT_DEALS = 2
# How a bot's id begins. Stored rounds have it, so it never changes.
BOT_ID = "bot:"


def has_room(table: Table) -> bool:
    """Bots don't count, because a person takes a bot's seat."""
    return len(table.people) < table.settings.seats


def can_grow(table: Table) -> bool:
    rules, people = table.upcoming.rules, len(table.people)
    return people < rules.max_players and not nonsense(rules, people + 1)


def arrive(table: Table, command: Arrive) -> None:
    seat = table.seat(command.id)
    if seat and not seat.leaving:
        raise Refused("You are already at this table")
    if not has_room(table):
        raise Refused(f"Table {table.code} is full. You can still watch it", "table_full")
    if any(other.name == command.name and other is not seat for other in table.seats):
        raise Refused(f"Somebody called {command.name} is at that table", "name_taken")
    if seat:
        seat.leaving, seat.covered, seat.dropped_at, seat.stepped_away_at = False, False, None, None
        table.awaits_one_of = None
    else:
        if table.people and table.deserted and table.phase != "waiting" and not table.awaits_its_players:
            # Otherwise a latecomer would start the clocks, and bots would play away everybody's cards.
            table.awaits_one_of = table.arrivals
        table.arrivals += 1
        table.successors.pop(command.id, None)
        seat = Seat(id=command.id, name=command.name, arrival=table.arrivals, colour=table.free_colour())
        table.seats.append(seat)
    seat.brisk, seat.chosen_face = command.brisk, command.face
    table.deserted_at, table.adjourned = None, False
    table.lapsed = [each for each in table.lapsed if each.id != seat.id and each.name != seat.name]
    table.tell(Joined(seat.name, late=table.phase != "waiting" and seat.name not in table.hands))
    if table.phase == "waiting":
        _make_room(table)
    if table.host is None:
        table.host = seat.id
    if table.settings.standing and table.host == seat.id and seat.id not in table.members:
        table.members.append(seat.id)


def depart(table: Table, command: Depart) -> None:
    seat = table.seat(command.id)
    if seat is None or seat.leaving:
        raise Refused("You are not at this table", "not_seated")
    unseat(table, seat)


def unseat(table: Table, seat: Seat) -> None:
    if seat.name in table.hands:
        seat.leaving, seat.former = True, []
    else:
        table.seats.remove(seat)
        if not any(seat.id in result.ids for result in table.results):
            # They may have predicted, but with no round played they have no place in a recap.
            table.feats.pop(seat.id, None)
    table.tell(Left(seat.name, bot_finishes=table.in_round and bool(table.hands.get(seat.name))))
    if table.host == seat.id and not table.settings.standing:
        heir = min(table.people, key=lambda each: (not each.present, each.idle, each.arrival), default=None)
        table.host = heir.id if heir else None
        if heir:
            table.tell(NewHost(heir.name))


def bots(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.bot and not seat.leaving]


def bot_names(table: Table, seat: Seat) -> list[str]:
    return [bot.name for bot in bots(table)]


def no_free_seat(table: Table, seat: Seat) -> str | None:
    full = len(table.people) + len(bots(table)) >= table.settings.seats
    return "Every seat is taken" if full or not _free_names(table) else None


def no_bots(table: Table, seat: Seat) -> str | None:
    return None if bots(table) else "There is no bot to remove"


def add_bot(table: Table, seat: Seat, command: AddBot) -> None:
    seat_bot(table, command.level)


def remove_bot(table: Table, seat: Seat, command: RemoveBot) -> None:
    bot = table.named(command.player) if command.player else bots(table)[-1]
    if bot not in bots(table):
        raise Refused(f"{bot.name} is not a bot that can be removed")
    unseat(table, bot)


def sit(table: Table, seat: Seat, command: SitOut | SitIn) -> None:
    seat.sitting_out = seat.idle = isinstance(command, SitOut)
    table.tell(SittingOut(seat.name, seat.sitting_out))


def sit_out_the_silent(table: Table) -> None:
    """These are connected and haven't stepped away, but a bot has covered for them through two deals."""
    for seat in table.people:
        if seat.present and seat.missed_deals >= _SILENT_DEALS and not seat.sitting_out:
            seat.covered, seat.missed_deals = False, 0
            sit(table, seat, SitOut())


def line_up(table: Table) -> None:
    """Settle a deal's rules and seats: leavers go, people replace bots, and bots make up the numbers."""
    if rules := table.next_rules:
        table.settings, table.next_rules = table.upcoming, None
        if not rules.match_rounds:
            table.match_after = 0
        table.tell(NewRules(rules.name))
    table.seats = [seat for seat in table.seats if not seat.leaving]
    _make_room(table)
    table.seats, table.next_seats = in_next_order(table), ()
    for bot in reversed(bots(table)):
        if bot.stand_in and len(to_be_dealt(table)) > table.rules.min_players:
            unseat(table, bot)
    while len(to_be_dealt(table)) < table.rules.min_players:
        # One that fills in for a standing table's absentee must not stay for ever.
        seat_bot(table, DEFAULT_LEVEL).stand_in = table.phase != "waiting" or table.settings.standing
    _recolour_twins(table)


def in_next_order(table: Table) -> list[Seat]:
    """Whoever has come since the host chose an order sits at its end."""
    order = table.next_seats
    return sorted(table.seats, key=lambda seat: order.index(seat.id) if seat.id in order else len(order))


def send_spare_bots_away(table: Table) -> None:
    while len(to_be_dealt(table)) > table.settings.seats:
        unseat(table, bots(table)[-1])


def _recolour_twins(table: Table) -> None:
    """A newcomer may have borrowed the colour of a bot or a leaver who has stayed after all."""
    taken: set[int] = set()
    for seat in (*table.people, *bots(table)):
        if seat.colour in taken:
            seat.colour = table.free_colour()
        taken.add(seat.colour)


def to_be_dealt(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if not seat.sitting_out]


def _make_room(table: Table) -> None:
    while len(to_be_dealt(table)) > table.settings.seats:
        bot, newest = bots(table)[-1], table.seats[-1]
        if newest.is_person and newest.office is None:
            # The newcomer gets the bot's very chair, so that nobody else's neighbours change.
            table.seats.insert(table.seats.index(bot), table.seats.pop())
        unseat(table, bot)


def _free_names(table: Table) -> list[str]:
    taken = {seat.name for seat in table.seats}
    return [name for name in BOTS if name not in taken]


def seat_bot(table: Table, level: Level, name: str = "") -> Seat:
    name = name or _free_names(table)[0]
    # The round is in the id so that a later bot of the same name doesn't inherit this one's title.
    bot = Seat(id=f"{BOT_ID}{name}:{table.round_number}", name=name, bot=level, colour=table.free_colour())
    table.seats.append(bot)
    table.tell(Joined(name, late=table.in_round))
    return bot
