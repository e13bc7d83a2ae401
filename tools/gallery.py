"""`make gallery`: a picture of every screen in a terminal, to look at after changing how anything is drawn."""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.moments import MOMENTS, later, watched
from tests.support.situations import SITUATIONS, staged
from tests.support.ssh import hosted
from tools.screenshot import LAN, draw

ON_A_DISPLAY = "display-"
SHOWS = [*MOMENTS, *(ON_A_DISPLAY + name for name in MOMENTS)]


async def shown(host, name, size, seconds, **options):
    """A moment's name may be followed by `@` and its own number of seconds."""
    name, _, its_own = name.partition("@")
    if name not in SHOWS:
        host.steps_a_drawing = 1
        return await staged(host, name, size, **options)
    viewer = "display" if name.startswith(ON_A_DISPLAY) else "player"
    (guest,) = await watched(host, name.removeprefix(ON_A_DISPLAY), **{viewer: {"size": size, **options}})
    await later(host, float(its_own or seconds), guest)
    return guest


async def main(flags):
    flags.folder.mkdir(parents=True, exist_ok=True)
    for size in flags.sizes.split(","):
        for name in flags.only.split(",") if flags.only else [*SITUATIONS, *SHOWS]:
            await save_a_picture(name, tuple(map(int, size.split("x"))), flags.folder / f"{size}-{name}.png", flags)


async def save_a_picture(name, size, file, flags):
    with TemporaryDirectory() as folder:
        async with hosted(Path(folder), **LAN) as host:
            guest = await shown(host, name, size, flags.seconds, term=flags.term, env={"LANG": flags.lang})
            draw(guest.screen).save(file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", default="40x34,80x24,120x30")
    parser.add_argument("--only", help=f"some of {', '.join([*SITUATIONS, *SHOWS])}")
    parser.add_argument("--seconds", type=float, default=0.8, help="how far into a moment its picture is taken")
    parser.add_argument("--term", default="xterm-256color", help="vt100 gives ASCII with no colour")
    parser.add_argument("--lang", default="en_US.UTF-8", help="C gives ASCII")
    asyncio.run(main(parser.parse_args()))
