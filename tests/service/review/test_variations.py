import json
import random

import pytest
from msgspec.structs import replace

from events.canonical import canonical
from events.errors import Malformed
from events.people.caller import Caller
from events.table.commands import ExpireHourglass, Move, command_of
from events.table.variation import RUNS_OUT, Ply, for_variation, played
from events.table.view import view
from service.api.variations import Variations
from service.model.ids import new_id
from service.review import notes as game_notes
from service.review.variations import variation
from service.review.variations.exchange import exported, import_writes
from tests.support.api import bearing, ok, refused
from tests.support.games import eventful_game, every_table, finished_game
from tests.support.studio import guest, stored

GAME = finished_game("blackrock-city", 3)
DEAL = GAME.until(2).last.seq
IMPORTER = Caller.holding("an importer")


def bid(seat, number):
    move = {"type": "bid", "healthy": number, "healthy_crossed": 0, "wounded": 0, "wounded_crossed": 0}
    return {"seat": seat, "move": move}


@pytest.fixture
def table(ctx, api):
    return stored(ctx, api, GAME)


def send(table, token, *moves, **more):
    return table.api.post(f"{table.path}/variations", {"seq": DEAL, "moves": moves, **more}, token)


def add(table, token, *moves, **more):
    return ok(send(table, token, *moves, **more), 201)


def post(table, token, line, part, **body):
    return table.api.post(f"{table.path}/variations/{line['id']}/{part}", body, token)


def edit(table, token, line, **parts):
    return table.api.http.put(f"{table.path}/variations/{line['id']}", json=parts, headers=bearing(token))


def remove(table, token, line):
    return table.api.http.delete(f"{table.path}/variations/{line['id']}", headers=bearing(token))


def listing(table, token=None):
    answer = ok(table.api.get(f"{table.path}/variations", token))
    assert Variations().validate(answer) == {}
    return answer


def lines(table, token=None):
    return listing(table, token)["variations"]


def texts(table, token=None):
    return [note["text"] for line in lines(table, token) for note in line["annotations"]]


@pytest.mark.parametrize(("game", "seats", "options"), list(every_table()))
def test_the_games_own_moves_reach_the_games_own_positions(game, seats, options):
    """With clocks, bots, hourglasses and outages. An undo or a ruling is no move, so a new line begins."""
    history = eventful_game(game, seats, options, seed=seats)
    dice, line, compared = random.Random(seats), None, 0
    for step in history.steps()[2:]:
        command = command_of(step[0])
        if line is None or dice.random() < 0.01:
            line = for_variation(history.until(step[0].seq - 1))
        if isinstance(command, Move | ExpireHourglass):
            is_move = isinstance(command, Move)
            ply = Ply(command.seat, command.move) if is_move else Ply(line.table.waiting_for[0], RUNS_OUT)
            line, real = played(line, ply), history.positions[step[0].step - 1]
            assert (line.table.state, line.table.result) == (real.state, real.result)
            compared += 1
        elif step[0].type not in ("TimerRestarted", "SeatHandedOver", "LinkReissued", "TableRestored"):
            line = None
    assert compared > 5


def test_a_whole_game_can_be_repeated_over_the_api_and_the_chain_is_untouched(ctx, api):
    game = finished_game("mare-balticum", 3, {"contracts": True})
    table, steps = stored(ctx, api, game), game.steps()[2:]
    moves = [{"seat": step[0].seat, "move": step[0].data["move"]} for step in steps]
    line = add(table, table.tokens[0], *moves[:100], seq=2)
    for start in range(100, len(moves), 100):
        line = ok(post(table, table.tokens[0], line, "moves", moves=moves[start : start + 100]))

    for ply in (1, 57, len(moves)):
        reached = ok(api.get(f"{table.path}/variations/{line['id']}/position", ply=ply))
        real = view(game.until(steps[ply - 1][-1].seq), "all")
        assert (reached["state"], reached["result"]) == (json.loads(canonical(real["state"])), real["result"])
    assert ctx.store.load(table.id).history.events == game.events


def test_an_illegal_move_is_refused_with_its_rule_and_its_place(table):
    error = refused(send(table, table.tokens[0], bid(0, 2), bid(1, 2)), 422)
    assert (error["rule"], error["message"][:8]) == ("BC-4", "moves.1:")
    assert refused(send(table, table.tokens[0], bid(1, 2)), 422)["rule"] == "BC-3"
    assert refused(send(table, table.tokens[0], bid(0, 2), seq=GAME.last.seq), 422)["rule"] == "BC-15"
    refused(send(table, table.tokens[0], bid(7, 2)), 422)
    refused(send(table, table.tokens[0], bid(0, 2), seq=1), 422)
    refused(send(table, table.tokens[0], {"seat": 0, "move": RUNS_OUT}), 422)
    assert lines(table) == []


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"moves": []}, "1 to 500"),
        ({"moves": [{"seat": 0, "move": {"type": "dance"}}]}, "moves.0.move"),
        ({"moves": [{"seat": "0", "move": {"type": "pass"}}]}, "moves.0.seat"),
        ({"seq": 99_999}, "run from 1"),
        ({"title": "x" * 101}, "at most 100"),
        ({"title": "a\nb"}, "line breaks"),
    ],
)
def test_a_malformed_variation_is_refused_with_its_cause(api, table, parts, cause):
    body = {"seq": DEAL, "moves": [bid(0, 1)]} | parts
    assert cause in refused(api.post(f"{table.path}/variations", body, table.tokens[0]), 400)["message"]


