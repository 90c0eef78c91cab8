"""The solver, with a method for each of the command line's commands."""

from __future__ import annotations

import atexit
import functools
import json
import logging
import weakref
from collections.abc import Callable
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._cubes import CubeLike, Cubes, solving_json, text_of, texts_of
from .errors import Error
from .options import Reading, Scrambling, Settings, Solving, _to_json
from .results import Answer, Checked, Generator, Measures, Picture, Score, StoredTable
from .theory import Bound, Census, Coset, Estimate, Inspection, Milestone

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Path = str | PathLike[str]


def _log(step: str, fraction: float | None) -> None:
    if fraction is None:
        logging.getLogger("cubewright").warning("%s", step)


class Solver:
    """Solves and studies cubes, and keeps its tables between calls. Threads may share one.

    `threads`, `memory` (bytes, or such as "2.5G") and `tables` are as on the command line, and `folder` is
    where tables are kept. `progress(step, fraction)` is told of slow work, from any thread. By default, the
    notes among its reports, which have no fraction, are logged.
    """

    def __init__(
        self, *, progress: Callable[[str, float | None], object] = _log, **settings: Unpack[Settings]
    ) -> None:
        self._native = _native.Solver(_to_json(settings), progress)
        self._settings = settings
        _LIVE.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets a solver with the same settings, and keeps it from task to task."""
        return _kept, (_to_json(self._settings),)

    def _call(self, name: str, /, **options: Any) -> Any:
        return json.loads(self._native.call(name, _to_json(options)))

    def solve(self, cube: CubeLike, **options: Unpack[Solving]) -> Answer:
        """Solves a scramble or a state.

        The options are those of `cubewright solve`: `method`, `metric`, `max_length`, `time`, `solutions`,
        `target`, `goal`, `face`, `moves`, `size`, `output` and the others in `cubewright.options.Solving`.

        >>> solve("R U R' U'").solution
        "U R U' R'"
        """
        return Answer(*self._native.solve(text_of(cube), solving_json(options)))

    @overload
    def solve_all(
        self,
        cubes: Cubes,
        *,
        errors: Literal["raise"] = "raise",
        **options: Unpack[Solving],
    ) -> list[Answer]: ...

    @overload
    def solve_all(
        self, cubes: Cubes, *, errors: Literal["return"], **options: Unpack[Solving]
    ) -> list[Answer | Error]: ...

    def solve_all(self, cubes: Cubes, *, errors: str = "raise", **options: Unpack[Solving]) -> list[Any]:
        """Solves many cubes on all threads, with the options of `solve`. They may be in an array or a file.

        The first cube that fails raises its error, whose `index` says which it is and whose `results` has all
        the answers. With `errors="return"`, each error stands in the list instead.
        """
        if errors not in ("raise", "return"):
            raise ValueError(f'errors is "raise" or "return", and not {errors!r}')
        results = self._native.solve_all(texts_of(cubes), solving_json(options), Answer)
        for index, result in enumerate(results):
            if not isinstance(result, Answer):
                result.index = index
                if errors == "raise":
                    result.results, result.args = results, (f"cube {index}: {result}",)
                    raise result
        return results

    def scramble(self, **options: Unpack[Scrambling]) -> str:
        """Makes a scramble of a uniformly random state, or with `length`, of random moves."""
        return self.scrambles(1, **options)[0]

    def scrambles(self, count: int, **options: Unpack[Scrambling]) -> list[str]:
        """Makes several. The same `seed` gives the same ones."""
        return list(self._call("scramble", count=count, **options)["scrambles"])

    def check(self, cube: CubeLike, **reading: Unpack[Reading]) -> Checked:
        """Reads a cube, and raises `Unsolvable` with the reason if no moves can solve it."""
        return Checked(self._call("check", cube=text_of(cube), **reading))

    def apply(
        self,
        moves: CubeLike,
        to: CubeLike | None = None,
        *,
        output: str | None = None,
        **reading: Unpack[Reading],
    ) -> str:
        """Gives the stickers after some moves, made on `to` or on a solved cube."""
        start = None if to is None else text_of(to)
        return str(self._call("apply", cube=text_of(moves), to=start, output=output, **reading)["facelets"])

    def show(self, cube: CubeLike, view: str | None = "net", **reading: Unpack[Reading]) -> Picture:
        """Draws a cube, with any fault marked: as SVG in the view "net" or "3d", or with None as text."""
        return Picture(self._call("show", cube=text_of(cube), view=view, **reading))

    def convert(
        self,
        cube: CubeLike,
        output: str = "sign",
        *,
        inverse: bool = False,
        mirror: str | None = None,
        simplify: bool = False,
        **reading: Unpack[Reading],
    ) -> str:
        """Writes moves or a state in another notation. `mirror` is "rl", "ud" or "fb"."""
        rewrite = {"output": output, "inverse": inverse, "mirror": mirror, "simplify": simplify}
        return str(self._call("convert", cube=text_of(cube), **rewrite, **reading)["text"])

    def measure(self, moves: CubeLike, **reading: Unpack[Reading]) -> Measures:
        """Gives the length of some moves in each metric, and their order."""
        return Measures(self._call("measure", cube=text_of(moves), **reading))

    def moves(self, size: int = 3, output: str = "sign") -> list[Generator]:
        """Lists each layer's quarter turns, by name and as permutations."""
        return [Generator(turn) for turn in self._call("moves", size=size, output=output)]

    def inspect(self, cube: CubeLike, metric: str = "htm", **reading: Unpack[Reading]) -> Inspection:
        """Finds a 3x3x3's distance, the moves that start and end its shortest sequences, and more."""
        return Inspection(self._call("inspect", cube=text_of(cube), metric=metric, **reading))

    def census(
        self,
        group: str | None = None,
        *,
        metric: str = "htm",
        depth: int | None = None,
        size: int | None = None,
        maxima: bool = False,
    ) -> Census:
        """Counts the positions of a group, such as "2x2x2", "corners" or "<U,R>", depth by depth."""
        return Census(self._call("census", group=group, metric=metric, depth=depth, size=size, maxima=maxima))

    def estimate(
        self,
        *,
        metric: str = "htm",
        depth: int | None = None,
        size: int | None = None,
        sample: int = 0,
        seed: int | None = None,
    ) -> Estimate:
        """Counts canonical sequences and models the distances, beside `sample` cubes solved optimally."""
        return Estimate(
            self._call("estimate", metric=metric, depth=depth, size=size, sample=sample, seed=seed)
        )

    def timeline(self) -> list[Milestone]:
        """Lists the published bounds on God's number."""
        return [Milestone(row) for row in self._call("timeline")["rows"]]

    def bound(self, name: str, metric: str = "htm") -> Bound:
        """Computes a historical bound on God's number again, such as "thistlethwaite" or "reid-1995"."""
        return Bound(self._call("bound", name=name, metric=metric))

    def coset(
        self, cube: CubeLike, depth: int | None = None, *, device: str = "cpu", **reading: Unpack[Reading]
    ) -> Coset:
        """Proves the coset H·cube within 20 moves, or counts its positions exactly up to `depth`."""
        return Coset(self._call("coset", cube=text_of(cube), depth=depth, device=device, **reading))

    def santa_solve(
        self, puzzles: _Path, submission: _Path, *, base: _Path | None = None, time: float | None = None
    ) -> Score:
        """Solves the cubes of Kaggle's puzzles.csv in `time` seconds, and writes or improves a submission."""
        return Score(self._call("santa-solve", puzzles=puzzles, submission=submission, base=base, time=time))

    def santa_score(self, puzzles: _Path, submission: _Path) -> Score:
        """Replays a submission and totals it by type. Its `wrong` names the rows that fail."""
        return Score(self._call("santa-score", puzzles=puzzles, submission=submission))

    def build_tables(
        self,
        method: str = "two-phase",
        *,
        metric: str = "htm",
        cost: str | None = None,
        size: int | None = None,
    ) -> list[StoredTable]:
        """Builds or loads now the best tables that fit in memory, beside those that are in use."""
        return [
            StoredTable(row)
            for row in self._call("tables-build", method=method, metric=metric, cost=cost, size=size)
        ]

    def list_tables(self, *, verify: bool = False) -> list[StoredTable]:
        """Lists the stored tables, and with `verify` checks every byte."""
        return [StoredTable(row) for row in self._call("tables-list", verify=verify)]

    def clear_tables(self) -> list[StoredTable]:
        """Deletes the stored tables, and returns what they were."""
        return [StoredTable(row) for row in self._call("tables-clear")]


_LIVE: weakref.WeakSet[Solver] = weakref.WeakSet()


@atexit.register
def _stop_building() -> None:
    """A table that is being built in the background must leave no half-written file."""
    for solver in _LIVE:
        solver._native = _native.Solver("{}", _log)


@functools.lru_cache(maxsize=4)
def _kept(settings: str) -> Solver:
    return DEFAULT if settings == "{}" else Solver(**json.loads(settings))


DEFAULT = Solver()
"""The solver behind the package's functions."""
