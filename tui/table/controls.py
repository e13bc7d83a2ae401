"""The table's keys other than those for cards: the rituals, talk, the host's tools and the menus."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType

from server.lobby import commands as ask
from server.lobby.client import Client
from server.table import commands as do
from server.table.events import Reaction
from server.table.views import View
from server.terminal.address import Address
from server.words import party
from server.words.voice import Voice
from tui.dialogs.leaving import ConfirmLeave, in_a_round
from tui.dialogs.menu import Confirm
from tui.screens.base import ClientScreen
from tui.table import party_menus
from tui.table.help import help_page
from tui.table.key_bar import KeyHint, key_hints

# These actions work for as long as the view offers their command.
_NEEDS: dict[str, type[do.Command]] = {
    "claim_seat": ask.ClaimSeat,
    "pick_up": do.PickUp,
    "sweep": do.Sweep,
    "make_rule": do.MakeRule,
    "offer_drinks": do.OfferDrinks,
    "call_out": do.CallOut,
    "talk": ask.Say,
    "react": ask.React,
    "choose_reaction": ask.React,
    "pause": do.Pause,
    "unpause": do.Unpause,
}


class TableControls(ClientScreen):
    """`TableScreen` adds the drawing, and the actions that need it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "sit_down", "sit down"),
        Binding("b", "claim_seat", "my seat back"),
        Binding("b", "add_bot", "add bot"),
        Binding("v", "remove_bot", "remove bot"),
        Binding("y", "answer(True)", show=False),
        Binding("n", "answer(False)", show=False),
        Binding("u", "pick_up", "pick up"),
        Binding("w", "sweep", "sweep"),
        Binding("d", "order_drink", "order a sip"),
        Binding("r", "make_rule", "make a rule"),
        Binding("o", "offer_drinks", "offer drinks"),
        Binding("slash", "talk", "talk", key_display="/"),
        *(Binding(key, f"react('{each}')", show=False) for key, each in party_menus.REACTION_KEYS.items()),
        Binding("e", "choose_reaction", show=False),
        Binding("c", "call_out", "call out"),
        Binding("z", "pause", show=False),
        Binding("z", "unpause", show=False),
        Binding("pageup", "scroll_log(3)", show=False),
        Binding("pagedown", "scroll_log(-3)", show=False),
        Binding("question_mark", "help", "help", key_display="?"),
        Binding("l", "leave", "leave"),
        Binding("m,escape", "menu", "menu"),
    ]

    def __init__(self, client: Client, address: Address, view: View) -> None:
        super().__init__(client, address)
        self.view = view

    @property
    def voice(self) -> Voice:
        return Voice.at(self.view.settings, self.view.you, self.client.player.preferences.points)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        view = self.view
        if command := _NEEDS.get(action):
            return view.action(command) is not None
        match action:
            case "sit_down":
                return view.you is None and not self.client.read_only
            case "add_bot":
                return view.phase == "waiting" and view.action(do.AddBot) is not None
            case "remove_bot":
                return view.phase == "waiting" and view.action(do.RemoveBot) is not None
            case "order_drink":
                return view.you is not None and view.party.power == view.you
        return True

    def key_hints(self, voice: Voice) -> Iterator[KeyHint]:
        view = self.view
        wording = {
            "order_drink": f"order a {voice.sip}" if view.action(do.OrderDrink) else "",
            "offer_drinks": f"offer {party.refreshments(voice)}",
        }
        if view.you and view.phase != "waiting" and not view.lesson:
            wording["leave"] = ""
        return key_hints(self, wording, namespace="screen.")

    # Seats.

    def action_sit_down(self) -> None:
        self.send(ask.Join(self.view.table))

    def action_claim_seat(self) -> None:
        if seats := self.view.action(ask.ClaimSeat):
            self.pick("Which seat is yours?", seats.choices, ask.ClaimSeat)

    def action_leave(self) -> None:
        if in_a_round(self.view):
            self.app.push_screen(ConfirmLeave(self.sender(ask.Leave())))
        else:
            self.send(ask.Leave())

    # The host.

    def action_add_bot(self) -> None:
        self.send(do.AddBot())

    def action_remove_bot(self) -> None:
        self.send(do.RemoveBot())

    def action_pause(self) -> None:
        self.send(do.Pause())

    def action_unpause(self) -> None:
        self.send(do.Unpause())

    # The party.

    def action_answer(self, yes: bool) -> None:
        if asked := party.question(self.view, self.voice):
            self.send(asked[0](yes))

    def action_pick_up(self) -> None:
        self.send(do.PickUp())

    def action_sweep(self) -> None:
        self.send(do.Sweep())

    def action_offer_to_clear(self) -> None:
        text = f"{self.view.party.clearer} sweeps the dead cards away this round. You can take the job."
        self.app.push_screen(Confirm("Clear the table?", text, "No", "Yes, I'll sweep", self.sender(do.Volunteer())))

    def action_offer_drinks(self) -> None:
        self.send(do.OfferDrinks())

    def action_order_drink(self) -> None:
        if players := self.view.action(do.OrderDrink):
            self.pick(f"Who takes a {self.voice.sip}?", players.choices, do.OrderDrink)
        else:
            # The power is theirs but it is too soon, and the server has the words for that.
            self.send(do.OrderDrink(""))

    def action_make_rule(self) -> None:
        party_menus.open_rule_menu(self, self.view, self.voice)

    def action_call_out(self) -> None:
        party_menus.open_call_out_menu(self, self.view, self.voice)

    def action_react(self, reaction: Reaction) -> None:
        self.send(ask.React(reaction))

    def action_choose_reaction(self) -> None:
        party_menus.open_reaction_menu(self)

    def action_explain(self, why: str) -> None:
        self.tell(why)

    def action_help(self) -> None:
        self.app.push_screen(help_page(self.view, self.voice, self.app.look))
