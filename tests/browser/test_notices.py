"""The banner, and a notice's whole way from a move to the device's screen."""

import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from service.model.notice_times import BRIEFLY_MS
from service.settings import Settings
from tests.support.api import Api
from tests.support.browser import Device
from tests.support.disputes import HOURGLASS, bid, dispute
from tests.support.live_pages import has
from tests.support.push import running_push_service
from tests.support.servers import wait_until
from viewer.app import create_app

# A real subscription would be made at the browser maker's service.
SUBSCRIBES_AT = """({ endpoint, ...keys }) => {
  const made = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe: async () => (self.held = null) };
  PushManager.prototype.getSubscription = async () => self.held;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    self.serverKey = applicationServerKey;
    return (self.held = made);
  };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => [title, body, data])"""


def standing(device, inbox):
    return device.context.request.post(
        f"{device.url}/notices/check", form={"endpoint": inbox.endpoint}
    ).text()


def open_notices(tab):
    tab.press(tab.page.locator("#settings summary"))
    tab.press(tab.button("Notifications"))
    return tab.page.locator("dialog")


def test_the_rules_page_tells_of_the_turn_and_the_sand_with_no_socket(new_device, remote):
    table, phone = remote.table("blackrock-city", 2, hourglass_seconds=60), new_device("touch")
    phone.context.route_web_socket(re.compile(""), lambda socket: socket.close())
    phone.hold(table, table.tokens[1])
    tab = phone.open("/rules/blackrock-city")
    plain, banner = tab.page.title(), tab.page.locator("#calls")
    table.move(0, bid(1))
    expect(tab.page).to_have_title(f"● Your turn · {plain}")
    tab.press(tab.button("Hide this"))
    expect(tab.page).to_have_title(plain)

    table.move(0, HOURGLASS)
    expect(tab.page).to_have_title(f"● The sand is running on you · {plain}")
    expect(banner.get_by_role("timer")).to_have_text(re.compile(r"^\d\d$"))
    tab.page.evaluate("scrollTo(0, 2000)")
    expect(banner).to_be_in_viewport()
    tab.check_fit()
    tab.check_accessibility()
    tab.press(banner.get_by_role("link"))
    expect(tab.page).to_have_url(f"{phone.url}{table.path}?seat=1")
    expect(tab.page).to_have_title(re.compile("^● The sand is running on you · Bo"))


def test_a_hosts_table_page_shows_a_dispute_as_it_is_raised(device, remote):
    table = remote.table("blackrock-city", 2)
    device.hold(table, table.host_token)
    tab = device.open(table.path).wait_live()
    case = dispute(table, 1, table.move(0, bid(1))["seq"])
    expect(tab.page).to_have_title(re.compile("^● A dispute needs your ruling · Blackrock"), timeout=12_000)
    tab.press(tab.page.locator("#calls a"))
    expect(tab.page).to_have_url(f"{device.url}{table.path}/disputes/{case['id']}")


@pytest.fixture(scope="module")
def whole_browser(browser):
    """The headless shell shows no notifications. This one can look up no name but the test's own."""
    named = os.environ.get("TIMEGLAS_CHROMIUM", "")
    names = [
        "" if re.search("headless.shell", named) else named,
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    program = next(filter(None, map(shutil.which, names)), None)
    hosts = "--host-resolver-rules=MAP games.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    whole = browser.browser_type.launch(
        executable_path=program, channel="chromium", args=["--disable-gpu", hosts]
    )
    yield whole
    whole.close()


@pytest.fixture
def whole_device(whole_browser):
    devices = []

    def make(url):
        devices.append(Device(whole_browser, url, permissions=["notifications"]))
        return devices[-1]

    yield make
    for device in devices:
        device.context.close()
        assert device.errors == []


@pytest.fixture
def push():
    with running_push_service() as service:
        yield service


