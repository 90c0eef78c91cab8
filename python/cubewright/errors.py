"""The exceptions. Each has the `kind` and the other fields of the command line's JSON error."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .results import Answer


class Error(Exception):
    """Why there is no answer."""

    kind: str = "usage"
    """A stable name, such as `twisted-corner` or `time-up`."""
    message: str
    bytes: str | None = None
    """Where memory is short: how much would do."""
    index: int | None = None
    """From `solve_all`: the cube's place in the batch."""
    results: list[Answer | Error] | None = None
    """From `solve_all`: the whole batch's answers and errors."""

    def __init__(self, message: str, fields: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self._fields = fields or {"kind": self.kind, "message": message}
        vars(self).update(self._fields)

    def to_dict(self) -> dict[str, Any]:
        """The command line's JSON."""
        return dict(self._fields)


class BadInput(Error, ValueError):
    """The text is no cube, or the options cannot be met."""

    span: list[int] | None = None
    """The faulty token's first byte in UTF-8, and the one after its last."""


class Unsolvable(BadInput):
    """The stickers were read, and no moves can solve them."""

    facelets: str
    """The stickers."""
    stickers: list[int]
    """The suspect ones, by their places in `facelets`."""


class NoAnswer(Error):
    """The request is valid, and has no answer within its limits."""

    lower_bound: int | None = None
    """Where the time ran out: it is proved that no solution is shorter."""


class FileError(Error, OSError):
    """A file or folder could not be used."""

    kind = "io"


def _from_fields(fields: dict[str, Any], is_beyond_limits: bool) -> Error:
    usual = {"io": FileError, "gpu": Error, "failed-replay": Error}.get(fields["kind"], BadInput)
    kind = NoAnswer if is_beyond_limits else Unsolvable if "stickers" in fields else usual
    return kind(fields["message"], fields)


def _from_json(text: str, is_beyond_limits: bool) -> Error:
    return _from_fields(json.loads(text), is_beyond_limits)
