"""One client doing its worst, from the same address as everybody else. Each of these is a kind of trouble."""

import asyncio
import json
from contextlib import aclosing, suppress
from itertools import count

import asyncssh

from tools.benchmarks.load import Screen
from tools.benchmarks.pages import NEVER_LATE, browser, messages

CONNECTIONS = 50
KEY = asyncssh.generate_private_key("ssh-ed25519")


async def _loop(server, commands, done, key=None, wait=0):
    """Sends the commands round and round, each as soon as the last is answered, or `wait` seconds after."""
    process = await (await server.connect(key)).create_process("api", encoding=None)
    for number in count():
        process.stdin.write(json.dumps(commands[number % len(commands)] | {"id": "done"}).encode() + b"\n")
        tail = b""
        # Searched for and not parsed, or this process would take a whole core from the server.
        while b'"id":"done"' not in (tail := tail[-20:] + await process.stdout.read(1 << 20)):
            pass
        done()
        await asyncio.sleep(wait)


async def _longest_round(server):
    """Leaves a finished round of sixteen in the key's history."""
    program = await server.program(KEY)
    await program.open_table(["greedy"] * 15, seats=16, pace="instant")
    program.send(do="start")
    await program.play(until=lambda view: view["phase"] == "results")
    program.send(do="leave")


async def replays(server, done):
    await _longest_round(server)
    return [_loop(server, [{"do": "replay"}], done, KEY) for _ in range(CONNECTIONS)]


async def polite_replays(server, done):
    """Each connection stays within its rate."""
    await _longest_round(server)
    return [_loop(server, [{"do": "replay"}], done, KEY, wait=1) for _ in range(CONNECTIONS)]


async def sessions(server, done):
    async def again(connection):
        while True:
            await connection.run("api", input='{"do": "replay"}\n')
            done()

    await _longest_round(server)
    return [again(await server.connect(KEY)) for _ in range(CONNECTIONS)]


async def logins(server, done):
    async def again():
        while True:
            async with await server.connect() as connection:
                await connection.run("rules")
            done()

    return [again() for _ in range(CONNECTIONS)]


async def verbs(server, done):
    """Those that wake everybody in the lobby, or write to the disk, and some that are refused."""
    commands = [{"do": verb} for verb in ("create", "add_bot", "start", "hint", "token", "pause", "leave", "scores")]
    commands += [{"do": "say", "text": "x" * 200}, {"do": "play", "cards": []}, {"do": "nonsense"}]
    return [_loop(server, commands, done) for _ in range(CONNECTIONS)]


async def games(server, done):
    async def play():
        program = await server.program()
        await program.open_table(["normal"] * 7, pace="instant")
        program.send(do="start")
        await program.play(until=lambda view: done())

    return [play() for _ in range(CONNECTIONS)]


async def screens(server, done):
    """Large screens that open menus, redraw and resize."""

    async def fidget():
        screen = await server.screen("solo", size=(240, 70))
        for number in count():
            with suppress(BrokenPipeError):
                screen.channel.write(b"\x1b[27um\x0c")
            screen.channel.change_terminal_size(240 - number % 2, 70)
            done()
            await asyncio.sleep(0.1)

    return [fidget() for _ in range(CONNECTIONS // 5)]


async def _hello(stream):
    message, _ = await anext(stream)
    return {"tab": message["tab"], "at": NEVER_LATE}


async def pages(server, done):
    """Browsers that load the page, reload their screens, and POST as fast as they are answered."""

    async def load():
        async with browser(server) as session:
            for number in count():
                # Each link has a page of its own, which must be made and packed.
                await (await session.get(f"/join/{number}" if number % 2 else "/page/style.css")).read()
                done()

    async def post(times):
        async with browser(server) as session:
            while True:
                async with aclosing(messages(session, "/")) as stream:
                    sent = await _hello(stream) | {"do": "name", "layer": 1}
                    for _ in range(times):
                        await (await session.post("/input", json=sent)).read()
                        done()

    return [each for _ in range(CONNECTIONS // 3) for each in (load(), post(times=1), post(times=1000))]


async def heartbeats(server, done):
    """Browsers that POST nothing, which no screen has to act on."""

    async def post():
        async with browser(server) as session, aclosing(messages(session, "/")) as stream:
            sent = await _hello(stream)
            while True:
                await (await session.post("/input", json=sent)).read()
                done()

    return [post() for _ in range(CONNECTIONS)]


async def taps(server, done):
    """Phones at tables of their own, which open the rules and close them, as fast as they are answered."""

    async def fidget(number):
        async with browser(server) as session, aclosing(messages(session, "/solo")) as stream:
            sent = await _hello(stream)

            async def tap(layer, do, value=""):
                await (await session.post("/input", json=sent | {"layer": layer, "do": do, "value": value})).read()
                while "answers" not in (await anext(stream))[0]:
                    pass
                done()

            while "regions" not in (await anext(stream))[0]:
                pass
            await tap(1, "name", f"Hog{number}")
            # The welcome was the first layer, and the table is the second.
            for page in count(3):
                await tap(2, "control", "help")
                await tap(page, "close")

    return [fidget(number) for number in range(CONNECTIONS // 5)]


async def new_screens(server, done):
    """Each is closed as soon as it has been drawn."""
    large = {"term_type": "xterm-256color", "term_size": (240, 70), "encoding": None}

    async def again(connection):
        while True:
            channel, screen = await connection.create_session(Screen, **large)
            await screen.drawn.wait()
            channel.close()
            done()

    return [again(await server.connect()) for _ in range(CONNECTIONS)]


_KINDS = (replays, polite_replays, sessions, logins, verbs, games, screens, new_screens, pages, heartbeats, taps)
HOGS = {kind.__name__: kind for kind in _KINDS}


def as_trouble(name):
    async def trouble(server, code, account):
        times = count(1)

        def done():
            account[name] = f"{name}: {next(times)} done"

        await asyncio.gather(*await HOGS[name](server, done))

    return trouble
