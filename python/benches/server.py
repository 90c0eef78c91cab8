"""Times a solve over HTTP, and then sends mixed good and bad requests from many clients (Linux only)."""

from __future__ import annotations

import argparse
import json
import random
import statistics
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import cubewright

CLIENTS = 32


def send(connection: HTTPConnection, call: str, body: str) -> tuple[int, bytes]:
    connection.request("POST", f"/api/{call}", body.encode())
    response = connection.getresponse()
    return response.status, response.read()


def mixed(state: str) -> tuple[str, str]:
    call, options = random.choice(
        [
            *[("solve", {"cube": state})] * 5,
            ("solve", {"cube": state, "method": "cfop"}),
            ("solve", {"cube": state[1:] + "U"}),
            ("solve", {"cube": state, "max_length": 5}),
            ("solve", {"cube": "R Q", "size": 999}),
            ("solve", {"cube": 7}),
            ("show", {"cube": state, "view": "3d"}),
            ("scramble", {"count": 10**9}),
            ("nothing", {}),
        ]
    )
    return call, json.dumps(options)[: random.choice([9, *[999] * 9])]


def measure(address: str, pid: int) -> None:
    states = [cubewright.apply(moves) for moves in cubewright.scrambles(5000)]
    connection, added = HTTPConnection(address), []
    for state in states:
        start = time.perf_counter()
        reply = send(connection, "solve", json.dumps({"cube": state}))[1]
        added.append(time.perf_counter() - start - json.loads(reply)["seconds"])
    print(f"added to a solve: mean {statistics.mean(added) * 1e3:.3f} ms, 99th percentile", end=" ")
    print(f"{statistics.quantiles(added, n=100)[-1] * 1e3:.3f} ms")

    def client(index: int) -> Counter[int]:
        own = HTTPConnection(address)
        return Counter(send(own, *mixed(state))[0] for state in states[index::CLIENTS])

    for _ in range(10):
        with ThreadPoolExecutor(CLIENTS) as pool:
            statuses: Counter[int] = sum(pool.map(client, range(CLIENTS)), Counter())
        status = Path(f"/proc/{pid}/status").read_text().splitlines()
        print(dict(sorted(statuses.items())), *(line for line in status if line.startswith("RssAnon")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of cubewright-web")
    command = [parser.parse_args().program, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            measure(server.stdout.readline().strip().removeprefix("http://"), server.pid)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
