from concurrent.futures import ThreadPoolExecutor

import pytest

from events.games import GAMES
from events.people.caller import Caller
from events.record.building import import_id
from events.record.reading import read_record
from events.record.verifying import verify_record
from events.table.commands import Abandon, Start
from events.table.history import History
from service.review.presentation import close_to_guests
from tests.support.api import Table, bearing, ok, refused
from tests.support.games import DAWN, eventful_game, seed_from
from tests.support.library import annotate, ended_table, foreign_record, guest, notes_at, send
from tests.support.records import SERVER, STRANGER, record_of


def export(api, table_id):
    return ok(api.get(f"/tables/{table_id}/record"))


def words(notes):
    return [(note["seq"], note["text"], note["author"]) for note in notes]


def remove_note(api, table_id, note, token):
    return api.http.delete(f"/tables/{table_id}/annotations/{note['id']}", headers=bearing(token))


def test_a_record_waits_for_the_end(club):
    table = club.table("blackrock-city", 2)
    for token in (None, table.host_token, table.tokens[0]):
        refused(club.get(f"{table.path}/record", token), 403)
    assert club.browser().get(f"{table.path}/record").status_code == 403


def test_a_record_verifies_and_holds_no_token_or_private_note(club):
    table = ended_table(club)
    annotate(table, table.tokens[0], 3, "for all")
    annotate(table, table.tokens[0], 3, "for me alone", private=True)
    answer = club.get(f"{table.path}/record", table.tokens[0])
    record = read_record(answer.content)
    report = verify_record(record, public_key=ok(club.get("/server"))["public_key"])
    assert all(check.ok and check.checked for check in report.checks)
    assert (record["names"], words(record["annotations"])) == (["Ann", "Bo"], [(3, "for all", "Ann")])
    assert not any(secret in answer.text for secret in ("for me alone", table.host_token, *table.tokens))
    assert club.browser().get(f"{table.path}/record").data == answer.content


def test_an_import_has_the_same_positions_and_keeps_its_signature_for_good(club, other_club):
    table = ended_table(club)
    annotate(table, table.tokens[1], 3, "Two\nlines", mark="!?", rings=["tin-cup"])
    annotate(table, guest(club, "Gus"), 5, "From a guest")
    ok(club.post(f"{table.path}/disputes", {"seq": 5, "reason": "Too fast"}, table.tokens[0]), 201)
    record = export(club, table.id)

    made = ok(send(other_club, record, guest(other_club, "Ida")), 201)
    assert made == {"id": import_id(record), "notes_added": 2, "notes_refused": False}
    copy = Table(other_club, made["id"])
    for seq in range(1, len(record["events"]) + 1):
        here, there = table.view(at=seq), copy.view(at=seq)
        assert there["receipt"] is None
        assert all(here[part] == there[part] for part in ("state", "seq", "names", "result", "status"))

    again = export(other_club, copy.id)
    assert again | {"seal": None} == record | {"seal": None}
    assert again["seal"]["public_key"] == ok(other_club.get("/server"))["public_key"]
    assert verify_record(again, public_key=record["public_key"]).ok
    assert ok(send(club, again, guest(club)))["id"] == table.id


@pytest.mark.parametrize(
    "history",
    [
        lambda: eventful_game("mare-balticum", 3, {"contracts": True}, seed=1),
        lambda: eventful_game("blackrock-city", 4, seed=2),
        lambda: eventful_game("blackrock-city", 2, seed=3),
    ],
)
def test_games_with_bots_timers_and_reversals_come_in_whole(club, history):
    record = record_of(history())
    table_id = ok(send(club, record, guest(club)), 201)["id"]
    again = export(club, table_id)
    assert again["events"] == record["events"]
    assert verify_record(again, public_key=SERVER.public_key).ok
    for page in ("", "/replay", "/audit", "/report"):
        assert club.browser().get(f"/tables/{table_id}{page}").status_code == 200


def test_an_import_is_marked_on_its_table_its_replay_and_its_audit(club):
    table_id = ok(send(club, foreign_record(), guest(club)), 201)["id"]
    for page in ("", "/replay", "/audit"):
        shown = club.browser().get(f"/tables/{table_id}{page}").text
        assert "An imported game." in shown
        assert "signed elsewhere" in shown
        assert SERVER.public_key in shown
    assert "An imported game." not in club.browser().get(ended_table(club).path).text


