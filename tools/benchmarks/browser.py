"""Real Chromium as a phone, beside an SSH player at the same table."""

import asyncio
from statistics import median

from tests.support.chromium import launched
from tools.benchmarks.figures import ms, report
from tools.benchmarks.load import PATIENCE, SETTLE, key_to_all_screens, presidents

VISITS = 20
# The page's own clock runs from the finger's lifting until the frame after the screen has changed.
_STOPWATCH = """
addEventListener("DOMContentLoaded", () => {
  const screen = document.getElementById("screen");
  let tapped = 0;
  window.waits = [];
  addEventListener("pointerup", (event) => (tapped = event.timeStamp), { capture: true });
  new MutationObserver(() => {
    const [since, first] = [tapped, !window.firstScreen && screen.textContent.includes("That's me")];
    tapped = 0;
    requestAnimationFrame(() => setTimeout(() => {
      if (first) window.firstScreen ??= performance.now();
      if (since) waits.push(performance.now() - since);
    }));
  }).observe(screen, { childList: true });
});
"""


async def _visit(chromium, server, path):
    """With an empty cache. Returns the tab, and the seconds from opening the link until its first screen."""
    device = await chromium.device()
    await device.add_init_script(_STOPWATCH)
    tab = await chromium.open(server, path, device=device)
    await tab.page.wait_for_function("() => window.firstScreen", polling=100)
    return tab, await tab.page.evaluate("firstScreen") / 1000


async def _tap(phone, text):
    await phone.page.evaluate("waits.length = 0")
    await phone.tap_cell(36 if "You can't beat" in text else 20, 32)
    await asyncio.sleep(SETTLE)
    return [wait / 1000 for wait in await phone.page.evaluate("waits")]


async def beside_ssh(flags):
    async with presidents() as server, launched() as chromium:
        opened = []
        for _ in range(VISITS):
            tab, seconds = await _visit(chromium, server, "/")
            opened.append(seconds)
            await tab.page.context.close()
        report("from opening the link to the first screen, median", ms(median(opened)), f"longest {ms(max(opened))}")

        opener = await server.program()
        code = await opener.open_table(seats=4, pace="instant")
        terminal = await server.screen(f"join {code}")
        phone, _ = await _visit(chromium, server, f"/join/{code}")
        await phone.enter("Phone")
        await phone.sees("Waiting for")
        opener.send(do="leave")
        taps, presses = [], []
        while min(len(taps), len(presses)) < flags.moves // 2:
            # Enter twice running would wait to be told from a key that is held down, so Home comes between.
            terminal.channel.write(b"\x1b[H")
            await asyncio.sleep(SETTLE)
            text = await phone.text()
            if "YOUR TURN" in text or "You can't beat" in text:
                taps += await _tap(phone, text)
            elif terminal.called:
                presses.append(await key_to_all_screens(terminal, [terminal]) or PATIENCE)
            else:
                terminal.press()
                if "How to play" not in text:
                    await _tap(phone, text)
    tap, press = median(taps), median(presses)
    report("an SSH key press to its own screen, median", ms(press))
    report("a browser's tap to paint, median", ms(tap), f"{ms(tap - press)} more; longest {ms(max(taps))}")
