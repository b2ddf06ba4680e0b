"""A certificate authority on loopback: Let's Encrypt's Pebble."""

import json
import shutil
import ssl
import subprocess
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import httpx

from service.ops.hosting.child import Child
from tests.support.proxy import program
from tests.support.servers import free_port, wait_until

DOMAIN = "localhost"


@contextmanager
def running_pebble(folder, http_port, https_port):
    """It checks a name at these two ports. Gives the `flags` that name it, and its `root` certificate."""
    assert shutil.which("pebble"), "This test needs Pebble: apt install pebble"
    own, key, port, managing = folder / "pebble.pem", folder / "pebble.key", free_port(), free_port()
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=Pebble"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", own]
    subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)
    settings = {
        "listenAddress": f"127.0.0.1:{port}",
        "managementListenAddress": f"127.0.0.1:{managing}",
        "certificate": str(own),
        "privateKey": str(key),
        "httpPort": http_port,
        "tlsPort": https_port,
    }
    (folder / "pebble.json").write_text(json.dumps({"pebble": settings}))
    # Left alone it sleeps, and refuses some requests at random.
    steady = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0", "PEBBLE_AUTHZREUSE": "0"}
    child = Child(
        "Pebble", ["pebble", "-config", str(folder / "pebble.json")], steady, log=folder / "pebble.log"
    )
    child.start()

    def root():
        assert child.is_running, child.last_words
        with suppress(httpx.TransportError):
            trust = ssl.create_default_context(cafile=own)
            return httpx.get(f"https://127.0.0.1:{managing}/roots/0", verify=trust, trust_env=False).text

    try:
        flags = ["--acme-directory", f"https://127.0.0.1:{port}/dir", "--acme-root", own]
        yield SimpleNamespace(flags=flags, root=wait_until(root))
    finally:
        child.kill()
