"""What makes the system start the server at boot: a systemd unit, or a launchd job on macOS."""

import plistlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

SYSTEMD_FILE = "/etc/systemd/system/timeglas.service"
LAUNCHD_FILE = "/Library/LaunchDaemons/timeglas.plist"


@dataclass(frozen=True)
class Job:
    command: Sequence[str]
    user: str
    environment: Mapping[str, str]
    data_dir: Path
    has_low_port: bool


def systemd_unit(job: Job) -> str:
    # Only a command's arguments have their variables expanded.
    program, *arguments = job.command
    command = " ".join(map(_quoted, [program, *(word.replace("$", "$$") for word in arguments)]))
    lines = [
        "[Unit]",
        "Description=Timeglas board game server",
        "Wants=network-online.target time-sync.target",
        "After=network-online.target time-sync.target",
        f"RequiresMountsFor={_quoted(str(job.data_dir))}",
        "",
        "[Service]",
        f"User={job.user}",
        *(f"Environment={_quoted(f'{name}={value}')}" for name, value in job.environment.items()),
        f"ExecStart={command}",
        "Restart=on-failure",
        "RestartSec=30",
        "# It stops its own children, the store last.",
        "KillMode=mixed",
        "NoNewPrivileges=yes",
        *(["AmbientCapabilities=CAP_NET_BIND_SERVICE"] if job.has_low_port else []),
        "",
        "[Install]",
        "WantedBy=multi-user.target",
    ]
    return "\n".join(lines) + "\n"


def systemd_steps(printing: str) -> list[str]:
    return [
        f"{printing} | sudo tee {SYSTEMD_FILE} >/dev/null",
        "sudo systemctl daemon-reload && sudo systemctl enable timeglas && sudo systemctl restart timeglas",
        "journalctl -u timeglas -f    # what it prints",
    ]


def launchd_job(job: Job) -> str:
    """macOS lets any user listen on a low port of every interface."""
    log = str(job.data_dir / "timeglas.log")
    return plistlib.dumps(
        {
            "Label": "timeglas",
            "ProgramArguments": list(job.command),
            "UserName": job.user,
            "EnvironmentVariables": dict(job.environment),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": 30,
            # Or launchd throttles its CPU and its disk, and moves wait.
            "ProcessType": "Interactive",
            "StandardOutPath": log,
            "StandardErrorPath": log,
        }
    ).decode()


def launchd_steps(printing: str, making_folder: str) -> list[str]:
    return [
        making_folder,
        f"{printing} | sudo tee {LAUNCHD_FILE} >/dev/null",
        f"sudo launchctl bootstrap system {LAUNCHD_FILE}",
    ]


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%").replace("\n", "\\n")
    return f'"{escaped}"'
