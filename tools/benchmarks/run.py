"""`make bench`: measures the real server against the floor. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import os
import platform
import resource

from tools.benchmarks import browser, crowd, frames, league, long_night, neighbours, one_table, party, plays
from tools.benchmarks.hogs import HOGS
from tools.benchmarks.trouble import KINDS, USUAL

PARTS = ("table", "phones", "party", "browser", "display", "plays", "long", "idle", "scale", "crowd", "hogs", "start")
# These take under ten minutes together.
USUAL_PARTS = PARTS[:3]
DISPLAY = ("frames", "memory")


async def main(flags):
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    if "table" in flags.parts:
        await one_table.against_the_floor(flags)
    if "phones" in flags.parts:
        await one_table.phones_against_the_floor(flags)
        await crowd.tabs()
    if "party" in flags.parts:
        await party.party(flags)
    if "browser" in flags.parts:
        await party.half_in_browsers(flags)
        await browser.beside_ssh(flags)
    if "display" in flags.parts and "frames" in flags.display:
        await frames.frames(flags)
    if "display" in flags.parts and "memory" in flags.display:
        await long_night.long_night(flags)
    if "plays" in flags.parts:
        plays.views()
    if "long" in flags.parts:
        await one_table.long_game(flags)
    if "idle" in flags.parts:
        await crowd.idle()
    if "scale" in flags.parts:
        await crowd.scale(flags)
    if "crowd" in flags.parts:
        await crowd.four_hundred(flags)
    if "hogs" in flags.parts:
        await neighbours.hogs(flags)
    if "start" in flags.parts:
        await neighbours.start_up()
        await league.opening()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=USUAL_PARTS, help="by default, the first three")
    parser.add_argument("--moves", type=int, default=120, help="for each measure of one table")
    parser.add_argument("--rounds", type=int, default=200, help="in the long game, and for the TV's memory")
    parser.add_argument("--seconds", type=float, default=45, help="for each measure of a crowd")
    parser.add_argument(
        "--trouble", nargs="*", default=[USUAL], help=f"one spell for each list, from {','.join(KINDS)}"
    )
    parser.add_argument("--hogs", nargs="*", choices=HOGS, default=HOGS, help="one after another")
    parser.add_argument("--hog-seconds", type=float, default=6, help="of calm, and beside each greedy client")
    parser.add_argument("--warm-up", type=float, default=15, help="seconds for a greedy client to use up its bursts")
    tv = parser.add_argument_group("the display")
    tv.add_argument("--display", nargs="*", choices=DISPLAY, default=DISPLAY, help="what to measure")
    tv.add_argument("--tables", nargs="*", choices=frames.TABLES, default=frames.TABLES, help="for frames")
    tv.add_argument("--pace", choices=("normal", "fast"), default="fast", help="for frames")
    tv.add_argument("--throttle", type=float, default=4, help="how many times slower the TV's processor is")
    tv.add_argument("--tv-rounds", type=int, default=2, help="at each table, for frames")
    tv.add_argument("--tv-seconds", type=float, help="cuts those rounds short")
    tv.add_argument("--night-at", choices=frames.TABLES, default="regional-4", help="the table for memory")
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(limit, 8192) if limit > 0 else 8192, limit))
    # The generator's own collections would be counted as the server's delay.
    gc.disable()
    asyncio.run(main(parser.parse_args()))
