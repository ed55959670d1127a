"""Puzzles from a description such as `d f 0.7`, with moves that mean what they do in Twizzle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from untwist.core.layered_surface import Grip, LayeredSurface
from untwist.core.puzzle import Puzzle
from untwist.errors import InputError
from untwist.geometry.platonic import DODECAHEDRON, ICOSAHEDRON, OCTAHEDRON, TETRAHEDRON
from untwist.geometry.solids import CUBE, Face, Solid
from untwist.geometry.space import TINY, Vector, dot, unit
from untwist.notation.descriptions import KINDS, SOLIDS, Description
from untwist.notation.layers import Dialect, Layers
from untwist.notation.moves import Move

#: Each solid, and where its picture is seen from.
_SOLIDS = {
    "t": (TETRAHEDRON, (1, 0.45, 0.9)),
    "c": (CUBE, (0.75, 0.7, 1)),
    "o": (OCTAHEDRON, (0.1, 0.6, 0.85)),
    "d": (DODECAHEDRON, (0.357, 0.76, 0.52)),
    "i": (ICOSAHEDRON, (0.1, 0.25, 1)),
}
#: Twizzle has other names for these faces when no face turns.
_WITHOUT_FACE_CUTS = {
    "o": {"B": "BB"},
    "d": {"FR": "C", "FL": "A", "DL": "I", "B": "BF", "DR": "E"},
}
#: A tetrahedron with no edge cuts has a Pyraminx's letters. Corners are listed by their faces.
_AS_ON_A_PYRAMINX = {
    "FRL": ("U", "top"),
    "DFL": ("L", "left"),
    "DFR": ("R", "right"),
    "DRL": ("B", "back"),
    "F": ("F", "front"),
    "D": ("D", "down"),
    "L": ("BL", "left"),
    "R": ("BR", "right"),
}
#: A depth such as 0.333 is meant to be exact, and must not leave a speck of a sticker.
_ROUNDING = 0.001
_THINNEST_LAYER = 0.01

#: A face, edge or corner: its kind of cut, its middle and the faces that meet there.
Feature = tuple[str, Vector, list[Face]]


@lru_cache(maxsize=32)
def described_puzzle(description: Description) -> Puzzle:
    solid, eye = _SOLIDS[description.solid]
    kinds = {kind for kind, _ in description.cuts}
    if "f" not in kinds and description.solid in _WITHOUT_FACE_CUTS:
        solid = solid.renamed(_WITHOUT_FACE_CUTS[description.solid])
    is_pyraminx = solid is TETRAHEDRON and "e" not in kinds
    features = list(_features(solid))
    cuts = {
        kind: [_exact(description, kind, d, features) for k, d in description.cuts if k == kind]
        for kind in KINDS
    }
    # Names are joined with a mark where BR could otherwise be B and R.
    joint = "_" * any(a != b and a.startswith(b) for a in solid.numbers for b in solid.numbers)
    grips, grip_faces = [], {}
    for kind, point, faces in features:
        name, words = joint.join(f.name for f in faces), "-".join(f.word for f in faces)
        if not is_pyraminx:
            grip_faces[name] = frozenset(face.name for face in faces)
        elif name in _AS_ON_A_PYRAMINX:
            name, words = _AS_ON_A_PYRAMINX[name]
        else:
            continue
        far_kind = min(features, key=lambda other: dot(unit(other[1]), point))[0]
        depths = _layered(description, [*cuts[kind], *(-depth for depth in cuts[far_kind])])
        order = solid.order(0) if kind == "f" else len(faces)
        grips.append(Grip(name, KINDS[kind], words, unit(point), order, depths))
    if is_pyraminx:
        grips.sort(key=lambda grip: "ULRBFD".index(grip.name[0]))
    others = _other_moves(description, {grip.name: grip for grip in grips})
    # The WCA's Uw is three layers of a Master Pyraminx, and Twizzle has no such move.
    dialect = Dialect(grip_faces, others, has_w=not is_pyraminx)
    return Puzzle(LayeredSurface(str(description), solid, grips, _spelling, dialect, eye))


def _features(solid: Solid) -> Iterator[Feature]:
    # So that names begin as cubers' do, as in UF, DB and FR.
    faces = sorted(solid.faces, key=lambda f: (f.name not in ("U", "D"), f.name not in ("F", "B")))
    middles = {"f": [face.normal for face in solid.faces], "v": solid.vertices, "e": solid.edges}
    for kind, points in middles.items():
        for point in points:
            yield kind, point, [face for face in faces if dot(face.normal, point) > 1 - TINY]


def _exact(description: Description, kind: str, depth: float, features: list[Feature]) -> float:
    """A cut that nearly meets a corner, or the middle of an edge or a face, does meet it."""
    axis = next(unit(point) for own, point, _ in features if own == kind)
    heights = [dot(point, axis) for _, point, _ in features]
    if not min(heights) + _THINNEST_LAYER < depth < max(heights) - _THINNEST_LAYER:
        raise InputError(
            f"the cut {kind} {depth:g} misses the {SOLIDS[description.solid]}: "
            f"its depth must be between {min(heights) + _THINNEST_LAYER:.3g} "
            f"and {max(heights) - _THINNEST_LAYER:.3g}"
        )
    nearest = min([0, *heights], key=lambda height: abs(height - depth))
    return nearest if abs(nearest - depth) < _ROUNDING and depth else depth


def _layered(description: Description, depths: Sequence[float]) -> list[float]:
    """The cuts across one axis, from one end. Each is there once."""
    depths = sorted({round(depth, 9): depth for depth in depths}.values(), reverse=True)
    if any(outer - inner < _THINNEST_LAYER for outer, inner in pairwise(depths)):
        raise InputError(
            f"two cuts of {str(description)[:60]} are less than {_THINNEST_LAYER} apart"
        )
    return depths


def _spelling(layers: Layers, is_rotation: bool) -> str:
    grip, first, last = layers
    if is_rotation:
        return f"{grip}v"
    if first == last:
        return grip if last == 1 else f"{last}{grip}"
    if first == 1:
        return grip.lower() if last == 2 else f"{last}{grip.lower()}"
    return f"{first}-{last}{grip.lower()}"


def _other_moves(description: Description, grips: Mapping[str, Grip]) -> dict[str, Move]:
    others = {"y": Move("Uv")} if "U" in grips and grips["U"].axis[1] > 1 - TINY else {}
    has_three_layers = "F" in grips and len(grips["F"].depths) == 2
    if description.solid == "c":
        others |= {"x": Move("Rv"), "z": Move("Fv")}
    elif description.solid == "o" and has_three_layers:
        others["T"] = Move("U_F_R_Lv")
    elif description.solid == "d" and has_three_layers:  # as in a Megaminx's scramble
        for name, layers in (("R", "2-3l"), ("D", "2-3u")):
            others |= {f"{name}++": Move(layers, -2), f"{name}--": Move(layers, 2)}
    return others
