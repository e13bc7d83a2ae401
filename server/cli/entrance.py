"""Lets each visitor in, and decides what a terminal gets from its user name, its command and its type."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from server.faults import log
from server.game.refusal import Refused
from server.lobby.client import Client
from server.lobby.commands import FIRST_TUTORIAL, Again, Daily, Join, Practice, Rejoin, Tutorial, Watch
from server.lobby.lobby import Lobby
from server.lobby.players.admission import Password
from server.lobby.text import last_word, shortened
from server.table.commands import Command
from server.table.events import Notice
from server.terminal.address import Address
from server.terminal.goodbye import goodbye
from server.terminal.lines import Lines
from server.terminal.protocol import SECONDS_FOR_THE_PASSWORD, WATCHER, Terminal, Visitor, print_lines
from server.text import api, oneshot, typed
from server.text.plain import Plain
from tui.app import Turns
from tui.session import run_screen

PASSWORD_TRIES = 3
_ONE_WORD: dict[str, Command] = {"daily": Daily(), "again": Again(), "practice": Practice()}


@dataclass
class Entrance:
    lobby: Lobby
    password: Password
    address: Address
    # Browsers may come through a proxy.
    has_a_public_url: bool = False
    screen_turns: Turns = field(default_factory=Turns)

    @contextmanager
    def logged(self, visitor: Visitor) -> Iterator[None]:
        # The command is never logged, since it may hold a token.
        who = f"{shortened(visitor.user, 32)!r} from {visitor.address} with {visitor.key or 'no key'}"
        log.info("Connected: %s", who)
        try:
            yield
        except Refused as refusal:
            log.info("Refused (%s): %s", refusal.code, who)
            raise
        finally:
            log.info("Gone: %s", who)

    async def wants_a_password(self, visitor: Visitor) -> bool:
        # One connection can open any number of sessions, one after another.
        await self.lobby.pacer.wait_for_a_turn(visitor.address)
        self.lobby.check_bans(visitor.key, visitor.address)
        if is_needed := self.password.is_needed(visitor.key):
            self.password.check_may_guess(visitor.address)
        return is_needed

    def accepts(self, guess: str, visitor: Visitor) -> bool:
        return self.password.accepts(guess, visitor.key, visitor.address)

    def connect_a_page(
        self, visitor: Visitor, command: str, probe: Callable[[], None]
    ) -> tuple[Client, Command | None]:
        first = _shortcut(command.split(), by_api=False)
        client = self._connect(visitor, first, "", probe, relayed=self.has_a_public_url)
        if not client.read_only:
            # A browser brings no user name, so the page asks for one before it follows the link.
            return client, first or client.back_to_watching()
        try:
            if first:
                client.send(first)
        except Refused as refusal:
            client.remind(Notice(refusal.reason))
        return client, None

    def _connect(
        self, visitor: Visitor, first: Command | None, mode: str, probe: Callable[[], None], relayed: bool = False
    ) -> Client:
        return self.lobby.connect(
            visitor.user,
            key=visitor.key,
            address=visitor.address,
            read_only=visitor.user.lower() == WATCHER,
            resume=_resumes(first),
            ask_name=not mode,
            by_api=mode == "api",
            has_a_screen=not mode,
            relayed=relayed,
            probe=probe,
        )

    async def serve(self, terminal: Terminal) -> int:
        words = terminal.command.lower().split()
        mode = words.pop(0) if words and words[0] in ("plain", "api") else ""
        try:
            with self.logged(terminal.visitor):
                return await self._admit(terminal, mode, words)
        except Refused as refusal:
            if mode == "api":
                api.send(terminal, api.error_json(refusal))
            else:
                print_lines(terminal, f"{refusal.reason}.")
            return 1

    async def _admit(self, terminal: Terminal, mode: str, words: list[str]) -> int:
        (_, address, key), lines = terminal.visitor, Lines(terminal)
        wants_a_password = await self.wants_a_password(terminal.visitor)
        if terminal.closed:
            return 1
        if wants_a_password:
            await self._ask_password(terminal, lines, as_json=mode == "api")
        if not mode and words and words[0] in oneshot.VERBS:
            print_lines(terminal, await oneshot.run(words, self.lobby.enquire(key, address), self.address))
            return 0

        if not mode and (terminal.term is None or terminal.term.lower() == "dumb"):
            mode = "plain"
        first = _shortcut(words, by_api=mode == "api")
        with closing(self._connect(terminal.visitor, first, mode, terminal.probe)) as client:
            view, resume = client.lobby_view(), _resumes(first)
            seat = view.seat if resume else None
            if first and resume and not mode and view.empty_seat:
                # Their old `join` command would seat them as a stranger. The screen offers their empty seat instead.
                first = None
            if first and not seat:
                client.send(first)
            elif seat and first and first != Join(seat.table.lower()):
                client.remind(Notice(f"You already have a seat at table {seat.table}"))
            if mode == "api":
                return await self._run_api(terminal, lines, client)
            if mode == "plain":
                return await self._run_plain(terminal, lines, client)
            return await run_screen(terminal, client, self.address, self.screen_turns)

    async def _run_api(self, terminal: Terminal, lines: Lines, client: Client) -> int:
        await api.Api(terminal, lines, client).run()
        if client.dismissed:
            api.send(terminal, {"type": "goodbye", "reason": client.dismissed, "token": client.token()})
        return 0

    async def _run_plain(self, terminal: Terminal, lines: Lines, client: Client) -> int:
        plain = Plain(terminal, lines, client, self.address)
        await plain.run()
        # Input that simply ends is a dropped connection. Anything else was the player's choice.
        quitting = not client.dismissed and (plain.finished or not terminal.input.ended)
        if quitting:
            client.prepare_to_quit()
        if not terminal.closed:
            print_lines(terminal, goodbye(client, self.address))
        client.close(on_purpose=quitting)
        return 0

    async def _ask_password(self, terminal: Terminal, lines: Lines, as_json: bool) -> None:
        try:
            async with asyncio.timeout(SECONDS_FOR_THE_PASSWORD):
                for attempt in range(PASSWORD_TRIES):
                    if as_json:
                        api.send(terminal, {"type": "password", "wrong": attempt > 0})
                    else:
                        terminal.prompt("Wrong. Password: " if attempt else "This party has a password. Password: ")
                    if (guess := await lines.read(echo=False)) is None:
                        break
                    if self.accepts(api.password_in(guess) if as_json else guess, terminal.visitor):
                        return
        except TimeoutError:
            raise Refused("No password came in time", "password") from None
        raise Refused("The password is needed to come in", "password")


def _resumes(first: Command | None) -> bool:
    """Whether a seat that they hold is wanted on this connection."""
    return not isinstance(first, Watch | Rejoin)


def _shortcut(words: list[str], *, by_api: bool) -> Command | None:
    match words:
        case []:
            return None
        case ["solo", *choices]:
            return typed.solo(choices)
        case [word] if word in _ONE_WORD:
            return _ONE_WORD[word]
        case ["tutorial"]:
            return Tutorial() if by_api else FIRST_TUTORIAL
        case ["tutorial", rules]:
            return Tutorial(rules)
        case ["join", *_, code]:
            return Join(last_word(code))
        case ["watch", *_, code]:
            return Watch(last_word(code))
        case ["rejoin", *_, token]:
            return Rejoin(last_word(token))
        case ["watch"] | ["join"]:
            # The lobby lists the tables to choose from.
            return None
    raise Refused(f"Unknown command: {shortened(words[0], 30)}. The command help lists them", "unknown_command")
