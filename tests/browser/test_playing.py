"""Whole games, and everything else that a phone comes for, by taps alone."""

import re

import pytest
from playwright.async_api import expect

from server.game.cards import parse_cards
from server.present.menus.looking_back import SECONDS_A_MOVE
from server.present.table.steps import Step, next_step
from server.table.commands import MakeHost
from server.words.coaching import COACHING
from tests.browser.playing import (
    HANDS,
    PASS,
    PLAY,
    STILL,
    ZOE_WINS,
    act,
    at_a_table,
    caught_up,
    lift,
    lifted,
    names_of,
)
from tests.support.chromium import SIDEWAYS, SMALL_PHONE
from tests.support.guest import ENTER, UP, until
from tests.support.lobby import heard, play, seats
from tests.support.situations import play_until

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize(("rules", "size"), [("classic", SMALL_PHONE), ("regional", SIDEWAYS)])
async def test_three_rounds_beside_an_ssh_player(host, chromium, rules, size):
    # Short hands keep it quick. Zoe wins the first round, so that she has an exchange to make.
    host.rng.stack("3c Ac As", "4d 5d 6d", "4h 5h 7h", "4s 5s 8s")
    for _ in range(2):
        host.rng.stack("3c 9c 9d Kc", "4d Td Ts Ad", "3h 7h 7s Jh", "5s 8s 8h As")
    zoe = await chromium.named(host, "Zoe", size=size, **STILL)
    assert not await zoe.page.evaluate("isSecureContext")
    await zoe.tap("New table")
    if rules != "classic":
        await zoe.tap(zoe.button(re.compile("^Rules")), zoe.button(re.compile(f"^{rules}")))
    await zoe.tap("Open the table")
    await zoe.sees("Start the game")
    phone = host.client("Zoe")
    sam = await host.guest("Sam", f"join {phone.view().table}")
    await expect(zoe.seats).to_contain_text(["Zoe", "Sam"])
    host.let_them_notice()
    await zoe.tap("Start the game")
    await zoe.sees("round 1")

    steps, terminal = set(), host.client("Sam")
    while (phone.view().round, phone.view().phase) != (3, "results"):
        if step := await act(host, zoe, phone):
            steps.add(step)
        elif next_step(terminal.view()) in (Step.PLAY, Step.ASK, Step.GIVE):
            await takes_a_turn(host, sam, terminal)
        elif (phone.view().round, phone.view().phase) != (3, "results"):
            host.clock.step()
    assert phone.view().rules.name == rules
    assert steps >= {Step.PLAY, Step.READY, *((Step.PICK_UP,) if rules == "classic" else (Step.ASK, Step.GIVE))}
    await sam.sees("Round 3")
    await zoe.sees("Round 3: the new order")


async def takes_a_turn(host, guest, client):
    await host.settled()
    host.let_them_notice()
    view = client.view()
    # Two Enters straight after a third would be taken for one key held down.
    guest.type(f"{ENTER}{UP}" * (next_step(view) is Step.GIVE and view.your_trade.count == 2) + ENTER)
    await until(lambda: client.view().version != view.version, lambda: guest.text)


async def at_the_exchange(host, chromium, rules):
    zoe, others = await at_a_table(host, chromium, *ZOE_WINS, rules=rules)
    host.rng.stack(*["3c 5c 7c 9c", "3d 5d 7d 9d", "3h 5h 7h 9h", "3s 5s 7s 9s"])
    await play_until(host, [*others, client := host.client("Zoe")], lambda: client.view().phase == "exchange")
    await caught_up(host, zoe)
    return zoe, client


async def test_an_automatic_exchange_shows_what_came_and_what_went(host, chromium):
    zoe, client = await at_the_exchange(host, chromium, "classic")
    trade = client.view().your_trade
    for caption, cards in (("You got", trade.up), ("You gave", trade.down)):
        shown = zoe.page.get_by_role("figure", name=caption).get_by_role("img")
        assert await names_of(shown) == [card.spoken for card in cards] != []
    assert await names_of(zoe.hand.get_by_role("button")) == [card.spoken for card in client.view().hand]
    await zoe.tap("Got it")
    await expect(zoe.button("Got it")).to_be_hidden()


async def test_asking_and_then_giving(host, chromium):
    zoe, client = await at_the_exchange(host, chromium, "regional")
    own = client.view().hand
    for rank, answer in (("K", "No Kings"), ("9", "Got 9"), ("7", "GIVE")):
        await zoe.tap(zoe.button(rank, exact=True), f"Ask for {rank}")
        await expect(zoe.status).to_contain_text(answer)
        host.let_them_notice()
    await lift(zoe, own[1:3])
    await zoe.tap(f"Give {own[1].rank.face}")
    await zoe.sees("You traded with")
    assert client.view().your_trade.down == own[1:3]
    assert [card.rank.face for card in client.view().hand] == ["3", "7", "9", "9"]


async def test_a_tutorial_is_finished_by_doing_what_it_says(host, chromium):
    zoe = await chromium.named(host, "Zoe", "/tutorial", **STILL)
    await zoe.sees("Be first")
    client, taught = host.client("Zoe"), set()
    while (view := client.view()).lesson.topic != "done":
        taught.add(view.lesson.topic)
        if view.lesson.is_yours:
            await caught_up(host, zoe)
            await does_as_told(zoe)
            assert client.view().version != view.version, await zoe.status.inner_text()
        elif not await act(host, zoe, client):
            host.clock.step()
    assert {*taught, "done"} == set(COACHING["classic"])
    assert client.view().your_seat.title == "President"
    await zoe.sees("That's the game!")
    await zoe.tap("Menu", "Leave the table")
    await zoe.sees("Join the party")


