"""A real nginx, with the configuration that the manual prints."""

import grp
import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

from service.ops.hosting import conda
from service.ops.hosting.child import Child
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
