"""A screen that has closed gives its memory back."""

import gc
import weakref

import pytest

from tests.support.guest import CTRL_C, MENU, until


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("keys", ["\x1b[97um", "s\r\r?"], ids=["in the lobby", "at a table"])
@pytest.mark.parametrize("quits", [True, False], ids=["quits", "drops"])
async def test_no_app_outlives_its_connection_or_waits_for_the_collector(host, no_collector, keys, quits):
    guest = await host.in_lobby("Ann")
    await guest.press(keys, "Change your name", "In short")
    app = weakref.ref(host.app("Ann"))
    if quits:
        guest.type(CTRL_C * 2)
    else:
        guest.hang_up()
    await until(lambda: not app())


async def test_what_a_dialog_drew_does_not_outlive_it(host):
    guest = await host.in_lobby("Ann")
    await guest.press("m", "Change your name")
    drawn = weakref.ref(host.apps()[0].screen._styles_cache)
    guest.type(CTRL_C)
    await guest.ends()
    await until(lambda: not drawn())


async def test_a_closed_dialog_does_not_wait_for_a_full_collection(host, no_collector):
    guest = await host.in_lobby("Ann")
    await guest.press("n", "Open the table")
    await host.settled(guest)
    dialog = weakref.ref(host.app("Ann").screen)
    # It is now as old as a dialog that has been open for a while.
    gc.collect()
    await guest.press(MENU, "Join the party")
    # Each layout leaves a cycle, but one that is never old.
    await until(lambda: (gc.collect(0), not dialog())[1])
