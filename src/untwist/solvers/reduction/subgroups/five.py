"""The five stages that reduce a 5x5x5. They follow the subgroups of Chen Shuang's cube555.

A face has four X-centres on its diagonals and four T-centres on its cross, which are two orbits. An
edge has a midge in its middle, a low wing and a high wing. The fixed centres name the colours, so a
cube that is held another way is recoloured to match.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations

import numpy as np

from untwist.solvers.reduction.moves import Stickers
from untwist.solvers.reduction.subgroups.coordinates import (
    LEFT_OUT,
    SUBSET_RANKS,
    Coordinate,
    coloured,
    edge_bits,
    low_pieces,
    packed,
    pairing,
    parity,
    partners,
)
from untwist.solvers.reduction.subgroups.moves import Symmetry, subgroup
from untwist.solvers.reduction.subgroups.reduction import SubgroupReduction
from untwist.solvers.reduction.subgroups.slots import (
    SlotOrbit,
    centres,
    edge_orbit,
    high_slots,
    low_slots,
)
from untwist.solvers.reduction.subgroups.stage import BeamSize, Choices, PruningTable, SubgroupStage
from untwist.solvers.reduction.subgroups.tables import table_spec

SIZE = 5
FIRST_BEAM = BeamSize(width=15_000, hands_on=3000, slack=3)
SECOND_BEAM = BeamSize(width=10_000, hands_on=100)
THIRD_BEAM = BeamSize(width=15_000, hands_on=10_000, slack=4)
FOURTH_BEAM = BeamSize(width=15_000, hands_on=5000, slack=3)
FIFTH_BEAM = BeamSize(width=15_000, hands_on=50, slack=1)
#: For the 3x3x3s of all the candidates together.
FINISHING_NODES = 1_500_000

_WIDE = "Uw Rw Fw Dw Lw Bw"
_FIRST_MOVES = subgroup(SIZE, f"U R F D L B {_WIDE}")
_SECOND_MOVES = subgroup(SIZE, "U R F D L B Uw Dw", halves=_WIDE)
_THIRD_MOVES = subgroup(SIZE, "U R F D L B", halves=_WIDE)
_FOURTH_MOVES = subgroup(SIZE, "R L", halves=f"U F D B {_WIDE}")
_FIFTH_MOVES = subgroup(SIZE, "F B", halves="U R D L Uw Rw Dw Lw")
_FACE_MOVES = subgroup(SIZE, "U R F D L B")

_X_CENTRES, _T_CENTRES = (1, 1), (1, 2)
_MIDGES, _WINGS = edge_orbit(SIZE, 2), edge_orbit(SIZE, 1)
_EACH_AXIS = tuple(Symmetry(axis, axis) for axis in ("", "x", "z"))


def _centres(
    faces: str, colours: str, count: int, *orbits: tuple[int, int], then: tuple[int, ...] = ()
) -> Coordinate:
    """Their goal is to be where the moves in `then` can solve them."""
    places = np.concatenate([centres(SIZE, *orbit, faces) for orbit in orbits])
    return replace(coloured(places, colours, count), goal_moves=then)


def _edge_parts(faces: str) -> tuple[SlotOrbit, SlotOrbit, SlotOrbit]:
    """The midges, low wings and high wings of the edges in two opposite faces."""
    low, high = low_slots(faces), high_slots(faces)
    return _MIDGES.only(low), _WINGS.only(low), _WINGS.only(high)


_FIRST = SubgroupStage(
    "First centres",
    "two opposite colours' centres are on their axis",
    SIZE,
    _FIRST_MOVES,
    _SECOND_MOVES,
    tuple(
        PruningTable((_centres("URFDLB", "UD", SUBSET_RANKS, orbit),))
        for orbit in (_X_CENTRES, _T_CENTRES)
    ),
    FIRST_BEAM,
    symmetries=_EACH_AXIS,
)

_WING_PARITY = parity(_WINGS.homes, places=_WINGS.places)
_SECOND = SubgroupStage(
    "Other centres",
    "every centre is on its axis, and the wings are in an even order",
    SIZE,
    _SECOND_MOVES,
    _THIRD_MOVES,
    tuple(
        PruningTable((_centres("RFLB", "RL", 12870, orbit), _WING_PARITY))
        for orbit in (_X_CENTRES, _T_CENTRES)
    ),
    SECOND_BEAM,
)

_SPLIT, _FLIPS = low_pieces(_WINGS, SUBSET_RANKS), low_pieces(_MIDGES, 2048)


def _any_flips(stickers: Stickers) -> Choices:
    """An edge that is flipped as a whole is the 3x3x3's business, and any even number may be."""
    choices = {}
    for coordinate, orbit in ((_SPLIT, _WINGS), (_FLIPS, _MIDGES)):
        words, (first, *others) = coordinate.read(stickers)[:, None], edge_bits(orbit, stickers).T
        for edge in others:
            words = np.hstack([words, words ^ (first | edge)[:, None]])
        choices[coordinate] = words.ravel()
    return Choices(np.arange(len(stickers)).repeat(words.shape[1]), choices)


