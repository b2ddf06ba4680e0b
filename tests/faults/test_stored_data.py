"""The data folder and the backup that the first two formats wrote. Every later version must open them."""

import json
import shutil
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from events.record.verifying import verify_record
from service.cli import main
from service.ops.hosting.data_folder import FORMAT_VERSION
from tests.support.api import Api, Table, ok
from tests.support.disputes import audit, disputes, pass_to_the_end, record, refusals
from tests.support.servers import wait_until


@pytest.fixture(params=[1, 2])
def stored(request):
    return Path(__file__).parents[1] / f"fixtures/format-{request.param}/server"


@pytest.fixture
def known(stored):
    return json.loads((stored / "known.json").read_text())


def all_is_there(api, known):
    tables = {name: Table(api, **table) for name, table in known["tables"].items()}
    assert ok(api.get("/server"))["public_key"] == known["public_key"]
    for name, table in tables.items():
        assert audit(table)["ok"]
        if receipt := known["receipts"][name]:
            # The people's head moves on by itself, as when a request lapses.
            assert table.view(at=receipt["seq"])["receipt"] | {"people": None} == receipt | {"people": None}

    finished, running = tables["finished"], tables["running"]
    assert finished.view()["result"] == known["result"]
    assert verify_record(record(finished), public_key=known["public_key"]).ok
    notes = ok(api.get(f"{finished.path}/annotations", finished.tokens[0]))["annotations"]
    assert [note["text"] for note in notes] == ["A bold opening.", "For my eyes only."]
    assert [case["status"] for case in disputes(finished) + disputes(running)] == ["upheld", "open"]
    assert len(refusals(finished)) == 1
    # What an earlier engine found is made again when it is asked for.
    assert api.post(f"{finished.path}/analysis").status_code in (200, 202)
    assert [one["id"] for one in ok(api.get(f"{finished.path}/branches"))["branches"]] == [
        tables["branch"].id
    ]
    assert tables["imported"].id in api.get("/library").text
    assert tables["waiting"].view()["names"] == ["Søren"]
    later = {"seq": 2, "text": "Years later.", "private": True}
    ok(api.post(f"{finished.path}/annotations", later, known["guest"]), 201)
    ok(api.get(running.path, known["operator"]))
    return tables


def test_serve_opens_the_folder_and_the_games_go_on(stored, known, start_server, tmp_path):
    folder = shutil.copytree(stored / "data", tmp_path / "data")
    server = start_server(data_dir=folder)
    tables = all_is_there(Api(server.url), known)
    assert json.loads((folder / "timeglas.json").read_text())["version"] == FORMAT_VERSION
    running, timed = tables["running"], tables["timed"]
    assert "Held og lykke!" in httpx.get(server.url + running.path, trust_env=False, timeout=30).text

    wait_until(lambda: ok(Api(server.url).get(f"{tables['finished'].path}/analysis"))["players"], timeout=120)
    # The workers find their work: timers that were missed start again.
    for table in (running, timed):
        wait_until(lambda table=table: "TimerRestarted" in [event["type"] for event in table.events()])
    before = running.view()
    running.play(until=lambda view: view["state"]["round"] > before["state"]["round"])
    assert audit(running)["ok"]
    pass_to_the_end(timed)
    assert verify_record(record(timed), [{"table": timed.id, "receipts": [known["receipts"]["timed"]]}]).ok
    assert tables["waiting"].sit("Bo") == 1
    assert "Warning" not in server.output()


def test_the_backup_is_restored(stored, known, club):
    url = club.ctx.settings.redis_url
    result = CliRunner().invoke(main, ["restore", str(stored / "games.backup"), "--redis-url", url])
    assert result.exit_code == 0, result.output
    assert all_is_there(club, known)["running"].events()[-1]["type"] == "TableRestored"
