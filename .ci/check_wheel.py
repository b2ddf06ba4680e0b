"""Builds the wheel, installs it outside the checkout, and checks that `timeglas serve` works from there.

It does so with the pinned packages, and with the oldest that pyproject.toml allows.
Given a requirement such as `git+file:///path/to/checkout`, it installs and checks that instead.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import httpx

from events.games import GAMES

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("TIMEGLAS_", "PYTHON"))
}


def build(folder: Path) -> str:
    subprocess.run([*UV, "build", "--python", sys.executable, "--out-dir", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    tracked = subprocess.check_output(
        ["git", "ls-files", "events", "service", "viewer", "templates"], cwd=ROOT
    )
    wanted = {re.sub("^templates/", "viewer/templates/", name) for name in tracked.decode().splitlines()}
    missing = wanted - set(zipfile.ZipFile(wheel).namelist())
    assert not missing, f"The wheel lacks {sorted(missing)}"
    return str(wheel)


def install(requirement: str, venv: Path, *choice: str | Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip_install = [*UV, "pip", "install", "--python", venv / "bin/python"]
    subprocess.run([*pip_install, *choice, requirement], check=True)
    return venv / "bin/timeglas"


def check_site(client: httpx.Client) -> None:
    pages = [client.get("/").raise_for_status().text]
    for name, game in GAMES.items():
        seats = min(game.seats)
        table = (
            client.post("/api/v1/tables", json={"game": name, "seats": seats}).raise_for_status().json()["id"]
        )
        for seat in range(seats):
            client.post(f"/api/v1/tables/{table}/seats", json={"name": f"Player {seat}"}).raise_for_status()
        assert client.get(f"/api/v1/tables/{table}").json()["status"] == "playing"
        pages.append(client.get(f"/tables/{table}").raise_for_status().text)
        assert "<svg" in pages[-1], f"The page of {name} has no board"
    static_files = set(re.findall(r'(?:href|src)="(/static/[^"]+)"', "".join(pages)))
    assert static_files, "The pages link to no static file"
    for address in static_files:
        client.get(address).raise_for_status()


def check_server(program: Path, folder: Path) -> None:
    command = [str(program), "serve", "--port", "0", "--data-dir", "data"]
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next((line.split()[-1] for line in server.stdout or () if "http://" in line), None)
            assert url, "The server did not start"
            with httpx.Client(base_url=url, timeout=60, follow_redirects=True, trust_env=False) as client:
                check_site(client)
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate(timeout=30)
    assert server.returncode == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        outside = Path(name)
        requirement = sys.argv[1] if sys.argv[1:] else build(outside / "dist")
        pinned = ["--constraint", ROOT / "constraints.txt"]
        oldest = ["--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml"]
        for place, choice in ((outside / "pinned", pinned), (outside / "oldest", oldest)):
            check_server(install(requirement, place / "venv", *choice), place)
    print(f"{requirement} installs and serves.")
