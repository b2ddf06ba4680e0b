"""A bot that plays either game from outside, over the API and its WebSocket.

    pip install httpx pynacl websocket-client
    python outside_bot.py http://127.0.0.1:8000/tables/ID

The address is the table's invitation link. To make the bot clever, rewrite `choose`.
"""

import base64
import json
import queue
import random
import sys
import threading
from contextlib import closing, suppress
from typing import Any

import httpx
import websocket
from nacl.signing import SigningKey

Json = dict[str, Any]


def choose(view: Json) -> Json:
    """Any move from `legal` will do. `view["state"]` is the position, as this seat may see it."""
    moves: list[Json] = view["legal"]
    return random.choice([move for move in moves if move["type"] not in ("pass", "end_turn")] or moves)


def signed(key: SigningKey, view: Json, move: Json) -> Json:
    """Vouches for the move, and for the history up to this view. A move from `legal` is as it is recorded."""
    seen, text = view["receipt"], json.dumps(move, sort_keys=True, separators=(",", ":"))
    message = f"timeglas-move:{seen['table']}:{seen['seq']}:{seen['hash']}:{view['seat']}:{text}"
    return {"seq": seen["seq"], "signature": key.sign(message.encode()).signature.hex()}


def listen(live: websocket.WebSocket, views: queue.Queue[str]) -> None:
    """In a thread of its own, since the server's pings are answered only while the socket is read."""
    with suppress(websocket.WebSocketException, OSError):
        while text := live.recv():
            views.put(text)
    views.put('{"status": "disconnected", "result": null}')


def play(link: str, name: str = "Outside bot") -> Json:
    """Takes a free seat, and returns the last view."""
    table = link.partition("?")[0].replace("/tables/", "/api/v1/tables/")
    with httpx.Client(timeout=30) as http:
        print("commitment", http.get(table).raise_for_status().json()["seed_commitment"])
        # The nonce is a fresh key. It follows the commitment, so the server cannot have chosen the deal.
        key = SigningKey.generate()
        nonce = "ed25519:" + base64.urlsafe_b64encode(bytes(key.verify_key)).decode().rstrip("=")
        seat = http.post(f"{table}/seats", json={"name": name, "nonce": nonce})
        bearer = {"Authorization": f"Bearer {seat.raise_for_status().json()['token']}"}

        live = websocket.create_connection(f"{table.replace('http', 'ws', 1)}/live", header=bearer)
        with closing(live):
            views: queue.Queue[str] = queue.Queue()
            threading.Thread(target=listen, args=(live, views), daemon=True).start()
            answered = None
            while (view := json.loads(views.get()))["status"] in ("open", "playing"):
                # A rival's token sends a new view with the same prompt, which needs no second answer.
                if view["seat"] in view["waiting_for"] and view["legal"] and view["prompt"] != answered:
                    answered, move = view["prompt"], choose(view)
                    body = {"move": move, "prompt": answered, "signed": signed(key, view, move)}
                    sent = http.post(f"{table}/moves", json=body, headers=bearer)
                    # After a 409 the game has moved on, and its new view is on the way.
                    if sent.status_code != 409:
                        sent.raise_for_status()
    return dict(view)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    last = play(sys.argv[1])
    print(last["status"], json.dumps(last["result"]))
