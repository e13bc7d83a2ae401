"""What can be asked of the lobby. Any other command goes to the sender's table."""

from typing import Any

from server.table.commands import DEFAULT_LEVEL, Command, Level
from server.table.events import Reaction
from server.table.faces import Face
from server.table.settings import PaceName, Sips


class Rename(Command):
    name: str


class SetFace(Command, tag="face"):
    face: Face


class QuickPlay(Command):
    pass


class JoinParty(Command):
    pass


class Create(Command):
    rules: str = "classic"
    options: dict[str, Any] | None = None
    name: str = ""
    seats: int | None = None
    pace: PaceName = "normal"
    turn_clock: int = 30
    listed: bool = True
    sips: Sips = "full"
    hints: bool = True
    standing: bool = False


class Configure(Command):
    """Whatever isn't given stays as it is. `options` add to the table's own, or to those of `rules`."""

    rules: str | None = None
    options: dict[str, Any] | None = None
    name: str | None = None
    seats: int | None = None
    pace: PaceName | None = None
    turn_clock: int | None = None
    listed: bool | None = None
    sips: Sips | None = None
    hints: bool | None = None
    standing: bool | None = None


class ShuffleSeats(Command):
    pass


class Solo(Command):
    rules: str = "classic"
    level: Level = DEFAULT_LEVEL
    # Nobody should be told to drink alone unless they have asked to be.
    sips: Sips = "points"
    pace: PaceName = "normal"


class Again(Command):
    """Open a table, or a solo game, like my last."""


class Daily(Command):
    # For this and the next two, the pace is that of their last solo game, unless given.
    pace: PaceName | None = None


class Retry(Command):
    number: int
    # From 1, in the record's moves.
    move: int
    pace: PaceName | None = None


class Practice(Command):
    pace: PaceName | None = None


class Tutorial(Command):
    # This is the API's documented default. The screen and plain mode ask for `FIRST_TUTORIAL`.
    rules: str = "regional"


FIRST_TUTORIAL = Tutorial("classic")


class Hint(Command):
    pass


class Join(Command):
    table: str


class Watch(Command):
    table: str


class Leave(Command):
    pass


class Say(Command):
    text: str


class React(Command):
    reaction: Reaction
    # The seated player at whom it is thrown.
    at: str | None = None


class Mute(Command):
    player: str


class Unmute(Command):
    player: str


class Remove(Command):
    player: str
    # The standing table that they are a member of. It is the sender's present table, unless given.
    table: str = ""


class ShowRecap(Command, tag="recap"):
    pass


class Prefer(Command):
    setting: str
    value: bool | str


class ShowToken(Command, tag="token"):
    pass


class Rejoin(Command):
    token: str


class Resume(Command):
    """Take up my seat, even from another connection."""


class BeGuest(Command):
    """Play as somebody other than the owner of this key."""


class ClaimSeat(Command, tag="claim"):
    player: str
    # The table being watched, unless given.
    table: str = ""


class SaveRules(Command):
    name: str
    # The present table's, unless given.
    rules: str | None = None
    options: dict[str, Any] | None = None


class ForgetRules(Command):
    name: str


class ShowProfile(Command, tag="profile"):
    pass


class ShowScores(Command, tag="scores"):
    pass


class ShowLeague(Command, tag="league"):
    # Their own, unless given.
    table: str = ""


class ShowBoard(Command, tag="board"):
    """Today's board for the daily deal."""


class ShowRounds(Command, tag="rounds"):
    pass


class ShowReplay(Command, tag="replay"):
    # The latest, unless given.
    number: int | None = None


class ShowReview(Command, tag="review"):
    # The latest, unless given.
    number: int | None = None


class DeleteProfile(Command):
    pass


class AdminCommand(Command):
    pass


class Who(AdminCommand):
    pass


class Announce(AdminCommand):
    text: str


class Kick(AdminCommand):
    player: str


class Ban(AdminCommand):
    player: str


class Unban(AdminCommand):
    player: str


class CloseTable(AdminCommand):
    table: str
