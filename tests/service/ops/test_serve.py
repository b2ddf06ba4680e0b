import signal
import socket

import httpx
import pytest
from rq import Worker

from service.jobs.queues import QUEUES
from service.store.connection import connect
from tests.support.processes import children_named, descendants, is_alive
from tests.support.servers import run_timeglas, running_redis, wait_until

pytestmark = pytest.mark.slow


def refusal(*arguments):
    result = run_timeglas("serve", *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def all_workers(server):
    workers = children_named(server, "worker_processes")
    return len(workers) == sum(queue.workers for queue in QUEUES.values()) and workers


def test_each_queue_gets_its_workers_at_its_niceness(server):
    usual = descendants(server)[0].nice()
    forks = {worker.pid: worker for worker in wait_until(lambda: all_workers(server))}
    with connect(server.redis_url) as redis:

        def registered():
            return [worker for worker in Worker.all(redis) if worker.pid in forks]

        wait_until(lambda: len(registered()) == len(forks))
        found = [(worker.queue_names()[-1], forks[worker.pid].nice()) for worker in registered()]
    assert sorted(found) == sorted(
        (name, min(usual + queue.niceness, 19))
        for name, queue in QUEUES.items()
        for _ in range(queue.workers)
    )


def test_workers_do_not_outlive_their_parent_and_come_back_with_it(start_server):
    server = start_server()
    first = wait_until(lambda: all_workers(server))
    first[0].parent().kill()
    wait_until(lambda: not any(map(is_alive, first)))
    wait_until(lambda: all_workers(server))
    assert server.output().count("starting it again") == 1


def test_a_folder_in_use_gets_one_line(server):
    line = refusal("--data-dir", server.data_dir, "--port", server.port)
    assert f"{server.data_dir} is in use by another Timeglas (process {server.process.pid})" in line
    assert httpx.get(f"{server.url}/healthz").status_code == 200


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--data-dir", tmp_path, "--port", port)


def test_a_file_in_place_of_the_folder_gets_one_line(tmp_path):
    (tmp_path / "games").touch()
    assert "as the data folder: it is a file" in refusal("--data-dir", tmp_path / "games", "--port", 0)


def test_it_answers_once_it_has_printed_its_address_and_says_nothing_else(start_server):
    server = start_server("--lan", env={"TIMEGLAS_PUBLIC_URL": "https://games.example.org/"})
    assert httpx.get(f"{server.url}/healthz").status_code == 200
    assert server.stop(signal.SIGTERM) == 0
    assert [line for line in server.output().splitlines() if "Installing" not in line] == [
        "Timeglas is running.",
        f"  Open           {server.url}",
        "  Other devices  https://games.example.org",
        "  Passphrase     none, so anyone who can reach it may come in; see --passphrase",
        f"  Games kept in  {server.data_dir}",
        f"  Backups        daily, in {server.data_dir / 'backups'}",
        "Press Ctrl-C to stop.",
        "",
        "Timeglas has stopped.",
    ]


def test_web_and_worker_run_apart_on_an_outside_redis(start_server):
    with running_redis("--requirepass", "herring") as url:
        web = start_server(command="web", redis_url=f"{url}?password=herring")
        worker = start_server(command="worker", redis_url=web.redis_url)
        assert httpx.get(f"{web.url}/healthz").status_code == 200
        assert children_named(web, "worker_processes") == []
        wait_until(lambda: all_workers(worker))
        for role in (web, worker):
            started = descendants(role)
            assert not any("herring" in " ".join(process.cmdline()) for process in started)
            assert role.stop() == 0
            wait_until(lambda started=started: not any(map(is_alive, started)))
            assert "herring" not in role.output()
            assert "Traceback" not in role.output()
