"""A stand-in push service on loopback. It also does the browser's part: it holds the keys, and decrypts."""

import hmac
import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = "hang"


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def _hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


@dataclass
class Inbox:
    """One subscription."""

    endpoint: str
    answers: list
    """For the next posts: a status, (status, headers[, body]) or HANG. After them comes 201."""
    posts: list = field(default_factory=list)
    key: object = field(default_factory=lambda: ec.generate_private_key(ec.SECP256R1()))
    auth: bytes = field(default_factory=lambda: os.urandom(16))

    @property
    def public(self):
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        return {"endpoint": self.endpoint, "p256dh": _text(self.public), "auth": _text(self.auth)}

    @property
    def notices(self):
        return [json.loads(self.decrypted(body)) for _, body in self.posts]

    @property
    def bodies(self):
        return [notice["body"] for notice in self.notices]

    def standing(self, browser):
        """What a page is told on each visit."""
        return browser.post("/notices/check", 200, endpoint=self.endpoint).text

    def decrypted(self, body):
        """RFC 8291."""
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), _point(sender))
        secret = _hkdf(self.auth, shared, b"WebPush: info\0" + self.public + sender, 32)
        key = _hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _hkdf(salt, secret, b"Content-Encoding: nonce\0", 12)
        plain = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return plain[:-1].decode()

    def claims(self, server_key):
        """Of the last post, which must be signed with the key that the browser subscribed with (RFC 8292)."""
        token, key = self.posts[-1][0]["Authorization"].removeprefix("vapid t=").split(", k=")
        assert key == server_key
        return jwt.decode(token, _point(urlsafe_b64decode(key + "=")), ["ES256"], audience="http://127.0.0.1")


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.inboxes = {}
        self.proxied = 0
        self.closing = threading.Event()

    def inbox(self, *answers):
        path = f"/push/{_text(os.urandom(12))}"
        self.inboxes[path] = Inbox(self.url + path, [*answers])
        return self.inboxes[path]


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        """It is its own SOCKS proxy too, and then connects to nothing."""
        if self.rfile.peek(1)[:1] == b"\5":
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\5\0")
            self.wfile.write(b"\5\0" + self.rfile.read(10)[2:])
            self.server.proxied += 1
        super().handle()

    def do_POST(self):
        inbox = self.server.inboxes[self.path]
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = inbox.answers.pop(0) if inbox.answers else 201
        inbox.posts.append((self.headers, body))
        if answer == HANG:
            self.server.closing.wait()
            return
        status, headers, *said = answer if isinstance(answer, tuple) else (answer, {})
        with suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write("".join(said).encode())

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


@contextmanager
def running_push_service():
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield service
        finally:
            service.closing.set()
            service.shutdown()
