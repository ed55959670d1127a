"""Made-up colour readings, ways to spoil any readings, and a plain way to compare cubes."""

from math import isqrt
from random import Random

import numpy as np

import untwist

#: In URFDLB order.
USUAL = np.array(
    [(225, 228, 232), (170, 28, 30), (30, 150, 75), (215, 210, 50), (235, 105, 30), (25, 70, 175)]
)


def scrambled(size=3, seed=0):
    """Face letters, after turns of any layers."""
    random = Random(seed)
    moves = [
        f"{random.randint(1, size - 1)}{random.choice('URFDLB')}{random.choice(['', '2', '3'])}"
        for _ in range(30 * size)
    ]
    return untwist.Cube(size).apply(" ".join(moves)).facelets


def readings_of(facelets, seed=0, palette=USUAL, noise=3.0):
    """With some shade on each sticker, and some noise in each channel."""
    random = np.random.default_rng(seed)
    plain = np.array(palette, float)[["URFDLB".index(face) for face in facelets]]
    shaded = plain * random.uniform(0.85, 1.05, (len(plain), 1))
    return (shaded + random.normal(0, noise, plain.shape)).clip(0, 255)


def with_glare(readings, random):
    """One sticker goes 60 to 100% of the way to white."""
    spoilt, place = readings.copy(), random.integers(len(readings))
    spoilt[place] += random.uniform(0.6, 1) * (max(255, readings.max()) - spoilt[place])
    return spoilt


def with_shift(readings, random):
    """Each face is lit by 0.6 to 1.25 as much, and each of its channels by 0.85 to 1.15."""
    gains = random.uniform(0.6, 1.25, (6, 1, 1)) * random.uniform(0.85, 1.15, (6, 1, 3))
    return (readings.reshape(6, -1, 3) * gains).reshape(-1, 3).clip(0, max(255, readings.max()))


def shuffled(readings, random):
    """The faces in any order, and any way up."""
    size = isqrt(len(readings) // 6)
    faces = readings.reshape(6, size, size, 3)[random.permutation(6)]
    return [np.rot90(face, random.integers(4)).reshape(-1, 3) for face in faces]


def _renamed(stickers):
    numbers = {}
    return [numbers.setdefault(sticker, len(numbers)) for sticker in stickers]


def is_same_as_held(stickers, others):
    return _renamed(stickers) == _renamed(others)


def is_same_cube(stickers, others):
    """But for the names of the colours, and how it is held."""
    if len(stickers) != len(others):
        return False
    cube = untwist.Cube.from_stickers(stickers)
    holds = [f"{up} {'y ' * n}" for up in ("", "x", "x2", "x'", "z", "z'") for n in range(4)]
    return any(is_same_as_held(cube.apply(hold).stickers, others) for hold in holds)
