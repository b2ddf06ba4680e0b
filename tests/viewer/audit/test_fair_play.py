import re

from tests.support.disputes import dispute, late_bid, pass_to_the_end, visitor, words
from tests.support.games import finished_game
from tests.support.studio import stored


def firsts(page):
    return [int(seq) for seq in re.findall(r'<li id="event-(\d+)"', page.text)]


def test_the_verdict_comes_first_and_the_events_are_folded_away(api, app):
    table = api.table("blackrock-city", 2)
    pass_to_the_end(table)

    page = app.test_client().get(f"{table.path}/audit").text

    parts = ("audit-outcome", "each-check", "yourself", "disputes", "event-log")
    places = [page.index(f'id="{part}"') for part in parts]
    assert places == sorted(places)
    assert not re.search(r"<details[^>]* open", page)


def test_the_pages_of_events_hold_each_step_once_and_a_search_covers_them_all(api, app, ctx):
    history = finished_game("mare-balticum", 3)
    table, client = stored(ctx, api, history), app.test_client()
    starts = [step[0].seq for step in history.steps()]

    def found(**asked):
        return firsts(client.get(f"{table.path}/audit", query_string=asked))

    pages = [found(page=number + 1) for number in range(-(-len(starts) // 100))]
    assert len(pages) > 1
    assert [seq for page in pages for seq in page] == starts
    assert (found(page=0), found(page="x"), found(page=999)) == (pages[0], pages[0], pages[-1])
    for search in (history.last.hash[:8], f"#{history.last.seq}", "GAMEENDED", f"move {len(starts) - 2}"):
        assert found(q=search) == starts[-1:]
    for search in ("0", "9" * 5000, "²", "%s", "kraken"):
        assert found(q=search) == []


def test_a_dispute_has_the_replays_number(api, app, skip_time):
    table = api.table("blackrock-city", 2)
    expiry = late_bid(table, skip_time)[1]
    case, ann = dispute(table, 0, expiry), visitor(app, table, table.tokens[0])

    assert "Ann disputes move 2" in words(ann.get(f"{table.path}/disputes/{case['id']}"))
    assert "<h1>Move 2</h1>" in ann.get(f"{table.path}/disputes/new?seq={expiry}").text
    assert "Move 2 of 2" in words(ann.get(f"{table.path}/replay?at={expiry}"))


def test_the_rule_beside_a_dispute_has_the_tables_own_hourglass(api, app, skip_time):
    table, client = api.table("blackrock-city", 2, hourglass_seconds=5), app.test_client()
    address = f"{table.path}/disputes/{dispute(table, 0, late_bid(table, skip_time)[1])['id']}"

    assert "That gang then has 5 seconds to bid" in words(client.get(address))
    assert "Så har banden 5 sekunder til" in words(client.get(address, headers={"Accept-Language": "da"}))
    assert "That gang then has 15 seconds to bid" in words(client.get("/rules/blackrock-city"))


def test_a_result_has_one_link_about_fairness(api, app):
    table = api.table("blackrock-city", 2)
    pass_to_the_end(table)

    row = re.search(r'id="after-the-game">(.*?)</div>', app.test_client().get(table.path).text, re.S)[1]

    assert re.findall(r"<a .*?>(.*?)</a>", row) == ["Review the game", "Fair play"]