def test_a_notice_goes_from_a_worker_to_the_service_worker_behind_a_passphrase(
    push, start_server, whole_device
):
    server, inbox = start_server("--push-services", push.url, "--passphrase", "herring"), push.inbox()
    device = whole_device(server.url)
    tab = device.open()
    device.forgive("401")
    manifest = device.context.request.get(f"{server.url}/manifest.webmanifest")
    assert "set-cookie" not in manifest.headers
    for path in ("/service-worker.js", *(icon["src"] for icon in manifest.json()["icons"])):
        assert device.context.request.get(server.url + path).ok
    tab.page.get_by_label("Passphrase").fill("herring")
    tab.press(tab.button("Come in"))
    tab.page.locator("#calls").wait_for(state="attached")

    tab.page.evaluate(SUBSCRIBES_AT, inbox.subscription | {"endpoint": "https://push.invalid/a"})
    dialog = open_notices(tab)
    tab.press(tab.button("Turn notifications on"))
    expect(dialog).to_contain_text("through https://push.invalid, which this server does not know")
    device.forgive("403")
    tab.page.evaluate(SUBSCRIBES_AT, inbox.subscription)
    tab.press(tab.button("Turn notifications on"))
    expect(tab.button("Turn notifications off")).to_be_visible()
    tab.check_accessibility()
    key = tab.page.evaluate("serverKey")
    tools = device.context.new_cdp_session(tab.page)
    registrations = []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    tools.send("ServiceWorker.enable")
    tab.page.goto("about:blank")

    # The game began a while ago, so that the test need not wait.
    app = create_app(Settings(redis_url=server.redis_url))
    clock = app.extensions["timeglas"].clock
    began = clock.now() - BRIEFLY_MS
    clock.now = lambda: began
    table = Api(app=app).table("blackrock-city", 2)
    device.hold(table, table.tokens[0])
    device.context.request.get(f"{server.url}/live", headers=has("calls"))
    wait_until(lambda: inbox.posts)
    assert inbox.claims(key)

    pushed = {
        "registrationId": registrations[0]["registrationId"],
        "data": inbox.decrypted(inbox.posts[0][1]),
    }
    tools.send("ServiceWorker.deliverPushMessage", {"origin": server.url, **pushed})
    # The browser has lost its subscription meanwhile, and the visit makes another.
    renewed = push.inbox()
    tab.page.add_init_script(f"({SUBSCRIBES_AT})({json.dumps(renewed.subscription)})")
    tab.page.goto(server.url)
    wait_until(lambda: standing(device, renewed) == "on")
    shown = wait_until(lambda: tab.page.evaluate(SHOWN))
    assert shown == [["Blackrock City", "Ann, it is your turn.", f"{table.path}?seat=0"]]
    # Only a real press lets a worker open a window, so the test opens what the worker would.
    opens = "(address) => { clients.openWindow = (url) => url; return openTable(address); }"
    tab.page.goto(device.context.service_workers[0].evaluate(opens, shown[0][2]))
    expect(tab.page).to_have_title(re.compile("^● Your turn · Ann"))
    assert tab.page.evaluate("caches.keys()") == []
    wait_until(lambda: not tab.page.evaluate(SHOWN))

    worker, changed = device.context.service_workers[0], push.inbox()
    worker.evaluate(SUBSCRIBES_AT, changed.subscription)
    worker.evaluate("renew({ oldSubscription: null, newSubscription: null })")
    assert (standing(device, changed), worker.evaluate("serverKey")) == ("on", key)


def test_plain_http_says_why_there_are_no_notices_and_still_reminds(whole_device, server, remote):
    url = f"http://games.test:{server.port}"
    table, tab = remote.table("blackrock-city", 2), whole_device(url).open()
    expect(open_notices(tab).get_by_text("only over HTTPS")).to_be_visible()
    expect(tab.button("Turn notifications on")).to_be_hidden()
    claim = "([path, secret]) => fetch(path, {method: 'POST', body: new URLSearchParams({secret})})"
    tab.page.evaluate(claim, [f"{table.path}/claim", table.tokens[1]])
    tab.page.goto(f"{url}{table.path}?seat=1")
    tab.press(tab.button("Remind"))
    message = f"Ann, it is your turn in Blackrock City: {url}{table.path}"
    expect(tab.page.locator("#reminder")).to_have_value(message)
    tab.press(tab.button("Copy"))
    expect(tab.button("Copied")).to_be_visible()
