"""Firefox and WebKit through Selenium, since Playwright can't drive Debian's builds of them.

Selenium blocks, and the server shares the test's loop, so every command is sent from a thread.
"""

import asyncio
import os
import re
import subprocess
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from server.web.files import File
from tests.support.chromium import NAME, PHONE
from tests.support.guest import PATIENCE
from tests.support.programs import require

# Each question to the browser is slow, so this leaves few elements for it to give the role and the name of.
_CANDIDATES = """
const [name] = arguments;
// A click would miss what is still on its way in.
const moving = document.getAnimations().filter(({ effect }) => effect.getTiming().iterations < Infinity);
return [...document.querySelectorAll("button, input, [role]")]
  .filter((each) => each.checkVisibility() && !each.closest("[inert]"))
  .filter((each) => (each.ariaLabel || each.innerText).trim().startsWith(name))
  .filter((each) => !moving.some(({ effect }) => !effect.pseudoElement && effect.target.contains(each)));
"""
# Neither driver passes the console on. Storage outlasts a reload, and a buffered report may date from before this ran.
_KEEP_COMPLAINTS = b"""{
  const keep = (complaint) => sessionStorage.setItem(`complaint: ${complaint}`, "");
  const refused = (directive) => keep(`The content policy refused ${directive}`);
  addEventListener("error", (event) => keep(event.message));
  addEventListener("unhandledrejection", (event) => keep(event.reason));
  addEventListener("securitypolicyviolation", (event) => refused(event.effectiveDirective));
  if (window.ReportingObserver) {
    const options = { types: ["csp-violation"], buffered: true };
    new ReportingObserver((all) => all.forEach(({ body }) => refused(body.effectiveDirective)), options).observe();
  }
}"""


def keep_complaints(monkeypatch):
    """Servers that start after this put a listener before the page's first script."""
    as_it_is = File.of
    monkeypatch.setattr(
        File, "of", lambda name, body: as_it_is(name, _KEEP_COMPLAINTS + body if name == "too_old.js" else body)
    )


class Browser:
    """One window. It finds things by the role and the name that the browser itself gives them."""

    def __init__(self, driver, port):
        self.driver, self._port = driver, port

    async def complaints(self):
        """What pages have thrown, and what the content policy has stopped."""
        return await self.evaluate("() => Object.keys(sessionStorage).filter((key) => key.startsWith('complaint'))")

    async def complains_of(self, text):
        stored = "return Object.keys(sessionStorage).join()"
        await self._until(lambda: text in self.driver.execute_script(stored), f"No complaint of {text!r}")

    async def open(self, path="/"):
        await asyncio.to_thread(self.driver.get, f"http://{NAME}:{self._port}{path}")

    async def reload(self):
        await asyncio.to_thread(self.driver.refresh)

    async def evaluate(self, function, *arguments):
        return await asyncio.to_thread(self.driver.execute_script, f"return ({function})(...arguments)", *arguments)

    async def tap(self, *names, role="button"):
        """A name's first words will do. The shield against double taps is waited out."""
        for name in names:
            await self._with(role, name, lambda element: element.click())

    async def enter(self, label, text):
        await self._with("textbox", label, lambda field: field.send_keys(text + Keys.ENTER))

    async def type_a_line(self, text):
        """It goes wherever the focus is."""
        await asyncio.to_thread(ActionChains(self.driver).send_keys(text + Keys.ENTER).perform)

    async def attribute(self, role, name, attribute):
        return await self._with(role, name, lambda element: element.get_dom_attribute(attribute))

    async def drag_to_the_pile(self, name):
        def drag(card):
            pile = self._find("group", "Pile")
            hold = ActionChains(self.driver, duration=50).click_and_hold(card)
            hold.move_by_offset(0, -25).move_to_element(pile).release().perform()

        await self._until(lambda: not self.driver.find_elements("id", "shield"), "The shield stayed")
        await self._with("button", name, drag)

    async def finds(self, role, name):
        await self._with(role, name, lambda element: None)

    async def sees(self, text, role=None):
        def is_there():
            if role:
                return any(
                    text in each.text and each.aria_role == role
                    for each in self.driver.find_elements("css selector", f"[role={role}]")
                )
            return text.lower() in self.driver.execute_script("return document.body.innerText").lower()

        await self._until(is_there, f"No {text!r}")

    def _find(self, role, name):
        for element in self.driver.execute_script(_CANDIDATES, name):
            if element.aria_role == role and re.match(rf"{re.escape(name)}\b", element.accessible_name.strip()):
                return element
        return None

    async def _with(self, role, name, act):
        (result,) = await self._until(lambda: (found := self._find(role, name)) and [act(found)], f"No {role} {name!r}")
        return result

    async def _until(self, condition, failure):
        passing = (ElementClickInterceptedException, StaleElementReferenceException)
        wait = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.05, ignored_exceptions=passing)
        try:
            return await asyncio.to_thread(wait.until, lambda _: condition())
        except TimeoutException:
            showing = await self.evaluate("() => document.body.innerText")
            raise AssertionError(f"{failure} on:\n{showing}\n{await self.complaints()}") from None


def _firefox(at_exit, environment, port):
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr")
    options.add_argument("-headless")
    preferences = {
        "network.dns.localDomains": NAME,
        # Firefox calls its maker as it starts. As its proxy, the server refuses that, and nothing leaves the machine.
        "network.proxy.type": 1,
        "network.proxy.no_proxies_on": NAME,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
        **{f"network.proxy.{scheme}_port": port for scheme in ("http", "ssl")},
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(require("geckodriver"), env=environment)
    return at_exit.enter_context(webdriver.Firefox(options, service))


def _webkit(at_exit, environment, port):
    program = require("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    # It can't be told what a name stands for, but the server answers as its proxy.
    options.add_argument(f"--proxy=http://127.0.0.1:{port}")
    options.add_argument("--automation")
    # With no graphics card, compositing takes far longer than painting.
    environment = {**environment, "DISPLAY": _start_a_screen(at_exit), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(program, env=environment)
    return at_exit.enter_context(webdriver.WebKitGTK(options, service))


def _start_a_screen(at_exit):
    command = [require("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24"]
    screen = at_exit.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    at_exit.callback(screen.terminate)
    return f":{screen.stdout.readline().strip()}"


ENGINES = {"firefox": _firefox, "webkit": _webkit}


@asynccontextmanager
async def browsing(engine, host, home):
    """Neither window goes quite as narrow as a phone, but both get a phone's layout."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    at_exit = ExitStack()
    try:
        driver = await asyncio.to_thread(ENGINES[engine], at_exit, environment, host.web_port)
        # Nothing else could stop a thread that waits for a browser that has hung.
        driver.command_executor.client_config.timeout = PATIENCE
        await asyncio.to_thread(driver.set_window_size, *PHONE)
        yield Browser(driver, host.web_port)
    finally:
        await asyncio.to_thread(at_exit.close)
