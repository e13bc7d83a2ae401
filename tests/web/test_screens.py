"""Each kind of screen, on a family server whose players write markup wherever they can write anything.

A monkey then sends whatever it likes. Nothing may crash, and all that was ever sent must be text, and polite.
"""

import re
from dataclasses import dataclass
from random import Random

import pytest

from server.lobby import commands as ask
from server.table import commands as do
from tests.support.lobby import ADULT
from tests.support.markup import parsed
from tests.support.rounds import SHORT, win
from tests.support.situations import give_a_review, play_until
from tests.support.ssh import hosted
from tests.support.web import drop, named_tab, settled, tab
from tests.web.monkey import MARKUP, NONSENSE, VERBS, any_input

HOST, PLAYER = f"A{MARKUP}", f"Z{MARKUP}"
FOR_A_TERMINAL = re.compile(r"(?i)\b(?:enter|esc|press|ssh key)\b")


@dataclass
class Evening:
    """The host is in the process. The player has a page, and a television shows their table."""

    host: object

    async def gather(self):
        self.ann = ann = self.host.person(HOST, key="SHA256:ann")
        ann.send(ask.SaveRules(MARKUP, "regional", {"pick_up": True}))
        ann.send(ask.Create(MARKUP, name=MARKUP, seats=4))
        self.page = await named_tab(self.host, PLAYER)
        self.client = self.host.client(PLAYER)
        self.client.send(ask.SaveRules(MARKUP, "classic"))
        self.pages = [self.page, await tab(self.host, "/tv")]

    async def sit(self, wanted=None, to_watch=False):
        ann = self.ann
        await self.page.send("watch" if to_watch else "join", ann.view().table)
        await self.page.send("close_all")
        while ann.view().action(do.AddBot):
            ann.send(do.AddBot("greedy"))
        if wanted:
            ann.send(do.Start())
            await self.play_until(wanted)
        ann.send(ask.Say(MARKUP))
        await settled(self.host, *self.pages)

    async def play_until(self, wanted):
        players = [self.ann, self.client]
        await play_until(self.host, players, lambda: wanted(self.client.view()), steps_a_drawing=25)


def in_the_lobby(*taps):
    return lambda evening: evening.page.tap(*taps)


def at_the_table(wanted, *taps, to_watch=False):
    async def stage(evening):
        await evening.sit(wanted, to_watch)
        await evening.page.tap(*taps)

    return stage


def in_turn(view):
    return view.your_turn and view.pile.top


def finished(view):
    return view.ranking


async def welcome(evening):
    evening.pages.insert(0, page := await tab(evening.host))
    await page.enter(HOST)


async def seat_choice(evening):
    await evening.sit(in_turn)
    await drop(evening.host, evening.page)
    evening.host.person(f"M{MARKUP}").send(ask.ClaimSeat(PLAYER, evening.ann.view().table))
    evening.ann.send(do.Approve(True))
    evening.pages.insert(0, await tab(evening.host, cookie=evening.page.cookie))


async def lobby(evening):
    await evening.page.enter(MARKUP)


async def judging(evening):
    host, ann = evening.host, evening.ann
    ann.send(ask.Configure(options=SHORT))
    await evening.page.send("join", ann.view().table)
    await evening.page.send("close_all")
    people = [ann, evening.client, host.join("Cleo", ann), host.join("Dev", ann)]
    win(host, people, PLAYER, PLAYER, PLAYER)
    evening.client.send(do.MakeRule(MARKUP))
    people[2].send(do.CallOut(HOST))


async def hosting(evening):
    await evening.sit()
    evening.ann.send(do.MakeHost(PLAYER))
    await evening.page.tap("Menu", "Host:", "Change the rules")


async def replay(evening):
    await at_the_table(finished, *HISTORY, "Replay")(evening)
    await evening.page.send("entry", "0")
    await evening.page.tap("Next move")


async def review(evening):
    evening.client.send(ask.Rename("Zoe"))
    await evening.sit(finished)
    give_a_review(evening.host, evening.client)
    await evening.page.tap("Review")


async def finale(evening):
    await evening.sit(finished)
    evening.ann.send(do.End())
    await evening.pages[1].sees("That's the game")


async def tutorial(evening):
    await evening.page.tap("Tutorial")


