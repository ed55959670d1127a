"""The named goals of the 3x3x3, with the cross on the down face."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from untwist.cube.pieces import CORNERS, EDGES, SLOTS, slot_stickers
from untwist.cube.turning import permutation_of
from untwist.notation.cubes import FACES
from untwist.notation.moves import Move


class NamedGoal(NamedTuple):
    #: The pieces that must be at home.
    solved: str
    #: Groups of pieces that must be oriented, and in their own group's slots.
    oriented: tuple[str, ...] = ()
    #: The axis that it lies along, if it is not built on the down face.
    axis: str | None = None
    #: The corners are not solved after all, but in any order that half turns can give them.
    is_half_turn_group: bool = False

    def stickers(self) -> set[int]:
        """The stickers that it speaks of, for pictures."""
        whole = [slot_stickers(piece) for piece in self.solved.split()]
        first = [slot_stickers(p)[:1] for p in SLOTS if p in " ".join(self.oriented).split()]
        return {place for places in whole + first for place in places}

    def is_met(self, homes: Sequence[int]) -> bool:
        """`homes` says where each sticker belongs: see `validity.homes_of`."""
        if self.is_half_turn_group:
            corners = bytes(homes[place] for place in _CORNER_STICKERS)
            is_rest_met = NamedGoal(_CENTRES, self.oriented).is_met(homes)
            return is_rest_met and corners in half_turn_corners()
        groups = [{place} for piece in self.solved.split() for place in slot_stickers(piece)]
        groups += [{slot_stickers(piece)[0] for piece in group.split()} for group in self.oriented]
        return all(homes[place] in group for group in groups for place in group)


@cache
def half_turn_corners() -> dict[bytes, tuple[Move, ...]]:
    """The 96 ways that half turns can leave the corners' stickers, each with moves that do it.

    They are only a sixth of those that keep each corner in its own tetrad.
    """
    ways: dict[bytes, tuple[Move, ...]] = {}
    waiting: list[tuple[Move, ...]] = [()]
    for moves in waiting:
        corners = bytes(map(permutation_of(moves, 3).__getitem__, _CORNER_STICKERS))
        if ways.setdefault(corners, moves) is moves:
            waiting += [(*moves, Move(face, 2)) for face in FACES]
    return ways


_CORNER_STICKERS = [place for corner in CORNERS for place in slot_stickers(corner)]
_CENTRES = " ".join(FACES)
_CROSS = f"{_CENTRES} DF DR DB DL"
_TWO_LAYERS = f"{_CROSS} FR FL BR BL DRF DFL DLB DBR"

NAMED_GOALS = {
    "cross": NamedGoal(_CROSS),
    "xcross": NamedGoal(f"{_CROSS} FR DRF"),
    "eo": NamedGoal(_CENTRES, (" ".join(EDGES),), "FB"),
    "eoline": NamedGoal(
        f"{_CENTRES} DF DB", (" ".join(e for e in EDGES if e not in ("DF", "DB")),)
    ),
    "2x2x2-block": NamedGoal(f"{_CENTRES} DB DL BL DLB"),
    "2x2x3-block": NamedGoal(f"{_CENTRES} DB DL DR BL BR DLB DBR"),
    "first-block": NamedGoal("L DL FL BL DFL DLB"),
    "dr": NamedGoal(_CENTRES, (" ".join(EDGES[:8]), " ".join(EDGES[8:]), " ".join(CORNERS)), "UD"),
    "htr": NamedGoal(
        f"{_CENTRES} {' '.join(CORNERS)}",
        ("UF UB DF DB", "UR UL DR DL", "FR FL BR BL"),
        is_half_turn_group=True,
    ),
    "f2l": NamedGoal(_TWO_LAYERS),
    "oll": NamedGoal(_TWO_LAYERS, (" ".join(EDGES[:4]), " ".join(CORNERS[:4]))),
}
