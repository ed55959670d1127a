"""Whether two photos show the same face, before anything is known of the cube's colours."""

from __future__ import annotations

from math import isqrt

import numpy as np

from untwist.scanning.palette import DARK, Floats

#: Less than lies between red and orange, and more than a camera's white balance usually wanders.
_SAME_HUE = 0.24


def are_alike(face: Floats, other: Floats) -> bool:
    """Whichever way up they are. One sticker in nine may differ, for glare or a finger."""
    if face.shape != other.shape:
        return False
    size = isqrt(len(face))
    hues, others = (_hues(each).reshape(size, size, 3) for each in (face, other))
    gaps = np.linalg.norm([hues - np.rot90(others, turn) for turn in range(4)], axis=3)
    return bool((gaps > _SAME_HUE).sum(axis=(1, 2)).min() <= len(face) // 9)


def _hues(face: Floats) -> Floats:
    seen = np.log(face / 255 + 2 * DARK)
    hues: Floats = seen - seen.mean(axis=1, keepdims=True)
    return hues
