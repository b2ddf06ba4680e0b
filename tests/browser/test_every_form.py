"""Every form of every page and dialog is pressed three times, and must be sent once."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from events.table.commands import Move, Start
from service.audit.operator import issue_link
from service.settings import Settings
from tests.support.api import bearing, ok
from tests.support.disputes import PASS, bid, dispute
from tests.support.games import moved, started
from tests.support.library import annotate, ended_table
from tests.support.servers import wait_until
from tests.support.studio import lost_game, stored, visitor
from tests.support.tournaments import Night, ready
from viewer.app import create_app

TEMPLATES = Path(__file__).parents[2] / "templates"

SENT_BY_A_SCRIPT = {
    # The board's own guard is in test_live.py.
    "variations.move",
    # These only set a value, so a second time changes nothing.
    *("presentation.show", "suggestions.allow", "reports.names"),
    *("notices.check", "notices.turn_on", "notices.turn_off"),
    # A download guards itself: see test_publishing.py.
    "reports.download",
}

# Each control in turn is brought into sight, pressed once by the pointer and twice by keyboard. No answer
# comes meanwhile, and nothing reaches the server. Then each dialog is opened, and its controls get the same.
# Gives the addresses that each control sent to.
PRESS_EACH = """async () => {
  const sent = [];
  const { open, send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (verb, address, ...rest) {
    this.postsTo = verb === "POST" && address;
    open.call(this, verb, address, ...rest);
  };
  XMLHttpRequest.prototype.send = function (body) {
    if (this.postsTo) sent.push(this);
    else send.call(this, body);
  };
  window.confirm = () => true;
  const [found, opened] = [[], new Set()];

  async function pressEach(root) {
    for (const sender of root.querySelectorAll(":is(form, button)[hx-post]:not([hx-trigger], [hidden])")) {
      // The editor shows its button once it is in use.
      sender.querySelector("textarea")?.focus();
      const control = sender.elements ? [...sender.elements].find((one) => one.type === "submit") : sender;
      for (let part = control; part; part = part.parentElement) {
        if (part.matches("details")) part.open = true;
        if (part.matches("dialog") && !part.open) part.showModal();
      }
      if (!control?.checkVisibility() || control.disabled) continue;
      control.scrollIntoView({ block: "center", behavior: "instant" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, cancelable: true };
      const before = sent.length;
      for (const field of document.querySelectorAll("[required]")) field.required = false;
      control.dispatchEvent(new MouseEvent("click", { ...at, detail: 1 }));
      await new Promise((done) => setTimeout(done));
      const isGuarded = document.elementFromPoint(at.clientX, at.clientY).matches(".tap-guard");
      control.click();
      control.click();
      const own = sent.slice(before);
      found.push({ control: sender.outerHTML.slice(0, 150), isGuarded, sent: own.map((one) => one.postsTo) });
      for (const request of own) request.onerror(), request.dispatchEvent(new Event("loadend"));
    }
    const place = document.getElementById("place");
    for (const opener of [...root.querySelectorAll("button[hx-get]")]) {
      const address = opener.getAttribute("hx-get");
      if (opened.has(address)) continue;
      opened.add(address);
      const holder = document.getElementById("dialog");
      holder.replaceChildren();
      const values = opener.hasAttribute("hx-include") ? Object.fromEntries(new FormData(place)) : {};
      await htmx.ajax("GET", address, { source: holder, swap: "none", values });
      await pressEach(holder);
      holder.replaceChildren();
    }
  }
  await pressEach(document.querySelector("#dialog:has([open])") ?? document.body);
  return found;
}"""


def everyones(table):
    return table.host_token, table.tokens[0]


def lobbies(api):
    table = api.open_table("mare-balticum", 5)
    for name in ("Ann", "Bo", "Cy"):
        table.sit(name)
    yield table.path, table.host_token
    yield f"{table.path}/claim", table.tokens[0]


def running_games(api, app):
    ctx = app.extensions["timeglas"]
    table = api.table("blackrock-city", 3)
    browser = visitor(app, *everyones(table))
    browser.post(f"{table.path}/chat?seat=0", data={"text": "Good luck."})
    browser.post(f"{table.path}/suggestions", data={"allowed": "on"})
    case = dispute(table, 0, 2)
    yield f"{table.path}?seat=0", *everyones(table)
    yield f"{table.path}/disputes/new?seq=2", table.tokens[1]
    yield f"{table.path}/disputes/{case['id']}", *everyones(table)
    browser.post(f"{table.path}/disputes/{case['id']}/ruling", data={"decision": "uphold", "reason": "Yes."})
    yield f"{table.path}/disputes/{case['id']}", table.tokens[1]
    yield (table.path,)
    yield f"{table.path}?seat=1", *table.tokens[1:]
    yield f"{table.path}?pass=1", *table.tokens[1:]

    table = api.table("blackrock-city", 3)
    asked = ok(api.post(f"{table.path}/seats/2/requests"), 201)
    yield f"{table.path}?seat=0", table.tokens[0]
    for token in table.tokens[:2]:
        ok(api.post(f"{table.path}/seat-requests/{asked['id']}/agreement", token=token))
    yield f"{table.path}?seat=2", table.tokens[2]
    ok(api.post(f"{table.path}/abandon", {}, table.tokens[0]))
    ok(api.post(f"{table.path}/pause", {}, table.tokens[0]))
    ok(api.http.put(f"{table.path}/seats/0/bot", json={"bot": "easy"}, headers=bearing(table.tokens[0])))
    yield f"{table.path}?seat=0", table.tokens[0]

    left = stored(ctx, api, started("blackrock-city", 3, at=ctx.clock.now()))
    visitor(app, left.tokens[1]).post(f"{left.path}/players/player0/mind")
    yield f"{left.path}?seat=1", left.tokens[1]
    yield f"{left.path}?seat=2", left.tokens[2]

    table = api.table("mare-balticum", 3)
    seat = table.play(until=lambda view: view["can_undo"])["seat"]
    yield f"{table.path}?seat={seat}", table.tokens[seat]


def ended_games(api, app):
    ctx, table = app.extensions["timeglas"], ended_table(api)
    ok(api.http.put(f"{table.path}/listing", json={"listed": True}, headers=bearing(table.host_token)))
    annotate(table, table.tokens[0], 3, "A bold opening.")
    for part in ("?seat=0", "/replay?at=3", "/audit"):
        yield table.path + part, *everyones(table)
    yield "/library", *everyones(table)
    yield f"{table.path}?seat=1", table.tokens[1]
    for title, private in (("Shared", False), ("Mine", True)):
        moves = [{"seat": 0, "move": bid(1 + private)}]
        new = {"seq": 2, "title": title, "moves": moves, "private": private}
        ok(api.post(f"{table.path}/variations", new, table.tokens[0]), 201)
    browser = visitor(app, *everyones(table))
    lines = re.findall(r'href="([^"]+)" data-line=', browser.get(f"{table.path}/replay").text)
    assert len(lines) == 2
    for line in lines:
        yield f"{table.path}/replay{unescape(line)}", *everyones(table)
    presenter = {"at": 2, "seat": "all", "player": ctx.store.load(table.id).roster.players[0].id}
    assert browser.post(f"{table.path}/stage", data=presenter).status_code == 204
    yield f"{table.path}/replay?at=2", *everyones(table)

    lost = stored(ctx, api, lost_game("blackrock-city", 2))
    yield f"{lost.path}/replay", lost.tokens[0]
    ok(api.post(f"{lost.path}/analysis"), 202)
    points = wait_until(lambda: api.get(f"{lost.path}/analysis").json().get("turning_points"), 120)
    worst = max((one for one in points if one["seat"] == 0), key=lambda one: one["lost_chance"])
    yield f"{lost.path}/replay?at={worst['seq']}&answer=on", lost.tokens[0]

    dealt = started("blackrock-city", 2, at=ctx.clock.now() - 60_000)
    won = dealt.until(1).after(Start(dealt.table.nonces, (None, "easy")), dealt.last.at)
    won = moved(won, 0, bid(2))
    while waiting := won.table.waiting_for:
        won = won.after(Move(waiting[0], PASS, by="bot" if waiting[0] else "player"), won.last.at)
    table = stored(ctx, api, won)
    yield f"{table.path}?seat=0", table.tokens[0]


def tournaments(api):
    night = Night.opened(api, 4)
    ann = night.tokens[night.ids["Ann"]]
    yield night.path, night.host_token
    yield night.path, ann
    yield f"{night.path}/claim", ann
    first, second = night.seat()
    yield night.path, night.host_token
    yield f"{first.path}?seat=0", first.tokens[0]
    ready(first), ready(second)
    ok(api.post(f"{first.path}/pause", {}, night.host_token))
    yield night.path, night.host_token


def pages(api, app):
    """(path, the secrets in the browser's cookie…), each while its table is in that state."""
    yield from (
        (path,) for path in ("/", "/new/mare-balticum", "/new/mare-balticum/tournament", "/continue", "/open")
    )
    yield from ((path,) for path in ("/learn", "/library/import", "/operator"))
    yield from lobbies(api)
    yield from running_games(api, app)
    yield from ended_games(api, app)
    yield from tournaments(api)


def test_every_form_is_sent_once(server, remote, device, new_device, start_server):
    app = create_app(Settings(server.redis_url, rate_limits=False))
    page, found = device.open().page, []

    def press_each(page, path=None):
        if path:
            page.goto("about:blank")
            assert page.goto(device.url + path).ok, path
        if path and "line=" in path:
            page.evaluate("document.querySelector('#try-moves[aria-pressed=false]')?.click()")
            expect(page.locator("#bot-answers")).to_be_enabled()
        if path and "answer=" in path:
            page.evaluate("document.querySelector('[data-answer]')?.click()")
            expect(page.locator("#better-line")).to_be_visible()
        expect(page.locator("#strip:not([data-drawn]), #tour:empty")).to_have_count(0)
        found.extend(page.evaluate(PRESS_EACH))

    def post(path, **form):
        return device.context.request.post(device.url + path, form=form).url.removeprefix(device.url)

    for path, *secrets in pages(remote, app):
        device.context.clear_cookies()
        cookie = {"name": "timeglas", "value": ".".join(secrets or ["s" * 32]), "url": device.url}
        device.context.add_cookies([cookie])
        press_each(page, path)

    post("/operator", secret=issue_link(app.extensions["timeglas"]))
    press_each(page, "/operator")

    # The dialog that asks before a move is the answer to that move.
    path = post("/new/blackrock-city", seats=2, asks_first="on")
    for name in ("Ann", "Bo"):
        post(f"{path}/seats", name=name, nonce=name)
    page.goto(f"{device.url}{path}?seat=0")
    page.get_by_role("button", name="Pass", exact=True).click()
    expect(page.locator("#dialog form[hx-post]")).to_be_visible()
    press_each(page)

    page.goto(device.url + post("/learn/tour"))
    page.locator(".bc-figure").first.click()
    page.get_by_role("button", name="Bid 1").click()
    expect(page.get_by_role("button", name="Turn it on me")).to_be_visible()
    press_each(page)

    stranger = new_device(url=start_server("--passphrase", "open sesame now").url)
    press_each(stranger.open().page)

    for words in ("htmx:", "401"):
        device.forgive(words), stranger.forgive(words)
    assert [one for one in found if not one["isGuarded"] or len(one["sent"]) != 1] == []
    routes = app.url_map.bind("localhost")
    pressed = {routes.match(urlsplit(one["sent"][0]).path, "POST")[0] for one in found}
    posted = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    missed = {endpoint.removeprefix("pages.") for endpoint in posted - pressed if "pages." in endpoint}
    assert missed == SENT_BY_A_SCRIPT, " ".join(sorted(missed ^ SENT_BY_A_SCRIPT))


def test_no_form_goes_round_the_guard():
    """It sees what htmx sends, and a download guards itself."""
    forms = (tag for file in TEMPLATES.rglob("*.html") for tag in re.findall("<form[^>]*>", file.read_text()))
    posted = [tag for tag in forms if 'method="post"' in tag]
    assert posted
    assert [tag for tag in posted if "hx-post" not in tag and "data-download" not in tag] == []
