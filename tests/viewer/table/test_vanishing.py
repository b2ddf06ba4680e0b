"""The pages offer every way on. That one always exists is shown in tests/events/people/test_simulation.py."""

import json
from html.parser import HTMLParser

import pytest

from tests.support.live_pages import has
from tests.support.seating import MINUTE, Browser, seated_by_pages
from tests.support.workers import run_job

pytestmark = pytest.mark.slow


class Screen(HTMLParser):
    """A person's table page."""

    def __init__(self, person, path, headers=None):
        super().__init__()
        self.person, self.elements, self._form, self._button = person, [], None, None
        self.feed(person.client.get(path, headers=headers).text if headers else person.read(path))

    def handle_starttag(self, tag, attributes):
        element = dict(attributes) | {"tag": tag, "text": "", "form": self._form}
        self.elements.append(element)
        self._form = element if tag == "form" else self._form
        self._button = element if tag in ("button", "a") else self._button

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form
        self._button = None if tag in ("button", "a") else self._button

    def handle_data(self, text):
        if self._button:
            self._button["text"] += text

    def having(self, attribute):
        return [element for element in self.elements if attribute in element]

    def press(self, label):
        """The answer, or None if there is no such button."""
        for button in self.elements:
            if label in (button["text"].strip(), button.get("aria-label")):
                sender = button if "hx-post" in button else button["form"]
                fields = [button, *(each for each in self.elements if each["form"] is sender)]
                values = {f["name"]: f.get("value", "") for f in fields if "name" in f}
                return self.person.post(sender["hx-post"], **values | json.loads(sender.get("hx-vals", "{}")))
        return None

    def play(self, *preferred):
        """The laziest move on the board, after a pick if it takes one."""
        (position,), (mover,) = (
            self.having("data-prompt"),
            (e for e in self.having("id") if e["id"] == "mover"),
        )
        moves = [element["data-move"] for element in self.having("data-move")]
        for pick in (*self.having("data-pick"), *self.having("data-toggle")):
            moves = moves or self.after_pick(pick.get("data-pick") or pick.get("data-toggle"))
        if not moves:  # One bandit is bid already, so it takes more.
            figures = [figure["data-toggle"] for figure in self.having("data-toggle")]
            moves = self.after_pick("+".join(figures[:2])) or self.after_pick("+".join(figures[:3]))
        move = min(
            moves, key=lambda move: json.loads(move)["type"] not in (preferred or ("pass", "end_turn"))
        )
        self.person.post(mover["hx-post"], move=move, prompt=position["data-prompt"])

    def after_pick(self, words):
        (live,) = self.having("data-socket")
        drawn = Screen(self.person, f"{live['hx-get']}&picks={words}", has("position"))
        return [element["data-move"] for element in drawn.having("data-move")]


def finish(table, people, ctx, wait):
    """`people` are those who are left, by name. Whenever none of them is asked, five minutes go by."""
    while (view := table.view())["status"] != "finished":
        pages = {name: f"{table.path}?seat={view['names'].index(name)}" for name in people}
        awaited = [view["names"][seat] for seat in view["waiting_for"] if not view["bots"][seat]]
        if mover := next((name for name in awaited if name in people), None):
            Screen(people[mover], pages[mover]).play()
        elif view["status"] == "playing" and not awaited:
            wait(1000)
            run_job(ctx, "bots", table)
        else:
            wait(5 * MINUTE)
            ways_on = ("Ready to play", "Let a bot play", "Start with who is here", "Add an easy bot")
            ways_on += tuple(f"Free the seat: {name}" for name in view["names"] if name not in people)
            screens = [Screen(people[name], pages[name]) for name in people]
            assert any(screen.press(way) for way in ways_on for screen in screens), "everyone is stuck"


def the_rest(people, leaver):
    return {name: person for name, person in zip(("Ann", "Bo", "Cy"), people, strict=False) if name != leaver}


@pytest.mark.parametrize(("phase", "leaver"), [("lobby", "Ann"), ("bidding", "Ann"), ("rematch", "Bo")])
def test_blackrock_city_is_finished_without_its_host_or_a_guest(app, api, ctx, wait, phase, leaver):
    table, people = seated_by_pages(app, api, "blackrock-city", 4 if phase == "lobby" else 3, people=3)
    everyone, rest = the_rest(people, None), the_rest(people, leaver)
    if phase == "rematch":
        finish(table, everyone, ctx, wait)
        table = table.at(Screen(everyone[leaver], table.path).press("Rematch"))
    finish(table, rest, ctx, wait)


def test_a_rematch_of_three_captains_goes_on_with_a_bot_in_place_of_its_host(app, api, ctx, wait):
    table, people = seated_by_pages(app, api, "mare-balticum", 3)
    for seat, person in enumerate(people):
        person.post(f"{table.player(seat)}/abandon")
    finish(table.at(Screen(people[1], table.path).press("Rematch")), the_rest(people, "Ann"), ctx, wait)


def branch_with_friends(app, api, ctx, wait, seats):
    """The original, and its branch, which Ann opened and where these people sit."""
    original, people = seated_by_pages(app, api, "blackrock-city", 3)
    finish(original, the_rest(people, None), ctx, wait)
    branch = original.at(people[0].post(f"{original.path}/branches", at=2, friends=1))
    sitters = {name: people[0] if name == "Ann" else Browser(app) for name in seats}
    for seat, (name, person) in enumerate(sitters.items()):
        person.post(f"{branch.path}/seats", seat=seat, name=name, nonce=name)
    return original, branch, sitters


@pytest.mark.parametrize("seats", [("Dea",), ("Dea", "Ann")])
def test_a_branch_is_finished_without_the_one_who_opened_it(app, api, ctx, wait, seats):
    original, branch, people = branch_with_friends(app, api, ctx, wait, seats)
    dea, page = people["Dea"], f"{branch.path}?seat=0"
    assert not Screen(dea, page).press("Add an easy bot")
    dea.post(f"{branch.path}/bots", 403, seat=2, level="easy")
    dea.post(f"{branch.player(1)}/free", 403)

    wait(5 * MINUTE)
    if "Ann" in seats:
        assert Screen(dea, page).press("Free the seat")
        assert branch.roster.hosts == branch.roster.players[0].token_hashes
    for seat in (1, 2):
        assert Screen(dea, page).press("Add an easy bot")
        assert branch.roster.players[seat].bot == "easy"
    finish(branch, {"Dea": dea}, ctx, wait)
    assert original.id not in dea.read(page)


def test_whoever_takes_over_a_branch_does_not_learn_its_original(app, api, ctx, wait):
    original, branch, people = branch_with_friends(app, api, ctx, wait, ("Ann", "Dea", "Eli"))
    people["Ann"].post(f"{branch.player(0)}/resign")
    assert branch.roster.hosts == branch.roster.players[1].token_hashes
    assert original.id not in people["Dea"].read(f"{branch.path}?seat=1")
    assert original.id in people["Ann"].read(f"{branch.path}?seat=0")
