"""Every screen of the page, reached by real play. Each function takes a `Visit`, and returns the tab that shows it."""

from contextlib import suppress
from dataclasses import dataclass

from server.game.refusal import Refused
from server.lobby.commands import Create, Prefer, React, Rename, Say, ShowProfile, ShowRecap, ShowReplay, ShowScores
from server.table.commands import AddBot, Ask, Give, Hold, MakeHost, MakeRule, OrderDrink, PickUp, Ready, Start
from tests.support.lobby import play
from tests.support.lunch import gather
from tests.support.situations import a_week_of_lunches, give_a_review, lead_a_sequence, mid_round, play_until, try_again

PAGES = {}
LONG_NAMES = ("Christopher", "Christophine")
LONG_RULE = "Nobody may point, swear, or say the word drink, and everybody must call the President Your Majesty"


def page(stage):
    PAGES[stage.__name__] = stage
    return stage


@dataclass
class Visit:
    host: object
    chromium: object
    # For `Chromium.device`.
    device: dict

    async def open(self, path="/"):
        return await self.chromium.open(self.host, path, **self.device)

    async def named(self, path="/"):
        return await self.chromium.named(self.host, "Zoe", path, **self.device)

    async def at_table(self, wanted, seats=4, company=(), watching="", **create):
        """Ann, the tab and bots play until the tab's view is the one wanted. With no wish, nobody starts."""
        host = self.host
        (self.ann,) = host.table(1, seats=seats, **create)
        link = f"/{watching or 'join'}/{self.ann.view().table}"
        tab = await (self.open(link) if watching == "watch" else self.named(link))
        await tab.sees("Waiting for Ann")
        self.client = host.clients()[-1]
        self.players = [self.ann, self.client, *(host.join(name, self.ann) for name in company)]
        while self.ann.view().action(AddBot):
            self.ann.send(AddBot("greedy"))
        if wanted:
            self.ann.send(Start())
            await self.play_until(wanted)
        return tab

    async def play_until(self, wanted):
        await play_until(self.host, self.players, lambda: wanted(self.client.view()), steps_a_drawing=5)

    def wait(self, seconds):
        """The page's moments end by the lobby's clock."""
        self.host.clock.advance(seconds)
        self.client.wake()


async def _showing(tab, text, *taps):
    await tab.tap(*taps)
    await tab.sees(text)
    return tab


@page
async def welcome(visit):
    return await _showing(await visit.open(), "That's me")


@page
async def refused_name(visit):
    visit.host.person("Ann")
    tab = await visit.open()
    await tab.enter("Your name", "  ")
    await tab.page.locator(".problem:not(:empty)").wait_for()
    return tab


@page
async def lost(visit):
    return await _showing(await visit.open("/nowhere"), "no such page")


@page
async def lobby(visit):
    ann, _ = visit.host.table(2, name="Kitchen")
    visit.host.person("Cleo").send(Create("regional"))
    ann.send(Start())
    tab = await visit.named()
    visit.host.person("Dev").send(Say("anybody up for regional?"))
    return await _showing(tab, "anybody up")


@page
async def new_table(visit):
    return await _showing(await visit.named(), "Open the table", "New table")


@page
async def house_rules(visit):
    return await _showing(await new_table(visit), "See-through 4s", "House rules", "Special cards")


@page
async def choosing_rules(visit):
    tab = await new_table(visit)
    return await _showing(tab, "regional", tab.dialog.get_by_role("button", name="Rules").first)


@page
async def wrong_code(visit):
    tab = await _showing(await visit.named(), "Table code", "Join by code")
    await tab.enter("Table code", "ZZZZ")
    return await _showing(tab, "no table ZZZZ")


@page
async def settings(visit):
    return await _showing(await visit.named(), "Effects", "Menu", "Settings")


@page
async def waiting(visit):
    return await _showing(await visit.named(), "Bleep", "Join the party", "Add a bot")


@page
async def waiting_crowd(visit):
    return await visit.at_table(None, seats=16, company=LONG_NAMES)


@page
async def first_turn(visit):
    return await _showing(
        await visit.at_table(lambda view: view.your_turn and view.pile.top and view.legal), "Your turn"
    )


@page
async def your_turn(visit):
    tab = await visit.at_table(mid_round, rules="regional")
    visit.ann.send(React("hurry"))
    return await _showing(tab, "Hurry up")


@page
async def not_your_turn(visit):
    tab = await visit.at_table(lambda view: view.round > 1 and view.party.dead and view.turn == ("Ann",))
    visit.ann.send(Say("don't rush me, I'm thinking"))
    return await _showing(tab, "Ann to play")


