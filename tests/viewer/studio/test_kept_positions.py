"""What a replay may fetch ahead and keep, and when it must drop it."""

from service.review.analysis import whole_game
from tests.support.api import bearing, ok
from tests.support.disputes import dispute, erase, rule
from tests.support.games import finished_game
from tests.support.library import annotate, bid, vary
from tests.support.studio import HTMX, stored, visitor
from viewer.http.positions import BETWEEN, MOST_AHEAD

WEST = finished_game("blackrock-city", 3, seed=3)
SEQS = [step[-1].seq for step in WEST.steps()[1:4]]


def fetched(browser, table, kept="", **asked):
    query = {"at": SEQS[0], "then": SEQS[1:]} | asked
    return browser.get(f"{table.path}/replay", query_string=query, headers=HTMX | {"Timeglas-Kept": kept})


def test_whatever_changes_a_position_changes_the_revision(ctx, api, app):
    table = stored(ctx, api, WEST)
    ann, token = visitor(app, table.tokens[0]), table.tokens[0]
    last = fetched(ann, table)

    def changes(made=None):
        nonlocal last
        before, last = last, fetched(ann, table, last.headers["Timeglas-Revision"])
        assert last.text.count(BETWEEN) == 2
        assert last.text != before.text
        assert last.headers["Timeglas-Revision"] not in ("", before.headers["Timeglas-Revision"])
        return made

    changes(annotate(table, table.tokens[1], SEQS[1], "Shared"))
    note = changes(annotate(table, token, SEQS[2], "Private", private=True))
    address = f"{table.path}/annotations/{note['id']}"
    changes(ok(api.http.put(address, json={"text": "Edited"}, headers=bearing(token))))
    changes(api.http.delete(address, headers=bearing(token)))
    case = changes(dispute(table, 1, SEQS[1]))
    changes(rule(table, case, "rejected"))
    changes(erase(table, case, "reason", table.tokens[1]))
    changes(whole_game.conclude(ctx, table.id, []))
    changes(ann.set_cookie("timeglas-language", "da"))
    vary(table, token, SEQS[0], "Lower", [(WEST.until(SEQS[0]).table.waiting_for[0], bid(1))])
    assert fetched(ann, table).headers["Timeglas-Revision"] != last.headers["Timeglas-Revision"]


def test_nothing_is_drawn_again_for_what_no_position_shows(ctx, api, app):
    table = stored(ctx, api, WEST)
    ann = visitor(app, table.tokens[0])
    revision = fetched(ann, table).headers["Timeglas-Revision"]
    annotate(table, table.tokens[1], SEQS[1], "Bo's own", private=True)
    assert (
        ann.post(f"{table.path}/stage", data={"at": SEQS[1], "seat": "all"}, headers=HTMX).status_code == 204
    )

    again = fetched(ann, table, revision)
    assert (again.text, again.headers["Timeglas-Revision"]) == ("", revision)


def test_a_running_game_a_running_analysis_and_a_lost_variation_are_not_kept(ctx, api, app):
    running, analysing, ended = (stored(ctx, api, history) for history in (WEST.until(SEQS[-1]), WEST, WEST))
    whole_game.ask(ctx, analysing.id)
    for table, asked in ((running, {}), (analysing, {}), (ended, {"line": "gone"})):
        answer = fetched(visitor(app, table.tokens[0]), table, **asked)
        assert (answer.headers["Timeglas-Revision"], answer.headers["Cache-Control"]) == ("", "no-store")
        assert answer.text.count('id="position"') == 1


def test_only_so_much_is_drawn_for_one_request(ctx, api, app):
    table = stored(ctx, api, WEST)
    assert fetched(visitor(app), table, then=SEQS[:1] * MOST_AHEAD).text.count(BETWEEN) == MOST_AHEAD
    assert fetched(visitor(app), table, then=SEQS[:1] * (MOST_AHEAD + 1)).status_code == 400
    for odd in ("x", "-1", "99999"):
        assert fetched(visitor(app), table, then=odd).status_code < 500
