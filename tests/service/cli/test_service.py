"""`timeglas service`, and compose.yaml: the two ways in which a system starts the server."""

import json
import plistlib
import shlex
import shutil
import subprocess

import click
import pytest
from click.testing import CliRunner

from service.cli import main
from service.ops.hosting.installation import program as this_program
from tests.support.proxy import program
from tests.support.servers import ROOT

AWKWARD = 'our games 100% "$HOME" ø'


def printed(*flags, **env):
    return CliRunner().invoke(main, ["service", *map(str, flags)], env=env)


def test_systemd_accepts_the_unit(tmp_path):
    assert shutil.which("systemd-analyze"), "This test needs systemd-analyze: apt install systemd"
    result = printed(
        "--data-dir", tmp_path / AWKWARD, "--domain", "games.example.org", TIMEGLAS_KEEP_BACKUPS="30"
    )
    (tmp_path / "timeglas.service").write_text(result.stdout, encoding="utf-8")
    done = subprocess.run(
        ["systemd-analyze", "verify", "--man=no", tmp_path / "timeglas.service"],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "timeglas.service" in done.stdout + done.stderr) == (0, False), done.stderr

    lines = dict(line.split("=", 1) for line in result.stdout.splitlines() if "=" in line)
    command = shlex.split(lines["ExecStart"].replace("%%", "%").replace("$$", "$"))
    flags = [f"--data-dir={tmp_path / AWKWARD}", "--domain=games.example.org", "--keep-backups=30"]
    assert command == [*this_program(), "serve", *flags]
    assert lines["AmbientCapabilities"] == "CAP_NET_BIND_SERVICE"
    assert f"{shlex.join([*this_program(), 'service', *flags])} | sudo tee /etc/systemd/" in result.stderr
    assert not (tmp_path / AWKWARD).exists()


def test_on_macos_it_is_a_launchd_job(tmp_path, monkeypatch):
    monkeypatch.setattr("service.cli.service.sys", type("Mac", (), {"platform": "darwin"}))
    result = printed("--data-dir", tmp_path / AWKWARD, "--lan", "--rate-limits", "off")
    job = plistlib.loads(result.stdout_bytes)
    assert job["ProgramArguments"][-4:] == [
        "serve",
        f"--data-dir={tmp_path / AWKWARD}",
        "--lan",
        "--rate-limits=off",
    ]
    assert "launchctl bootstrap" in result.stderr


def test_it_holds_no_secret_and_no_right_that_is_not_needed(tmp_path):
    refused = printed("--data-dir", tmp_path, TIMEGLAS_PASSPHRASE="herring")
    assert (refused.exit_code, str(tmp_path / "timeglas.toml") in refused.output) == (1, True)
    (tmp_path / "timeglas.toml").write_text('passphrase = "herring"\nport = 8123')
    unit = printed("--data-dir", tmp_path)
    assert unit.exit_code == 0
    assert not any(word in unit.output + refused.output for word in ("herring", "8123", "Capabilities"))


@pytest.mark.parametrize("role", ["web", "worker"])
def test_compose_passes_every_setting_to_its_container(role):
    variables = {option.envvar for option in main.get_command(click.Context(main), role).params}
    # Compose decides these itself: where a container listens and keeps things, and what it runs.
    fixed = {
        f"TIMEGLAS_{name}" for name in ("HOST", "LAN", "PORT", "REDIS_URL", "DATA_DIR", "BACKUP_DIR", "QUEUE")
    }
    given = {name: f"/{name.lower()}" for name in variables}
    command = [program("docker-compose", "docker-compose"), "config", "--format", "json"]
    container = json.loads(subprocess.check_output(command, cwd=ROOT, env=given))["services"][role]

    assert {name: container["environment"].get(name) for name in variables - fixed} == {
        name: given[name] for name in variables - fixed
    }
    mounts = {volume["target"]: volume["source"] for volume in container["volumes"]}
    assert mounts[container["environment"]["TIMEGLAS_BACKUP_DIR"]] == given["TIMEGLAS_BACKUP_DIR"]
