"""People who play whole rounds from their screens, each with one kind of input."""

import re

from server.table.commands import Ask, DealNow, Give, Ready
from tests.support.guest import ENTER, RIGHT, until


async def with_arrows(guest):
    guest.type(RIGHT + ENTER)


async def with_letters(guest):
    chosen = re.search(r"Enter plays (10|\w)", guest.text)
    guest.type((chosen[1].replace("10", "t").lower() if chosen else "") + ENTER)


async def with_taps(guest):
    await guest.tap(await guest.sees("Enter ", "Careful!"), from_row=1)


def _cue(view):
    """What this person's screen must be showing, if they have something to do."""
    if view.your_turn and view.legal:
        return "YOUR TURN"
    if view.action(Ask):
        return "ASK "
    if view.action(Give):
        return "GIVE "
    if view.action(DealNow):
        return "Enter deals"
    return "Enter when you" if view.action(Ready) else None


async def play_rounds(host, players, rounds):
    """`players` maps each name to its guest and its way of pressing keys. Stops at the last round's results."""
    first = host.client(next(iter(players)))
    while (first.view().round, first.view().phase) != (rounds, "results"):
        name = next((name for name in players if _cue(host.client(name).view())), None)
        if name is None:
            host.clock.step()
            continue
        (guest, press), client = players[name], host.client(name)
        await host.settled()
        host.let_them_notice()
        before = client.view()
        if not (cue := _cue(before)):
            continue
        await guest.sees(cue)
        await host.settled(guest)
        shown = len(guest.raw)
        await press(guest)
        # A warning or the first of two cards changes only the screen, and takes another press.
        await until(lambda: client.view() != before or len(guest.raw) > shown, lambda: guest.text)  # noqa: B023
        await host.settled()