_THIRD = SubgroupStage(
    "Edge orientation",
    "the three pieces of each edge are turned the same way",
    SIZE,
    _THIRD_MOVES,
    _FOURTH_MOVES,
    (
        PruningTable((_SPLIT,)),
        PruningTable(
            (_FLIPS, _centres("UD", "U", 4900, _X_CENTRES, _T_CENTRES, then=_FOURTH_MOVES))
        ),
    ),
    THIRD_BEAM,
    symmetries=_EACH_AXIS,
    choices=_any_flips,
)

# The fourth stage's moves keep the edges of R and L among themselves. It joins four of them in the
# slice between F and B, which is the first four of their slots.
_MIDGE, _LOW, _HIGH = _edge_parts("RL")
_FOUR_LOW = pairing(_MIDGE, _LOW, 70 * 1680, tracked=4)
_FOUR_HIGH = pairing(_MIDGE, _HIGH, 70 * 1680, tracked=4)
_FOUR_WINGS = pairing(_LOW, _HIGH, 70 * 1680, tracked=4)
_FOURS = np.array([[slot in four for slot in range(8)] for four in combinations(range(8), 4)])


def _any_four_edges(stickers: Stickers) -> Choices:
    """Any four will do whose pieces are all in R and L. About half of all cubes have none."""
    low, high = partners(_MIDGE, _LOW, stickers), partners(_MIDGE, _HIGH, stickers)
    is_incomplete = (low == LEFT_OUT) | (high == LEFT_OUT)
    cubes, fours = np.nonzero((packed(is_incomplete)[:, None] & packed(_FOURS)) == 0)
    low, high = (np.where(_FOURS[fours], slots[cubes], LEFT_OUT) for slots in (low, high))
    wings = np.full((len(cubes), LEFT_OUT + 1), LEFT_OUT)
    np.put_along_axis(wings, low, high, axis=1)
    digits = {_FOUR_LOW: low, _FOUR_HIGH: high, _FOUR_WINGS: wings[:, :8]}
    return Choices(cubes, {coordinate: packed(each, 4) for coordinate, each in digits.items()})


_UP_READY = _centres("UD", "U", 432, _X_CENTRES, _T_CENTRES, then=_FIFTH_MOVES)
_RIGHT_READY = _centres("RL", "R", 4900, _X_CENTRES, _T_CENTRES, then=_FIFTH_MOVES)
_RIGHT_T = _centres("RL", "R", 70, _T_CENTRES, then=_FIFTH_MOVES)
_RIGHT_X = _centres("RL", "R", 70, _X_CENTRES, then=_FIFTH_MOVES)
_FOURTH = SubgroupStage(
    "Four edges",
    "four edges are joined, in one slice",
    SIZE,
    _FOURTH_MOVES,
    _FIFTH_MOVES,
    (
        PruningTable((_RIGHT_READY, _UP_READY)),
        PruningTable((_FOUR_LOW, _UP_READY)),
        PruningTable((_FOUR_HIGH, _UP_READY)),
        PruningTable((_FOUR_LOW, _RIGHT_T)),
        PruningTable((_FOUR_HIGH, _RIGHT_T)),
        PruningTable((_FOUR_WINGS, _RIGHT_X)),
    ),
    FOURTH_BEAM,
    symmetries=(Symmetry(), Symmetry("y", "y")),
    choices=_any_four_edges,
)

_LAST_MIDGE, _LAST_LOW, _LAST_HIGH = _edge_parts("FB")
_FRONT = _centres("FB", "F", 4900, _X_CENTRES, _T_CENTRES)
_SIDES = _centres("URDL", "UR", 36, _X_CENTRES, _T_CENTRES)
_FIFTH = SubgroupStage(
    "Last edges",
    "the centres are solved and every edge is joined",
    SIZE,
    _FIFTH_MOVES,
    _FACE_MOVES,
    (
        PruningTable((pairing(_LAST_MIDGE, _LAST_LOW, 40320), _FRONT)),
        PruningTable((pairing(_LAST_MIDGE, _LAST_HIGH, 40320), _FRONT)),
        PruningTable(
            (pairing(_LAST_LOW, _LAST_HIGH, 20160), _SIDES, _centres("FB", "F", 70, _X_CENTRES))
        ),
        PruningTable((_FRONT, _SIDES)),
    ),
    FIFTH_BEAM,
)

STAGES = _FIRST, _SECOND, _THIRD, _FOURTH, _FIFTH
TABLE = table_spec("reduction-5", 1, "5x5x5 solutions; built on first use", STAGES)
REDUCTION = SubgroupReduction(STAGES, TABLE, FINISHING_NODES)
