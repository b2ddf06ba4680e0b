import pytest

from service.ops.hosting.console import HostingError
from service.ops.hosting.outside_redis import require_fit_to_serve, require_reachable
from service.settings import Settings
from service.store.connection import connect
from tests.support.api import Api
from tests.support.servers import free_port, run_timeglas, running_redis, wait_until
from tests.support.workers import with_bots

DURABLE = ["--appendonly", "yes", "--appendfsync", "always"]


@pytest.mark.parametrize("command", [["serve", "--port", 0], ["web", "--port", 0], ["worker"]], ids=str)
def test_an_unreachable_redis_gets_one_line_without_its_password(command):
    port = free_port()
    result = run_timeglas(*command, env={"TIMEGLAS_REDIS_URL": f"redis://ann:herring@127.0.0.1:{port}/0"})
    assert (result.returncode, result.stdout) == (1, "")
    assert (
        result.stderr
        == f"Error: Cannot reach Redis at 127.0.0.1:{port}: Connection refused. Check --redis-url.\n"
    )


def test_a_wrong_password_is_named_as_the_cause_but_not_shown():
    with running_redis("--requirepass", "salmon") as url:
        require_reachable(f"{url}?password=salmon")
        with pytest.raises(HostingError, match="wants another user name or password") as refusal:
            require_reachable(f"{url}?password=herring")
    assert "herring" not in refusal.value.message


@pytest.mark.parametrize(
    ("configuration", "warning"),
    [
        (["--appendfsync", "always"], "is not durable"),
        (["--appendonly", "yes"], "is not durable"),
        ([*DURABLE, "--maxmemory-policy", "allkeys-lru"], "may evict games"),
        ([*DURABLE, "--rename-command", "CONFIG", ""], "does not tell how it is set up"),
    ],
)
def test_a_redis_that_can_lose_games_is_refused_unless_that_is_accepted(configuration, warning):
    with running_redis(*configuration) as url:
        with pytest.raises(HostingError, match=f"{warning}.* pass --allow-unsafe-redis"):
            require_fit_to_serve(Settings(url))
        require_fit_to_serve(Settings(url, allow_unsafe_redis=True))


@pytest.mark.parametrize(
    "command",
    [["serve", "--port", 0], ["web", "--port", 0], ["worker"], ["worker", "--queue", "bots"]],
    ids=str,
)
def test_no_role_starts_on_one(command, redis_url):
    result = run_timeglas(*command, "--redis-url", redis_url)
    assert (result.returncode, "is not durable" in result.stderr) == (1, True)


def test_a_durable_redis_is_used_without_a_word(capsys):
    with running_redis(*DURABLE) as url:
        require_fit_to_serve(Settings(url))
    assert capsys.readouterr().err == ""


def test_a_user_without_channels_is_refused_with_rights_that_are_enough(start_server):
    with running_redis() as url, connect(url) as admin:
        admin.execute_command("ACL SETUSER ann on >herring ~* +@all")
        as_ann = f"{url}?username=ann&password=herring"
        with pytest.raises(HostingError, match="Give it: ") as refusal:
            require_reachable(as_ann)

        admin.execute_command(
            f"ACL SETUSER ann reset on >herring {refusal.value.message.partition('it: ')[2]}"
        )
        server = start_server(redis_url=as_ann)
        table = with_bots(Api(server.url), "blackrock-city", ["easy", "easy"], bot_pause_ms=0)
        wait_until(lambda: table.view()["status"] == "finished")
        server.stop()
        assert [entry["reason"] for entry in admin.acl_log()] == ["channel"]