def test_a_running_game_has_none_since_they_would_show_the_bag(api):
    table = api.table("blackrock-city", 2)
    refused(send(table, table.tokens[0], bid(0, 1)), 403)
    assert lines(table, table.tokens[0]) == []


def test_a_fork_hangs_from_its_parent_and_outlives_it(api, table):
    ann, cy = table.tokens[0], guest(api, "Cy")
    first = add(table, ann, bid(0, 1), bid(1, 2), title="Low")
    fork = ok(post(table, cy, first, "forks", ply=1, moves=[bid(1, 3)]), 201)
    assert (fork["parent"], fork["ply"], fork["author"]) == (first["id"], 1, "Cy")
    for token, ply, text in [(ann, 1, "Both"), (ann, 2, "Ann's own"), (cy, 2, "Cy on Ann's")]:
        ok(post(table, token, first, "annotations", ply=ply, text=text), 201)
    assert ok(api.get(f"{table.path}/annotations"))["annotations"] == []

    refused(edit(table, cy, first, title="Mine"), 403)
    refused(remove(table, cy, first), 403)
    assert remove(table, table.host_token, first).status_code == 204
    (left,) = lines(table)
    assert (left["parent"], left["moves"], texts(table)) == (None, [bid(0, 1), bid(1, 3)], ["Both"])
    assert [note["text"] for note in listing(table)["stray_annotations"]] == ["Cy on Ann's"]


def test_a_private_variation_and_its_notes_reach_nobody_else(ctx, table):
    ann, version = table.tokens[0], ctx.store.load(table.id).version
    line = add(table, ann, bid(0, 1), private=True)
    note = ok(post(table, ann, line, "annotations", ply=1, text="Mine"), 201)
    assert ok(post(table, ann, line, "forks", ply=1, moves=[bid(1, 2)]), 201)["private"]
    shared = table.api.http.put(
        f"{table.path}/annotations/{note['id']}", json={"private": False}, headers=bearing(ann)
    )
    refused(shared, 409)
    refused(post(table, table.host_token, line, "annotations", ply=1, text="Peek"), 404)
    assert listing(table, table.host_token) == {"variations": [], "stray_annotations": []}
    assert ctx.store.load(table.id).version == version

    ok(edit(table, ann, line, private=False))
    ok(post(table, ann, line, "annotations", ply=1, text="Ours"), 201)
    assert texts(table) == ["Ours"]
    ok(edit(table, ann, line, private=True))
    assert listing(table) == {"variations": [], "stray_annotations": []}
    assert texts(table, ann) == ["Mine", "Ours"]


def test_a_request_that_is_sent_again_changes_nothing_more(table):
    ann = table.tokens[0]
    line = add(table, ann, bid(0, 1), key="one")
    assert add(table, ann, bid(0, 1), key="one") == line
    ok(post(table, ann, line, "moves", moves=[bid(1, 2)], version=line["version"]))
    refused(post(table, ann, line, "moves", moves=[bid(1, 2)], version=line["version"]), 409)
    assert [len(each["moves"]) for each in lines(table)] == [2]


def test_the_limits_and_a_closed_table_hold(api, table, monkeypatch):
    monkeypatch.setattr(variation, "VARIATIONS_AN_AUTHOR", 1)
    monkeypatch.setattr(variation, "MOVES_A_TABLE", 2)
    add(table, table.tokens[0], bid(0, 1))
    refused(send(table, table.tokens[0], bid(0, 2), private=True), 429)
    refused(send(table, table.tokens[1], bid(0, 2), bid(1, 1)), 429)
    api.http.put(f"{table.path}/guests", json={"closed_to_guests": True}, headers=bearing(table.host_token))
    refused(send(table, guest(api, "Cy"), bid(0, 2)), 403)
    refused(send(table, None, bid(0, 2)), 403)


def test_shared_variations_travel_with_their_notes_and_nothing_withdrawn_comes_back(ctx, table):
    ann = table.tokens[0]
    first = add(table, ann, bid(0, 1), bid(1, 2), title="Low")
    fork = ok(post(table, ann, first, "forks", ply=1, moves=[bid(1, 3)]), 201)
    ok(post(table, ann, fork, "annotations", ply=2, text="Why?", question=True), 201)
    add(table, ann, bid(0, 4), private=True)
    here = ctx.store.load(table.id)
    record = {"annotations": game_notes.exported(ctx, here), "variations": exported(ctx, here)}
    assert record["annotations"] == []
    assert [len(line["annotations"]) for line in record["variations"]] == [0, 1]

    elsewhere = replace(here, id=new_id())
    added = import_writes(ctx, elsewhere, record, IMPORTER)
    assert (added.notes, added.variations) == (1, 2)
    assert exported(ctx, ctx.store.create(elsewhere, added.writes)) == record["variations"]
    remove(table, ann, fork)
    assert import_writes(ctx, here, record, IMPORTER).writes == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"moves": [bid(0, 1), bid(1, 1)]}, r"variations\.0: moves\.1: Another gang"),
        ({"moves": "all"}, r"variations\.0\.moves"),
        ({"seq": 99_999}, r"variations\.0"),
        ({"seat": 3}, r"variations\.0"),
        ({"annotations": [{"ply": 2, "text": "Beyond"}]}, r"variations\.0\.annotations\.0\.ply"),
        ({"annotations": [{"ply": 1}]}, r"variations\.0\.annotations\.0"),
    ],
)
def test_a_records_variations_are_checked_again(ctx, table, fault, cause):
    record = {"annotations": [], "variations": [{"seq": DEAL, "moves": [bid(0, 1)]} | fault]}
    with pytest.raises(Malformed, match=cause):
        import_writes(ctx, ctx.store.load(table.id), record, IMPORTER)
