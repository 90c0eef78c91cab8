"""Cubes as Python holds them, turned into the text that the library reads."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from .options import _to_json


class _Array(Protocol):
    def __array__(self) -> Any: ...


class _Stickered(Protocol):
    @property
    def facelets(self) -> str: ...


CubeLike: TypeAlias = "str | bytes | _Stickered | _Array | Sequence[Any]"
"""Text; a `Cube`; or stickers or moves in a list or an array, nested in any way."""


def text_of(cube: Any) -> str:
    if isinstance(cube, str):
        return cube
    if isinstance(cube, bytes):
        return cube.decode(errors="replace")
    if hasattr(cube, "facelets"):
        return str(cube.facelets)
    items = cube.tolist() if hasattr(cube, "tolist") else cube
    if not isinstance(items, Sequence):
        raise TypeError(f"a cube is text, or stickers in a list or an array, and not {type(cube).__name__}")
    return " ".join(map(_symbol, items))


def _symbol(item: Any) -> str:
    item = item.item() if getattr(item, "ndim", None) == 0 else item
    if isinstance(item, float):
        if not item.is_integer():
            raise TypeError(f"a sticker is a letter or a whole number, and not {item}")
        item = int(item)
    return str(item) if isinstance(item, int) else text_of(item)


def texts_of(cubes: Iterable[CubeLike] | _Array) -> list[str]:
    if isinstance(cubes, str | bytes | os.PathLike):
        raise TypeError("a batch is a list or an array of cubes, or an open file")
    array: Any = cubes.__array__() if hasattr(cubes, "__array__") else None
    if array is None:
        return [cube if type(cube) is str else text_of(cube) for cube in cubes]  # type: ignore[union-attr]
    if array.ndim > 1 and array.size and array.dtype.kind in "iuf":
        digits = array.astype("uint8").reshape(len(array), -1)
        # Colours from 0 to 9 become text all at once, which is a hundred times as quick.
        if digits.max() <= 9 and (digits == array.reshape(digits.shape)).all():
            text, width = (digits + ord("0")).tobytes().decode(), digits.shape[1]
            return [text[start : start + width] for start in range(0, len(text), width)]
    return texts_of(array.tolist())


def solving_json(options: Mapping[str, Any]) -> str:
    target = options.get("target")
    return _to_json(options if target is None else {**options, "target": text_of(target)})
