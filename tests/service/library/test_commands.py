"""`timeglas export`, `import` and `report`."""

import json
import re

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.support.api import Table, bearing, ok
from tests.support.library import annotate, ended_table, foreign_record
from tests.support.servers import run_timeglas

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(club, *arguments, **how):
    return CliRunner().invoke(main, [*arguments, "--redis-url", club.ctx.settings.redis_url], **how)


def test_a_game_goes_from_one_server_to_another(club, other_club, tmp_path):
    table = ended_table(club)
    annotate(table, table.tokens[0], 3, "First")
    assert run(club, "export", f"http://games.test{table.path}/replay?at=3").exit_code == 0
    [file] = tmp_path.iterdir()
    assert file.read_bytes() == club.get(f"{table.path}/record").content
    assert "exists already" in run(club, "export", table.id).stderr

    said = run(other_club, "import", file.name, "--listed").stdout
    copy_id, secret = re.search(r"with 1 note\.\n.*/tables/(\w+)/claim#(\S+)", said).groups()
    assert [game["id"] for game in ok(other_club.get("/library"))["games"]] == [copy_id]
    assert "Unlist" in other_club.browser(Table(other_club, copy_id), secret).get("/library").text

    annotate(table, table.tokens[1], 4, "Second")
    piped = run(other_club, "import", "-", input=run(club, "export", table.id, "-o", "-").stdout_bytes)
    assert piped.stdout == f"-: here already as /tables/{copy_id}; 1 note added.\n"


def test_a_refused_file_does_not_stop_the_others(club, tmp_path):
    (tmp_path / "good.json").write_text(json.dumps(foreign_record()))
    (tmp_path / "cut.json").write_text('{"format": "timeglas-rec')
    done = run(club, "import", "cut.json", "missing.json", "good.json")
    assert done.exit_code == 1
    assert done.stderr.splitlines() == [
        "Error: cut.json: The file is cut off: it stops in the middle, on line 1.",
        "Error: missing.json: No such file or directory",
    ]
    assert "good.json: imported" in done.stdout


@pytest.mark.parametrize("command", ["export", "report"])
def test_only_an_ended_game_is_saved(club, command, tmp_path):
    causes = {club.table("blackrock-city", 2).id: "the game has ended", "nowhere": "no such table"}
    for table_id, cause in causes.items():
        done = run(club, command, table_id, "-o", "saved")
        assert (done.exit_code, cause in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_the_commands_work_on_a_data_folder_with_no_server(tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(foreign_record()))
    folder = "--data-dir", tmp_path / "data"
    table_id = re.search(r"/tables/(\w+)", run_timeglas("import", tmp_path / "game.json", *folder).stdout)[1]
    options = "--title", "Klubaften", "--no-names", "--language", "da", "-o", "-"
    report = run_timeglas("report", table_id, *options, *folder).stdout
    assert "<title>Klubaften</title>" in report
    assert ("Spiller 2" in report, "Søren" in report) == (True, False)


def test_importing_again_corrects_and_lists(club, other_club):
    table = ended_table(club)
    note = annotate(table, table.tokens[0], 3, "Tpyo")
    run(other_club, "import", "-", input=club.get(f"{table.path}/record").content)
    club.http.put(
        f"{table.path}/annotations/{note['id']}", json={"text": "Typo"}, headers=bearing(table.tokens[0])
    )
    said = run(other_club, "import", "-", "--listed", input=club.get(f"{table.path}/record").content).stdout
    assert said.splitlines()[1:] == ["  Notes and variations corrected: 1.", "  It is now listed."]


def test_a_report_warns_of_an_erased_name_and_takes_it(club):
    table = ended_table(club, ("Zelda", "Bo"))
    annotate(table, table.tokens[1], 3, "Zelda was bold")
    ok(club.http.delete(f"{table.path}/names/0", headers=bearing(table.host_token)))
    command = "report", table.id, "--no-names", "-o", "-"
    assert '--replace NAME "Player 1"' in run(club, *command).stderr
    done = run(club, *command, "--replace", "Zelda", "Player 1")
    assert ("Player 1 was bold" in done.stdout, done.stderr) == (True, "")
