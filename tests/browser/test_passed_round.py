"""A seeded random walk over one phone that is passed round.

TIMEGLAS_WALK=500 takes that many steps, and also shares it between all three seats.
"""

import os
import random
import re
from collections import Counter
from contextlib import suppress
from urllib.parse import urljoin

import pytest
from playwright.sync_api import Error, expect

from tests.browser.mare_balticum_clicks import hasty_move
from tests.support.api import NAMES
from tests.support.servers import wait_until

STEPS = int(os.environ.get("TIMEGLAS_WALK", "34"))

# Hidden text, labels and the screen reader's region count too, and so does whatever could act as a seat.
WHOSE_SECRETS = """(names) => {
  const typed = [...document.querySelectorAll("input, textarea")].map((field) => field.value);
  const html = document.documentElement.outerHTML + typed.join();
  return names.flatMap((name, seat) => [
    document.querySelector(`.mb-captain.seat-${seat} :is(.mb-contract, .mb-ordered, .mb-unplayed)`),
    document.querySelector(`.mb-controls.seat-${seat}`),
    html.includes(`${name} puts ×`),
    html.includes(`Only for ${name}`),
  ].some(Boolean) ? [seat] : []);
}"""
LINKS = """() => [...document.querySelectorAll('a[href]:not([download])')]
  .filter((link) => link.origin === location.origin).map((link) => link.getAttribute('href'))"""

