"""What a viewer should do now. `prompt.py` words each step, and no front end sees one."""

from enum import Enum, auto

from server.lobby.commands import Leave, Practice, ShowBoard
from server.table import commands as do
from server.table.settings import PACES
from server.table.views import Clock, View


class Step(Enum):
    # They have asked for a seat back, and the table's host has yet to answer.
    AWAIT_CLAIM = auto()
    # They have their seat back, but not the hand that was dealt to it.
    AWAIT_DEAL = auto()
    # They have stepped away, and must say when they are back.
    COME_BACK = auto()
    # A bot is playing their cards, because they were too slow.
    TAKE_OVER = auto()
    UNPAUSE = auto()
    # The table is paused, and somebody else must carry on.
    PAUSED = auto()
    PICK_UP = auto()
    # They could pick up, but it would cost a drink.
    HANDS_OFF = auto()
    SIT_IN = auto()
    START = auto()
    ASK = auto()
    GIVE = auto()
    # They came last, and may deal the next round.
    DEAL = auto()
    # They are looking at a finished trade or at the results.
    READY = auto()
    # The one round that the table was for is over.
    DONE = auto()
    PLAY = auto()
    # It is their turn, and they have asked to be passed for.
    PASS_AHEAD = auto()
    # It is their turn, and they have nothing that goes.
    PASS = auto()
    # It is not their turn, but they can complete the square.
    SQUARE = auto()
    WAIT = auto()


# The first of these that is open to a viewer counts.
_BY_COMMAND: dict[type[do.Command], Step] = {
    do.Start: Step.START,
    do.Ask: Step.ASK,
    do.Give: Step.GIVE,
    do.DealNow: Step.DEAL,
    do.Ready: Step.READY,
}
# For these steps, going on needs no choice to be made.
COMMANDS: dict[Step, do.Command] = {
    Step.COME_BACK: do.Back(),
    Step.UNPAUSE: do.Unpause(),
    Step.PICK_UP: do.PickUp(),
    Step.HANDS_OFF: do.PickUp(),
    Step.SIT_IN: do.SitIn(),
    Step.START: do.Start(),
    Step.DEAL: do.DealNow(),
    Step.READY: do.Ready(),
}


def next_step(view: View) -> Step:
    if view.claim and view.claim.yours:
        return Step.AWAIT_CLAIM
    if view.action(do.Back):
        return Step.COME_BACK if view.your_seat and view.your_seat.stepped_away else Step.TAKE_OVER
    if view.paused:
        return Step.UNPAUSE if view.action(do.Unpause) else Step.PAUSED
    if view.awaits_deal and view.phase != "results":
        return Step.AWAIT_DEAL
    if view.action(do.PickUp):
        too_early = view.dealer != view.you and view.dealer in view.party.face_down
        return Step.HANDS_OFF if too_early else Step.PICK_UP
    if not view.hand and view.action(do.SitIn):
        return Step.SIT_IN
    if view.ranking and view.you and view.settings.is_one_round:
        return Step.DONE
    if view.phase != "play":
        return next((step for command, step in _BY_COMMAND.items() if view.action(command)), Step.WAIT)
    if view.is_passing_ahead_now:
        return Step.PASS_AHEAD
    if view.your_turn:
        return Step.PLAY if view.plays else Step.PASS
    return Step.SQUARE if view.marked_square else Step.WAIT


def after_one_round(view: View) -> tuple[do.Command, ...]:
    """What going on means at `Step.DONE`."""
    if view.settings.second_try and view.settings.second_try.practice:
        return (Practice(),)
    return (Leave(), ShowBoard()) if view.settings.daily else (Leave(),)


def is_called(view: View, step: Step) -> bool:
    """Whether to call this viewer to their turn. A bell that rang only for those with a play would tell the room."""
    if step is Step.PASS:
        return view.rules.must_play != "always" or not view.action(do.Hold)
    return step in (Step.PLAY, Step.ASK, Step.GIVE)


def your_clock(view: View) -> Clock | None:
    """The table's countdown or, if there is time to read one, that of the pass that is about to be made for them."""
    hold = view.action(do.Hold)
    if hold and hold.deadline and view.rules.must_play != "always":
        return Clock(hold.deadline, PACES[view.settings.pace].countdown)
    return view.clock
