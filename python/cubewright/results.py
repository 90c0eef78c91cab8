"""What solving and the other everyday calls return. The fields are those of the command line's JSON."""

from __future__ import annotations

import json
from typing import Any

from . import _native
from ._record import Record


class Stage(Record):
    """A part of a solution."""

    name: str
    case: str | None
    """What a person would call the position that it solves."""
    moves: str
    seconds: float
    nodes: int


class Step(Record):
    """Something that a 4x4x4's cascade tried."""

    name: str
    length: int | None
    seconds: float


class Memo(Record):
    """What a blindfold method remembers, in Speffz letters."""

    edges: str
    flips: list[str]
    corners: str
    twists: list[str]
    parity: bool
    edge_buffer: str
    corner_buffer: str


class Answer(Record):
    """A solution that has been replayed. `str` gives its moves."""

    solution: str
    """The moves, for the cube as it is held."""
    length: int
    """Their cost in `metric`."""
    grouped: str | None
    """Where parallel turns are made at once: the solution with brackets around those."""
    cost: float | None
    metric: str
    method: str
    optimal: bool
    """Whether it is proved that no solution is shorter."""
    lower_bound: int
    solutions: list[str] | None
    """All of them, if several were asked for."""
    stages: list[Stage]
    reduction: str | None
    finish: str | None
    winner: str | None
    steps: list[Step]
    memo: Memo | None
    seconds: float
    """The time taken, but for building and loading tables."""
    notes: list[str]

    def __init__(self, solution: str, length: int, details: _native.Details | dict[str, Any]) -> None:
        self.solution = solution
        self.length = length
        self._details = details

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> Answer:
        """The inverse of `to_dict`."""
        return cls(fields["solution"], fields["length"], fields)

    def to_dict(self) -> dict[str, Any]:
        """The command line's JSON."""
        fields = self._details if isinstance(self._details, dict) else json.loads(self._details.json())
        self._details = fields
        return fields

    def __reduce__(self) -> tuple[Any, ...]:
        return Answer.from_dict, (self.to_dict(),)

    def __str__(self) -> str:
        return self.solution

    def __repr__(self) -> str:
        return f"Answer(solution={self.solution!r}, length={self.length}, metric={self.metric!r}, ...)"


class Checked(Record):
    """A cube that can be solved."""

    size: int
    solved: bool
    reduced: bool | None
    """From size 4: whether it turns as a 3x3x3."""
    facelets: str
    notes: list[str]


class Picture(Record):
    """A drawing, which Jupyter shows. `str` gives its text or SVG."""

    picture: str
    notes: list[str]

    def __str__(self) -> str:
        return self.picture

    def _repr_svg_(self) -> str | None:
        return self.picture if "<svg" in self.picture else None


class Measures(Record):
    """The length of some moves in each metric."""

    htm: int
    qtm: int
    stm: int
    sstm: int
    ssqtm: int
    atm: int
    aqtm: int
    order: int
    """How many times they must be made before every colour is back."""


class Generator(Record):
    """A quarter turn of one layer."""

    name: str
    permutation: list[int]
    """For each place, the place that its sticker comes from."""


class TypeScore(Record):
    """A submission's rows for one type of puzzle."""

    puzzle_type: str
    puzzles: int
    moves: int


class WrongRow(Record):
    """A row that does not solve its cube."""

    id: str
    message: str


class Score(Record):
    """A Santa 2023 submission, replayed."""

    total: int
    types: list[TypeScore]
    wrong: list[WrongRow]
    unchecked: int
    """How many rows are not of cubes, and so are counted but not replayed."""
    missing: int
    """How many puzzles that are not cubes have no row."""


class StoredTable(Record):
    """A file in the table folder."""

    name: str
    path: str
    bytes: int
    status: str
