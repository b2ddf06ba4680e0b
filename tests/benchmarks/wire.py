"""The least HTTP and WebSocket client that will do. It shares the cores with the server."""

import asyncio
import base64
import os

import msgspec


class Http(asyncio.Protocol):
    """One kept-alive connection, with one request at a time."""

    def connection_made(self, transport):
        self.transport, self.buffer, self.answer = transport, bytearray(), None

    def connection_lost(self, error):
        if self.answer and not self.answer.done():
            self.answer.set_exception(ConnectionError("the server hung up"))

    def data_received(self, data):
        self.buffer += data
        start = self.buffer.find(b"\r\n\r\n") + 4
        head = bytes(self.buffer[:start])
        length = int(head.partition(b"Content-Length: ")[2].partition(b"\r")[0] or 0)
        if start > 3 and len(self.buffer) - start >= length:
            self.answer.set_result((head, bytes(self.buffer[start:])))
            self.buffer.clear()

    async def request(self, method, path, headers="", body=b""):
        self.answer = asyncio.get_running_loop().create_future()
        start = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {len(body)}\r\n\r\n"
        self.transport.write(start.encode() + body)
        head, body = await self.answer
        assert head[9:10] in b"23", (head, body)
        return head, body

    async def api(self, path, body=None, token=None):
        method, sent = ("GET", b"") if body is None else ("POST", msgspec.json.encode(body))
        return (await self.request(method, f"/api/v1{path}", bearer(token), sent))[1]


class Socket(asyncio.Protocol):
    def __init__(self, path, headers, on_message):
        self.path, self.headers, self.on_message = path, headers, on_message
        self.buffer, self.upgraded = b"", False
        self.greeted = asyncio.get_running_loop().create_future()

    def connection_made(self, transport):
        self.transport = transport
        key = base64.b64encode(os.urandom(16)).decode()
        upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        start = f"GET {self.path} HTTP/1.1\r\nHost: localhost\r\n{upgrade}Sec-WebSocket-Key: {key}\r\n"
        transport.write(f"{start}{self.headers}\r\n".encode())

    def say(self, text):
        """A short message, with an empty mask."""
        self.transport.write(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text.encode())

    def data_received(self, data):
        data = self.buffer + data
        if not self.upgraded:
            head, _, data = data.partition(b"\r\n\r\n")
            assert head[9:12] == b"101", head
            self.upgraded = True
        while len(data) >= 2:
            start, length = (4, int.from_bytes(data[2:4])) if data[1] == 126 else (2, data[1])
            if len(data) < start + length:
                break
            opcode, message, data = data[0] & 15, data[start : start + length], data[start + length :]
            if opcode == 9:
                self.transport.write(b"\x8a\x80\0\0\0\0")  # A pong, with an empty mask.
            elif opcode in (1, 2):
                self.on_message(message)
                if not self.greeted.done():
                    self.greeted.set_result(None)
        self.buffer = data


def bearer(token):
    return f"Authorization: Bearer {token}\r\n" if token else ""


async def http(port):
    return (await asyncio.get_running_loop().create_connection(Http, "127.0.0.1", port))[1]


async def socket(port, path, headers, on_message):
    """A WebSocket that has had its first message."""
    loop = asyncio.get_running_loop()
    _, opened = await loop.create_connection(lambda: Socket(path, headers, on_message), "127.0.0.1", port)
    await opened.greeted
    return opened
