"""Real Chromium. A `Device` is one browser profile, so one person; a `Tab` is one of its tabs."""

import os
import shutil
from functools import cache
from importlib.resources import files

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.api import Api, Table

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 844}
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)

SMALL_TARGETS = """() => [...document.querySelectorAll(
    'a[href], button, input:not([type=hidden]), select, textarea, summary, [role=button]')]
  .filter((target) => target.checkVisibility() && !target.closest('.spoken, [hidden]'))
  .filter((target) => !(target.matches('a') && getComputedStyle(target).display === 'inline'))
  .filter((target) => ['width', 'height'].some((side) => target.getBoundingClientRect()[side] < 23.9))
  .map((target) => target.outerHTML.slice(0, 120))"""


# Safari on a phone zooms the page in on these. Those in a closed menu or a hidden form count too.
SMALL_FIELDS = """() => [...document.querySelectorAll(
    'select, textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=range], [type=file])')]
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
  .map((field) => field.outerHTML.slice(0, 120))"""


@cache
def axe_source():
    return files("axe_playwright_python").joinpath("axe.min.js").read_text()


class Tab:
    def __init__(self, device, page):
        self.device, self.page = device, page

    def press(self, locator):
        """As the device does: by mouse, by touch, or by Tab and Enter alone."""
        self.page.bring_to_front()  # A background tab is drawn only once a second.
        if self.device.by == "touch":
            locator.tap()
        elif self.device.by == "keyboard":
            self.tab_to(locator)
            self.page.keyboard.press("Enter")
        else:
            locator.click()

    def tab_to(self, locator):
        locator.wait_for()
        for _ in range(300):
            where = locator.evaluate("(goal) => document.activeElement.compareDocumentPosition(goal)")
            if where == 0:
                return
            self.page.keyboard.press("Shift+Tab" if where & 2 else "Tab")
        pytest.fail(f"The keyboard cannot reach {locator}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def forget_cookies(self):
        """Leaves the page first. It would reload itself, and could cut short a visit to the next."""
        self.page.goto("about:blank")
        self.device.context.clear_cookies()

    def wait_live(self):
        """Until it is on a table's, a replay's or a tournament's page, whose socket is open."""
        self.page.locator("body[data-connected=true]:has(#live, #room, #evening)").wait_for()
        return self

    def wait_for_seq(self, seq):
        """Until the table page shows that event or a later one, and has no picks on their way."""
        self.page.wait_for_function(
            "(seq) => document.querySelector('#live:not([aria-busy=true]) > #position')?.dataset.seq >= seq",
            arg=seq,
        )

    @property
    def seq(self):
        return int(self.page.locator("#position").get_attribute("data-seq"))

    def check_fit(self):
        """No sideways scrolling, no field under 16 px, and no target under 24 px but links in a sentence."""
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        assert self.page.evaluate(SMALL_TARGETS) == []
        assert self.page.evaluate(SMALL_FIELDS) == []

    def check_accessibility(self):
        self.page.evaluate(axe_source())
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
        grave = {
            each["id"]: [node["html"][:150] + node["failureSummary"] for node in each["nodes"][:3]]
            for each in found
            if each["impact"] in ("serious", "critical")
        }
        assert grave == {}


class Device:
    def __init__(self, browser, url, by="mouse", **options):
        self.url, self.by = url, by
        phone = {"viewport": PHONE, "has_touch": True, "is_mobile": True} if by == "touch" else {}
        self.context = browser.new_context(
            **{"viewport": DESKTOP, "reduced_motion": "reduce", **phone, **options}
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.errors = []
        """Console errors and requests to other origins. Any that are left when the test ends fail it."""
        self.context.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.context.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))
        self.context.on("request", self._must_stay_home)

    def _must_stay_home(self, request):
        if not request.url.startswith((self.url, "blob:", "file:")):
            self.errors.append(f"a request to {request.url}")

    def forgive(self, words):
        """For errors that a test provokes, such as the "status of 422" that Chromium logs for a refusal."""
        self.errors[:] = [error for error in self.errors if words not in error]

    def open(self, path="/"):
        tab = Tab(self, self.context.new_page())
        tab.page.goto(path if "://" in path else self.url + path)
        return tab

    def join(self, table_id, name):
        """A new tab that takes a seat through the lobby's form."""
        tab = self.open(f"/tables/{table_id}")
        tab.page.locator("#join-name").fill(name)
        tab.press(tab.page.locator("#join button"))
        tab.page.wait_for_url("**/tables/*?seat=*")
        return tab.wait_live()

    def hold(self, table, token):
        """Gives this browser what a seat's or the host's token opens, as its private link would."""
        claimed = self.context.request.post(
            f"{self.url}{table.path}/claim", form={"secret": token}, max_redirects=0
        )
        assert claimed.status == 303

    def sit(self, table, seat, query=""):
        """A tab on a seat that was taken through the API, so that the test can read that seat's view."""
        self.hold(table, table.tokens[seat])
        return self.open(f"{table.path}?seat={seat}{query}").wait_live()

    def watch(self, table_id):
        """The table as the API shows it to a spectator."""
        return Table(Api(self.url), table_id)


def launch(playwright):
    found = (shutil.which(name) for name in ("chromium-headless-shell", "chromium", "chromium-browser"))
    program = os.environ.get("TIMEGLAS_CHROMIUM") or next(filter(None, found), None)
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_device(browser, server):
    """`new_device(by="mouse" | "touch" | "keyboard", url=, **Playwright's context options)`"""
    devices = []

    def make(by="mouse", url=None, **options):
        devices.append(Device(browser, url or server.url, by, **options))
        return devices[-1]

    yield make
    errors = [error for device in devices for error in device.errors]
    for device in devices:
        device.context.close()
    assert errors == []


@pytest.fixture
def device(new_device):
    return new_device()
