"""The menus for making a President's rule, calling out a broken one, and reacting."""

from functools import partial

from server.game.cards import Rank
from server.game.options import OPTIONS
from server.lobby.commands import React
from server.table import commands as do
from server.table.events import Reaction
from server.table.views import View
from server.words import party
from server.words.options import GROUPS, described, explained
from server.words.voice import Voice
from tui.screens.base import ClientScreen
from tui.widgets.entries import Entry, numbered

# None of these is what a digit's key types on a French, Belgian or Czech keyboard.
REACTION_KEYS: dict[str, Reaction] = {"*": "wow", ")": "laugh", "<": "boo", "=": "nice", ".": "hurry"}


def open_reaction_menu(screen: ClientScreen) -> None:
    entries = [Entry(key, party.REACTIONS[each], screen.sender(React(each))) for key, each in REACTION_KEYS.items()]
    screen.open_menu("React", entries, "" if screen.app.look.touch else "These keys work at the table too.")


def open_rule_menu(screen: ClientScreen, view: View, voice: Voice) -> None:
    def choose_rank() -> None:
        ranks = (Entry("", f"{rank.spoken}s", screen.sender(do.DrinkOnRank(rank))) for rank in _ranks(view))
        screen.open_menu("Which rank?", numbered(ranks))

    def choose_group() -> None:
        groups = (
            Entry("", label, partial(choose_option, names), voice.say(about))
            for label, (about, names) in GROUPS.items()
        )
        screen.open_menu("Change which part?", numbered(groups))

    def choose_option(names: tuple[str, ...]) -> None:
        changes = (
            Entry(
                "",
                described(name, voice).label,
                screen.sender(do.ChangeOption(name, value)),
                explained(name, value, voice),
            )
            for name in names
            for value in OPTIONS[name]
            if value != getattr(view.rules, name)
        )
        screen.open_menu("From the next deal", numbered(changes))

    entries = [
        Entry("1", "Write your own", partial(screen.ask, "Your rule", "No first names", do.MakeRule)),
        Entry("2", "Ban a word from chat", partial(screen.ask, "The banned word", "One word", do.BanWord)),
        Entry("3", f"A {voice.sip} for playing a rank…", choose_rank),
        Entry("4", "Change how the table plays…", choose_group),
    ]
    text = "It holds for the rest of the game. The server enforces all but the first kind."
    screen.open_menu("Your rule", entries, text)


def _ranks(view: View) -> list[Rank]:
    action = view.action(do.DrinkOnRank)
    return [Rank.parse(choice) for choice in action.choices] if action else []


def open_call_out_menu(screen: ClientScreen, view: View, voice: Voice) -> None:
    action, rules = view.action(do.CallOut), view.party.house_rules

    def choose_player(number: int) -> None:
        screen.pick("Who broke it?", action.choices if action else (), partial(do.CallOut, rule=number))

    if len(rules) == 1:
        choose_player(1)
        return
    entries = (
        Entry("", party.rule_text(rule, view.rules, voice), partial(choose_player, number))
        for number, rule in enumerate(rules, 1)
    )
    screen.open_menu("Which rule?", numbered(entries))
