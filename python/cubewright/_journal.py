"""The results of a batch, in a file that outlives the process.

It is JSON lines: the options, and then each cube with its answer or error, in order.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import locket  # type: ignore[import-untyped]

from ._cubes import open_file
from .errors import BadInput, Error, FileError, NoAnswer, _from_fields
from .results import Answer

_START = b'{"cubewright_journal"'


class Journal:
    """With no path, it only counts."""

    def __init__(self, path: str | os.PathLike[str] | None, options: str) -> None:
        self._path = path
        asked = {name: value for name, value in json.loads(options).items() if value is not None}
        self._header = {"cubewright_journal": 1, "options": asked}
        self._count = 0

    def __enter__(self) -> Journal:
        self._file = None
        with ExitStack() as held:
            if self._path is not None:
                self._file = held.enter_context(open_file(self._path, "a+b"))
                try:
                    held.enter_context(locket.lock_file(f"{self._path}.lock", timeout=0))
                except locket.LockError:
                    raise FileError(f"another batch is writing {self._path}") from None
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def replay(self, cubes: Iterator[str]) -> Iterator[Answer | Error]:
        """Yields the recorded results, and takes their cubes from `cubes`."""
        if not self._file:
            return
        self._file.seek(0)
        header = self._file.readline()
        if _START.startswith(header[: len(_START)]) and not self._file.peek(1):  # type: ignore[attr-defined]
            # It has no results yet, whatever it was begun for.
            self._file.truncate(0)
            self._file.seek(0)
            self._write([self._header])
        elif not header.endswith(b"\n") or _parsed(header) != self._header:
            raise BadInput(f"{self._path} is not the journal of a batch with these options")
        end = self._file.tell()
        for line in self._file:
            # The last line may have been cut short.
            if not line.endswith(b"\n"):
                break
            entry, cube = _parsed(line), next(cubes, None)
            if cube is None:
                return
            if entry.get("cube") != cube.strip():
                raise BadInput(
                    f"line {self._count + 2} of {self._path} is not of this batch's cube {self._count}"
                )
            failed = "error" in entry
            yield self._counted(
                _from_fields(entry["error"], entry["no_answer"])
                if failed
                else Answer.from_dict(entry["answer"])
            )
            end += len(line)
        self._file.truncate(end)

    def add(self, cubes: list[str], results: list[Answer | Error]) -> list[Answer | Error]:
        """Records results, and returns them once they are on disk."""
        if self._file:
            self._write([_entry(cube.strip(), result) for cube, result in zip(cubes, results, strict=True)])
        return [self._counted(result) for result in results]

    def _counted(self, result: Answer | Error) -> Answer | Error:
        if isinstance(result, Error):
            result.index = self._count
        self._count += 1
        return result

    def _write(self, entries: list[dict[str, Any]]) -> None:
        assert self._file
        self._file.write("".join(json.dumps(entry) + "\n" for entry in entries).encode())
        self._file.flush()
        os.fsync(self._file.fileno())


def _entry(cube: str, result: Answer | Error) -> dict[str, Any]:
    if isinstance(result, Error):
        return {"cube": cube, "error": result.to_dict(), "no_answer": isinstance(result, NoAnswer)}
    return {"cube": cube, "answer": result.to_dict()}


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError):
        return {}
