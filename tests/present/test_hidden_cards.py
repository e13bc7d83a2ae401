"""Two deals that differ only in cards hidden from a viewer give that viewer exactly the same values."""

import pytest

from server.game.cards import Rank
from server.lobby.commands import Watch
from server.present.aloud import Announcer
from server.table.commands import Ask, Give
from tests.support.front_end import ADDRESS, PHONE, TERMINAL, Presented
from tests.support.lobby import NAMES, play

# Round two, in the order of round one's ranking: Ann trades with Eve, and Bob with Dev. Cleo has no trade.
HANDS = ("3c 5c 6c 9c", "5d 8d 9d Td", "6h 7h 9h Th", "7d 9s Js Kd", "8s Qs Ac As")
# For each viewer, cards that can change places without that viewer having any right to know.
SWAPS = {
    "Ann": [("8s", "7d"), ("8d", "7h")],
    "Cleo": [("Ac", "9s"), ("5c", "8d")],
    "Eve": [("6c", "Js"), ("8d", "7h")],
    "spectator": [("Ac", "9s"), ("5c", "8d"), ("7h", "Td")],
    "display": [("Ac", "9s"), ("5c", "8d"), ("7h", "Td")],
}


def reader(party, people, viewer, device):
    """A function that gives all that this viewer is shown now."""
    code = people[0].view().table
    if viewer == "display":
        front_end = party.display(code)
    elif viewer == "spectator":
        front_end = party.arrive("Sam", Watch(code))
    elif device == "aloud":
        return Announcer(people[NAMES.index(viewer)], ADDRESS).news
    else:
        front_end = party.front_end(people[NAMES.index(viewer)], device)

    def read():
        shown = [repr(front_end.tableau), front_end.scene]
        for control in ("menu", "help"):
            front_end.tap(control)
            dialog = front_end.dialog
            shown.append(dialog.parts if control == "help" else [each[:2] + each[3:] for each in front_end.entries])
            front_end.close()
        return shown

    return read


def shown_to(viewer, device, kind, swaps):
    party = Presented()
    options = {"exchange": kind, "later_lead": "president"}
    ann, bob, *_ = people = party.game("3c", "5c", "6c", "7c", "8c", people=5, turn_clock=0, options=options)
    party.play_out(people)
    read, other = reader(party, people, viewer, device), dict(swaps) | {b: a for a, b in swaps}
    party.rng.stack(*(" ".join(other.get(card, card) for card in hand.split()) for hand in HANDS))
    shown = []
    party.clock.until(lambda: shown.append(read()) or ann.view().phase == "exchange")
    if kind == "request":
        for asker, rank in [(ann, "2"), (ann, "A"), (bob, "K")]:
            asker.send(Ask(Rank.parse(rank)))
            shown.append(read())
    while ann.view().phase != "play":
        if giver := next((each for each in (ann, bob) if each.view().action(Give)), None):
            giver.send(Give(giver.view().hand[: giver.view().your_trade.count]))
        elif ann.view().action(Ask):
            ann.send(Ask(Rank.parse("Q")))
        else:
            party.clock.step()
        shown.append(read())
    play(ann, "9c")
    return [*shown, read()]


@pytest.mark.parametrize("kind", ["best-for-worst", "request", "best-for-choice"])
@pytest.mark.parametrize(
    ("viewer", "device"),
    [
        *((name, device) for name in ("Ann", "Cleo", "Eve") for device in (TERMINAL, PHONE, "aloud")),
        ("spectator", None),
        ("display", None),
    ],
)
def test_a_deal_an_exchange_and_a_lead_give_nothing_away(viewer, device, kind):
    assert shown_to(viewer, device, kind, []) == shown_to(viewer, device, kind, SWAPS[viewer])


@pytest.mark.parametrize("device", [TERMINAL, PHONE, "aloud"])
def test_the_comparison_does_notice_a_card_that_the_viewer_may_see(device):
    assert shown_to("Ann", device, "best-for-worst", []) != shown_to("Ann", device, "best-for-worst", [("Ac", "9s")])
