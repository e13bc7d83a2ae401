"""Real Chromium, as a phone or a laptop. It comes by a name that is not a secure context, as a guest on a LAN does."""

import asyncio
import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.guest import DOWN, ENTER, LEFT, MENU, PATIENCE, RIGHT, UP
from tests.support.programs import require
from tests.support.web import come_by_browser

NAME = "party.local"
PHONE, SMALL_PHONE, SIDEWAYS, LAPTOP = (390, 664), (360, 640), (640, 360), (1280, 720)
_FLAGS = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
_KEYS = {MENU: "Escape", ENTER: "Enter", UP: "ArrowUp", DOWN: "ArrowDown", LEFT: "ArrowLeft", RIGHT: "ArrowRight"}
_SCREEN = "document.getElementById('screen').textContent"


class Tab:
    def __init__(self, page, touch, complaints):
        self.page, self.touch = page, touch
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        # A request that fails is logged too, and some tests make them fail.
        page.on("console", lambda said: "Failed to load resource" in said.text or complaints.append(said.text))

    async def text(self):
        return await self.page.evaluate(_SCREEN)

    async def lines(self):
        return (await self.text()).split("\n")

    async def until(self, condition, wanted=""):
        """Waits for a condition of the screen's text, and returns its result."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not (result := condition(await self.text())):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        except TimeoutError:
            raise AssertionError(f"Wanted {wanted} on:\n{await self.text()}") from None
        return result

    async def sees(self, *texts):
        return await self.until(lambda shown: next((text for text in texts if text in shown), None), texts)

    async def stops_seeing(self, text):
        await self.until(lambda shown: text not in shown, f"no {text}")

    async def middle_of(self, column, row):
        lines, box = await self.lines(), await self.page.locator("#screen").bounding_box()
        across, down = box["width"] / len(lines[0]), box["height"] / len(lines)
        return box["x"] + (column + 0.5) * across, box["y"] + (row + 0.5) * down

    async def tap_cell(self, column, row):
        await (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*await self.middle_of(column, row))

    async def tap(self, text, *then):
        """Taps the lowest place where this is written, since the buttons are at the foot. Then waits for `then`."""
        await self.sees(text)
        row, line = next((y, line) for y, line in reversed(list(enumerate(await self.lines()))) if text in line)
        await self.tap_cell(line.index(text) + len(text) // 2, row)
        return then and await self.sees(*then)

    async def presses_its_button(self, name):
        """The page's own, which reloads it."""
        async with self.page.expect_navigation():
            await self.page.get_by_role("button", name=name).click()

    async def swipe(self, rows):
        """Upwards from the middle of the screen, with a real finger's events."""
        lines, session = await self.lines(), await self.page.context.new_cdp_session(self.page)
        column, start = len(lines[0]) // 2, len(lines) // 2
        for step in range(rows + 1):
            x, y = await self.middle_of(column, start - step)
            kind = "touchMove" if step else "touchStart"
            await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        await session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def enter(self, text):
        """As dictation or autocorrect does it: the text appears in the input, with no key pressed."""
        await self.page.locator("input").fill(text)
        await self.page.locator("input").press("Enter")

    async def press(self, keys, *then):
        for key in re.findall(r"\x1b\[\d*.|.", keys, re.DOTALL):
            await self.page.keyboard.press(_KEYS.get(key, key))
        return await self.sees(*then)

    async def receives_all_from(self, apps):
        title = await self.page.title()
        for app in apps:
            app.write("\x1b]2;mark\x1b\\")
        await self.page.wait_for_function("() => document.title === 'mark'", polling=10)
        await self.page.evaluate("title => document.title = title", title)


class Chromium:
    def __init__(self, browser):
        self.browser = browser
        # What pages have thrown or logged. It fails the test.
        self.complaints = []

    async def device(self, size=PHONE, cookie=None, scale=2):
        """A browser with cookies of its own."""
        touch, viewport = min(size) < 500, dict(zip(("width", "height"), size, strict=True))
        context = await self.browser.new_context(
            viewport=viewport, is_mobile=touch, has_touch=touch, device_scale_factor=scale if touch else 1
        )
        if cookie:
            await context.add_cookies([{"name": "presidents", "value": cookie, "domain": NAME, "path": "/"}])
        context.touch = touch
        return context

    async def close_devices(self):
        for context in self.browser.contexts:
            await context.close()
        complaints, self.complaints = self.complaints, []
        assert not complaints, complaints

    async def open(self, host, path="/", *, size=PHONE, device=None):
        device = device or await self.device(size)
        tab = Tab(await device.new_page(), device.touch, self.complaints)
        await tab.page.goto(f"http://{NAME}:{host.web_port}{path}")
        return tab

    async def named(self, host, name, path="/", **options):
        tab = await self.open(host, path, **options)
        # The input can come before the screen is drawn, and a blank screen would pass for the next one.
        await tab.sees("That's me")
        await tab.enter(name)
        await tab.stops_seeing("That's me")
        return tab

    def bring_guests_to(self, host):
        """A guest's `size` is then the window's, in CSS pixels."""

        async def arrive(path, name, cookie, size):
            device = await self.device(size, cookie)
            return await (self.named(host, name, path, device=device) if name else self.open(host, path, device=device))

        come_by_browser(host, arrive)


@asynccontextmanager
async def launched():
    # Debian's build with no window takes a fraction of the time to start and to open a page.
    name = "chromium-headless-shell" if shutil.which("chromium-headless-shell") else "chromium"
    require(name)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which(name), args=_FLAGS)
        try:
            yield (chromium := Chromium(browser))
            await chromium.close_devices()
        finally:
            await browser.close()