HISTORY = ("Menu", "Your profile")
# How to reach each, and something that it then says.
SCREENS = {
    "welcome": (welcome, HOST),
    "seat choice": (seat_choice, f"M{MARKUP}"),
    "lobby": (lobby, f"{PLAYER}: {MARKUP}"),
    "rule sets": (in_the_lobby("Solo"), MARKUP),
    "saved rules": (in_the_lobby("Rules", MARKUP), f"The rules: {MARKUP}"),
    "new table": (in_the_lobby("New table", "Rules", MARKUP, "House rules"), "Special cards"),
    "text box": (in_the_lobby("Join by code"), "Table code"),
    "settings": (in_the_lobby("Menu", "Settings"), "Effects"),
    "tutorial": (tutorial, "Be first"),
    "waiting": (at_the_table(None), f"Waiting for {HOST}"),
    "invitation": (at_the_table(None, "Menu", "Invite"), "Copy link"),
    "hosting": (hosting, "Change the table"),
    "deal": (at_the_table(lambda view: view.phase == "deal"), "round 2"),
    "turn": (at_the_table(in_turn), "Your turn"),
    "help": (at_the_table(in_turn, "Rules"), "take a point"),
    "menu": (at_the_table(in_turn, "Menu"), f"hosted by {HOST}"),
    "a seat": (at_the_table(in_turn, f"About {HOST}"), "of this table"),
    "watching": (at_the_table(lambda view: view.pile.top, to_watch=True), "Sit down"),
    "asking": (at_the_table(lambda view: view.action(do.Ask)), "Ask"),
    "giving": (at_the_table(lambda view: view.action(do.Give)), "Give"),
    "judging": (judging, f"Did {HOST} break the rule: {MARKUP}"),
    "results": (at_the_table(finished), "the new order"),
    "profile": (at_the_table(finished, *HISTORY, "Your profile"), "Wins in a row"),
    "leaderboards": (at_the_table(finished, *HISTORY, "The leaderboards"), "Tonight"),
    "replay": (replay, "Move 1"),
    "review": (review, "You came 4th"),
    "finale": (finale, "Places over"),
}


def faults_in(markup):
    """Where somebody's text became markup, or was escaped twice, and any word that has no place on this page."""
    region = parsed(markup)
    values = [value for element in region for value in element.attributes.values()]
    words = " ".join([region.text, *(each.name for each in region.having("aria-label"))])
    yield from (
        element.tag for element in region if element.tag == "q" or any("zz" in name for name in element.attributes)
    )
    yield from re.findall(r"&(?:lt|gt|amp|quot|#\d+);", " ".join([words, *values]))
    yield from ADULT.findall(words)


@pytest.mark.parametrize("name", SCREENS)
async def test_a_screen(tmp_path, name):
    (stage, text), rng = SCREENS[name], Random(name)
    async with hosted(tmp_path, family=True) as host:
        await (evening := Evening(host)).gather()
        await stage(evening)
        page, television = evening.pages[0], evening.pages[-1]
        await page.sees(text)
        assert FOR_A_TERMINAL.findall(page.text) == []

        # Nonsense comes first, since it mostly leaves the screen as it is.
        for verb in VERBS:
            await page.send(verb, rng.choice(NONSENSE))
        for _ in range(25):
            if (sender := page if rng.random() < 0.85 else television).latest("end") is None:
                await sender.send(*any_input(rng, sender))
            host.clock.advance(rng.choice((0, 0, 0.4, 2)))

        sent = {
            markup for each in evening.pages for update in each.updates for markup in update.get("regions", {}).values()
        }
        assert [(fault, markup) for markup in sent for fault in faults_in(markup)] == []
        assert MARKUP in "".join(parsed(markup).text for markup in sent)


@pytest.mark.parametrize(
    "markup", [f'<p title="{MARKUP}"></q></p>', "<p>&amp;lt;</p>", '<p aria-label="Take a sip"></p>', "<p>Asshole</p>"]
)
def test_the_search_for_faults_does_find_them(markup):
    assert list(faults_in(markup))


async def test_any_other_server_says_those_words(host):
    ann = await named_tab(host, "Ann")
    await ann.tap("Rules", "regional")
    assert ADULT.search(ann.text)
