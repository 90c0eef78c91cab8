"""What the studies of the cube return. docs/analysis.md and docs/gods-number.md explain each field."""

from __future__ import annotations

from ._record import Record


class Cycle(Record):
    """Pieces that take each other's places."""

    pieces: list[str]
    twist: int


class Inspection(Record):
    """One position's place in the graph."""

    metric: str
    distance: int
    generator: str
    starts_with: list[str]
    ends_with: list[str]
    left_branching: int
    right_branching: int
    local_maximum: bool
    local_maximum_kind: str | None
    inverse_local_maximum: bool
    inverse_local_maximum_kind: str | None
    order: int
    cycles: list[Cycle]
    symmetries: int
    antisymmetries: int
    notes: list[str]


class LocalMaximum(Record):
    """A class of positions from which no move leads farther."""

    moves: str
    positions: int
    strong: bool


class Depth(Record):
    """One depth of a census."""

    depth: int
    positions: int
    classes: int
    classes_with_inversion: int | None
    ends_with: list[int]
    starts_with: list[int]
    local_maxima: int
    local_maximum_classes: int
    strong_local_maxima: int
    edges_out: int
    mean_branching: float
    mean_left_branching: float | None
    growth: float | None
    duplicates: int | None
    maxima: list[LocalMaximum] | None


class Modelled(Record):
    """One depth of an estimate."""

    depth: int
    sequences: int
    hoey: int | None
    bryan: list[int] | None
    cumulative: int
    closed_form: float | None
    fraction: float
    within: float
    sampled: int | None
    sampled_fraction: float | None
    interval: list[float] | None
    published_1000000: float | None
    published_22756: float | None
    branching_limit: float
    lower_bound: int


class _Plotted(Record):
    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"{type(self).__name__}(rows={self.to_dict()['rows']!r})"


class Census(_Plotted):
    """A row for each depth, and their plot in `svg`, which Jupyter shows."""

    rows: list[Depth]


class Estimate(_Plotted):
    """A row for each depth, and their plot in `svg`, which Jupyter shows."""

    rows: list[Modelled]


class Distribution(Record):
    """How many of a stage's cosets are at each depth."""

    name: str
    distribution: list[int]


class Bound(Record):
    """A bound on God's number that has been computed."""

    name: str
    metric: str
    kind: str
    bound: int
    stages: list[Distribution]
    argument: list[str]
    assumed: list[str]
    """What was cited, and not computed."""
    seconds: float


class Milestone(Record):
    """A published bound on God's number."""

    date: str
    by: str
    published: int
    kind: str
    command: str
    cost: str


class Coset(Record):
    """What was found of a coset of H."""

    bound: int | None
    counts: list[int]
    exact_to: int
    leftovers: int
    seconds: float
    notes: list[str]


class Standing(Record):
    """Where a campaign stands."""

    bound: int | None
    target: int
    cosets_solved: int
    cosets_out: int
    open_vertices: int
    cosets_left: int
    seconds: float
    seconds_left: float | None
    cosets_verified: int | None
