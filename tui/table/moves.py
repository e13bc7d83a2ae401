"""Turns the selection into moves, and keeps a key that was meant for another position from making one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from server.game.cards import RANKS_AND_JOKER, Card, Cards, Rank
from server.game.plays import leaves_bad_finish
from server.lobby.commands import Hint
from server.table.commands import Ask, Back, Command, Give, Pass, PickUp, Play, Ready, SitIn, Start, Unpause
from server.table.views import View
from server.words.voice import four_name
from tui.scene import Control
from tui.table.selection import Selection

if TYPE_CHECKING:
    from tui.table.scene import TableScene

# About a person's reaction time: a key this soon after a change was pressed for what came before it.
SECONDS_TO_NOTICE = 0.3
_RANK_KEYS = {rank: (rank.letter.lower(), *(("1", "0") if rank.face == "10" else ())) for rank in RANKS_AND_JOKER}


class Moves:
    def __init__(self, scene: TableScene, view: View) -> None:
        self._scene = scene
        self.selection = Selection(view)
        self._enter_changed = self._square_went = float("-inf")
        self._lost_square: Cards = ()
        self._warned: tuple[int, Cards] | None = None
        self._last_key = ""

    @property
    def _view(self) -> View:
        return self.selection.view

    def _meaning(self) -> object:
        """Everything that decides what Enter does."""
        view, selection = self._view, self.selection
        return (
            view.phase,
            view.paused,
            bool(view.action(Back)),
            view.round,
            view.your_turn,
            view.your_trade,
            selection.cards,
            selection.wanted,
            view.pile.top,
        )

    def follow(self, view: View) -> None:
        meant, could_square, now = self._meaning(), self._view.square, self._scene.app.client.now()
        self.selection.follow(view)
        if self._meaning() != meant:
            self._enter_changed = now
        if could_square and could_square != view.square:
            self._lost_square, self._square_went = could_square, now

    def _too_soon(self, changed: float) -> bool:
        return self._scene.app.client.now() - changed < SECONDS_TO_NOTICE

    def what_keys_do(self) -> tuple[bool, ...]:
        view, selection = self._view, self.selection
        chosen = (selection.cards, selection.set_aside, selection.has_sizes)
        return tuple(map(bool, (view.hand, view.legal, view.square, view.your_turn, view.can_pass, *chosen)))

    def controls(self) -> Iterator[Control]:
        view, selection = self._view, self.selection
        if cards := view.square:
            yield Control(("space", "s"), partial(self._square, cards), four_name(view.rules))
        yield Control(("enter", "g"), self.confirm, self._enter_hint())
        if view.can_pass:
            yield Control(("p",), self._scene.sender(Pass(view.version)), "pass")
        if view.you:
            yield Control(("h",), self._scene.sender(Hint()), "hint" * bool(view.action(Hint)))
        if selection.set_aside:
            yield Control(("u", "backspace"), selection.start_again, "undo")
        if view.hand and view.phase in ("play", "exchange"):
            choosing = bool(view.legal or view.action(Give) or view.action(Ask))
            yield Control(("right", "tab"), partial(selection.step, 1), "choose" * choosing, cap="←→")
            yield Control(("left",), partial(selection.step, -1))
            sizes = ("suit" if view.action(Give) else "how many") * (choosing and selection.has_sizes)
            yield Control(("up",), partial(selection.resize, 1), sizes, cap="↑↓")
            yield Control(("down",), partial(selection.resize, -1))

    def press_rank(self, key: str) -> bool:
        """False if this is not a rank's key."""
        previous, self._last_key = self._last_key, key
        rank = next((rank for rank, keys in _RANK_KEYS.items() if key in keys), None)
        if rank is None or not self._view.hand or self._view.phase not in ("play", "exchange"):
            return False
        # Somebody who types "10" means one ten, not a second press.
        if (previous, key) != ("1", "0") and not self.selection.choose(rank):
            self._scene.notify(f"You have no {rank.spoken}s")
        return True

    def tap_card(self, card: Card, position: int) -> None:
        if self.selection.wanted is None and self.selection.reach(card, position):
            self.confirm()

    def tap_rank(self, rank: Rank) -> None:
        if self.selection.wanted == rank:
            self.confirm()
        else:
            self.selection.choose(rank)

    def _enter_hint(self) -> str:
        view = self._view
        if view.your_turn:
            return "play" if self.selection.cards else ""
        hints: dict[type[Command], str] = {Ask: "ask", Give: "give", Start: "start", Ready: "ready"}
        return next((hint for command, hint in hints.items() if view.action(command)), "deal me in" * self._may_sit_in)

    @property
    def _may_sit_in(self) -> bool:
        return bool(self._view.action(SitIn) and not self._view.hand)

    def _square(self, cards: Cards) -> None:
        if cards == self._lost_square or not self._too_soon(self._square_went):
            self._scene.send(Play(cards, self._view.version))

    def confirm(self) -> None:
        view, selection, send = self._view, self.selection, self._scene.send
        if self._too_soon(self._enter_changed):
            return
        if view.action(Unpause):
            send(Unpause())
        elif self._may_sit_in:
            send(SitIn())
        elif view.action(Start):
            send(Start())
        elif view.action(PickUp):
            send(PickUp())
        elif view.action(Ready):
            send(Ready())
        elif view.action(Ask) and selection.wanted:
            send(Ask(selection.wanted))
        elif view.action(Give) and view.your_trade:
            if len(selection.set_aside) + 1 < view.your_trade.count:
                selection.set_one_aside()
            else:
                send(Give(selection.set_aside + selection.cards))
        elif view.phase == "play" and selection.cards:
            self._play(selection.cards)
        elif view.your_turn:
            send(Pass(view.version))

    def _play(self, cards: Cards) -> None:
        view = self._view
        avoidable = view.can_pass or len(view.legal) > 1
        risky = cards in view.legal and leaves_bad_finish(view.rules, view.hand, cards)
        if risky and avoidable and self._warned != (view.version, cards):
            self._warned = (view.version, cards)
            self._scene.notify("You'd finish last. Enter again to do it")
        else:
            self._scene.send(Play(cards, view.version))
