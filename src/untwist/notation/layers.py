"""Notation for puzzles that turn in layers about *grips*: their faces, edges or corners.

As on a big cube, `2R` is the second layer from R, `r` and `Rw` are the first two, `3r` the first
three, and `2-3r` the second and third. `Rv` turns the whole puzzle.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from untwist.errors import InputError
from untwist.notation.lazy_patterns import regex
from untwist.notation.moves import Move
from untwist.notation.named import NamedNotation

_MOVE = regex(r"(?:(?:([0-9]{1,3})-)?([0-9]{1,3}))?([A-Za-z][A-Za-z_]{0,30})([0-9]{0,18})('?)")


class Layers(NamedTuple):
    """Counted from 1 at the grip."""

    grip: str
    first: int
    last: int


class Dialect(NamedTuple):
    """How one puzzle spells its moves."""

    #: The grips that may be named by their faces in any order, and those faces.
    grip_faces: Mapping[str, frozenset[str]]
    #: Moves that have names of their own, such as `y` or `R++`, and what each of them is.
    others: Mapping[str, Move]
    #: Whether a wide move may be written with `w`.
    has_w: bool = True
    #: Whether `R` is read as `R2` where that is the only turn.
    has_bare_half_turns: bool = False


class LayerNotation(NamedNotation):
    """A face whose name ends in 2, such as `R2`, is a layer that has only half turns."""

    def __init__(
        self, named: NamedNotation, layers: Mapping[str, Layers], dialect: Dialect
    ) -> None:
        super().__init__(named.name, named.orders, True, named.rotations, named.words)
        self._dialect = dialect
        self._faces = {each: face for face, each in layers.items()}
        self._counts = {layers[face].grip: layers[face].last for face in self.rotations}

    @property
    def is_from_a_file(self) -> bool:
        return False

    def numeric(self, move: Move) -> str:
        return move.face if move.face.endswith("2") else super().numeric(move)

    def whole_word(self, word: str) -> Move | None:
        others = self._dialect.others
        if word in others:
            return self._turned(*others[word], word)
        if not (match := _MOVE.fullmatch(word)):
            return None
        start, end, family, steps, prime = match.groups()
        amount = int(steps or 1) * (-1 if prime else 1)
        if family in others and not end:
            return self._turned(others[family].face, others[family].amount * amount, word)
        face = self._face_of(family, start, end)
        return self._turned(face, amount, word) if face else None

    def _face_of(self, family: str, start: str | None, end: str | None) -> str | None:
        suffix = family[-1] if family[0].isupper() and family[-1] in "vw" else ""
        family = family.removesuffix(suffix)
        grip = self._grip_named(family.upper() if family.islower() else family)
        if grip is None or (suffix == "v" and end) or (suffix == "w" and not self._dialect.has_w):
            return None
        count, is_wide = self._counts[grip], family.islower() or suffix == "w"
        if suffix == "v":
            return self._faces[Layers(grip, 1, count)]
        last = int(end or 1 + is_wide)
        first = int(start or (1 if is_wide else last))
        if (first, last) == (1, count):  # Twizzle refuses this way to write a rotation
            return None
        return self._faces.get(Layers(grip, first, last))

    def _grip_named(self, name: str) -> str | None:
        """An edge is named by both of its faces, and a corner by any three."""
        if name in self._counts:
            return name
        grips = self._dialect.grip_faces
        longest_first = sorted({face for each in grips.values() for face in each}, key=len)[::-1]
        faces = re.findall("|".join([*longest_first, "[^_]"]), name)
        named = set(faces)
        for grip, own in grips.items() if len(named) == len(faces) else ():
            if named == own or (len(named) > 2 and named < own):
                return grip
        return None

    def _turned(self, face: str, amount: int, word: str) -> Move:
        """`amount` is as it was written, and so in quarter turns where the face is `R2`."""
        if face.endswith("2"):
            if amount % 2 and not (self._dialect.has_bare_half_turns and self.blocks(face)):
                raise InputError(
                    f"{word} would not keep the {self.name}'s shape; its half turn is {face}"
                )
            amount = amount if amount % 2 else amount // 2
        return self.turn(face, amount)
