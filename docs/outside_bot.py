"""A bot that plays either game from outside, over the API and its WebSocket.

    pip install httpx websocket-client
    python outside_bot.py http://127.0.0.1:8000/tables/ID

The address is the table's invitation link. To make the bot clever, rewrite `choose`.
"""

import json
import random
import secrets
import sys
from contextlib import closing
from typing import Any

import httpx
import websocket

Json = dict[str, Any]


def choose(view: Json) -> Json:
    """Any move from `legal` will do. `view["state"]` is the position, as this seat may see it."""
    moves: list[Json] = view["legal"]
    return random.choice([move for move in moves if move["type"] not in ("pass", "end_turn")] or moves)


def play(link: str, name: str = "Outside bot") -> Json:
    """Takes a free seat, and returns the last view."""
    table = link.partition("?")[0].replace("/tables/", "/api/v1/tables/")
    with httpx.Client(timeout=30) as http:
        # The nonce is made after the server has shown its commitment, so it cannot have chosen the deal.
        print("commitment", http.get(table).raise_for_status().json()["seed_commitment"])
        seat = http.post(f"{table}/seats", json={"name": name, "nonce": secrets.token_hex(16)})
        bearer = {"Authorization": f"Bearer {seat.raise_for_status().json()['token']}"}

        live = websocket.create_connection(f"{table.replace('http', 'ws', 1)}/live", header=bearer)
        with closing(live):
            answered = None
            while (view := json.loads(live.recv()))["status"] in ("open", "playing"):
                # A rival's token sends a new view with the same prompt, which needs no second answer.
                if view["seat"] in view["waiting_for"] and view["legal"] and view["prompt"] != answered:
                    answered = view["prompt"]
                    sent = http.post(
                        f"{table}/moves", json={"move": choose(view), "prompt": answered}, headers=bearer
                    )
                    # After a 409 the game has moved on, and its new view is on the way.
                    if sent.status_code != 409:
                        sent.raise_for_status()
    return dict(view)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    last = play(sys.argv[1])
    print(last["status"], json.dumps(last["result"]))
