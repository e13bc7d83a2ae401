"""`make screenshot`: plays a seeded game on a real server, and draws what one SSH client sees."""

import argparse
import asyncio
import sys
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import asyncssh
import pyte
from PIL import Image, ImageDraw, ImageFont

from server.bots.choose import choose
from server.cli.config import Config
from server.cli.serve import running
from server.lobby.commands import Create, Join, Rename, Say
from server.table.commands import AddBot, Ask, Give, Ready, Start
from tests.support.lobby import FakeClock

COLUMNS, ROWS = 100, 30
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, MARGIN = 12, 24, 20, 12
DEFAULT_TEXT, DEFAULT_BACKGROUND = "#dddddd", "#101410"
CHAT = {"Bob": "who shuffled this?", "Cleo": "enjoy the crown while it lasts", "Dev": "no pressure, Ann"}

# Glyphs leave gaps between rows, so lines and blocks are drawn to the cell's edges, as terminals do.
ARMS = {"─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu"}
ARMS |= {"├": "udr", "┤": "udl", "┬": "lrd", "┴": "lru", "┼": "lrud"}
DOUBLE = {"═": "─", "║": "│", "╔": "┌", "╗": "┐", "╚": "└", "╝": "┘"}
CORNERS = {"╭": (1, 1, 180), "╮": (-1, 1, 270), "╯": (-1, -1, 0), "╰": (1, -1, 90)}
BLOCKS = {"█": (0, 0, 1, 1), "▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 1), "▌": (0, 0, 0.5, 1), "▐": (0.5, 0, 1, 1)}


class Viewer:
    def __init__(self, process):
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self.screen)
        self._process = process

    async def sees(self, *texts):
        while not all(text in "\n".join(self.screen.display) for text in texts):
            try:
                data = await asyncio.wait_for(self._process.stdout.read(1 << 20), 20)
            except TimeoutError:
                data = b""
            if not data:
                sys.exit("\n".join([f"The screen never showed {texts}:", *self.screen.display]))
            self._stream.feed(data)


@asynccontextmanager
async def connected(server, name, command):
    options = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    # asyncssh only tries keyboard-interactive if it has a password, though the server never asks for it.
    async with asyncssh.connect("127.0.0.1", server.port, username=name, password="", **options) as connection:
        process = await connection.create_process(
            command,
            term_type="xterm-256color",
            term_size=(COLUMNS, ROWS),
            env={"COLORTERM": "truecolor"},
            encoding=None,
        )
        viewer = Viewer(process)
        await viewer.sees(name)
        yield viewer


def worth_a_picture(view):
    """A later round, with a pair to beat, a choice of plays and a hand that is still worth fanning."""
    later = view.round > 1 and view.phase == "play" and view.your_turn
    return (
        later and len(view.pile.top) == 2 and len(view.pile.cards) >= 4 and len(view.legal) > 1 and len(view.hand) > 7
    )


def play_on(clients, clock):
    """One move by a person or, when the table waits for nobody's choice, whatever happens next by itself."""
    for client in clients:
        view = client.view()
        if view.your_turn or view.action(Ask) or view.action(Give):
            return client.send(choose(view))
        if view.action(Ready):
            return client.send(Ready())
    return clock.step()


async def stage(folder, seed):
    clock = FakeClock()
    config = Config(host="127.0.0.1", port=0, data_dir=folder, host_keys=folder)
    async with running(config, clock, Random(seed)) as server:
        friends = [server.lobby.connect(name) for name in CHAT]
        for friend, name in zip(friends, CHAT, strict=True):
            friend.send(Rename(name))
        host = friends[0]
        host.send(Create("regional"))
        code = host.view().table
        async with connected(server, "Ann", f"join {code}") as viewer:
            ann = next(client for client in server.lobby.clients if client.player.name == "Ann")
            for friend in friends[1:]:
                friend.send(Join(code))
            host.send(AddBot())
            host.send(Start())
            while not worth_a_picture(ann.view()):
                if ann.view().round > 30:
                    sys.exit("No position was worth a picture. Try another --seed")
                play_on([ann, *friends], clock)
                for friend in friends:
                    friend.take_events()
                # Gives Ann's app its turn to take her events.
                await asyncio.sleep(0)
            for friend in friends:
                friend.send(Say(CHAT[friend.player.name]))
            await viewer.sees("YOUR TURN", CHAT["Dev"])
            return draw(viewer.screen)


@cache
def font(bold):
    try:
        return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", FONT_SIZE)
    except OSError:
        sys.exit("The screenshot needs the font DejaVu Sans Mono (on Debian: fonts-dejavu-core)")


def colour(name, default):
    return default if name == "default" else f"#{name}"


def rule(pen, arms, half_width, ink):
    x, y = CELL_WIDTH // 2, CELL_HEIGHT // 2
    left, top, right, bottom = x - half_width, y - half_width, x + half_width - 1, y + half_width - 1
    pen.rectangle((0 if "l" in arms else left, top, CELL_WIDTH if "r" in arms else right, bottom), ink)
    pen.rectangle((left, 0 if "u" in arms else top, right, CELL_HEIGHT if "d" in arms else bottom), ink)


@cache
def tile(cell):
    ink, paper = colour(cell.fg, DEFAULT_TEXT), colour(cell.bg, DEFAULT_BACKGROUND)
    if cell.reverse:
        ink, paper = paper, ink
    # Drawn large and then reduced, for smooth corners.
    scale = 4 if cell.data in CORNERS else 1
    width, height = CELL_WIDTH * scale, CELL_HEIGHT * scale
    image = Image.new("RGB", (width, height), paper)
    pen, x, y = ImageDraw.Draw(image), width // 2, height // 2
    if cell.data in ARMS:
        rule(pen, ARMS[cell.data], 1, ink)
    elif cell.data in DOUBLE:
        rule(pen, ARMS[DOUBLE[cell.data]], 3, ink)
        rule(pen, ARMS[DOUBLE[cell.data]], 1, paper)
    elif cell.data in CORNERS:
        across, down, start = CORNERS[cell.data]
        centre_x, centre_y, reach = x + across * x, y + down * x, x + scale
        box = (centre_x - reach, centre_y - reach, centre_x + reach - 1, centre_y + reach - 1)
        pen.arc(box, start, start + 90, ink, 2 * scale)
        top, bottom = sorted((centre_y, y + down * y))
        pen.rectangle((x - scale, top, x + scale - 1, bottom), ink)
    elif cell.data in BLOCKS:
        left, top, right, bottom = BLOCKS[cell.data]
        pen.rectangle((left * width, top * height, right * width - 1, bottom * height - 1), ink)
    else:
        pen.text((x, height - 5), cell.data, ink, font(cell.bold), anchor="ms")
    return image.reduce(scale)


def draw(screen):
    size = (COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, DEFAULT_BACKGROUND)
    for row in range(ROWS):
        for column in range(COLUMNS):
            image.paste(tile(screen.buffer[row][column]), (MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT))
    return image


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    with TemporaryDirectory() as folder:
        asyncio.run(stage(Path(folder), flags.seed)).save(flags.picture, optimize=True)


if __name__ == "__main__":
    main()
