"""Real Chromium as a phone: its first visit, a card's lift, and a move beside an SSH player at the same table."""

import asyncio
from statistics import median

from tests.support.chromium import launched
from tools.benchmarks.figures import ms, report
from tools.benchmarks.load import PATIENCE, SETTLE, key_to_all_screens, presidents

VISITS = LIFTS = 20
# The page's own clock runs from the finger's lifting until the frame after a card has risen, or an answer has come.
_STOPWATCH = """
window.watch = { tapped: 0, streamed: 0, firstScreen: 0, lifted: 0, answered: 0 };
const afterThePaint = (name, since) =>
  requestAnimationFrame(() => setTimeout(() => (watch[name] ||= performance.now() - since)));
addEventListener("pointerup", (event) => (watch.tapped = event.timeStamp), { capture: true });
new MutationObserver(() => afterThePaint("lifted", watch.tapped))
  .observe(document, { subtree: true, attributeFilter: ["aria-pressed"] });
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      watch.streamed += new Blob([data]).size;
      if (data.includes('"regions"')) afterThePaint("firstScreen", 0);
      if (data.includes('"answers"')) afterThePaint("answered", watch.tapped);
    });
  }
};
"""
_BYTES = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize || 0), watch.streamed)"
_LIT = "#buttons .large:not([aria-disabled])"


async def _seconds_until(tab, name):
    return await (await tab.page.wait_for_function(f"() => watch.{name}", polling=50)).json_value() / 1000


async def _visit(chromium, server, path):
    """With an empty cache. Returns the tab, and the seconds from opening the link until its first screen."""
    device = await chromium.device(real_time=True)
    await device.add_init_script(_STOPWATCH)
    tab = await chromium.open(server, path, device=device)
    return tab, await _seconds_until(tab, "firstScreen")


async def _timed_tap(phone, target, until):
    await phone.pause()
    await phone.page.evaluate(f"watch.{until} = 0")
    await target.tap(force=True)
    return await _seconds_until(phone, until)


async def _first_visits(chromium, server):
    opened, loaded = [], []
    for _ in range(VISITS):
        tab, seconds = await _visit(chromium, server, "/")
        opened.append(seconds)
        loaded.append(await tab.page.evaluate(_BYTES))
        await tab.page.context.close()
    report("from opening the link to the first screen, median", ms(median(opened)), f"longest {ms(max(opened))}")
    report("bytes of a first visit, with headers", f"{max(loaded) / 1000:.0f} kB")


async def _lifts(chromium, server):
    """No input reaches the server until its card has risen, so a lift that needed a round trip would never come."""
    opener = await server.program()
    code = await opener.open_table(["greedy"] * 2, seats=4, turn_clock=0)
    phone, _ = await _visit(chromium, server, f"/join/{code}")
    await phone.enter("Your name", "Lifter")
    await phone.sees("Waiting for")
    # The program never plays, so the table soon stands still.
    opener.send(do="start")
    await phone.sees("round 1")
    waits = []
    while len(waits) < LIFTS:
        # The last of a rank is never covered by its neighbour.
        lying = phone.hand.locator(".held:last-child[aria-pressed=false]:not([aria-disabled])")
        target = lying.or_(phone.hand.locator(".held:last-child[aria-pressed=true]")).last
        await asyncio.sleep(2 * SETTLE)
        async with phone.inputs_held():
            waits.append(await _timed_tap(phone, target, "lifted"))
    await phone.page.context.close()
    report("a card's tap to paint, the network held back, median", ms(median(waits)), f"longest {ms(max(waits))}")


async def _moves(chromium, server, moves):
    opener = await server.program()
    code = await opener.open_table(seats=4, pace="instant")
    terminal = await server.screen(f"join {code}")
    phone, _ = await _visit(chromium, server, f"/join/{code}")
    await phone.enter("Your name", "Phone")
    await phone.sees("Waiting for")
    opener.send(do="leave")
    taps, presses, lit = [], [], phone.page.locator(_LIT)
    while min(len(taps), len(presses)) < moves // 2:
        # Enter twice running would wait to be told from a key that is held down, so Home comes between.
        terminal.channel.write(b"\x1b[H")
        await asyncio.sleep(SETTLE)
        if "YOUR TURN" in await phone.page.title():
            button = lit if await lit.count() else phone.button("Pass", exact=True)
            taps.append(await _timed_tap(phone, button, "answered"))
        elif terminal.called:
            presses.append(await key_to_all_screens(terminal, [terminal]) or PATIENCE)
        else:
            terminal.press()
            # Unlike a finger, this does nothing if the button has just gone.
            await lit.evaluate_all("(buttons) => buttons.forEach((button) => button.click())")
    tap, press = median(taps), median(presses)
    report("an SSH key press to its own screen, median", ms(press))
    report("a browser's tap to paint, median", ms(tap), f"{ms(tap - press)} more; longest {ms(max(taps))}")


async def beside_ssh(flags):
    async with presidents() as server, launched() as chromium:
        await _first_visits(chromium, server)
        await _lifts(chromium, server)
        await _moves(chromium, server, flags.moves)
