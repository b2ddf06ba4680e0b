"""Starts Firefox and WebKitGTK, which Playwright cannot drive. Each gives a way to send commands."""

import json
import os
import shutil
import socket
from contextlib import ExitStack, contextmanager
from itertools import count

import httpx
import pytest

from service.ops.hosting.child import Child
from tests.support.servers import free_port, wait_until

PATIENCE_S = 90
CAPABILITIES = {"timeouts": {"pageLoad": 30_000, "script": 30_000}}

FIREFOX_SETTINGS = {
    "marionette.port": 0,
    # It looks up no name, so it reaches no host but 127.0.0.1. Marionette turns off telemetry.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Fewer processes.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "ui.prefersReducedMotion": 1,
}
# Each command's name in Marionette, which is Firefox's own protocol, and its request in WebDriver.
COMMANDS = {
    "open": ("Navigate", "POST", "url"),
    "resize": ("SetWindowRect", "POST", "window/rect"),
    "run": ("ExecuteScript", "POST", "execute/sync"),
    "act": ("PerformActions", "POST", "actions"),
    "type": ("ElementSendKeys", "POST", "element/{id}/value"),
    "photograph": ("TakeScreenshot", "GET", "screenshot"),
}


def program(package, *names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    pytest.fail(f"This test needs {names[0]} on PATH. On Debian: apt install {package}", pytrace=False)


@contextmanager
def running(command, folder, is_ready, **settings):
    """Gives the first true value of `is_ready(its output)`. The program's home is `folder`."""
    name = os.path.basename(command[0])
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    child = Child(name, list(map(str, command)), homes | settings, log=folder / f"{name}.log")

    def has_started():
        output = child.log.read_text(errors="replace")
        assert child.is_running, f"{name} {child.fate}:\n{output}"
        return is_ready(output)

    child.start()
    try:
        yield wait_until(has_started, PATIENCE_S)
    finally:
        child.kill()


@contextmanager
def firefox(folder):
    names = [named] if (named := os.environ.get("TIMEGLAS_FIREFOX")) else ["firefox-esr", "firefox"]
    command = [
        program("firefox-esr", *names),
        "--headless",
        "--marionette",
        "--no-remote",
        "--profile",
        folder,
    ]
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(to)});\n" for name, to in FIREFOX_SETTINGS.items())
    (folder / "user.js").write_text("".join(lines))
    told, numbers = folder / "MarionetteActivePort", count()

    with ExitStack() as stack:
        port = stack.enter_context(running(command, folder, lambda _: told.exists() and told.read_text()))
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", int(port)), PATIENCE_S))
        stream = stack.enter_context(connection.makefile("rb"))

        def receive():
            length = b""
            while (byte := stream.read(1)) != b":":
                assert byte, "Firefox has stopped."
                length += byte
            return json.loads(stream.read(int(length)))

        def call(name, body):
            message = json.dumps([0, next(numbers), f"WebDriver:{name}", body]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            assert not error, f"{name}: {error['message']}"
            return result.get("value") if result else None

        receive()
        call("NewSession", CAPABILITIES)
        # Its screenshots are of the whole page, unless it is told otherwise.
        yield lambda name, **body: call(COMMANDS[name][0], body | {"full": False})


@contextmanager
def webkit(folder):
    driver, xvfb, port = program("webkit2gtk-driver", "WebKitWebDriver"), program("xvfb", "Xvfb"), free_port()
    screen = [xvfb, "-displayfd", 1, "-screen", 0, "1400x1000x24", "-nolisten", "tcp"]

    with ExitStack() as stack:
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_S, trust_env=False)
        stack.enter_context(client)

        def listens(_):
            try:
                return client.get("/status").is_success
            except httpx.TransportError:
                return False

        def call(method, path, body):
            answer = client.request(method, path, json=body if method == "POST" else None)
            assert answer.is_success, f"{path}: {answer.text}"
            return answer.json()["value"]

        def send(name, **body):
            _, method, path = COMMANDS[name]
            return call(method, f"/session/{session}/{path.format(**body)}", body)

        [display] = stack.enter_context(
            running(screen, folder, lambda output: [line for line in output.splitlines() if line.isdigit()])
        )
        # No desktop, no proxy and no graphics card.
        settings = {
            "DISPLAY": f":{display}",
            "GDK_BACKEND": "x11",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
            "GIO_USE_PROXY_RESOLVER": "dummy",
            "GSETTINGS_BACKEND": "memory",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        stack.enter_context(running([driver, f"--port={port}"], folder, listens, **settings))
        session = call("POST", "/session", {"capabilities": {"alwaysMatch": CAPABILITIES}})["sessionId"]
        yield send
