"""Creates a game, travels, retries, meets a refusal, and watches it all as a player. Needs httpx."""

import json
import os
import time
from collections.abc import Iterator
from itertools import islice
from typing import Any
from uuid import uuid4

import httpx

http = httpx.Client(base_url=os.environ.get("HEXMARCH_URL", "http://127.0.0.1:8000"), timeout=60)


def act(path: str, token: str, body: Any, key: str) -> httpx.Response:
    """Every attempt has the same key, so the action happens once even if a reply is lost."""
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
    for pause in (0.2, 1, 2, 4):
        try:
            reply = http.post(path, json=body, headers=headers)
        except httpx.TransportError:
            time.sleep(pause)
            continue
        if reply.status_code not in (429, 502, 503, 504):
            return reply
        time.sleep(float(reply.headers.get("Retry-After", pause)))
    raise ConnectionError("Hexmarch does not answer.")


def updates(path: str, token: str, after: int) -> Iterator[Any]:
    """Each version later than `after`: first those that were missed, then each as it happens."""
    headers = {"Authorization": f"Bearer {token}"}
    with http.stream("GET", f"{path}/updates", params={"after": after}, headers=headers) as stream:
        for line in stream.raise_for_status().iter_lines():
            if line.startswith("data:"):
                event = json.loads(line.removeprefix("data:"))
                if "code" in event:
                    raise ConnectionError(event["detail"])
                yield event


setup = {
    "ruleset": "spags",
    "members": [{"id": "ana", "name": "Ana", "survival": 6}],
    "skip": ["WEATHER", "NAVIGATION", "EVENTS"],
    "map": {
        "layout": "EVEN_Q",
        "hexes": [{"col": 1, "row": row, "terrain": "grassland"} for row in (1, 2, 3)],
    },
}
api_key = {"X-API-Key": key} if (key := os.environ.get("HEXMARCH_API_KEY")) else {}
game = http.post("/v1/sessions", json=setup, headers=api_key).raise_for_status().json()
session_path, first_version = f"/v1/sessions/{game['session']['id']}", game["session"]["version"]
print(f"created: version {first_version}")


def travel(label: str, body: Any, key: str) -> None:
    reply = act(f"{session_path}/travel", game["gmToken"], body, key)
    if reply.status_code == 409:
        print(label + ": {code} at {field}".format_map(reply.json()))
        return
    result = reply.raise_for_status().json()
    place = "{position[col]},{position[row]}, version {version}".format_map(result["session"])
    print(f"{label}: {result['stoppedBecause']} at {place}")


step, step_key = {"path": [{"col": 1, "row": 2}]}, str(uuid4())
travel("travelled", step, step_key)
travel("retried", step, step_key)
travel("refused", {"path": [{"col": 1, "row": 9}]}, str(uuid4()))
travel("travelled", {"to": {"col": 1, "row": 3}}, str(uuid4()))

for update in islice(updates(session_path, game["playerToken"], first_version), 2):
    for ruling in update["rulings"]:
        if ruling["kind"] == "MOVE":
            print("player saw: {col},{row}".format_map(ruling["hex"]) + f", version {update['version']}")
