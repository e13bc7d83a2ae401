"""Real Chromium, as a phone or a laptop. It comes by a name that is not a secure context, as a guest on a LAN does."""

import asyncio
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.support.guest import PATIENCE
from tests.support.programs import require

NAME = "party.local"
PHONE, SMALL_PHONE, SMALLEST, SIDEWAYS = (390, 844), (360, 640), (320, 568), (844, 390)
LAPTOP, TV = (1280, 720), (1920, 1080)
_FLAGS = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
# The page takes two taps at one place for a double tap, unless they are further apart than this.
MS_OF_A_DOUBLE_TAP = 450
_KEEP_THE_STREAM = """window.EventSource = class extends EventSource {
    constructor(url) { super(url); window.stream = this; }
};"""

expect.set_options(timeout=PATIENCE * 1000)


class Tab:
    """It finds things by role and name, as a screen reader does."""

    def __init__(self, page, complaints):
        self.page, self.touch = page, page.context.touch
        self.status, self.log = page.get_by_role("status"), page.get_by_role("log")
        self.hand, self.pile = page.get_by_role("group", name="Your hand"), page.get_by_role("group", name="Pile")
        self.seats = page.get_by_role("list", name="Seats").get_by_role("listitem")
        self.dialog = page.get_by_role("dialog")
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        # A request that fails is logged too, and some tests make them fail.
        page.on("console", lambda said: "Failed to load resource" in said.text or complaints.append(said.text))

    def button(self, name, **state):
        """Part of its name will do. A form's switch counts as a button."""
        return self.page.get_by_role("button", name=name, **state).or_(self.page.get_by_role("switch", name=name))

    async def tap(self, *names):
        """Each is a tap of its own, and never the second half of a double tap."""
        for name in names:
            button = self.button(name).first if isinstance(name, str) else name
            await self.pause()
            await (button.tap() if self.touch else button.click())

    async def pause(self):
        """As a person does between taps. Where it can be, the page's clock is turned, as the lobby's is."""
        await self.answered()
        if self.page.context.real_time:
            await self.page.wait_for_function("() => !document.querySelector('#shield')", polling=20)
        else:
            await self.page.clock.fast_forward(MS_OF_A_DOUBLE_TAP)

    async def answered(self):
        """The page shows the answer to all that it has sent."""
        await self.page.wait_for_function("() => !document.querySelector('.unanswered')", polling=5)

    async def drawn(self):
        """The page shows all that the server has sent. Doubting its stream, it asks for an echo, which comes last."""
        await self.page.evaluate("""() => new Promise((resolve) => {
            stream.addEventListener("message", ({ data }) => data.includes('"answer":false') && resolve());
            dispatchEvent(new Event("online"));
        })""")

    @asynccontextmanager
    async def inputs_held(self):
        """As in a gap in the Wi-Fi, what the page sends arrives only after this block."""
        released = asyncio.Event()

        async def hold(route):
            await released.wait()
            await route.continue_()

        await self.page.route("**/input", hold)
        try:
            yield
        finally:
            released.set()

    def card(self, name, **state):
        return self.hand.get_by_role("button", name=name, exact=True, **state)

    async def enter(self, label, text):
        field = self.page.get_by_label(label, exact=True).and_(self.page.locator("input"))
        await field.fill(text)
        await field.press("Enter")

    async def sees(self, text):
        await expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True, ignore_case=True)

    async def stops_seeing(self, text):
        await expect(self.page.locator("body")).not_to_contain_text(text, use_inner_text=True, ignore_case=True)


class Chromium:
    def __init__(self, browser):
        self.browser = browser
        # What pages have thrown or logged. It fails the test.
        self.complaints = []

    async def device(self, size=PHONE, scale=1, real_time=False, **options):
        """A browser with cookies of its own. Its clock runs, and unless it keeps `real_time` a test can turn it."""
        touch, viewport = min(size) < 500, dict(zip(("width", "height"), size, strict=True))
        context = await self.browser.new_context(
            viewport=viewport, is_mobile=touch, has_touch=touch, device_scale_factor=scale, **options
        )
        context.touch, context.real_time = touch, real_time
        await context.add_init_script(_KEEP_THE_STREAM)
        if not real_time:
            await context.clock.install()
        return context

    async def close_devices(self):
        for context in self.browser.contexts:
            await context.close()
        complaints, self.complaints = self.complaints, []
        assert not complaints, complaints

    async def open(self, host, path="/", *, device=None, hostname=NAME, **options):
        device = device or await self.device(**options)
        tab = Tab(await device.new_page(), self.complaints)
        await tab.page.goto(f"http://{hostname}:{host.web_port}{path}")
        return tab

    async def named(self, host, name, path="/", **options):
        tab = await self.open(host, path, **options)
        await tab.enter("Your name", name)
        await expect(tab.button("That's me")).to_be_hidden()
        await tab.pause()
        return tab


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
