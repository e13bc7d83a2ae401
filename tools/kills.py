"""Kills the real server in running games, and checks that nothing a screen showed is lost. Run by `make kills`."""

import argparse
import asyncio
import json
import re
import shutil
import signal
import time
from collections import Counter
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import asyncssh

from server.game.cards import parse_cards
from server.game.record import read
from server.lobby.commands import Create, Join, Rename
from server.lobby.lobby import Lobby
from server.store import database
from server.store.store import Store
from server.table import journal
from server.table.commands import Start
from tests.support.guest import until
from tests.support.lobby import FakeClock
from tests.support.process import PATIENCE, served

_PLAY = re.compile(r"(\w+) (?:plays?|leads?)((?: (?:10|\w)[♣♦♥♠])+)")
_LETTERS = str.maketrans("♣♦♥♠", "cdhs")
_SECONDS_BETWEEN_KEYS = 0.06


def _seat(folder, keys, rules, rng):
    """Leaves a started game in the data directory, and returns its code."""
    with database.opened(folder / "data") as connection:
        lobby = Lobby(FakeClock(), rng, store=Store(connection))
        first, second = (lobby.connect(name, key=key.get_fingerprint()) for name, key in keys.items())
        for client, name in zip((first, second), keys, strict=True):
            client.send(Rename(name))
        first.send(Create(rules, seats=4, pace="instant", turn_clock=0))
        second.send(Join(code := first.view().table))
        first.send(Start())
        lobby.close()
    return code


def _stored(folder):
    """The table, and every round's deal and moves. From a copy, so that the server meets the files as they fell."""
    with (
        TemporaryDirectory() as scratch,
        database.opened(shutil.copytree(folder / "data", Path(scratch) / "data")) as connection,
    ):
        (table,) = (journal.replay(each.checkpoint, each.journal) for each in Store(connection).tables())
        records = [record for (record,) in connection.execute("SELECT record FROM rounds ORDER BY id")]
    rounds = [(round.dealt, moves) for record in records for round, moves in read(record)]
    if table.round:
        rounds.append((table.round.dealt, table.round.moves))
    return table, [(dealt, move.player, move.cards) for dealt, moves in rounds for move in moves]


def _plays_shown(guests):
    """Who played which card, by each screen's log. "Enter plays" and "Space plays" are only offers."""
    return {
        (name if who == "You" else who, card)
        for name, guest in guests.items()
        for who, cards in _PLAY.findall(guest.text)
        for card in parse_cards(cards.translate(_LETTERS))
        if who not in ("Enter", "Space")
    }


def _position(guest):
    """The round's number and each seat's number of cards, once the screen has them."""
    text = "\n".join(guest.lines[:3])
    number, counts = re.search(r"round (\d+)", text), re.findall(r"[│║][^│║]*?(\d+) [│║]", text)
    return number and (int(number[1]), sum(map(int, counts)) if len(counts) == 4 else None)


async def _play(guests, rng):
    """Press keys until a seeded number of cards has been shown, then stop a moment after one more key."""
    shown, wanted = set(), rng.randint(1, 5)
    async with asyncio.timeout(PATIENCE):
        # One key at this speed would count as held down, so Home comes between.
        while True:
            shown |= _plays_shown(guests)
            for guest in guests.values():
                guest.type("\x1b[H\r")
            if len(shown) >= wanted:
                break
            await asyncio.sleep(_SECONDS_BETWEEN_KEYS)
    await asyncio.sleep(rng.uniform(0, _SECONDS_BETWEEN_KEYS))
    return shown


async def kill_repeatedly(folder, kills, seed):
    rng, tally = Random(seed), Counter()
    keys = {name: asyncssh.generate_private_key("ssh-ed25519") for name in ("Ann", "Bob")}
    code = _seat(folder, keys, ("classic", "regional")[seed % 2], rng)
    table, history = _stored(folder)
    for life in range(kills + 1):
        async with served(folder) as server:
            guests = {name: await server.guest(name, key=key) for name, key in keys.items()}
            for guest in guests.values():
                await guest.sees(f"Table {code}")
                assert (await until(lambda guest=guest: _position(guest)))[0] >= table.round_number, guest.text
            if life == kills:
                break
            try:
                shown = await _play(guests, rng)
            except TimeoutError:
                raise AssertionError("\n".join(["Play stopped.", *(each.text for each in guests.values())])) from None
            assert await server.stop(signal.SIGKILL) == (-signal.SIGKILL, "")
            for guest in guests.values():
                with suppress(asyncssh.Error, OSError):
                    await guest.ends()
        shown |= _plays_shown(guests)
        # A screen's log starts with the round so far.
        round_began = len(history) - (len(table.round.moves) if table.in_round and table.round else 0)
        earlier, (table, history) = history, _stored(folder)
        where = f"Seed {seed}, kill {life + 1}"
        for was, now in zip_longest(earlier, history[: len(earlier)]):
            assert was == now, f"{where}: {was} became {now}"
        kept = {(player, card) for _, player, cards in history[round_began:] for card in cards}
        assert shown <= kept, f"{where}: lost {shown - kept}"
        for guest in guests.values():
            assert b"dealt again" not in guest.raw, where
            number, cards = _position(guest) or (0, None)
            assert number <= table.round_number, f"{where}: a deal was lost"
            if number == table.round_number and cards and table.round:
                assert sum(map(len, table.hands.values())) <= cards, f"{where}: cards came back\n{guest.text}"
        tally.update({"kills": 1, "cards seen played": len(shown), f"kills in {table.phase}": 1})
    return tally + Counter(moves=len(history), rounds=table.round_number)


async def _main(kills, seed):
    start = time.monotonic()
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        classic, regional = await asyncio.gather(
            kill_repeatedly(Path(one), kills - kills // 2, 2 * seed),
            kill_repeatedly(Path(other), kills // 2, 2 * seed + 1),
        )
    print(f"Nothing lost, in {time.monotonic() - start:.0f} s: {json.dumps(classic + regional)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    asyncio.run(_main(**vars(parser.parse_args())))
