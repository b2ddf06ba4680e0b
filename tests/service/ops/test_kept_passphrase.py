import httpx
from click.testing import CliRunner

from service.cli import main
from service.ops.hosting.starting import prepare_entrance
from service.settings import Settings
from tests.support.servers import run_timeglas
from viewer.app import create_app


def started(club, passphrase=None, no_passphrase=False):
    """A visitor's status, for each guess, at a web server that is started so."""
    settings = Settings(club.ctx.settings.redis_url, passphrase=passphrase)
    client = create_app(prepare_entrance(settings, no_passphrase=no_passphrase)).test_client()
    return lambda guess="": client.get("/api/v1/server", headers={"Timeglas-Passphrase": guess}).status_code


def test_it_lasts_until_it_is_changed_or_removed_and_is_not_stored_in_words(club, capsys):
    started(club, "three herring")
    assert "herring" not in club.everything()
    status = started(club)
    assert (status(), status("cod"), status("three herring")) == (401, 401, 200)

    started(club, "four cod")
    status = started(club)
    assert (status("three herring"), status("four cod")) == (401, 200)

    assert started(club, no_passphrase=True)() == started(club)() == 200
    assert capsys.readouterr().err.count("The passphrase has been removed") == 1


def test_a_backup_keeps_it(club, other_club):
    started(club, "three herring")
    backup = (
        CliRunner().invoke(main, ["backup", "-", "--redis-url", club.ctx.settings.redis_url]).stdout_bytes
    )
    CliRunner().invoke(main, ["restore", "-", "--redis-url", other_club.ctx.settings.redis_url], input=backup)
    status = started(other_club)
    assert (status(), status("three herring")) == (401, 200)


def test_a_server_that_is_started_without_it_stays_closed_and_its_visitors_stay_in(start_server):
    server = start_server(env={"TIMEGLAS_PASSPHRASE": "three herring"})
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as friend:
        friend.post("/passphrase", data={"passphrase": "three herring"})
        server.env = None
        server.restart()
        assert friend.get("/").status_code == 200
    assert httpx.get(server.url, trust_env=False, timeout=30).status_code == 401
    assert server.output().count("asked of every visitor") == 2


def test_it_cannot_be_both_given_and_removed():
    done = run_timeglas("serve", "--no-passphrase", env={"TIMEGLAS_PASSPHRASE": "three herring"})
    assert (done.returncode, "a passphrase is given too" in done.stderr) == (2, True)
