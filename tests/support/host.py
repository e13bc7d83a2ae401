"""A lobby whose in-process people share tables with guests on screens, however those guests come."""

import asyncio

from server.table.commands import Start
from tests.support import internals
from tests.support.guest import ENTER, until
from tests.support.lobby import Party


class Host(Party):
    # On the way to a situation. With more than one, moments pile up, which only a snapshot minds.
    steps_a_drawing = 40

    async def guest(self, user, command=None, *, size=(80, 24), term="xterm-256color", key=None, env=()):
        raise NotImplementedError

    async def in_lobby(self, user, **options):
        guest = await self.guest(user, **options)
        await guest.sees("That's me")
        await guest.press(ENTER, "Join the party")
        return guest

    async def seated(self, *hands, size=(80, 24), guest_options=None, **create):
        """Zoe, on a screen, in the second seat of a dealt game. Ann, Cleo and Dev are in-process."""
        (ann,) = self.table(1, **create)
        zoe = await self.guest("Zoe", f"join {ann.view().table}", size=size, **(guest_options or {}))
        await zoe.sees("Waiting for Ann")
        return await self.dealt(ann, zoe, *hands)

    async def dealt(self, ann, zoe, *hands):
        """Cleo and Dev join the two, and Ann starts."""
        others = [ann, self.join("Cleo", ann), self.join("Dev", ann)]
        if hands:
            self.rng.stack(*hands)
        ann.send(Start())
        await zoe.sees("round 1")
        return zoe, others

    def apps(self):
        return [app for app in internals.running_apps() if app.client.now == self.clock.now]

    def app(self, name):
        return next(app for app in self.apps() if name in (app.client.user, app.client.player.name))

    async def settled(self, *guests):
        """Every app has drawn what it was told of, and these guests have received it."""
        for app in self.apps() if guests else ():
            app.client.wake()
        await until(lambda: not any(map(internals.is_behind, self.apps())), at_once=20)
        await asyncio.sleep(0)
        for client in self.clients():
            if not self.session(client).address:
                # Nobody else reads an in-process person's events.
                client.take_events()
        if guests:
            await until(lambda: all(map(internals.is_drawn, self.apps())), at_once=3)
        for guest in guests:
            await guest.receives_all_from(self.apps())

    async def repainted(self, guest, app):
        """What the guest sees once their terminal has been wiped, and Textual has drawn the whole screen."""
        guest.screen.erase_in_display(2)
        app.screen.refresh()
        await self.settled(guest)
        return guest.cells

    def let_them_notice(self):
        """As if they had looked at the screen for a while, but without giving the table that long."""
        self.clock.advance(internals.SECONDS_TO_NOTICE + 0.01)
        for app in self.apps():
            internals.expect_no_stray_key(app)
