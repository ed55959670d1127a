"""Cuboids, such as the 3x3x2. They keep their shape, so only a square layer has quarter turns."""

from functools import lru_cache

from untwist.core.layered_surface import Grip, LayeredSurface, check_cut_count
from untwist.core.puzzle import Puzzle
from untwist.errors import InputError
from untwist.geometry.solids import CUBE, Solid
from untwist.notation.descriptions import Cuboid
from untwist.notation.layers import Dialect, Layers
from untwist.notation.moves import Move

_ROTATIONS, _SLICES = {"R": "x", "U": "y", "F": "z"}, {"L": "M", "D": "E", "F": "S"}


@lru_cache(maxsize=32)
def cuboid_puzzle(sizes: Cuboid) -> Puzzle:
    if not all(sizes):
        raise InputError(f"a cuboid has at least one layer each way, so there is no {sizes}")
    check_cut_count(str(sizes), sum(sizes) - 3)
    counts = dict(zip("RFULBD", 2 * sizes, strict=True))
    orders = {face: 4 if face in "UD" and sizes.width == sizes.depth else 2 for face in counts}
    # The longest side runs from -1 to 1, as a cube's does.
    unit = 1 / max(sizes)
    faces = [face._replace(distance=counts[face.name] * unit) for face in CUBE.faces]
    solid = Solid(faces, [" ".join(band) for band in CUBE.bands], CUBE.hinges)
    grips = []
    for face in faces:
        depths = [face.distance - 2 * unit * n for n in range(1, counts[face.name])]
        grips.append(Grip(face.name, "face", face.word, face.normal, orders[face.name], depths))

    def spelling(layers: Layers, is_rotation: bool) -> str:
        grip, first, last = layers
        if is_rotation:
            name = _ROTATIONS.get(grip, f"{grip}v")
        elif first == last:
            name = grip if last == 1 else f"{last}{grip}"
        elif first == 1:
            name = f"{grip}w" if last == 2 else f"{last}{grip}w"
        else:
            name = f"{first}-{last}{grip}w"
        return name + "2" * (orders[grip] == 2)

    others = {name: Move(spelling(Layers(grip, 1, 1), True)) for grip, name in _ROTATIONS.items()}
    for grip, name in _SLICES.items():
        if counts[grip] % 2 and (middle := counts[grip] // 2 + 1) > 1:
            others[name] = Move(spelling(Layers(grip, middle, middle), False))
    # csTimer writes the 3x3x1's half turns as R.
    dialect = Dialect({}, others, has_bare_half_turns=1 in sizes)
    return Puzzle(LayeredSurface(str(sizes), solid, grips, spelling, dialect, eye=(0.75, 0.7, 1)))
