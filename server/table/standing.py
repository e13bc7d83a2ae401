"""A standing table: who belongs to it, and what it keeps from one day to the next."""

from msgspec import structs

from server.game.refusal import Refused
from server.table.commands import Adjourn, Dismiss, RenameMember, StartAfresh
from server.table.events import NewHost, StartedAfresh
from server.table.scoring import recap
from server.table.seat import Seat
from server.table.seating import BOT_ID
from server.table.settings import Settings
from server.table.state import Result, Table

MOST_MEMBERS = 60
FORMER_MEMBER = "A former member"


# Who belongs.


def check_change(table: Table, seat: Seat, wanted: Settings) -> None:
    """Unlisting changes the code, which absent members know it by."""
    now = table.settings
    is_lasting = wanted.standing != now.standing or (now.standing and wanted.listed != now.listed)
    if is_lasting and seat.id != table.host:
        raise Refused("You are only standing in, so you can't change whether it stands or is listed", "not_allowed")


def begin(table: Table) -> None:
    """Those who have played in this game belong to it, the latest first if there are too many."""
    played = [id for result in reversed(table.results) for id in result.ids]
    dealt = [seat.credited for seat in table.players]
    people = (id for id in (table.host, *table.members, *dealt, *played) if id and not id.startswith(BOT_ID))
    table.members = [id for id in dict.fromkeys(people) if id not in table.barred][:MOST_MEMBERS]
    # A table from before there were leagues has nothing else to be filed under.
    table.league = table.league or table.code


def check_room_for(table: Table, id: str) -> None:
    """Whoever sits down will be a member from their first deal."""
    coming = {*table.members, *(seat.id for seat in table.people)}
    if table.settings.standing and id not in coming and len(coming) >= MOST_MEMBERS:
        reason = f"Table {table.code} has {MOST_MEMBERS} members, which is the most. Its host can remove one"
        raise Refused(reason, "too_many_members")


def admit(table: Table, dealt: list[Seat]) -> None:
    if table.settings.standing:
        table.members += [seat.id for seat in dealt if seat.is_person and seat.id not in table.members]


def dismiss(table: Table, command: Dismiss) -> None:
    table.members = [id for id in table.members if id != command.id]
    if table.host == command.id:
        table.host = command.heir or next(iter(table.members), None)
        if heir := table.seat(table.host):
            table.tell(NewHost(heir.name))
    if command.name:
        rename(table, RenameMember(command.id, command.name, FORMER_MEMBER))


def rename(table: Table, command: RenameMember) -> None:
    rules = table.house_rules
    table.house_rules = tuple(structs.replace(r, by=command.name) if r.by == command.was else r for r in rules)
    table.last_time = table.last_time and table.last_time.renamed(command.id, command.name)


# From one day to the next.


def remember(table: Table, result: Result) -> None:
    """Somebody who stays on with the bots doesn't take the place of the group's last ranking."""
    assert table.round
    last_moves = {move.player: number for number, move in enumerate(table.round.moves, 1)}
    finishers = sum(not seat.bot and last_moves.get(seat.name) not in table.covered_moves for seat in table.players)
    before = sum(not id.startswith(BOT_ID) for id in table.last_time.ids) if table.last_time else 0
    if finishers >= min(2, before):
        table.last_time = result


def adjourn(table: Table, command: Adjourn) -> None:
    """A round that was left unfinished doesn't count. A bot keeps its chair if it has a title to keep."""
    titled = table.last_time.ids if table.last_time else ()
    table.seats = [seat for seat in table.seats if seat.bot and (seat.id in titled or not seat.stand_in)]
    for id in command.guests:
        dismiss(table, Dismiss(id))
    recap.clear_the_table(table)
    table.lapsed, table.finale, table.deserted_at, table.awaits_one_of = [], None, None, None
    table.acts, table.order, table.gathered, table.adjourned = {}, (), False, True


def cannot_start_afresh(table: Table, seat: Seat) -> str | None:
    if not table.settings.standing:
        return "Only a standing table keeps anything from one game to the next"
    if seat.id != table.host:
        return "Only the table's own host can do that"
    return None if table.phase == "waiting" else "End the game first"


def start_afresh(table: Table, seat: Seat, command: StartAfresh) -> None:
    table.last_time, table.house_rules, table.barred = None, (), []
    table.tell(StartedAfresh(seat.name))
