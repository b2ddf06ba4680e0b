"""A tournament through the API."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.ops.upkeep.inventory import table_ids
from service.tournaments import limits, rounds
from tests.support import disputes
from tests.support.api import ok, refused
from tests.support.library import guest
from tests.support.tournaments import Night, browser_of, first_seat_wins, ready, sit


def test_a_round_is_seated_played_and_counted(api):
    night = Night.opened(api, 7, table_size=4)
    assert (night.view()["rounds"], set(night.points().values())) == ([], {0})
    four, three = night.seat()
    assert sorted(four.players + three.players) == sorted(night.tokens)
    assert (four.view()["status"], four.view()["seats"], three.view()["seats"]) == ("open", 4, 3)

    first_seat_wins(ready(four))
    assert "Round 1 is still" in refused(night.by_host("rounds"), 409)["message"]
    first_seat_wins(ready(three))
    expected = dict(zip(four.players + three.players, [12, 4, 4, 4, 12, 3, 3], strict=True))
    assert night.points() == expected
    assert [*night.points().values()] == sorted(expected.values(), reverse=True)
    assert disputes.audit(four)["ok"]
    assert len(night.seat()) == 2


def test_a_reserved_seat_is_taken_only_by_its_player_with_a_nonce(api):
    night = Night.opened(api)
    table, other = night.seat()
    seats = f"{table.path}/seats"
    refused(api.post(seats, {"name": "Eve"}), 409)
    for token in (None, night.host_token, other.tokens[0]):
        refused(api.post(seats, {"nonce": "n"}, token), 403)
    refused(api.post(seats, {"nonce": "n"}, Night.opened(api, 1).host_token), 401)
    assert ok(api.get(table.path, other.tokens[0]))["seat"] is None

    assert ok(sit(table, 1, "second"), 201) == {"seat": 1}
    assert table.view()["status"] == "open"
    for _ in range(2):
        assert ok(sit(table, 0, "first"), 201) == {"seat": 0}
    assert table.events()[1]["data"]["nonces"] == ["first", "second"]
    refused(sit(table, 0, "another"), 409)


def test_the_lobby_cannot_undo_the_seating(api, app):
    night = Night.opened(api, 2)
    (table,) = night.seat()
    for token, deed in ((table.tokens[1], "free"), (night.host_token, "free"), (night.host_token, "starts")):
        assert (
            browser_of(app, token).post(f"{table.path}/players/{table.players[1]}/{deed}").status_code == 409
        )


def test_only_the_host_runs_it(api):
    night = Night.opened(api)
    player = night.tokens[night.ids["Ann"]]
    for part, body in (("rounds", {}), ("end", {}), ("swaps", {"one": "a", "other": "b"})):
        for token, status in ((None, 403), (player, 403), (guest(api), 403), ("wrong", 401)):
            refused(api.post(f"{night.path}/{part}", body, token), status)
    refused(api.get(f"{night.path}/disputes", player), 403)
    refused(night.attend(night.ids["Bo"], "left", player), 403)
    refused(night.attend("nobody", "left", night.host_token), 404)
    refused(api.post(f"{night.path}/players", {"name": "Ann again"}, player), 409)
    refused(api.get("/tournaments/nowhere"), 404)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"table_size": 2}, "3 to 5"),
        ({"name": " "}, "blank"),
        ({"name": "x" * 81}, "name"),
        ({"game": "chess"}, "game"),
        ({"options": {"hourglass_seconds": 5}}, "options.hourglass_seconds"),
    ],
)
def test_a_tournament_that_could_not_be_played_is_refused(api, change, cause):
    new = {"name": "Club night", "game": "mare-balticum", "table_size": 4} | change
    assert cause in refused(api.post("/tournaments", new), 400)["message"]


def test_a_bot_fills_in_only_when_the_game_needs_one(api):
    night = Night.opened(api, 1, "mare-balticum", 4, contracts=True)
    assert "two players" in refused(night.by_host("rounds"), 409)["message"]
    night.join("Bo")
    (table,) = night.seat()
    view = ready(table).view()
    assert (view["status"], view["bots"], view["options"]["contracts"]) == (
        "playing",
        [None, None, "easy"],
        True,
    )
    (table,) = Night.opened(api, 5, "mare-balticum", 4).seat()
    assert ready(table).view()["bots"] == [None] * 5


def test_many_presses_at_once_seat_one_round(club):
    night = Night.opened(club, 12)
    with ThreadPoolExecutor(4) as pool:
        statuses = [*pool.map(lambda _: night.by_host("rounds").status_code, range(4))]
    assert sorted(statuses) == [201, 409, 409, 409]
    assert len(night.view()["rounds"]) == 1
    assert sorted(table_ids(club.redis)) == sorted(table.id for table in night.tables())


def test_someone_who_joins_while_a_round_is_worked_out_is_in_it(club, monkeypatch):
    night, seating = Night.opened(club, 3), rounds.next_seating

    def interrupted(*arguments):
        if "Late" not in night.ids:
            night.join("Late")
        return seating(*arguments)

    monkeypatch.setattr(rounds, "next_seating", interrupted)
    assert [len(table.players) for table in night.seat()] == [2, 2]
    assert len(table_ids(club.redis)) == 2


def test_swapped_players_change_tables_and_give_their_nonces_anew(api):
    night = Night.opened(api)
    here, there = night.seat()
    ready(here, [0])
    ok(night.by_host("swaps", {"one": here.players[0], "other": there.players[1]}))
    new_here, new_there = night.tables()
    assert new_here.players == [there.players[1], here.players[1]]
    assert new_there.players == [there.players[0], here.players[0]]
    refused(sit(here, 0), 403)
    assert ready(new_there, [0]).view()["status"] == "open"
    assert ready(new_there, [1]).view()["status"] == "playing"

    late, later = night.join("Late"), night.join("Later")
    for pair in ((late, later), (late, late), (late, new_there.players[0]), (new_here.players[0], "nobody")):
        refused(night.by_host("swaps", dict(zip(("one", "other"), pair, strict=True))), 409)
    ok(night.by_host("swaps", {"one": late, "other": new_here.players[0]}))
    assert night.tables()[0].view()["names"][0] == "Late"


def test_a_swap_that_races_a_tables_start_changes_nothing(api, monkeypatch):
    night, seating = Night.opened(api), rounds.at_table
    here, there = night.seat()

    def interrupted(*arguments):
        monkeypatch.undo()
        ready(there)
        return seating(*arguments)

    monkeypatch.setattr(rounds, "at_table", interrupted)
    refused(night.by_host("swaps", {"one": here.players[0], "other": there.players[0]}), 409)
    assert [table.players for table in night.tables()] == [here.players, there.players]
    assert ready(here).view()["status"] == "playing"


def test_a_no_show_cannot_hold_up_a_table_even_with_the_host_away(api, ctx, skip_time):
    night = Night.opened(api, 3, "mare-balticum", 3)
    (table,) = night.seat()
    start = f"{ready(table, [1, 2]).path}/start"
    refused(api.post(start, {}, table.tokens[1]), 403)
    skip_time(ctx.clock.now() + rounds.GRACE_MS)
    refused(api.post(start, {}, table.tokens[0]), 403)
    view = ok(api.post(start, {}, table.tokens[1]))
    assert (view["status"], view["seat"], view["bots"]) == ("playing", 0, [None, None, "easy"])
    out = [player["id"] for player in night.view()["players"] if player["attendance"] == "sitting_out"]
    assert out == table.players[:1]


def test_nobody_waits_for_one_who_has_left_and_an_empty_table_is_given_up(api):
    night = Night.opened(api, 6, table_size=3)
    table, empty = night.seat()
    ok(night.attend(table.players[2], "left"))
    ok(api.post(f"{ready(table, [0, 1]).path}/start", {}, table.tokens[0]))
    first_seat_wins(table)
    assert ok(api.post(f"{empty.path}/start", {}, night.host_token))["status"] == "abandoned"
    ok(night.attend(empty.players[0], "playing"))
    (again,) = night.seat()
    assert {*again.players} == {*table.players[:2], empty.players[0]}
    refused(api.post(f"{api.open_table('blackrock-city', 2).path}/start", {}), 409)


def test_leaving_resigns_the_game_and_the_host_can_put_in_a_bot_for_one_who_has_gone(api):
    night = Night.opened(api, 3, table_size=3)
    table = ready(*night.seat())
    ok(night.attend(table.players[1], "left"))
    ok(night.attend(table.players[2], "left", night.host_token))
    assert (table.view()["resigned"], table.view()["bots"]) == ([1], [None, "easy", "easy"])


def test_the_host_is_the_arbiter_and_a_later_ruling_changes_the_standings(api):
    night = Night.opened(api)
    first, second = night.play_round()
    ok(night.by_host("end"))
    rejected, case = disputes.dispute(second, 1, 2), disputes.dispute(first, 1, 2)
    disputes.rule(second, rejected, "rejected")
    assert ok(api.get(f"{night.path}/disputes", night.host_token))["disputes"] == [
        {"table": first.id, "id": case["id"], "status": "open"},
        {"table": second.id, "id": rejected["id"], "status": "rejected"},
    ]
    assert night.points()[first.players[0]] == 12
    disputes.rule(first, case, annuls=True)
    assert [night.points()[table.players[0]] for table in (first, second)] == [0, 12]
    for answer in (night.by_host("rounds"), api.post(f"{night.path}/players", {"name": "Late"})):
        assert "has ended" in refused(answer, 409)["message"]


def test_a_host_who_plays_needs_consent_and_stays_the_arbiter_on_resigning(api, app, ctx):
    night = Night.opened(api, 1)
    assert (
        browser_of(app, night.host_token).post(f"{night.path}/players", data={"name": "Hal"}).status_code
        == 303
    )
    (table,) = night.seat()
    host = table.tokens.index(None)
    table.tokens[host] = night.host_token
    case = disputes.dispute(ready(table), 1 - host, 2)
    assert disputes.rule(table, case, "rejected")["proposal"]["needs"] == [1 - host]
    hosts = ctx.store.load(table.id).roster.hosts
    ok(night.attend(table.players[host], "left", night.host_token))
    assert (table.view()["resigned"], ctx.store.load(table.id).roster.hosts) == ([host], hosts)


def test_the_limits(api, monkeypatch):
    for name, limit in {
        "PRESENT": 2,
        "EVER_JOINED": 3,
        "ROUNDS": 1,
        "CHANGES_A_PLAYER": 2,
        "EVENTS": 10,
    }.items():
        monkeypatch.setattr(limits, name, limit)
    night = Night.opened(api, 2)
    ann, bo = night.ids.values()

    def too_many(answer):
        return refused(answer, 429)["message"]

    night.play_round()
    assert "1 rounds" in too_many(night.by_host("rounds"))
    assert "room for 2" in too_many(api.post(f"{night.path}/players", {"name": "Cy"}))
    ok(night.attend(bo, "left"))
    cy = night.join("Cy")
    assert "room for 2" in too_many(night.attend(bo, "playing"))
    ok(night.attend(cy, "left"))
    assert "At most 3" in too_many(api.post(f"{night.path}/players", {"name": "Dea"}))
    for attendance in ("sitting_out", "playing"):
        ok(night.attend(ann, attendance))
    assert "too often" in too_many(night.attend(ann, "sitting_out"))
    ok(night.attend(ann, "sitting_out", night.host_token))
    assert "at most 10 changes" in too_many(night.attend(ann, "playing", night.host_token))
    ok(night.attend(ann, "left"))
