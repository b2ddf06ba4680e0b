"""A client that outlasts any outage, and knows when it was left without an answer."""

import random
import time

import httpx

from tests.support.api import bearing

PATIENCE_SECONDS = 180


def from_a_page(secret, **form):
    headers = {"Cookie": f"timeglas={secret}", "HX-Request": "true"}
    return {"data": form, "headers": headers}


def from_a_program(token=None, body=None):
    return {"json": body, "headers": bearing(token)}


class Client:
    """`urls` are web processes, used at random."""

    def __init__(self, urls):
        self.urls, self.repeats = urls, 0
        self.http = httpx.Client(timeout=30, trust_env=False, verify=False)

    def once(self, method, path, statuses, request):
        """None if the answer was lost, or was 503. It may have been done all the same."""
        try:
            answer = self.http.request(method, random.choice(self.urls) + path, **request)
        except httpx.TransportError:
            answer = None
        if answer is None or answer.status_code == 503:
            time.sleep(0.1)
            return None
        assert answer.status_code in statuses, f"{method} {path}: {answer.status_code} {answer.text}"
        return answer

    def insist(self, method, path, statuses, request):
        """Sends the same request until it is answered. Also gives whether that took several tries."""
        gives_up, repeated = time.monotonic() + PATIENCE_SECONDS, False
        while (answer := self.once(method, path, statuses, request)) is None:
            assert time.monotonic() < gives_up, "the server did not come back"
            self.repeats, repeated = self.repeats + (method == "POST"), True
        return answer, repeated

    def read(self, path, token=None):
        return self.insist("GET", f"/api/v1{path}", [200], from_a_program(token))[0].json()

    def create(self, path, body, token=None):
        """None if the answer was lost, and a token with it."""
        answer = self.once("POST", f"/api/v1{path}", [201], from_a_program(token, body))
        return answer and answer.json()

    def press(self, path, secret, **form):
        """A page's form that is safe to send twice."""
        self.insist("POST", path, [200, 204], from_a_page(secret, **form))