def test_importing_needs_a_guests_token(club):
    table = ended_table(club)
    for token in (None, "made-up", table.tokens[0]):
        refused(send(club, foreign_record(), token), 401)


def test_a_record_that_names_a_table_here_cannot_overwrite_it(club):
    table = ended_table(club)
    before = export(club, table.id)
    game = GAMES["blackrock-city"]
    opened = History.begin(table.id, seed_from(1), game, 2, game.options.load({}), DAWN)
    impostor = opened.after(Start(("", ""), (None, None)), DAWN).after(Abandon("agreed"), DAWN)
    assert ok(send(club, record_of(impostor), guest(club)), 201)["id"] != table.id
    # As after a restore: this server's own signature, on a game that went another way.
    ours = record_of(impostor, signer=club.ctx.signer)
    assert ok(send(club, ours, guest(club)), 201)["id"] != table.id
    assert export(club, table.id) == before


def test_importing_again_adds_only_the_notes_that_are_lacking(club, other_club):
    table, importer = ended_table(club), guest(other_club)
    for text in ("kept", "erased there"):
        annotate(table, table.tokens[0], 3, text)
    copy_id = ok(send(other_club, export(club, table.id), importer), 201)["id"]
    [erased] = [note for note in notes_at(other_club, copy_id) if note["text"] == "erased there"]
    assert remove_note(other_club, copy_id, erased, importer).is_success
    ok(other_club.http.delete(f"/tables/{copy_id}/names/0", headers=bearing(importer)))

    annotate(table, table.tokens[0], 4, "new from a player")
    annotate(table, guest(club, "Gus"), 5, "new from a guest")
    record = export(club, table.id)
    assert ok(send(other_club, record, guest(other_club)))["notes_added"] == 2
    assert ok(send(other_club, record, importer))["notes_added"] == 0
    assert words(notes_at(other_club, copy_id)) == [
        (3, "kept", "Anon 1"),
        (4, "new from a player", "Anon 1"),
        (5, "new from a guest", "Gus"),
    ]
    assert "Ann" not in other_club.everything()
    assert "erased there" not in other_club.everything()


def test_only_the_first_importer_gets_any_rights(club):
    record, first, second = foreign_record(annotations=[{"seq": 3, "text": "Hm"}]), guest(club), guest(club)
    played = ended_table(club)
    copy_id = ok(send(club, record, first), 201)["id"]
    for table_id, again in ((copy_id, record), (played.id, export(club, played.id))):
        assert ok(send(club, again, second, listed=True))["id"] == table_id
        refused(
            club.http.put(f"/tables/{table_id}/listing", json={"listed": True}, headers=bearing(second)), 403
        )
        refused(club.http.delete(f"/tables/{table_id}/names/0", headers=bearing(second)), 403)
    [note] = notes_at(club, copy_id)
    refused(remove_note(club, copy_id, note, second), 403)
    assert ok(club.get("/library", second))["games"] == []

    ok(club.http.put(f"/tables/{copy_id}/listing", json={"listed": True}, headers=bearing(first)))
    assert [game["id"] for game in ok(club.get("/library"))["games"]] == [copy_id]
    assert remove_note(club, copy_id, note, first).is_success


def test_a_record_is_no_way_round_a_table_closed_to_guests(club):
    table = ended_table(club)
    close_to_guests(club.ctx, table.id, Caller.holding(table.host_token), True)
    record = STRANGER.seal(export(club, table.id) | {"annotations": [{"seq": 3, "text": "Let me in"}]})
    assert ok(send(club, record, guest(club))) == {"id": table.id, "notes_added": 0, "notes_refused": True}
    assert notes_at(club, table.id) == []


def test_imports_at_the_same_time_make_one_table_and_count_each_note_once(club):
    tokens = [guest(club) for _ in range(6)]
    for notes, statuses in ((1, [200] * 5 + [201]), (3, [200] * 6)):
        record = foreign_record(annotations=[{"seq": 3, "text": f"Note {n}"} for n in range(notes)])
        had = len(notes_at(club, import_id(record))) if 201 not in statuses else 0
        with ThreadPoolExecutor(6) as pool:
            answers = list(pool.map(lambda token, record=record: send(club, record, token), tokens))
        assert sorted(answer.status_code for answer in answers) == statuses
        assert sum(answer.json()["notes_added"] for answer in answers) == notes - had
