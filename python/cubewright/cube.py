"""A cube as a value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._cubes import CubeLike
from .options import Reading, Solving
from .results import Answer
from .solver import DEFAULT

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Cube:
    """A cube that can be solved, from a scramble or a state. It draws itself in Jupyter.

    >>> cube = Cube("R U")
    >>> cube.apply(cube.solve()).solved
    True
    """

    def __init__(self, cube: CubeLike = "", **reading: Unpack[Reading]) -> None:
        self._checked = DEFAULT.check(cube, **reading)

    @property
    def facelets(self) -> str:
        """The stickers, face by face in the order U, R, F, D, L, B."""
        return self._checked.facelets

    @property
    def size(self) -> int:
        """The number of layers."""
        return self._checked.size

    @property
    def solved(self) -> bool:
        """Whether every face has one colour."""
        return self._checked.solved

    def apply(self, moves: CubeLike) -> Cube:
        """The cube after some moves."""
        return Cube(DEFAULT.apply(moves, self))

    def solve(self, **options: Unpack[Solving]) -> Answer:
        """Solves it, with the options of `cubewright.solve`."""
        return DEFAULT.solve(self, **options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cube) and other.facelets == self.facelets

    def __hash__(self) -> int:
        return hash(self.facelets)

    def __repr__(self) -> str:
        return f"Cube({self.facelets!r})"

    def __str__(self) -> str:
        return DEFAULT.show(self, None).picture

    def _repr_svg_(self) -> str:
        return DEFAULT.show(self).picture
