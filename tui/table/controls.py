"""The table's keys other than those for cards: the rituals, talk, the host's tools and the menus."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import ActiveBinding, Binding, BindingType

from server.lobby import commands as ask
from server.lobby.client import Client
from server.lobby.text import NAME_CELLS, label
from server.table import commands as do
from server.table.events import Reaction
from server.table.next_step import Step, next_step
from server.table.views import View
from server.terminal.address import Address
from server.words import party
from server.words.rulebook import differences
from server.words.tips import Tips
from server.words.voice import Voice
from tui.dialogs.leaving import ConfirmLeave, cost_of_leaving
from tui.dialogs.menu import Confirm
from tui.dialogs.page import Page, bulleted
from tui.dialogs.text_prompt import TextPrompt
from tui.screens.base import ClientScreen
from tui.table import aiming, party_menus
from tui.table.help import help_page
from tui.table.key_bar import KeyHint, key_hints
from tui.table.key_guard import KeyGuard
from tui.widgets.entries import Entry

# These actions work for as long as the view offers their command.
_NEEDS: dict[str, type[do.Command]] = {
    "claim_seat": ask.ClaimSeat,
    "pick_up": do.PickUp,
    "sweep": do.Sweep,
    "make_rule": do.MakeRule,
    "offer_drinks": do.OfferDrinks,
    "call_out": do.CallOut,
    "review": ask.ShowReview,
    "talk": ask.Say,
    "react": ask.React,
    "choose_reaction": ask.React,
    "unpause": do.Unpause,
}


class TableControls(ClientScreen):
    """`TableScreen` adds the drawing, and the actions that need it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        # While a seat is being chosen, these come before the keys for cards.
        Binding("right,tab,down", "aim(1)", "choose", key_display="←→", priority=True),
        Binding("left,up", "aim(-1)", show=False, priority=True),
        Binding("enter", "order_aimed", "order", priority=True),
        Binding("escape", "stop_aiming", "never mind", key_display="esc", priority=True),
        Binding("s", "sit_down", "sit down"),
        Binding("b", "claim_seat", "my seat back"),
        Binding("plus", "add_bot", "add bot", key_display="+"),
        Binding("minus", "remove_bot", "remove bot", key_display="-"),
        Binding("v", "review", "where did it turn?"),
        Binding("y", "answer(True)", show=False),
        Binding("n", "answer(False)", show=False),
        Binding("u", "pick_up", "pick up"),
        Binding("w", "sweep", "sweep"),
        Binding("d", "order_drink", "give out a sip"),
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
        Binding("l", "scores", show=False),
        Binding("x", "leave", "leave"),
        Binding("escape,m", "menu", "menu", key_display="esc"),
    ]

    def __init__(self, client: Client, address: Address, view: View) -> None:
        super().__init__(client, address)
        self.view = view
        # Whose seat is chosen, while this player is ordering a drink.
        self.aim: str | None = None
        # The round in which the Beer Server has turned down their chance to offer.
        self._no_offer_in = 0
        # A name that was typed during a round, and waits for its end.
        self._next_name = ""
        self._rules_met: str | None = None
        self.guard = KeyGuard(self.binding_for, lambda: self.question)

    @property
    def voice(self) -> Voice:
        return Voice.at(self.view.settings, self.view.you, self.client.player.preferences.points)

    @property
    def question(self) -> str:
        """What this player is being asked to answer with a yes or a no, if anything."""
        if asked := party.question(self.view, self.voice):
            return asked[1]
        view = self.view
        may_offer = view.action(do.OfferDrinks) and view.phase != "results" and not view.lesson
        return party.invitation_to_offer(self.voice) if may_offer and view.round != self._no_offer_in else ""

    def tell_good_news(self, text: str) -> None:
        """Like `tell`, whose red would make this look like a refusal."""
        raise NotImplementedError

    def send(self, command: do.Command) -> bool:
        if (accepted := super().send(command)) and isinstance(command, do.Play):
            self._no_offer_in = self.view.round
        return accepted

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        view = self.view
        if command := _NEEDS.get(action):
            return view.action(command) is not None
        match action:
            case "sit_down":
                return view.you is None and not self.client.read_only and self.client.player.named
            case "answer":
                return bool(self.question)
            case "add_bot":
                return view.phase == "waiting" and view.action(do.AddBot) is not None
            case "remove_bot":
                return view.phase == "waiting" and view.action(do.RemoveBot) is not None
            case "pause":
                return view.action(do.Pause) is not None and not view.on_a_break
            case "leave":
                # During a game the key means a joker, so leaving is in the menu alone.
                return view.you is None or view.phase == "waiting" or view.settings.tutorial
            case "aim" | "order_aimed" | "stop_aiming":
                return self.aim is not None
            case "order_drink":
                return view.you is not None and view.party.power == view.you
        return True

    def binding_for(self, key: str) -> ActiveBinding | None:
        # Passing is always bound, for the sake of a phone's dim button.
        return None if key == "p" and not self.view.can_pass else self.active_bindings.get(key)

    def key_hints(self, voice: Voice) -> Iterator[KeyHint]:
        view = self.view
        wording = {
            "order_drink": voice.give_one if view.action(do.OrderDrink) and not self.aim else "",
            "offer_drinks": f"offer {party.refreshments(voice)}",
        }
        if view.phase != "results" or view.lesson:
            wording["review"] = ""
        return key_hints(self, wording, namespace="screen.")

    def show_what_differs(self) -> None:
        """On sitting down, or when the host picks another rule set before the start."""
        view, player = self.view, self.client.player
        is_new = self._rules_met is None or (view.phase == "waiting" and self._rules_met != view.rules.name)
        chose_them = self._rules_met is not None and view.host == view.you
        self._rules_met = view.rules.name
        if is_new and view.you and player.preferences.tips and not (view.settings.tutorial or chose_them):
            known, sections = differences(view.rules, self.client.rules_played(), self.voice)
            if sections and Tips(player.memory.tips_given).is_first(repr(view.rules)):
                self.app.push_screen(Page(f"What differs from {known}", bulleted(sections)))

    # Seats.

    def action_sit_down(self) -> None:
        self.send(ask.Join(self.view.table))

    def action_claim_seat(self) -> None:
        if seats := self.view.action(ask.ClaimSeat):
            self.pick("Which seat is yours?", seats.choices, ask.ClaimSeat)

    def action_leave(self) -> None:
        if cost_of_leaving(self.view):
            self.app.push_screen(ConfirmLeave(self.view, self.sender(ask.Leave()), *self.or_step_away()))
        else:
            self.send(ask.Leave())

    def or_step_away(self) -> list[Entry]:
        """The way out of a question that would cost a title."""
        is_of_use = self.view.action(do.StepAway) and self.view.phase != "waiting"
        return [Entry("w", "Just step away for a while", self.sender(do.StepAway()))] if is_of_use else []

    def action_rename(self) -> None:
        self.app.push_screen(TextPrompt("Your new name", f"Up to {NAME_CELLS} letters", self._rename))

    def _rename(self, name: str) -> None:
        """The results are up for too short a time to type in, so a name can be given beforehand."""
        if self.view.action(ask.Rename):
            self.client.send(ask.Rename(name))
        else:
            self._next_name = label(name, NAME_CELLS)
            self.tell_good_news(f"You become {self._next_name} when this round ends")

    def take_next_name(self) -> None:
        # Any command takes a seat back from a bot, and this one is no sign that the player is looking.
        if self._next_name and self.view.action(ask.Rename) and next_step(self.view) is not Step.TAKE_OVER:
            name, self._next_name = self._next_name, ""
            self.send(ask.Rename(name))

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
        elif self.question and yes:
            self.action_offer_drinks()
        else:
            self._no_offer_in = self.view.round

    def action_pick_up(self) -> None:
        self.send(do.PickUp())

    def action_sweep(self) -> None:
        self.send(do.Sweep())

    def action_offer_to_clear(self) -> None:
        text = f"{self.view.party.clearer} sweeps the used cards away this round. You can take the job."
        self.app.push_screen(
            Confirm("Take over the sweeping?", text, "No", "Yes, I'll sweep", self.sender(do.Volunteer()))
        )

    def action_offer_drinks(self) -> None:
        self.send(do.OfferDrinks())

    def action_order_drink(self) -> None:
        if targets := aiming.targets(self.view):
            self.aim = None if self.aim else targets[0].name
        else:
            # The power is theirs but it is too soon, and the server has the words for that.
            self.send(do.OrderDrink(""))

    def action_aim(self, step: int) -> None:
        if self.aim in (names := [seat.name for seat in aiming.targets(self.view)]):
            self.aim = names[(names.index(self.aim) + step) % len(names)]

    def action_stop_aiming(self) -> None:
        self.aim = None
        self.guard.start_afresh()

    def action_order_aimed(self) -> None:
        if name := self.aim:
            self.action_stop_aiming()
            self.send(do.OrderDrink(name))

    def action_order_seat(self, name_in_hex: str) -> None:
        self.aim = bytes.fromhex(name_in_hex).decode()
        self.action_order_aimed()

    def action_make_rule(self) -> None:
        party_menus.open_rule_menu(self, self.view, self.voice)

    def action_call_out(self) -> None:
        party_menus.open_call_out_menu(self, self.view, self.voice)

    def action_react(self, reaction: Reaction) -> None:
        self.send(ask.React(reaction))

    def action_choose_reaction(self) -> None:
        party_menus.open_reaction_menu(self)

    def action_explain(self, why: str) -> None:
        self.refuse(why)

    def action_help(self) -> None:
        self.app.push_screen(help_page(self.view, self.voice, self.app.look))