async def does_as_told(tab):
    for _ in range(4):
        if not (asked := re.search(r"Tap your (\d+|[A-Z][a-z]+?)s?\b", told := await tab.status.inner_text())):
            break
        await tab.tap(tab.hand.get_by_role("button", name=re.compile(f"^{asked[1]} of"), pressed=False).first)
        await tab.answered()
    await tab.tap(tab.button(PASS if "Tap Pass" in told else PLAY))
    await tab.answered()


async def test_a_very_large_hand_has_every_card_within_reach(host, chromium):
    zoe, others = await at_a_table(host, chromium, options={"decks": 4})
    client = host.client("Zoe")
    await play_until(host, [*others, client], lambda: client.view().your_turn and client.view().pile.top)
    await caught_up(host, zoe)
    cards = zoe.hand.get_by_role("button")
    assert await cards.count() == len(client.view().hand) > 50
    assert await cards.evaluate_all("""cards => cards.every((card) => {
        card.scrollIntoView({ block: "center" });
        const { x, y, width, height } = card.getBoundingClientRect();
        return card.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })""")
    for _ in range(3):
        await zoe.tap(zoe.hand.get_by_role("button", name="King", pressed=False).first)
    await zoe.tap(zoe.hand.get_by_role("button", pressed=True).last)
    assert len(await lifted(zoe)) == 2
    await zoe.tap(zoe.button(PLAY))
    await until(lambda: [card.rank.face for card in client.view().moves[-1].cards] == ["K", "K"])


async def test_the_hosts_tools(host, chromium):
    zoe, (ann, _, dev) = await at_a_table(host, chromium, *HANDS)
    ann.send(MakeHost("Zoe"))
    await zoe.sees("host")
    await zoe.tap("Menu", "Host: change", "Pause the table")
    await expect(zoe.status).to_contain_text("PAUSED")
    host.let_them_notice()
    await zoe.tap("Carry on", "Menu", "Host: change", "Change the rules", "Pace", "relaxed")
    await zoe.page.get_by_role("textbox", name="The table's name").fill("Kitchen")
    await zoe.tap("Save", "Menu", "Host: change", "Remove somebody", "Dev")
    await zoe.answered()
    view = ann.view()
    assert (view.paused, view.settings.pace, view.settings.name, dev.at_table) == (False, "relaxed", "Kitchen", False)
    await zoe.tap("Menu", "Host: change", "Make somebody else host", "Cleo")
    await until(lambda: ann.view().host == "Cleo")


async def test_a_spectator_sees_no_hand_and_can_change_nothing(host, chromium):
    ann, *_ = host.game(*HANDS)
    watcher = await chromium.open(host, f"/watch/{ann.view().table.lower()}", **STILL)
    await expect(watcher.seats).to_contain_text(["Ann", "Bob", "Cleo", "Dev"])
    play(ann, "3c")
    await expect(watcher.pile.get_by_role("img", name="3 of clubs")).to_be_visible()
    before, _ = ann.view(), heard(ann)
    shown = await watcher.page.locator("main").inner_html()
    assert not [card for card in parse_cards(" ".join(HANDS))[1:] if card.spoken in shown or f"card-{card}" in shown]
    for absent in (watcher.hand, watcher.button(PLAY), watcher.button(PASS), watcher.page.get_by_role("textbox")):
        assert await absent.count() == 0
    await watcher.tap("About Bob", "Close")
    await watcher.page.keyboard.type("sp3g \nhi\nzbwdy\n?")
    await watcher.sees("In short")
    assert (ann.view(), heard(ann)) == (before, [])


async def test_somebody_in_the_lobby_watches_and_then_sits_down(host, chromium):
    ann, *_ = host.game(*HANDS)
    zoe = await chromium.named(host, "Zoe", **STILL)
    await zoe.tap(f"Watch {ann.view().table}")
    await expect(zoe.status).to_contain_text("Waiting for the 3")
    assert "Zoe" not in seats(ann)
    await zoe.tap("Sit down")
    await expect(zoe.seats).to_have_count(5)
    assert "Zoe" in seats(ann)


async def test_a_replay_steps_and_runs_to_its_end(host, chromium):
    zoe, others = await at_a_table(host, chromium, *ZOE_WINS)
    await play_until(host, [*others, client := host.client("Zoe")], lambda: client.view().ranking)
    await zoe.tap("Menu", "Your profile and replays", "Replay one", "1st of 4", "Next move", "Next move", "Previous")
    await zoe.sees("Move 1 of")
    moves = int(re.search(r"Move 1 of (\d+)", await zoe.dialog.text_content())[1])
    await zoe.tap("Run")
    await expect(zoe.button("Stop")).to_be_visible()
    for _ in range(moves - 2):
        await zoe.page.clock.fast_forward(int(SECONDS_A_MOVE * 1000))
        await zoe.answered()
    await zoe.sees(f"Move {moves} of {moves}")
    await expect(zoe.button("Run")).to_be_visible()
