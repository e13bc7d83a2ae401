"""Plays from a phone by taps alone, finding each card and button by what is on its screen."""

import re

from server.bots.choose import choose
from server.game.cards import faces
from server.present.table.steps import Step, next_step
from server.table.commands import Pass, Start
from tests.support.guest import until

_BUTTONS = {Step.PICK_UP: ("Pick up",), Step.READY: ("Ready for more", "Got it")}
_PROMPTS = re.compile("YOUR TURN|GIVE |to play")


async def at_a_table(host, chromium, *hands, **create):
    """Zoe, on a phone, in the second seat of a dealt game. Ann, Cleo and Dev are in-process."""
    (ann,) = host.table(1, **create)
    zoe = await chromium.named(host, "Zoe", f"/join/{ann.view().table}")
    others = [ann, host.join("Cleo", ann), host.join("Dev", ann)]
    if hands:
        host.rng.stack(*hands)
    ann.send(Start())
    await zoe.sees("round 1")
    return zoe, others


async def tap_card(phone, card):
    """Its rank is written over its suit, or beside it on a low card."""
    lines = await phone.lines()
    top = max(y for y, line in enumerate(lines) if _PROMPTS.search(line)) + 2
    for y in range(top, len(lines) - 4):
        for found in re.finditer(re.escape(card.rank.face), lines[y]):
            if card.sign in lines[y][found.end()] + lines[y + 1][found.start() : found.end()]:
                return await phone.tap_cell(found.start(), y)
    raise AssertionError(f"No {card.face} on:\n" + "\n".join(lines))


async def act(host, phone, client):
    """Does what the table is waiting for, as a bot would choose. Returns the step, or None if there is none."""
    await host.settled(phone)
    view = client.view()
    host.let_them_notice()
    await host.settled(phone)
    if view != client.view():
        return await act(host, phone, client)
    step = next_step(view)
    if step in _BUTTONS:
        await phone.tap(await phone.sees(*_BUTTONS[step]))
    elif step not in (Step.PLAY, Step.ASK, Step.GIVE):
        return None
    elif isinstance(move := choose(view), Pass):
        await phone.tap("Pass")
    elif step is Step.ASK:
        lines = await phone.lines()
        row = next(y for y, line in enumerate(lines) if y > 2 and re.search(rf"▐ ?{move.rank.face}[ ?]", line))
        await phone.tap_cell(lines[row].index(move.rank.face), row)
        await phone.tap(f"Ask for {move.rank.spoken}s")
    else:
        for card in move.cards:
            await tap_card(phone, card)
            await host.settled(phone)
        await phone.tap(f"{'Give' if step is Step.GIVE else 'Play'} {faces(move.cards)}")
    await until(lambda: (client.view().version, next_step(client.view())) != (view.version, step))
    return step
