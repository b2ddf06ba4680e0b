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

STEPS = int(os.environ.get("TIMEGLAS_WALK", "24"))

# Hidden text, labels and the screen reader's region count too, and so does whatever could act as a seat.
WHOSE_SECRETS = """(names) => {
  const html = document.documentElement.outerHTML;
  return names.flatMap((name, seat) => [
    document.querySelector(`.mb-captain.seat-${seat} :is(.mb-contract, .mb-ordered, .mb-unplayed)`),
    document.querySelector(`.mb-controls.seat-${seat}`),
    html.includes(`${name} puts ×`),
    html.includes(`Only for ${name}`),
  ].some(Boolean) ? [seat] : []);
}"""
LINKS = """() => [...document.querySelectorAll('a[href]:not([download])')]
  .filter((link) => link.origin === location.origin).map((link) => link.getAttribute('href'))"""


class Walk:
    def __init__(self, phone, table, sharing, dice):
        self.table, self.sharing, self.dice = table, sharing, dice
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
        self.navigate(lambda: self.page.goto(urljoin(self.page.url, link)))

    def navigate(self, go):
        with suppress(Error):  # A download, or a page that loads itself anew.
            go()
        if self.page.url == "about:blank":
            self.page.goto(self.home)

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

    def say_who(self, seat=None):
        seat = self.dice.choice(self.sharing) if seat is None else seat
        self.navigate(lambda: self.page.goto(self.home))
        if not self.page.locator(f"#i-am-{seat}").count():
            self.press("#cover-now")
            self.holder = None
            self.check("cover")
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
                self.type_an_address()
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
    walk = Walk(phone, table, sharing, dice)
    steps = [walk.follow_a_link] * 4 + [walk.back, walk.decide] * 2
    steps += [walk.forward, walk.reload, walk.type_an_address, walk.say_who]
    for step in (each for _ in range(STEPS // len(steps)) for each in dice.sample(steps, len(steps))):
        step()
        walk.check(step.__name__)
    print(dict(walk.seen))
    assert all(walk.seen[each] for each in ("a holder's secrets", "back", "reload", "decide"))
    phone.forgive("status of 40")
