"""A drop-in for the `kociemba` package: `from cubewright import kociemba`."""

from __future__ import annotations

import re

from .errors import NoAnswer
from .solver import DEFAULT

_GODS_NUMBER = 20
# Most cubes have no shorter solution, and only the optimal search can soon show that.
_USUAL_DISTANCE = 18


def _centres(name: str, facelets: str) -> str:
    if not isinstance(facelets, str) or not re.fullmatch(r"\s*([A-Za-z]{54}|\d{54})\s*", facelets):
        raise ValueError(f"{name} must be 54 stickers, face by face in the order U, R, F, D, L, B")
    return facelets.strip()[4::9].upper()


def solve(cubestring: str, patternstring: str | None = None, max_depth: int = 24) -> str:
    """Gives at most 20 face turns, and at most `max_depth`, that solve the cube or take it to the pattern.

    A solved cube gives "". A bad cube or pattern raises `ValueError` with the reason, and so does a
    `max_depth` that is too small.

    >>> solve("UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB")
    "U'"
    """
    centres = _centres("cubestring", cubestring)
    if patternstring is not None and _centres("patternstring", patternstring) != centres:
        raise ValueError("face turns cannot reach a pattern whose centres are not the cube's")
    method = "optimal" if max_depth < _USUAL_DISTANCE else None
    most = min(max_depth, _GODS_NUMBER)
    try:
        return DEFAULT.solve(
            cubestring, layout="urfdlb", target=patternstring, method=method, max_length=most
        ).solution
    except NoAnswer as error:
        raise ValueError(str(error)) from error
