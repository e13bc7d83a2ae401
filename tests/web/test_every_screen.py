"""Every screen as a browser gets it: what can be tapped, which escape codes are sent, and what is said."""

import re
from collections import defaultdict

import pytest
from textual.geometry import Region
from textual.widgets import Button, Footer, Input, OptionList

from tests.support import internals
from tests.support.lobby import ADULT
from tests.support.situations import IN_A_BROWSER, staged
from tests.support.ssh import hosted
from tests.support.web import come_by_stream
from tui.drawing.look import TARGET
from tui.widgets.picture_view import PictureView

# The browser's tests check that the page takes each of these without a complaint.
UNDERSTOOD = re.compile(
    r"\x1b\[\d*(;\d+)?H|\x1b\[\d+C|\x1b\[2J"
    r"|\x1b\[((0|1|4|7|22|39|49|[34]8;2;\d+;\d+;\d+);?)*m"
    r"|\x1b\[\d+X\x1b7[^\x1b]*\x1b8"
    r"|\x1b\[(\?(7|25|1000|1006|1049|2004)[hl]|8[hl]|2[23];0t)"
    r"|\x1b\]2;[^\x1b]*\x1b\\|[\a\r\n]"
)
# The marks that the tests themselves send are NULs.
CONTROL = re.compile(r"[\x01-\x1f\x7f-\x9f].{0,12}")
UPRIGHT, SIDEWAYS, SMALLEST = (40, 34), (71, 22), (65, 17)


def targets(app):
    """Each target's name, and the cells that a tap reaches it from."""
    screen = app.screen
    for widget, region in ((each, each.region) for each in screen.walk_children() if each.region and each.visible):
        if isinstance(widget, Button | Input | Footer):
            yield widget, screen.find_widget(widget).visible_region
        elif isinstance(widget, OptionList):
            heights = widget._heights
            yield from (
                (option, Region(0, 0, region.width, heights[index]))
                for index, option in enumerate(widget.options)
                if not option.disabled
            )
        elif isinstance(widget, PictureView):
            cells = defaultdict(list)
            for x in range(region.width):
                for y in range(region.height):
                    action = widget.canvas.target_at(x, y)
                    if action and screen.get_widget_at(region.x + x, region.y + y)[0] is widget:
                        cells[action].append(Region(x, y, 1, 1))
            yield from ((action, Region.from_union(each)) for action, each in cells.items())


@pytest.fixture
async def host(tmp_path):
    """A family server, so that one visit to each screen checks its words too."""
    async with hosted(tmp_path, family=True) as running:
        yield running


@pytest.mark.parametrize("name", IN_A_BROWSER)
async def test_a_phones_screen(host, name):
    come_by_stream(host)
    guest = await staged(host, name, UPRIGHT)
    (app,) = host.apps()
    for size in ((40, 30), SIDEWAYS, SMALLEST):
        internals.resize_at_once(app, size)
        await host.settled(guest)
        with app._context():
            found = list(targets(app))
        assert found
        assert [
            (size, each) for each, place in found if place.width < TARGET.width or place.height < TARGET.height
        ] == []

    output = guest.raw.decode()
    assert CONTROL.findall(UNDERSTOOD.sub("", output)) == []
    assert ADULT.findall(UNDERSTOOD.sub(" ", output)) == []
    assert re.findall(r"(?i)\b(?:enter|esc|press|space|terminal|ssh key|token)\b", UNDERSTOOD.sub(" ", output)) == []


async def test_the_same_codes_do_for_any_text_any_setting_and_the_goodbye(host):
    come_by_stream(host, touch=False)
    guest = await staged(host, "your_turn", (120, 40))
    zoe = host.client("Zoe")
    zoe.player.preferences = zoe.player.preferences.changed("colours", "16").changed("signs", "ascii")
    await guest.press("/🎉 漢字 नमस्ते\r", "漢")
    await guest.press("\x0c\x03", "Yes, quit")
    await guest.press("y", "Your seat is kept for this browser")
    assert "🎉" in guest.raw.decode()
    assert CONTROL.findall(UNDERSTOOD.sub("", guest.raw.decode())) == []
