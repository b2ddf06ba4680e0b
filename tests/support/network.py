"""A network between a browser and a test's own server, which can be slow, or bad in the usual ways."""

import asyncio
import re
import threading
from contextlib import contextmanager, suppress


class Network:
    def __init__(self, port, delay=0.0, sockets="pass"):
        """`delay` is in seconds each way. `sockets` can have their Upgrade "dropped", or be "swallowed"."""
        self.target, self.delay, self.sockets = port, delay, sockets
        self.bytes_down = 0
        self._era = 0

    def forget(self):
        """As a router does: the connections that there are stay open at both ends, and carry nothing more."""
        self._era += 1

    async def serve(self, started):
        self.loop, self.stopping = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        started.set()
        await self.stopping.wait()
        listener.close()

    async def _relay(self, from_browser, to_browser):
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
            await asyncio.gather(
                self._carry(from_browser, to_server, self._up),
                self._carry(from_server, to_browser, self._down),
            )
        to_browser.close()

    async def _carry(self, source, sink, passed):
        era = self._era
        try:
            while data := await source.read(1 << 16):
                if era == self._era:
                    self._later(sink.write, passed(data))
        finally:
            if era == self._era:
                self._later(sink.close)

    def _later(self, action, *arguments):
        self.loop.call_later(self.delay, action, *arguments) if self.delay else action(*arguments)

    def _up(self, data):
        if self.sockets == "pass" or b"Upgrade: websocket" not in data:
            return data
        return b"" if self.sockets == "swallowed" else re.sub(rb"(Connection: )?Upgrade.*\r\n", b"", data)

    def _down(self, data):
        self.bytes_down += len(data)
        return data


@contextmanager
def network_to(server, **how):
    network, started = Network(server.port, **how), threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(network.serve(started)), daemon=True)
    thread.start()
    started.wait()
    try:
        yield network
    finally:
        network.loop.call_soon_threadsafe(network.stopping.set)
        thread.join()
