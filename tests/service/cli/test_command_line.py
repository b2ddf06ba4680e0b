import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from service.cli import main
from service.cli.options import address_options, chosen_host, store_options
from service.version import VERSION
from tests.support.servers import ROOT, run_timeglas


@click.command()
@address_options
@store_options
def read_flags(host, lan, **others):
    return {"host": chosen_host(host, lan), **others}


def flags(*arguments, **env):
    return CliRunner().invoke(read_flags, arguments, env=env, standalone_mode=False)


def test_the_version_is_printed():
    assert CliRunner().invoke(main, ["--version"]).output == f"timeglas {VERSION}\n"


def test_the_command_line_itself_imports_nothing_heavy():
    program = "import sys, service.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert not {"flask", "redis", "rq", "gunicorn", "gevent", "rattler"} & set(modules)


@pytest.mark.parametrize("command", ["serve", "web", "worker"])
def test_every_server_flag_is_also_a_variable(command):
    options = main.get_command(click.Context(main), command).params
    assert [option.envvar for option in options] == [f"TIMEGLAS_{option.name.upper()}" for option in options]


def test_variables_are_read_and_flags_win(tmp_path):
    read = flags("--port", "9001", TIMEGLAS_PORT="9000", TIMEGLAS_DATA_DIR=str(tmp_path), TIMEGLAS_LAN="1")
    assert read.return_value == {
        "host": "0.0.0.0",
        "port": 9001,
        "public_url": None,
        "data_dir": tmp_path.resolve(),
        "redis_url": None,
    }


def test_between_host_and_lan_the_flag_wins_over_the_variable():
    assert flags("--lan", TIMEGLAS_HOST="127.0.0.2").return_value["host"] == "0.0.0.0"
    assert flags("--host", "127.0.0.2", TIMEGLAS_LAN="1").return_value["host"] == "127.0.0.2"


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Games.Example.org:443/", "https://games.example.org"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_the_public_url_is_written_as_a_browser_writes_its_origin(given, origin):
    assert flags("--public-url", given).return_value["public_url"] == origin


@pytest.mark.parametrize(
    "arguments",
    [
        ["--port", "eighty"],
        ["--port", "70000"],
        ["--host", "127.0.0.1:8000"],
        ["--host", ""],
        ["--lan", "--host", "127.0.0.2"],
        ["--data-dir", ""],
        ["--public-url", "games.example.org"],
        ["--public-url", "https://games.example.org/timeglas"],
        ["--public-url", "https://games.example.org:99999"],
        ["--redis-url", "127.0.0.1:1"],
        ["--redis-url", "http://:herring@127.0.0.1:1"],
        ["--redis-url", "redis://:herring/x@127.0.0.1:1"],
        ["--redis-url", "redis://:herring#x@127.0.0.1:1"],
        ["--redis-url", "redis://:herring@127.0.0.1:1/games"],
        ["--redis-url", "redis://:herring@127.0.0.1:1?colour=red"],
    ],
    ids=" ".join,
)
def test_a_bad_value_gets_one_line_that_names_its_flag(arguments, tmp_path):
    result = CliRunner().invoke(main, ["serve", "--data-dir", str(tmp_path), "--port", "0", *arguments])
    assert result.exit_code == 2
    [line] = result.output.splitlines()
    assert line.startswith(f"Error: Invalid value for '{arguments[0]}'")
    assert "herring" not in line


def test_ctrl_c_before_anything_is_imported_gives_no_traceback(tmp_path):
    (tmp_path / "click.py").write_text("raise KeyboardInterrupt")
    command, env = [sys.executable, "-m", "service"], {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr.strip()) == (1, "Aborted!")


def test_a_command_works_in_an_ascii_locale(club):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    sample, store = (
        "service/library/samples/blackrock-city.json",
        ["--redis-url", club.ctx.settings.redis_url],
    )
    for command in (["import", sample], ["tables"]):
        done = run_timeglas(*command, *store, env=ascii_only)
        assert (done.returncode, done.stderr) == (0, "")
