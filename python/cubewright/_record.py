"""Typed views of the library's JSON."""

from __future__ import annotations

import functools
import types
import typing
from typing import TYPE_CHECKING, Any


@functools.cache
def _hints(kind: Any) -> dict[str, Any]:
    return {name: hint for name, hint in typing.get_type_hints(kind).items() if not name.startswith("_")}


def _typed(hint: Any, value: Any) -> Any:
    if isinstance(hint, types.UnionType):
        return None if value is None else _typed(typing.get_args(hint)[0], value)
    if typing.get_origin(hint) is list:
        return [_typed(typing.get_args(hint)[0], item) for item in value or ()]
    # A nested record is a dict in JSON, and a large count is a string.
    return hint(value) if hint is int or isinstance(value, dict) else value


class Record:
    """A result whose fields are its class's annotations. Each is converted when it is first read."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def to_dict(self) -> dict[str, Any]:
        """The command line's JSON."""
        return self._fields

    # A type checker that saw this would take any name for a field.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name not in _hints(type(self)):
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            return vars(self).setdefault(name, _typed(_hints(type(self))[name], self.to_dict().get(name)))

    def _names(self) -> list[str]:
        kind: Any = type(self)
        return list(_hints(kind))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._names()]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, Record) and other.to_dict() == self.to_dict()

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)!r}" for name in self._names() if name in self.to_dict())
        return f"{type(self).__name__}({', '.join(fields)})"
