"""Times the Python package on fresh random states, beside the PyPI `kociemba` package if it is installed."""

from __future__ import annotations

import argparse
import importlib
import importlib.util
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import cubewright


def report(name: str, count: int, solve: Callable[[], list[str]]) -> float:
    start = time.perf_counter()
    solutions = solve()
    each = (time.perf_counter() - start) / count
    mean = sum(len(solution.split()) for solution in solutions) / count
    print(f"{name:<28}{each * 1e6:>12.1f} µs a cube, {mean:.2f} moves")
    return each


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cubes", type=int, default=100_000)
    parser.add_argument("--peer-cubes", type=int, default=10_000)
    parser.add_argument(
        "--file", type=Path, help="solve this file's states, and be the library benchmark's peer"
    )
    options = parser.parse_args()
    if options.file:
        print("\n".join(answer.solution for answer in cubewright.solve_all(options.file.read_text().split())))
        return

    states = [cubewright.apply(moves) for moves in cubewright.scrambles(options.cubes)]
    few = states[: options.peer_cubes]
    ours = report(
        "kociemba drop-in, from cold", len(few), lambda: [cubewright.kociemba.solve(s) for s in few]
    )
    if importlib.util.find_spec("kociemba"):
        peer = importlib.import_module("kociemba")
        print(f"ratio {report('PyPI kociemba', len(few), lambda: [peer.solve(s) for s in few]) / ours:.0f}")

    cubewright.build_tables()
    digits = np.array([["URFDLB".index(face) for face in state] for state in states])
    for _ in range(3):
        report("solve, in a loop", len(states), lambda: [cubewright.solve(s).solution for s in states])
        report("solve_all, a list", len(states), lambda: [a.solution for a in cubewright.solve_all(states)])
        report("solve_all, an array", len(states), lambda: [a.solution for a in cubewright.solve_all(digits)])
    solved = [cubewright.apply("")] * len(states)
    report(
        "solve, with no search",
        len(solved),
        lambda: [cubewright.solve(s, metric="htm").solution for s in solved],
    )


if __name__ == "__main__":
    main()
