"""What a viewer has been shown, has turned down or has queued. It outlasts a connection, so a reload loses none."""

from dataclasses import dataclass, field

from server.game.events import Drink


@dataclass
class SeatMemory:
    table: str = ""
    # Their cue to drink, which adds up until they next act.
    drinks: list[Drink] = field(default_factory=list)
    # A name that was typed during a round, and waits for its end.
    next_name: str = ""
    # The round in which they passed up offering drinks, and the one in whose deal they are told "hands off".
    declined_in: int = 0
    warned_in: int = 0


@dataclass
class Memory:
    # Each tip is given once.
    tips_given: set[str] = field(default_factory=set)
    seat: SeatMemory = field(default_factory=SeatMemory)
    # The table that a display is showing, and whether it went there by itself.
    on_display: str = ""
    found_by_itself: bool = False
