"""A real nginx with the configuration that the manual prints, and a game through any HTTPS proxy."""

import grp
import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import httpx
import websocket

from service.ops.hosting import conda
from service.ops.hosting.child import Child
from tests.support.api import Api, bearing, ok, receive
from tests.support.disputes import PASS
from tests.support.servers import ROOT, wait_until

PRINTED_UPSTREAM = "127.0.0.1:8000"


def program(name, package="nginx"):
    """This machine's own, or else conda-forge's, installed once and without root. nginx brings openssl."""

    def choose():
        installed = [
            done.parent / folder for done in conda.cache().glob("*/installed") for folder in ("sbin", "bin")
        ]
        return shutil.which(
            name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, installed)])
        )

    return conda.found_or_installed(choose, package, "*", name)


def printed_configuration(folder, web_port, http_port, https_port):
    """Only the name, the ports and the certificate's folder are changed."""
    [text] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/large-servers.md").read_text(), re.DOTALL)
    for printed, here in {
        PRINTED_UPSTREAM: f"127.0.0.1:{web_port}",
        "listen 80;": f"listen 127.0.0.1:{http_port};",
        "listen 443 ": f"listen 127.0.0.1:{https_port} ",
        "/etc/letsencrypt/live/games.example.org": str(folder),
        "https://games.example.org": f"https://127.0.0.1:{https_port}",
        "games.example.org": "127.0.0.1",
    }.items():
        assert printed in text
        text = text.replace(printed, here)
    return text


@contextmanager
def running_nginx(folder, web_port, http_port, https_port, changes=None):
    """Gives the path of its certificate. `changes` maps patterns in the configuration to new text."""
    certificate = folder / "fullchain.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=Timeglas"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", folder / "privkey.pem", "-out", certificate]
    subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)

    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};\n" for kind in kinds)
    site = printed_configuration(folder, web_port, http_port, https_port)
    for pattern, instead in (changes or {}).items():
        site, count = re.subn(pattern, instead, site)
        assert count == 1, pattern
    # As root it looks up a group for its workers, though it starts none, and the default may not exist.
    user = f"user root {grp.getgrgid(0).gr_name};" if os.geteuid() == 0 else ""
    (folder / "nginx.conf").write_text(
        f"{user} daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{\naccess_log {folder}/access.log;\n{scratch}{site}}}\n"
    )
    command = [program("nginx"), "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]
    child = Child("nginx", command, log=folder / "error.log")
    child.start()

    def listens():
        assert child.is_running, child.last_words
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", https_port)) == 0

    try:
        wait_until(listens)
        yield certificate
    finally:
        child.kill()


def play_through_proxy(url, plain_url, trust, new_device):
    """A browser and a program play a whole game over TLS. Gives the table, whose `api` trusts the proxy."""
    api = Api(url)
    api.http = httpx.Client(base_url=f"{url}/api/v1", verify=trust, timeout=30, trust_env=False)
    table = api.open_table("blackrock-city", 2)

    # Chromium cannot be given a root; the other two clients check the chain.
    device = new_device(url=url, ignore_https_errors=True)
    tab = device.join(table.id, "Ann")
    table.sit("Bo")
    live = websocket.create_connection(
        f"{url.replace('https:', 'wss:')}/api/v1{table.path}/live",
        header=bearing(table.tokens[0]),
        sslopt={"context": trust},
        timeout=30,
    )
    awaited = []
    while (view := receive(live))["status"] == "playing":
        awaited += view["waiting_for"]
        if view["waiting_for"] == [0]:
            tab.wait_for_seq(view["seq"])
            tab.press(tab.button("Pass"))
        else:
            ok(api.post(f"{table.path}/moves", {"move": PASS, "prompt": view["prompt"]}, table.tokens[0]))
    live.close()
    assert (awaited, view["status"]) == ([0, 1], "finished")
    assert {cookie["secure"] for cookie in device.context.cookies()} == {True}
    tab.page.close()

    plain = api.http.get(f"{plain_url}{table.path}?seat=0")
    assert (plain.status_code, plain.headers["Location"]) == (308, f"{url}{table.path}?seat=0")
    return table
