"""`make gallery`: a picture of every screen, to look at after changing how anything is drawn."""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.situations import SITUATIONS, staged
from tests.support.ssh import hosted
from tests.tools.screenshot import draw


async def picture(name, size, term, env):
    with TemporaryDirectory() as folder:
        async with hosted(Path(folder), public_address="192.168.1.20:2222") as host:
            guest = await staged(host, name, size, term=term, env=env)
            return draw(guest.screen)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", default="40x34,80x24,120x30")
    parser.add_argument("--only", default=",".join(SITUATIONS))
    parser.add_argument("--term", default="xterm-256color", help="vt100 gives ASCII with no colour")
    parser.add_argument("--lang", default="en_US.UTF-8", help="C gives ASCII")
    flags = parser.parse_args()
    flags.folder.mkdir(parents=True, exist_ok=True)
    for size in flags.sizes.split(","):
        for name in flags.only.split(","):
            image = asyncio.run(picture(name, tuple(map(int, size.split("x"))), flags.term, {"LANG": flags.lang}))
            image.save(flags.folder / f"{size}-{name}.png")


if __name__ == "__main__":
    main()
