"""The password, and the admin's menu."""

import asyncssh
import pytest

from server.lobby import limits
from tests.support.guest import ENTER, ESCAPE
from tests.support.ssh import hosted

KEY, OTHER = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))


@pytest.mark.parametrize(("user", "command"), [("ann", None), ("guest", None), ("watch", None), ("ann", "join TUBA")])
async def test_the_password_comes_before_anything_of_the_lobby(tmp_path, user, command):
    async with hosted(tmp_path, password="cuttlefish") as host:
        host.table(1)
        guest = await host.guest(user, command)
        await guest.sees("Password:")
        await guest.press("cuttle" + ENTER, "Wrong")
        assert b"Ann" not in guest.raw
        await guest.press("cuttlefisk\x7fh" + ENTER, "That's me", "Pick a table", "Waiting for Ann")
        assert b"cuttle" not in guest.raw


async def test_a_proven_key_is_remembered_until_the_password_changes(tmp_path):
    async with hosted(tmp_path, password="one") as host:
        guest = await host.guest("ann", key=KEY)
        await guest.press("one" + ENTER, "That's me")
    for password, first in (("one", "That's me"), ("two", "Password:")):
        async with hosted(tmp_path, password=password) as host:
            guest = await host.guest("ann", key=KEY)
            assert await guest.sees("That's me", "Password:") == first


async def test_guessing_the_password_is_limited(tmp_path):
    async with hosted(tmp_path, password="cuttlefish") as host:
        for _ in range(limits.PASSWORDS.burst // 3):
            guest = await host.guest("guest")
            guest.type("a\rb\rc\r")
            assert await guest.ends() == 1
        guest = await host.guest("guest")
        assert await guest.ends() == 1
        assert b"Too many wrong passwords" in guest.raw


async def test_an_admin_sees_who_is_here_announces_closes_and_bans(tmp_path):
    async def choose(*labels):
        await admin.press("m", "Admin")
        for label in ("  Admin", *labels):
            await admin.tap(label)

    async with hosted(tmp_path, admins=(KEY.export_public_key().decode(),)) as host:
        admin, bob = await host.in_lobby("Root", key=KEY), await host.in_lobby("Bob", key=OTHER)
        await bob.press("m", "Settings")
        assert "Admin" not in bob.text
        await bob.press("m", "Join the party")
        await bob.press("p", "Table TUBA")

        await choose("Who is connected")
        await admin.sees("Bob: playing at TUBA, from 127.0.0.1")
        await admin.press(ESCAPE, "Join the party")
        await choose("Announce")
        await admin.sees("One line")
        admin.type("pizza" + ENTER)
        await bob.sees("Announcement from Root: pizza")
        await choose("Close a table", "1  TUBA")
        await bob.sees("closed by an admin")
        await choose("Ban a key", "1  Bob")
        await bob.ends()
        again = await host.guest("Bob", key=OTHER)
        assert await again.ends() == 1
        assert b"banned" in again.raw