@page
async def eight_seats(visit):
    return await _showing(await visit.at_table(mid_round, seats=8, company=LONG_NAMES, turn_clock=30), "Your turn")


@page
async def sixteen_seats(visit):
    return await _showing(await visit.at_table(mid_round, seats=16, company=LONG_NAMES), "Your turn")


@page
async def largest_hand(visit):
    tab = await visit.at_table(lambda view: view.your_turn and view.pile.top, seats=7, options={"decks": 4})
    return await _showing(tab, "Your turn")


@page
async def deal(visit):
    return await _showing(await visit.at_table(lambda view: view.phase == "deal" and view.dealer != "Zoe"), "HANDS OFF")


@page
async def cue(visit):
    tab = await deal(visit)
    visit.client.send(PickUp())
    return await _showing(tab, "TAKE A")


@page
async def aiming(visit):
    tab = await visit.at_table(lambda view: view.action(OrderDrink))
    return await _showing(tab, "WHO DRINKS", "Give a sip")


@page
async def asking(visit):
    return await _showing(await visit.at_table(lambda view: view.action(Ask), rules="regional"), "ASK")


@page
async def giving(visit):
    return await _showing(await visit.at_table(lambda view: view.action(Give), rules="regional"), "GIVE")


@page
async def traded(visit):
    tab = await visit.at_table(lambda view: view.phase == "exchange" and view.action(Ready))
    return await _showing(tab, "You got")


@page
async def question(visit):
    return await _showing(await visit.at_table(lambda view: view.party.offered_by, rules="regional"), "Want one?")


@page
async def a_long_rule(visit):
    def who_has_earned_one(_=None):
        return [each for each in visit.players if each.view().action(MakeRule)]

    tab = await visit.at_table(who_has_earned_one, company=LONG_NAMES, options={"presidents_rule": "three-in-all"})
    who_has_earned_one()[0].send(MakeRule(LONG_RULE))
    await visit.play_until(lambda view: view.your_turn and len(view.pile.cards) > 1)
    return await _showing(tab, "Your turn")


@page
async def about_to_pass(visit):
    return await _showing(await visit.at_table(lambda view: view.action(Hold) and view.legal), "Hold")


@page
async def is_this_you(visit):
    tab = await visit.at_table(lambda view: view.phase == "play")
    with suppress(Refused):
        visit.host.lobby.connect("", key="browser:new").send(Rename("Zoe"))
    return await _showing(tab, "Is this you?")


async def _after_a_lead(visit, *hands):
    """Ann has led the 3♣, and it is the tab's turn."""
    host = visit.host
    (ann,) = host.table(1, rules="classic")
    tab = await visit.named(f"/join/{ann.view().table}")
    visit.ann, visit.client = ann, host.client("Zoe")
    visit.players = [ann, visit.client, *(host.join(name, ann) for name in LONG_NAMES)]
    host.rng.stack(*hands)
    ann.send(Start())
    host.until_phase(ann, "play")
    play(ann, "3c")
    return tab


@page
async def out(visit):
    tab = await _after_a_lead(visit, "3c 8c", "5c 5d", "6c 9c", "7c Tc")
    play(visit.client, "5c 5d")
    await tab.sees("Who will be last?")
    visit.wait(3)
    await tab.tap(tab.page.get_by_role("group", name="Who will be last?").get_by_role("button").last)
    return await _showing(tab, "You say Christophine")


@page
async def waiting_for_a_deal(visit):
    (ann,) = visit.host.table(1, seats=16)
    for name in LONG_NAMES:
        visit.host.join(name, ann)
    while len(ann.view().seats) < 15:
        ann.send(AddBot("greedy"))
    ann.send(Start())
    return await _showing(await visit.named(f"/join/{ann.view().table}"), "Who will be last?")


@page
async def predictions(visit):
    tab = await out(visit)
    await visit.play_until(lambda view: view.ranking)
    await tab.sees("Zoe said")
    visit.wait(6.5)
    return tab


@page
async def commentary(visit):
    tab = await _after_a_lead(visit, "3c 4c 5c 6c 7c", "3d 4d 5d 6d 7d", "Ah 4h 5h 6h 7h", "3s 4s 5s 6s 7s")
    play(visit.client, "4d")
    play(visit.players[2], "Ah")
    await tab.page.locator("#remark").wait_for()
    return tab


@page
async def faces(visit):
    return await _showing(await waiting(visit), "Octopus", "Your face")


@page
async def crowning(visit):
    return await _showing(await visit.at_table(lambda view: view.phase == "results"), "the new order")


@page
async def results(visit):
    tab = await visit.at_table(lambda view: view.round == 2 and view.ranking, rules="tycoon")
    visit.wait(6.5)
    return await _showing(tab, "Match after")


