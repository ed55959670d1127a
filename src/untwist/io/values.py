"""Python's own values for a cube. They are written out, and then read as pasted text is."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, Protocol, runtime_checkable

from untwist.core.puzzle import State
from untwist.cube.cube import Cube
from untwist.cube.pieces import Cubies
from untwist.errors import InputError
from untwist.limits import MAX_TEXT_LENGTH
from untwist.notation.alg import Alg


@runtime_checkable
class ArrayLike(Protocol):
    """NumPy's arrays and numbers, known by this method so that NumPy need not be loaded."""

    def tolist(self) -> Any: ...


CubeSource = str | Cube | Alg | State | ArrayLike | Sequence[Any] | Mapping[str, Any]


def as_text(value: object) -> str:
    if isinstance(value, Cubies):
        value = value._asdict()
    if not isinstance(value, list | tuple | Mapping | ArrayLike):
        raise InputError(
            "a cube is text, a Cube, an Alg, a State, a list, an array or a mapping, "
            f"not {type(value).__name__}"
        )
    text = ""
    try:
        # Piece by piece, so that a list which repeats itself vastly meets the limit in time.
        for piece in json.JSONEncoder(ensure_ascii=False, default=_plain).iterencode(value):
            text += piece
            if len(text) > MAX_TEXT_LENGTH:
                break
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"this {type(value).__name__} holds no cube: {error}") from None
    return text


def _plain(value: object) -> object:
    if isinstance(value, ArrayLike):
        if isinstance(size := getattr(value, "size", 0), int) and size > MAX_TEXT_LENGTH:
            raise ValueError(f"it has {size:,} values")
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Enum):
        return value.name
    raise TypeError(f"a sticker is text or a number, not {type(value).__name__}")
