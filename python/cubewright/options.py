"""The command line's options, as keyword arguments that several calls share. None is the default."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from .errors import BadInput

if TYPE_CHECKING:
    from ._cubes import CubeLike


class Reading(TypedDict, total=False):
    """How a cube's text is read."""

    size: int | None
    notation: str | None
    layout: str | None


class Solving(Reading, total=False):
    """What is wanted of a solution."""

    method: str | None
    metric: str | None
    max_length: int | None
    time: float | None
    solutions: int | Literal["all"] | None
    target: CubeLike | None
    goal: str | None
    face: str | None
    moves: str | None
    cost: str | Sequence[float] | None
    edge_buffer: str | None
    corner_buffer: str | None
    finish: str | None
    orientations: int | None
    supercube: bool | None
    face_turns: bool | None
    output: str | None
    device: Literal["cpu", "gpu"] | None


class Scrambling(TypedDict, total=False):
    """What scrambles are drawn from."""

    size: int | None
    event: str | None
    subset: str | None
    seed: int | None
    length: int | None
    output: str | None


class Settings(TypedDict, total=False):
    """What a solver may use."""

    threads: int | None
    memory: int | str | None
    tables: Literal["auto", "cached"] | None
    folder: str | os.PathLike[str] | None


def _plain(value: Any) -> Any:
    """A path or one of NumPy's numbers, as JSON has it."""
    return value.item() if hasattr(value, "item") else os.fspath(value)


_encode = json.JSONEncoder(default=_plain, check_circular=False, allow_nan=False).encode


def _to_json(options: Mapping[str, Any]) -> str:
    try:
        return _encode(options) if options else "{}"
    except ValueError:
        raise BadInput("an option is not a finite number") from None
