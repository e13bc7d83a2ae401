"""Decides what a new terminal gets, from its user name, its command and its terminal type."""

import asyncio
from contextlib import closing
from dataclasses import dataclass, field

from server.faults import log
from server.game.refusal import Refused
from server.lobby.client import Client
from server.lobby.commands import FIRST_TUTORIAL, Join, Rejoin, Tutorial, Watch
from server.lobby.lobby import Lobby
from server.lobby.players.admission import Password
from server.lobby.text import last_word, shortened
from server.table.commands import Command
from server.table.events import Notice
from server.terminal.address import Address
from server.terminal.goodbye import goodbye
from server.terminal.lines import MAX_LINE, Lines
from server.terminal.protocol import WATCHER, Terminal, TextField, print_lines
from server.text import api, oneshot, typed
from server.text.plain import Plain
from tui.app import Turns
from tui.session import run_screen

SECONDS_FOR_THE_PASSWORD = 120
PASSWORD_TRIES = 3


@dataclass
class Entrance:
    lobby: Lobby
    password: Password
    address: Address
    # Browsers may come through a proxy.
    has_a_public_url: bool = False
    screen_turns: Turns = field(default_factory=Turns)

    async def serve(self, terminal: Terminal) -> int:
        user, address, key = terminal.visitor
        # The command is never logged, since it may hold a token.
        who = f"{shortened(user, 32)!r} from {address} with {key or 'no key'}"
        log.info("Connected: %s", who)
        words = terminal.command.lower().split()
        mode = words.pop(0) if words and words[0] in ("plain", "api") else ""
        try:
            return await self._admit(terminal, mode, words)
        except Refused as refusal:
            log.info("Refused (%s): %s", refusal.code, who)
            if mode == "api":
                api.send(terminal, api.error_json(refusal))
            else:
                print_lines(terminal, f"{refusal.reason}.")
            return 1
        finally:
            log.info("Gone: %s", who)

    async def _admit(self, terminal: Terminal, mode: str, words: list[str]) -> int:
        (user, address, key), lines = terminal.visitor, Lines(terminal)
        # One connection can open any number of sessions, one after another.
        await self.lobby.pacer.wait_for_a_turn(address)
        if terminal.closed:
            return 1
        self.lobby.check_bans(key, address)
        if self.password.is_needed(key):
            await self._ask_password(terminal, lines, as_json=mode == "api")
        if not mode and words and words[0] in oneshot.VERBS:
            print_lines(terminal, await oneshot.run(words, self.lobby.enquire(key, address), self.address))
            return 0

        if not mode and (terminal.term is None or terminal.term.lower() == "dumb"):
            mode = "plain"
        first = _shortcut(words, by_api=mode == "api")
        resume = not isinstance(first, Watch | Rejoin)
        read_only = user.lower() == WATCHER
        client = self.lobby.connect(
            user,
            key=key,
            address=address,
            read_only=read_only,
            resume=resume,
            ask_name=not mode,
            by_api=mode == "api",
            has_a_screen=not mode,
            relayed=self.has_a_public_url and terminal.browser is not None,
            probe=terminal.probe,
        )
        with closing(client):
            if terminal.browser and not read_only:
                # A browser brings no user name, so the screen asks for one before it follows the link.
                link = first or client.back_to_watching()
                return await run_screen(terminal, client, self.address, self.screen_turns, link=link)
            view = client.lobby_view()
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
        _, address, key = terminal.visitor
        self.password.check_may_guess(address)
        try:
            async with asyncio.timeout(SECONDS_FOR_THE_PASSWORD):
                for attempt in range(PASSWORD_TRIES):
                    if as_json:
                        api.send(terminal, {"type": "password", "wrong": attempt > 0})
                    else:
                        _prompt_for_the_password(terminal, attempt)
                    if (guess := await lines.read(echo=False)) is None:
                        break
                    if self.password.accepts(api.password_in(guess) if as_json else guess, key, address):
                        return
        except TimeoutError:
            raise Refused("No password came in time", "password") from None
        finally:
            if terminal.browser:
                terminal.browser.show_field(None)
        raise Refused("The password is needed to come in", "password")


def _prompt_for_the_password(terminal: Terminal, attempt: int) -> None:
    terminal.prompt("Wrong. Password: " if attempt else "This party has a password. Password: ")
    if terminal.browser:
        # The number must differ from those of the screen's own fields.
        terminal.browser.show_field(TextField(number=-1 - attempt, label="Password", limit=MAX_LINE // 8, secret=True))


def _shortcut(words: list[str], *, by_api: bool) -> Command | None:
    match words:
        case []:
            return None
        case ["solo", *choices]:
            return typed.solo(choices)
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
