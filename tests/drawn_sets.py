"""Six drawn photos of one cube."""

import numpy as np
from drawn_cubes import PALETTE, photo_of

COLOURS = dict(zip("URFDLB", (PALETTE[letter] for letter in "wrgyob"), strict=True))


def photos_of_cube(facelets, seed=0, **options):
    """In URFDLB order, each a little tilted."""
    random = np.random.default_rng(seed)
    faces = np.array([COLOURS[face] for face in facelets]).reshape(6, -1, 3)
    return [
        photo_of(face, seed + n, tilt=random.uniform(-12, 12, 2), roll=n - 3, **options)
        for n, face in enumerate(faces)
    ]
