"""A proof of a bound on God's number that is kept in a file."""

from __future__ import annotations

import json
from os import PathLike

from . import _native
from ._cubes import CubeLike, text_of
from .solver import DEFAULT, Solver
from .theory import Standing


class Campaign:
    """A campaign file. With a `target` from 20 to 28, it is made if it is not there.

    `run` and `verify` solve their cosets with `solver`, on `device`.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        target: int | None = None,
        *,
        solver: Solver = DEFAULT,
        device: str = "cpu",
    ) -> None:
        self._native = _native.Campaign(solver._native, path, target, device)

    def run(self, count: int | None = None) -> Standing:
        """Solves cosets here until the target is proved, or `count` of them. It can be resumed."""
        self._native.run(count)
        return self.status()

    def status(self) -> Standing:
        """Derives the bound from the recorded cosets."""
        return Standing(json.loads(self._native.status()))

    def verify(self, sample: int = 3) -> Standing:
        """Raises `NoAnswer` unless the file proves its target, and `sample` cosets check out."""
        return Standing(json.loads(self._native.verify(sample)))

    def merge(self, other: str | PathLike[str]) -> None:
        """Adds the results of another file, all or none."""
        self._native.merge(other)

    def choose(self) -> str | None:
        """Gives out a coset, as facelets, or None if no more are needed. One that is out may come again."""
        return self._native.choose()

    def record(self, cube: CubeLike, bound: int, seconds: float) -> None:
        """Commits a result of `coset`. It is taken on trust until it is verified."""
        self._native.record(text_of(cube), bound, seconds)

    def solved(self) -> list[tuple[str, int]]:
        """Lists each recorded coset with its bound."""
        return self._native.solved()