@page
async def results_crowd(visit):
    tab = await visit.at_table(lambda view: view.phase == "results", seats=16)
    visit.wait(6.5)
    return await _showing(tab, "the new order")


async def _asked_for(visit, command, text, rounds=1):
    tab = await visit.at_table(lambda view: view.round == rounds and view.ranking)
    visit.client.send(command)
    return await _showing(tab, text)


@page
async def recap(visit):
    return await _asked_for(visit, ShowRecap(), "Places over", rounds=5)


@page
async def profile(visit):
    return await _asked_for(visit, ShowProfile(), "Wins in a row", rounds=2)


@page
async def leaderboards(visit):
    return await _asked_for(visit, ShowScores(), "Tonight", rounds=2)


@page
async def a_members_lobby(visit):
    tab = await visit.named()
    code = a_week_of_lunches(visit.host, visit.host.client("Zoe").player.key)
    await tab.page.reload()
    await tab.sees("Its league")
    gather(visit.host, code, ["Cleo"])
    return await _showing(tab, "Cleo has sat down")


@page
async def league(visit):
    return await _showing(await a_members_lobby(visit), "April 2027", "Its league")


@page
async def waiting_out_a_pile(visit):
    def is_next(view):
        return len(view.moves) > 12 and view.pile.owner not in (None, "Zoe") and view.next == "Zoe"

    tab = await visit.at_table(is_next, rules="standard")
    visit.client.send(Prefer("played_ranks", True))
    return await _showing(tab, "You pass until the pile clears", "Wait out this pile")


@page
async def tried_again(visit):
    tab = await visit.at_table(lambda view: view.ranking)
    try_again(visit.host, visit.client)
    await tab.sees("The first time")
    visit.wait(8)
    return await _showing(tab, "Next turning point")


@page
async def daily_board(visit):
    tab = await visit.named("/daily")
    await tab.sees("You have one try")
    zoe = visit.host.client("Zoe")
    visit.host.play_out([zoe])
    await tab.sees("See today's board")
    visit.host.clock.advance(8)
    zoe.wake()
    return await _showing(tab, "To share", "See today's board")


@page
async def replay(visit):
    return await _showing(await _asked_for(visit, ShowReplay(), "Move 0"), "Move 3", *["Next move"] * 3)


@page
async def review(visit):
    tab = await visit.at_table(lambda view: view.ranking)
    give_a_review(visit.host, visit.client)
    return await _showing(tab, "You came 4th", "Review")


@page
async def a_turning_point(visit):
    tab = await review(visit)
    return await _showing(tab, "Before move", tab.dialog.get_by_role("button").nth(2))


@page
async def help_page(visit):
    return await _showing(await visit.at_table(mid_round), "In short", "Rules")


@page
async def menu(visit):
    return await _showing(await visit.at_table(mid_round), "Invite friends", "Menu")


@page
async def invite(visit):
    return await _showing(await menu(visit), "Copy link", "Invite friends")


@page
async def a_seat(visit):
    return await _showing(await visit.at_table(mid_round), "of this table", "About Ann")


@page
async def changing_the_table(visit):
    tab = await visit.at_table(lambda view: view.phase == "play")
    visit.ann.send(MakeHost("Zoe"))
    return await _showing(tab, "Save", "Menu", "Host: change", "Change the rules")


@page
async def talking(visit):
    tab = await visit.at_table(mid_round)
    visit.ann.send(Say("שלום לכולם, מי הנשיא?"))
    await tab.tap("Chat")
    await tab.page.keyboard.type("watch this")
    return await _showing(tab, "שלום")


@page
async def tutorial(visit):
    return await _showing(await visit.named("/tutorial"), "Be first")


@page
async def a_lesson(visit):
    tab = await _showing(await tutorial(visit), "You lead", "Play")
    visit.client = visit.host.client("Zoe")
    visit.host.clock.until(lambda: visit.client.view().lesson.topic == "beat")
    return await _showing(tab, "Tap your 10")


@page
async def watching(visit):
    tab = await visit.at_table(lambda view: view.round == 2 and len(view.pile.cards) > 2, seats=5, watching="watch")
    return await _showing(tab, "to play")


@page
async def sequences(visit):
    tab = await visit.at_table(None, rules="daifugo")
    visit.client.send(Prefer("by_suit", True))
    await lead_a_sequence(visit.host, visit.ann)
    visit.wait(3)
    return await _showing(tab, "Your turn")


@page
async def pictured_rules(visit):
    tab = await _showing(await visit.at_table(None, rules="daifugo"), "Sequences and suits", "Rules")
    await tab.page.get_by_text("Sequences and suits").evaluate("heading => heading.scrollIntoView()")
    return tab