# Whether it leads to another page: the replay follows some links in place.
FOLLOW = """(href) => {
  const link = [...document.querySelectorAll('a[href]')].find((one) => one.getAttribute('href') === href);
  link.removeAttribute('target');
  window.isOld = true;
  const isFollowed = link.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true }));
  return isFollowed && !(link.hash && link.href.split('#')[0] === location.href.split('#')[0]);
}"""
# A headless browser has every tab in sight.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  return document.body.hidden;
}"""


class Walk:
    """`holder` is whoever has just said who they are. Any step that leaves the table's pages ends that."""

    def __init__(self, phone, laptop, table, sharing, dice):
        self.laptop, self.table, self.sharing, self.dice = laptop.open().page, table, sharing, dice
        self.holder, self.seen, self.noted = None, Counter(), set()
        for seat in sharing:
            phone.hold(table, table.tokens[seat])
        # Pages from before the passing began are in the history too.
        self.page = phone.open(f"{table.path}?seat=0").page
        self.page.goto(f"{phone.url}{table.path}/replay?seat=1")
        self.page.goto(f"{phone.url}{table.path}?seat=1")
        self.home = phone.url + table.path
        self.press("#start-passing")

    def settled(self, script, argument=None):
        """The script's answer from a page that is not on its way to another."""
        for _ in range(50):
            try:
                self.page.wait_for_load_state()
                if self.page.evaluate("!document.body.hidden"):
                    return self.page.evaluate(script, argument)
                self.page.wait_for_function("!document.body.hidden")
            except Error:
                continue
        pytest.fail("The page never came to rest")

    def check(self, step):
        found = self.settled(WHOSE_SECRETS, NAMES[:3])
        assert found in ([], [self.holder]), f"after {step}: {found} at {self.page.url}"
        self.seen[step] += 1
        self.seen["a holder's secrets"] += bool(found)

    def follow_a_link(self):
        kinds = {}
        for link in self.settled(LINKS):
            kinds.setdefault(re.sub(r"(?<=player=)\w+|\d+|#.*|/tables/\w+", "", link), []).append(link)
        if not kinds:
            self.back()
            return
        # The least trodden first, so that no one kind crowds the others out.
        kind = min(sorted(kinds), key=lambda kind: (self.seen[kind], self.dice.random()))
        self.seen[kind] += 1
        link = self.dice.choice(kinds[kind])
        if not urljoin(self.page.url, link).startswith(self.home):
            self.navigate(lambda: self.page.goto(urljoin(self.page.url, link)))
            return
        with suppress(Error):  # The page may be gone before it can answer.
            if self.page.evaluate(FOLLOW, link):
                wait_until(lambda: not self.settled("window.isOld"))

    def navigate(self, go):
        self.settled("window.isSame = true")
        with suppress(Error):  # A download, or a page that loads itself anew.
            go()
        if self.page.url == "about:blank":
            self.page.goto(self.home)
        # There may be nothing to go forward to.
        if not self.settled("window.isSame"):
            self.holder = None

    def back(self):
        for _ in range(self.dice.randint(1, 3)):
            self.navigate(self.page.go_back)
            self.check("back")

    def forward(self):
        self.navigate(self.page.go_forward)

    def reload(self):
        self.navigate(self.page.reload)

    def type_an_address(self):
        seat = self.dice.choice(self.sharing)
        page = self.dice.choice(("?seat=%d", "?seat=%d&pass=1", "/replay?seat=%d", "/audit?seat=%d"))
        self.navigate(lambda: self.page.goto(self.home + page % seat))

    def press_a_banner(self):
        """One player leaves the rules open, and the one who is awaited presses their banner."""
        self.say_who()
        self.navigate(lambda: self.page.goto(urljoin(self.home, "/rules/mare-balticum")))
        if set(self.table.view()["waiting_for"]) & set(self.sharing):
            self.page.locator("#calls a").tap()
            self.page.locator("#position").wait_for()
            self.seen["a banner"] += 1

    def open_a_notice(self):
        """The phone is locked, and a notice brings its page back, or opens the notice's address."""
        self.say_who()
        assert self.page.evaluate(SET_HIDDEN, True)
        self.holder = None
        with self.page.expect_navigation():
            self.page.evaluate(SET_HIDDEN, False)
        self.check("unlock")
        self.say_who()
        self.navigate(lambda: self.page.goto(f"{self.home}?seat={self.dice.choice(self.sharing)}"))

    def open_a_private_link(self):
        self.say_who()
        self.page.get_by_text("Continue on another device").dispatch_event("click")
        self.laptop.goto(self.page.locator("#private-link").input_value())
        self.laptop.get_by_role("button", name="Continue on this device").click()
        self.laptop.locator(f"#table-{self.table.id} a").click()
        self.laptop.locator("#position").wait_for()
        assert self.laptop.evaluate(WHOSE_SECRETS, NAMES[:3]) == []

    def type_a_draft(self):
        """It is there for its writer when they come back, and not for the player in between."""
        writer, other = self.dice.sample(self.sharing, 2)
        draft = f"Only for {NAMES[writer]}, unsaved"
        self.open_the_replay(writer).fill(draft)
        self.open_the_replay(other)
        self.check("a draft")
        expect(self.open_the_replay(writer)).to_have_value(draft)

    def open_the_replay(self, seat):
        self.say_who(seat)
        self.page.locator("#to-replay").dispatch_event("click")
        self.page.wait_for_url("**/replay*")
        self.page.locator("[data-ready]").wait_for()
        return self.page.locator("#note-text")

    def say_who(self, seat=None):
        seat = self.dice.choice(self.sharing) if seat is None else seat
        self.navigate(lambda: self.page.goto(self.home))
        self.press(f"#i-am-{seat}")
        self.holder = seat
        expect(self.page.locator(".mb-contract")).to_have_count(1)
        if seat not in self.noted:
            self.noted.add(seat)
            player = self.page.locator("#receipt").get_attribute("data-player")
            note = {"at": 2, "text": f"Only for {NAMES[seat]}", "player": player}
            assert self.page.request.post(f"{self.home}/notes", form=note).ok

    def press(self, button):
        """It may be in a closed menu. Every one of them loads the page anew."""
        self.settled("window.isOld = true")
        self.page.locator(button).dispatch_event("click")
        wait_until(lambda: not self.settled("window.isOld"))

    def decide(self):
        """One whole decision. The page stays wherever the walk has taken it, and must cover itself."""
        view = self.table.view()
        if view["status"] != "playing" or view["state"]["time_tiles"] == 5:
            return
        seat = self.dice.choice(view["waiting_for"])
        if seat in self.sharing:
            self.say_who(seat)
            if self.dice.random() < 0.3:
                self.follow_a_link()
        while seat in self.table.view()["waiting_for"] and not self.has_moved_on(view):
            self.table.move(seat, hasty_move(self.table.view(seat), self.dice))
        if seat in self.sharing:
            self.holder = None
            wait_until(lambda: not self.settled(WHOSE_SECRETS, NAMES[:3]))

    def has_moved_on(self, view):
        return any(e["type"] in ("TurnBegan", "CompanyCalled") for e in self.table.events(after=view["seq"]))


@pytest.mark.parametrize("sharing", [(0, 1), (0, 1, 2)] if "TIMEGLAS_WALK" in os.environ else [(0, 1)])
def test_no_link_back_or_reload_shows_the_secrets_of_anyone_but_the_holder(remote, new_device, sharing):
    dice, table = random.Random(len(sharing)), remote.table("mare-balticum", 3, contracts=True)
    while (view := table.view())["state"]["phase"] != "company":
        (seat,) = view["waiting_for"]
        table.move(seat, hasty_move(table.view(seat), dice))
    phone = new_device("touch")
    walk = Walk(phone, new_device(), table, sharing, dice)
    steps = [walk.follow_a_link] * 4 + [walk.back, walk.decide] * 2
    steps += [walk.forward, walk.reload, walk.type_an_address, walk.say_who, walk.say_who]
    steps += [walk.press_a_banner, walk.open_a_notice, walk.open_a_private_link, walk.type_a_draft]
    for step in (each for _ in range(STEPS // len(steps)) for each in dice.sample(steps, len(steps))):
        step()
        walk.check(step.__name__)
    print(dict(walk.seen))
    assert all(walk.seen[each] for each in ("a holder's secrets", "back", "reload", "decide", "a banner"))
    phone.forgive("status of 40")
