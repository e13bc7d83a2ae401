"""Gets a browser to a table, and plays from it by role and name."""

import re

from playwright.async_api import expect

from server.bots.choose import choose
from server.present.table.steps import Step, next_step
from server.table.commands import Pass
from tests.support.lobby import play

HANDS = ("3c 5d 9h", "4c 6d Th", "7c 8d Jh", "Qc Kd Ah")
# Played out, the first of these makes Zoe the President, and the second makes her the Asshole.
ZOE_WINS = ("3c 4d", "Kc Ad", "3d 4h", "3h 4s")
ZOE_LOSES = ("3c Ac", "2c 2d", "Kc Ad", "Kd Ah")
# A tap waits for its button to stop moving, so most tests do without motion.
STILL = {"reduced_motion": "reduce"}
PLAY, PASS = re.compile(r"^Play\b"), re.compile("^Pass$")
_BUTTONS = {Step.PICK_UP: "Pick up", Step.READY: re.compile("Ready for more|Got it"), Step.DEAL: re.compile("^Deal$")}


async def at_a_table(host, chromium, *hands, device=STILL, **create):
    """Zoe, in a browser, in the second seat of a dealt game. Ann, Cleo and Dev are in-process."""
    (ann,) = host.table(1, **create)
    zoe = await chromium.named(host, "Zoe", f"/join/{ann.view().table}", **device)
    return await host.dealt(ann, zoe, *hands)


async def in_turn(host, chromium, *hands, lead="3c", **options):
    """Ann has led, and Zoe has had time to see that."""
    zoe, (ann, *_) = await at_a_table(host, chromium, *(hands or HANDS), **options)
    play(ann, lead)
    await expect(zoe.status).to_contain_text("Your turn")
    host.let_them_notice()
    return zoe, ann


def last_play(client):
    return " ".join(map(str, client.view().pile.top))


async def names_of(cards):
    return await cards.evaluate_all("cards => cards.map(card => card.ariaLabel)")


async def lifted(tab):
    await tab.answered()
    return await names_of(tab.hand.get_by_role("button", pressed=True))


async def centre_of(thing):
    box = await thing.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def lift(tab, cards):
    """Taps until these cards are up, and no others."""
    wanted = [card.spoken for card in cards]
    for name in wanted:
        if name not in await lifted(tab):
            await tab.tap(tab.card(name))
    for name in await lifted(tab):
        if name not in wanted:
            await tab.tap(tab.card(name))


async def caught_up(host, tab):
    """The page shows the table as it is, and its player has had time to look."""
    await host.settled()
    await tab.drawn()
    host.let_them_notice()


async def act(host, tab, client):
    """Does what the table is waiting for, as a bot would choose. Returns the step, or None if there is none."""
    steps = (Step.PLAY, Step.ASK, Step.GIVE, *_BUTTONS)
    while next_step(view := client.view()) in steps:
        await caught_up(host, tab)
        if view == client.view():
            break
    if (step := next_step(view)) not in steps:
        return None
    if step in _BUTTONS:
        await tab.tap(tab.button(_BUTTONS[step]))
    elif isinstance(move := choose(view), Pass):
        await tab.tap(tab.button(PASS))
    elif step is Step.ASK:
        await tab.tap(tab.button(move.rank.face, exact=True), f"Ask for {move.rank.spoken}s")
    else:
        await lift(tab, move.cards)
        await tab.tap(tab.button(re.compile("^Give (?!a )") if step is Step.GIVE else PLAY))
    await tab.answered()
    assert client.view() != view, await tab.status.inner_text()
    return step
