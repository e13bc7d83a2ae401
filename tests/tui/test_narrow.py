"""A tall narrow window, such as an SSH app's on a phone, played by taps."""

import re

import pytest

from server.game.cards import by_rank, without
from server.present.table.values import HeldCard
from tests.support import internals
from tests.support.guest import until
from tests.support.moments import later
from tests.support.situations import staged

pytestmark = pytest.mark.parametrize("size", [(36, 30), (40, 34), (45, 50)], ids=str)


def targets(host, name):
    """The cells on the screen of each thing that can be tapped in this region."""
    region, found = internals.regions(host.app("Zoe"))[name], {}
    for y in range(region.canvas.height):
        for x in range(region.canvas.width):
            if target := region.canvas.target_at(x, y):
                found.setdefault(target, []).append((region.region.x + x, region.region.y + y))
    return found


async def tap(host, guest, cell):
    guest.click(*cell)
    await until(lambda: not guest.process.input.unread)
    await host.settled(guest)


async def at(host, name, size):
    host.steps_a_drawing = 1
    guest = await staged(host, name, size)
    # The first press takes away the rules, which lays the table out again.
    await tap(host, guest, (0, 0))
    await later(host, internals.SECONDS_TO_NOTICE + 0.01, guest)
    return guest


async def test_each_card_of_a_usual_hand_is_a_target_of_three_cells_by_four(host, size):
    await at(host, "your_turn", size)
    cards = targets(host, "hand")
    assert sorted(held.card for held in cards) == list(host.client("Zoe").view().hand)
    assert min(map(len, cards.values())) >= 12


async def test_each_rank_of_the_largest_hand_is_chosen_by_a_tap_and_a_second_tap_plays(host, size):
    zoe = await at(host, "largest_hand", size)
    hand, app = host.client("Zoe").view().hand, host.app("Zoe")
    for rank, group in reversed(by_rank(hand).items()):
        cell = targets(host, "hand")[HeldCard(group[0], 0)][0]
        await tap(host, zoe, cell)
        assert {card.rank for card in internals.chosen_cards(app)} == {rank}
    chosen = internals.chosen_cards(app)
    zoe.click(*cell)
    await until(lambda: host.client("Zoe").view().hand == without(hand, chosen), lambda: zoe.text)


async def test_each_rank_can_be_asked_for_by_a_tap(host, size):
    zoe = await at(host, "asking", size)
    ranks = targets(host, "centre")
    assert list(ranks) == list(host.client("Zoe").view().rules.ranks)
    for rank, cells in ranks.items():
        await tap(host, zoe, cells[-1])
        assert f"any {rank.spoken}s?" in zoe.text


async def test_sixteen_seats_each_have_a_name_a_count_and_a_tally_that_stand_apart(host, size):
    zoe = await at(host, "sixteen_seats", size)
    felt = "\n".join(zoe.lines[1 : internals.regions(host.app("Zoe"))["centre"].region.y])
    seats = host.client("Zoe").view().seats
    assert [seat.name for seat in seats if seat.name != "Zoe" and seat.name[:4] not in felt] == []
    assert len(re.findall(r" \d\d ?sip", felt)) == 16
    assert sorted(map(int, re.findall(r" (\d+) (?!sip)", felt))) == sorted(seat.cards for seat in seats)
