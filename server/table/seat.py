"""One seat at a table, and who has it. It is stored, so a new field needs a default, and none is renamed."""

from msgspec import Struct, field, structs

from server.game.titles import Office
from server.table.commands import Level
from server.table.faces import BOTS, FACES, BotFace, Face


class Holder(Struct, frozen=True):
    """Somebody who has or had a seat."""

    id: str
    name: str
    # They were the host when it was claimed from them.
    hosted: bool = False


class Guess(Struct, frozen=True):
    """The player whose id is `by` says that the one called `last` will be last."""

    by: str
    last: str


class Seat(Struct, kw_only=True, eq=False):
    id: str
    name: str
    bot: Level | None = None
    colour: int = 0
    # None for a bot, and for a seat that was stored before there were faces.
    chosen_face: Face | None = None
    office: Office | None = None
    ready: bool = False
    sitting_out: bool = False
    # Gone for good. The seat stays until its hand has been played.
    leaving: bool = False
    # A bot that came to make up the numbers, and goes when it isn't needed.
    stand_in: bool = False
    # Those whom it was claimed from, oldest first. An older one can take it back from any later one.
    former: list[Holder] = field(default_factory=list)
    # From a change of hands until the next deal: the id of the player whose cards and result these are.
    dealt_to: str = ""
    # A round holds its cards by name, so a new holder's name waits here until they are collected.
    next_name: str = ""
    # Seats are numbered as people sit down. `arrivals_seen` is the highest number when this player last dropped.
    arrival: int = 0
    arrivals_seen: int = 0
    # Its player needs no time to read. So the results don't wait for them, and a lesson offers only its own move.
    brisk: bool = False
    dropped_at: float | None = None
    # A bot plays for this person, who has lost their connection or let the turn clock run out.
    covered: bool = False
    # A bot also plays for somebody who has stepped away, and only their own word ends that.
    stepped_away_at: float | None = None
    # They have sat out, or left others waiting on them as host, and have done nothing since.
    idle: bool = False
    # They were away when this round was dealt.
    unrated: bool = False
    # They were disconnected at the deal, so the round is rated after all if they return before a bot moves for them.
    dealt_blind: bool = False
    # The deals that a bot has covered while they were connected and silent.
    missed_deals: int = 0
    # At a light table, only every third of these is a sip.
    cues: int = 0
    wins_running: int = 0
    losses_running: int = 0
    rules_owed: int = 0
    guess: Guess | None = None
    # They are to be passed for until the pile clears. Nobody else is told.
    passes_ahead: bool = False

    def afresh(self) -> "Seat":
        """The same occupant, for a new game."""
        return structs.replace(self, office=None, dealt_to="", cues=0, wins_running=0, losses_running=0, rules_owed=0)

    @property
    def is_person(self) -> bool:
        return self.bot is None and not self.leaving

    @property
    def face(self) -> Face | BotFace:
        if self.bot:
            # In a second try, a bot has the name of whoever held its cards.
            return BOTS.get(self.name, "tin")
        return self.chosen_face or FACES[self.colour]

    @property
    def holder(self) -> Holder:
        return Holder(self.id, self.next_name or self.name)

    @property
    def awaits_deal(self) -> bool:
        """The cards were not dealt to its holder, so a bot plays them and the holder is shown none."""
        return bool(self.dealt_to)

    @property
    def credited(self) -> str:
        """The id that this round's doings count for."""
        return self.dealt_to or self.id

    @property
    def bot_plays(self) -> bool:
        return not self.is_person or self.covered or self.awaits_deal

    @property
    def connected(self) -> bool:
        return self.is_person and self.dropped_at is None

    @property
    def stepped_away(self) -> bool:
        return self.stepped_away_at is not None

    @property
    def present(self) -> bool:
        return self.connected and not self.stepped_away

    @property
    def attentive(self) -> bool:
        return self.connected and not (self.covered or self.idle)

    def has_met(self, absent: "Seat") -> bool:
        return self.arrival <= absent.arrivals_seen
