"""Opens a stored game in the replay studio, and reads where it stands."""

from functools import cache

from playwright.sync_api import expect

from events.bots.analysis import decisions, judge
from service.audit.operator import issue_link
from service.context import Context
from service.review.analysis import whole_game
from service.settings import Settings
from tests.support.api import Api, ok
from tests.support.games import finished_game
from tests.support.studio import stored

BALTIC, WEST = finished_game("mare-balticum", 4, seed=3), finished_game("blackrock-city", 3, seed=3)
MARKUP = "<img src=x onerror=alert(1)>"


@cache
def _store_of(redis_url):
    return Context(Settings(redis_url=redis_url))


def table_of(server, history):
    return stored(_store_of(server.redis_url), Api(server.url), history)


def analysed(server, table, history, numbers):
    """As if the bot had judged just these moves, which takes a moment where a whole game takes a minute."""
    ctx, seqs = _store_of(server.redis_url), [history.steps()[number + 1][0].seq for number in numbers]
    chosen = [decision for decision in decisions(history) if decision[0].seq in seqs]
    whole_game.conclude(ctx, table.id, [judge(history, decision) for decision in chosen])
    return table


def operators_secret(server):
    return issue_link(_store_of(server.redis_url))


def seq_of(history, number):
    return history.steps()[number + 1][-1].seq


def review(device, table, history=None, number=None):
    query = "" if number is None else f"?at={seq_of(history, number)}"
    return device.open(f"{table.path}/replay{query}").wait_live()


def shows(tab, number):
    expect(tab.page.locator("#position")).to_have_attribute("data-number", str(number))
    expect(tab.page.locator("#slider")).to_have_value(str(number))
    expect(tab.page.locator("#moves [aria-current]")).to_have_id(f"move-{number}")


def along(locator, share):
    box = locator.bounding_box()
    return box["x"] + box["width"] * share, box["y"] + box["height"] / 2


def notes(table):
    return ok(table.api.get(f"{table.path}/annotations"))["annotations"]
