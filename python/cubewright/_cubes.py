"""Cubes as Python holds them, turned into the text that the library reads."""

from __future__ import annotations

import io
import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO, Any, Protocol, TypeAlias

from . import _native
from .errors import BadInput, FileError
from .options import _to_json
from .results import Answer


class _Array(Protocol):
    def __array__(self) -> Any: ...


class _Stickered(Protocol):
    @property
    def facelets(self) -> str: ...


CubeLike: TypeAlias = "str | bytes | Answer | _Stickered | _Array | Sequence[Any]"
"""Text; a `Cube`; an `Answer`'s moves; or stickers or moves in a list or an array, nested in any way."""


def text_of(cube: Any) -> str:
    if isinstance(cube, str):
        return cube
    if isinstance(cube, bytes):
        return cube.decode(errors="replace")
    if isinstance(cube, Answer):
        return cube.solution
    if hasattr(cube, "facelets"):
        return str(cube.facelets)
    items = cube.tolist() if hasattr(cube, "tolist") else cube
    if not isinstance(items, Sequence):
        raise TypeError(f"a cube is text, or stickers in a list or an array, and not {type(cube).__name__}")
    return " ".join(map(_symbol, items))


def _need_stickers(count: int) -> None:
    if count < 24 or 6 * math.isqrt(count // 6) ** 2 != count:
        raise BadInput(f"each row of a batch has {count} numbers, and no cube has that many stickers")


def _symbol(item: Any) -> str:
    item = item.item() if getattr(item, "ndim", None) == 0 else item
    if isinstance(item, float):
        if not item.is_integer():
            raise TypeError(f"a sticker is a letter or a whole number, and not {item}")
        item = int(item)
    return str(item) if isinstance(item, int) else text_of(item)


Cubes: TypeAlias = "Iterable[CubeLike] | _Array | os.PathLike[str]"
"""Cubes one by one; an array with one in each row; or a file, open or as a `Path`."""


def each_text(cubes: Any) -> Iterator[str]:
    """Reads a file as the command line does: blank lines, comments and a title are no cubes."""
    if isinstance(cubes, str | bytes):
        raise TypeError("a batch is a list or an array of cubes, a Path or an open file")
    if isinstance(cubes, os.PathLike):
        with open_file(cubes, "rb") as file:
            yield from each_text(file)
    elif hasattr(cubes, "read"):
        # A character takes up to four bytes.
        as_text, read = isinstance(cubes, io.TextIOBase), cubes.read
        batch = _native.Batch((lambda most: read(most // 4).encode()) if as_text else read)
        for texts in iter(batch.next, None):
            yield from texts
    else:
        yield from map(text_of, cubes)


def open_file(path: str | os.PathLike[str], mode: str) -> IO[bytes]:
    try:
        return open(path, mode)
    except OSError as error:
        raise FileError(f"cannot use {path}: {error.strerror}") from error


def texts_of(cubes: Cubes) -> list[str]:
    if type(cubes) is list:
        return [cube if type(cube) is str else text_of(cube) for cube in cubes]
    if not hasattr(cubes, "__array__"):
        return list(each_text(cubes))
    array = cubes.__array__()
    if array.ndim > 1 and array.size and array.dtype.kind in "iuf" and 0 <= array.min() <= array.max() <= 9:
        digits = array.astype("uint8").reshape(len(array), -1)
        # Colours from 0 to 9 become text all at once, which is a hundred times as quick.
        if (digits == array.reshape(digits.shape)).all():
            _need_stickers(digits.shape[1])
            text, width = (digits + ord("0")).tobytes().decode(), digits.shape[1]
            return [text[start : start + width] for start in range(0, len(text), width)]
    return texts_of(array.tolist())


def solving_json(options: Mapping[str, Any]) -> str:
    """The target and the costs may be lists."""
    if (target := options.get("target")) is not None:
        options = {**options, "target": text_of(target)}
    if not isinstance(cost := options.get("cost"), str | None):
        options = {**options, "cost": ",".join(map(str, cost))}
    return _to_json(options)
