"""Keys and menus for the party: the rituals, the President's rule, and talk."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from server.game.cards import Rank
from server.game.options import OPTIONS
from server.lobby.commands import React, Say
from server.table import commands as do
from server.table.events import Reaction
from server.words import party
from tui.scene import Control

if TYPE_CHECKING:
    from tui.table.scene import TableScene

REACTION_KEYS: dict[str, Reaction] = {"!": "wow", ")": "laugh", "(": "boo", "+": "nice", ".": "hurry"}


def ritual_controls(scene: TableScene) -> Iterator[Control]:
    view, voice = scene.view, scene.voice
    if asked := party.question(view, voice):
        yield Control(("y",), scene.sender(asked[0](True)), menu=f"Yes: {asked[1]}")
        yield Control(("n",), scene.sender(asked[0](False)), menu="No")
    if view.action(do.PickUp):
        yield Control(("u",), scene.sender(do.PickUp()), "pick up", "Pick up your cards")
    if view.action(do.Sweep):
        yield Control(("w",), scene.sender(do.Sweep()), "sweep", "Sweep the dead cards away")
    if order := view.action(do.OrderDrink):
        pick = scene.picker(f"Who takes a {voice.sip}?", order.choices, do.OrderDrink)
        yield Control(("d",), pick, f"order a {voice.sip}", f"Order somebody to take a {voice.sip}")
    elif view.you and view.party.power == view.you:
        yield Control(("d",), scene.sender(do.OrderDrink("")))
    if view.action(do.MakeRule):
        yield Control(("r",), partial(_make_rule, scene), "make a rule", "Make your President's rule")
    if view.action(do.OfferDrinks):
        what = party.refreshments(voice)
        yield Control(("o",), scene.sender(do.OfferDrinks()), f"offer {what}", f"Offer to fetch {what}")
    if view.action(Say):
        yield Control(("/",), partial(scene.ask, "Say:", Say), "talk", "Say something")
        for key, reaction in REACTION_KEYS.items():
            yield Control((key,), scene.sender(React(reaction)))
        reactions = [
            (f"{party.REACTIONS[each]:10} {key}", scene.sender(React(each))) for key, each in REACTION_KEYS.items()
        ]
        yield Control(("e",), partial(scene.app.choose, "React", reactions), menu="React")
    if view.action(do.CallOut):
        yield Control(("c",), partial(_call_out, scene), "call out", "Call out a broken rule")
    if view.action(do.Volunteer):
        yield Control((), scene.sender(do.Volunteer()), menu="Volunteer to clear the table")


def _make_rule(scene: TableScene) -> None:
    ranks, voice = scene.view.action(do.DrinkOnRank), scene.voice
    if ranks is None:
        return
    by_rank = [
        (f"{Rank.parse(each).spoken}s", scene.sender(do.DrinkOnRank(Rank.parse(each)))) for each in ranks.choices
    ]
    changes = [
        (voice.rule(scene.view.rules, meaning), scene.sender(do.ChangeOption(name, value)))
        for name, option in OPTIONS.items()
        for value, meaning in option.meanings.items()
        if value != getattr(scene.view.rules, name)
    ]
    scene.app.choose(
        "Your rule",
        [
            ("Write your own", partial(scene.ask, "Rule:", do.MakeRule)),
            ("Ban a word from chat", partial(scene.ask, "Banned word:", do.BanWord)),
            (f"A {voice.sip} for playing a rank", partial(scene.app.choose, "Which rank?", by_rank)),
            ("Change how the table plays", partial(scene.app.choose, "From the next deal", changes)),
        ],
        "It holds for the rest of the game. The server enforces all but the first kind.",
    )


def _call_out(scene: TableScene) -> None:
    action, rules = scene.view.action(do.CallOut), scene.view.party.house_rules
    if action is None:
        return
    choices = [
        (
            party.rule_text(rule, scene.view.rules, scene.voice),
            scene.picker("Who broke it?", action.choices, partial(do.CallOut, rule=number)),
        )
        for number, rule in enumerate(rules, 1)
    ]
    if len(choices) == 1:
        choices[0][1]()
    else:
        scene.app.choose("Which rule?", choices)
