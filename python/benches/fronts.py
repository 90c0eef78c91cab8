"""Times each command through the library, the command line, Python and HTTP, on fresh small and large input.

Every time is that of the first call in a new process, with tables on disk. Run it from the repository's root.
"""

from __future__ import annotations

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import cubewright

Options = dict[str, Any]
SERVED = {
    "solve",
    "scramble",
    "check",
    "apply",
    "show",
    "convert",
    "measure",
    "inspect",
    "census",
    "estimate",
}
POSITIONAL = {"name", "path", "puzzles", "submission"}


def moves(length: int, size: int = 3) -> str:
    return cubewright.scramble(length=length, size=size)


def state(size: int) -> str:
    return cubewright.apply(moves(40 * size, size), size=size)


def santa(folder: Path, cubes: int) -> Options:
    path, solved = folder / f"{cubes}.csv", "".join(label * 25 for label in "ABCDEF")
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "puzzle_type", "solution_state", "initial_state", "num_wildcards"])
        for index in range(cubes):
            start = cubewright.apply(moves(100, 5), size=5, output="santa")
            rows.writerow([index, "cube_5/5/5", ";".join(solved), start, 0])
    return {"puzzles": str(path), "submission": str(folder / f"{cubes}.submission")}


def jobs(folder: Path) -> Iterator[tuple[str, str, Options]]:
    states = [cubewright.apply(scramble) for scramble in cubewright.scrambles(100_000)]
    yield "solve", "a random state", {"cube": states[0]}
    yield "solve", "100,000", {"cube": states}
    yield "solve", "`cfop`, a state", {"cube": states[1], "method": "cfop"}
    yield "solve", "`cfop`, 100,000", {"cube": states, "method": "cfop"}
    yield "solve", "`optimal`, 12 moves", {"cube": moves(12), "method": "optimal"}
    yield "solve", "`optimal`, 16 moves", {"cube": moves(16), "method": "optimal"}
    yield "solve", "a 4x4x4 in 50 moves", {"cube": state(4), "max_length": 50}
    for size in (7, 70):
        yield "solve", f"size {size}, the least time", {"cube": state(size), "time": 1e-6}
    for count in (1, 10_000):
        yield "scramble", f"{count:,}", {"count": count}
    for size in (3, 100):
        yield "check", f"size {size}", {"cube": state(size)}
        yield "show", f"size {size}, as SVG", {"cube": state(size), "view": "net"}
    for name in ("apply", "convert", "measure"):
        for length in (20, 100_000):
            yield name, f"{length:,} moves", {"cube": moves(length)}
    for size in (3, 30):
        yield "moves", f"size {size}", {"size": size}
        yield "estimate", f"size {size}", {"size": size}
    for length in (8, 15):
        yield "inspect", f"{length} moves", {"cube": moves(length)}
    for depth in (4, 7):
        yield "census", f"depth {depth}", {"depth": depth}
    for name in ("thistlethwaite", "reid-1992"):
        yield "bound", f"`{name}`", {"name": name}
    yield "coset", "depth 10", {"cube": states[2], "depth": 10}
    yield "coset", "a proof", {"cube": states[3]}
    cubewright.Campaign(folder / "new.campaign", target=27)
    yield "campaign-status", "a new file", {"path": str(folder / "new.campaign")}
    for cubes in (10, 3000):
        files = santa(folder, cubes)
        yield "santa-solve", f"{cubes:,} of size 5, the least time", {**files, "time": 1e-6}
        yield "santa-score", f"{cubes:,} of size 5", files
    yield "tables-list", "headers", {}
    yield "tables-list", "every byte", {"verify": True}


def printed_time(command: list[str], options: Options) -> float:
    ran = subprocess.run(command, input=json.dumps(options), text=True, stdout=subprocess.PIPE, check=True)
    return float(ran.stdout)


def command_line(program: Path, name: str, options: Options) -> float:
    words, options = name.split("-"), dict(options)
    cube = options.pop("cube", "")
    if options.pop("verify", False):
        words = ["tables", "verify"]
    for key, value in options.items():
        is_positional = key in POSITIONAL and (name, key) != ("santa-solve", "submission")
        option = "--output" if key == "submission" else f"--{key.replace('_', '-')}"
        words += [str(value)] if is_positional else [option, str(value)]
    words += ["--svg", "-"] if name == "show" else []
    text = (cube if isinstance(cube, str) else "\n".join(cube)).encode() + b"\n"
    start = time.perf_counter()
    subprocess.run([program, *words], input=text, capture_output=True, check=True)
    return time.perf_counter() - start


def python(name: str, options: Options) -> float:
    cube = [options.pop("cube")] if "cube" in options else []
    special: dict[str, Callable[..., object]] = {
        "solve": cubewright.solve_all if cube and isinstance(cube[0], list) else cubewright.solve,
        "scramble": cubewright.scrambles,
        "tables-list": cubewright.list_tables,
        "campaign-status": lambda path: cubewright.Campaign(path).status(),
    }
    call = special.get(name) or getattr(cubewright, name.replace("-", "_"))
    start = time.perf_counter()
    call(*cube, **options)
    return time.perf_counter() - start


def http(program: Path, name: str, options: Options) -> float | None:
    if name not in SERVED or isinstance(options.get("cube"), list):
        return None
    with subprocess.Popen([program, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            connection = HTTPConnection(server.stdout.readline().strip().removeprefix("http://"))
            body = json.dumps(options).encode()
            connection.request("GET", "/nothing")  # The client's first request is slow.
            connection.getresponse().read()
            start = time.perf_counter()
            connection.request("POST", f"/api/{name}", body)
            response = connection.getresponse()
            reply = response.read()
            assert response.status == 200, reply
            return time.perf_counter() - start
        finally:
            server.kill()


def best(front: Callable[[str, Options], float | None], name: str, options: Options) -> str:
    times: list[float] = []
    while len(times) < 2 or (len(times) < 7 and sum(times) < 1):
        if (seconds := front(name, options)) is None:
            return ""
        times.append(seconds)
    return f"{float(f'{min(times) * 1e3:.3g}'):,g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="time only these commands")
    parser.add_argument("--python", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.python:
        print(python(arguments.python, json.load(sys.stdin)))
        return

    build = "cargo build --release -p cubewright -p cubewright-cli -p cubewright-web --bins --bench call"
    built = subprocess.check_output([*build.split(), "--message-format=json"], text=True).splitlines()
    made = [row for row in map(json.loads, built) if row.get("executable")]
    programs = {row["target"]["name"]: Path(row["executable"]) for row in made}
    fronts: list[Callable[[str, Options], float | None]] = [
        lambda name, options: printed_time([str(programs["call"]), name], options),
        lambda name, options: command_line(programs["cubewright"], name, options),
        lambda name, options: printed_time([sys.executable, __file__, "--python", name], options),
        lambda name, options: http(programs["cubewright-web"], name, options),
    ]
    print("| Command | Input | Library | Command line | Python | HTTP |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, what, options in jobs(Path(folder)):
            if name in (arguments.only or [name]):
                cells = [
                    f"`{name.replace('-', ' ')}`",
                    what,
                    *(best(front, name, options) for front in fronts),
                ]
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
