"""Batches and campaigns on any Dask cluster. It needs the extra: `pip install ".[cluster]"`.

Each worker keeps one solver, and so its tables. Only the driver writes files. Dask gives a lost worker's
tasks to another, and the driver takes each task's result once.
"""

from __future__ import annotations

import itertools
import json
import threading
from collections import deque
from collections.abc import Iterator
from os import PathLike
from typing import TYPE_CHECKING, Any

from distributed import Client, Future, get_worker, wait

from ._cubes import Cubes, each_text, solving_json
from ._journal import Journal
from .campaign import Campaign
from .errors import Error
from .options import Settings, Solving, _to_json
from .results import Answer
from .solver import Solver, _kept
from .theory import Coset, Standing

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["run_campaign", "solve_all"]

# Dask pauses a worker whose process, with its tables, takes 80% of its limit.
_MEMORY_SHARE = 0.7
# A worker has its next task at hand while the driver takes its last.
_TASKS_PER_WORKER = 2
# These are no results of their cubes, and must not be recorded as such.
_WORKERS_FAULTS = ("memory-limit", "out-of-memory", "gpu", "io")
_making = threading.Lock()


def _solver(settings: str) -> Solver:
    worker = get_worker()
    limit = worker.memory_manager.memory_limit
    own = {"threads": worker.state.nthreads, "memory": int(limit * _MEMORY_SHARE) if limit else None}
    with _making:
        return _kept(json.dumps(own | json.loads(settings)))


def _solve_chunk(cubes: list[str], options: str, settings: str) -> list[Answer | Error]:
    results = _solver(settings).solve_all(cubes, errors="return", **json.loads(options))
    for result in results:
        if isinstance(result, Error) and result.kind in _WORKERS_FAULTS:
            raise result
    return results


def _solve_coset(cube: str, device: str, settings: str) -> Coset:
    return _solver(settings).coset(cube, device=device)


def _room(client: Client, outstanding: int | None) -> int:
    """How many tasks may be out. A cluster that has no workers yet needs some, or it would never grow."""
    return outstanding or _TASKS_PER_WORKER * max(1, len(client.nthreads()))


def solve_all(
    client: Client,
    cubes: Cubes,
    *,
    journal: str | PathLike[str] | None = None,
    chunk: int = 1000,
    outstanding: int | None = None,
    settings: Settings | None = None,
    **options: Unpack[Solving],
) -> Iterator[Answer | Error]:
    """Yields each cube's answer or error, in order, with the options of `cubewright.solve`.

    The cubes are read as they are needed: `chunk` for each task, and at most `outstanding` tasks at once (by
    default, two for each worker). Make `chunk` about a second's work. With a `journal`, each result is in
    that file before it is yielded, and a later run on the same cubes goes on from there. `settings` are for
    the workers' solvers, which by default take Dask's threads and most of its memory limit.
    """
    if chunk < 1 or (outstanding is not None and outstanding < 1):
        raise ValueError("chunk and outstanding are at least 1")
    texts, asked = each_text(cubes), (solving_json(options), _to_json(settings or {}))
    out: deque[tuple[list[str], Future[list[Answer | Error]]]] = deque()
    with Journal(journal, asked[0]) as record:
        yield from record.replay(texts)
        try:
            while True:
                for _ in range(_room(client, outstanding) - len(out)):
                    if part := list(itertools.islice(texts, chunk)):
                        out.append((part, client.submit(_solve_chunk, part, *asked, pure=False)))
                if not out:
                    return
                part, task = out.popleft()
                yield from record.add(part, task.result())
        finally:
            for _, task in out:
                task.release()


def run_campaign(
    client: Client,
    campaign: Campaign,
    *,
    count: int | None = None,
    device: str = "cpu",
    outstanding: int | None = None,
    settings: Settings | None = None,
) -> Standing:
    """Solves cosets on the workers until the campaign's target is proved, or `count` of them.

    Each result is committed to the campaign's file as it arrives, so a later run goes on from there. A worker
    solves one coset at a time on all its threads, in about 5 GiB. The other arguments are as for `solve_all`.
    """
    out: dict[Future[Coset], str] = {}
    given, asked = 0, _to_json(settings or {})
    try:
        while True:
            for _ in range(_room(client, outstanding) - len(out)):
                cube = campaign.choose() if given != count else None
                if cube is None or cube in out.values():
                    break
                out[client.submit(_solve_coset, cube, device, asked, pure=False)] = cube
                given += 1
            if not out:
                return campaign.status()
            done: Any = wait(list(out), return_when="FIRST_COMPLETED").done
            # A failure is raised only once the others are recorded.
            for task in sorted(done, key=lambda task: task.status != "finished"):
                found = task.result()
                campaign.record(out.pop(task), found.bound, found.seconds)
    finally:
        for task in out:
            task.release()
