"""Six colours to begin from. Fitting only improves what it is given, so several are tried."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from untwist.cube.scheme import centre_places
from untwist.scanning.colour_names import TYPICAL
from untwist.scanning.palette import DARK, Floats, Palette, Samples

_SCATTERED = 6


def first_guesses(samples: Samples) -> Iterator[Palette]:
    """The likeliest to succeed first."""
    yield Palette.near(_usual_in_this_light(samples))
    if (centres := centre_places(samples.size)) and samples.is_read[centres].all():
        yield Palette.near(samples.light[centres])
    random = np.random.default_rng(0)
    for _ in range(_SCATTERED):
        yield Palette.near(_far_apart(samples, random))


def _usual_in_this_light(samples: Samples) -> Floats:
    """A whole cube shows each colour equally, so its mean reading tells the light."""
    usual = np.log(TYPICAL[:6] + DARK)
    shifted = usual - usual.mean(axis=0) + samples.log_light.mean(axis=0)
    light: Floats = np.maximum(np.exp(shifted) - DARK, 0.0)
    return light


def _far_apart(samples: Samples, random: np.random.Generator) -> Floats:
    """Six readings, each likelier the further its hue is from those before it, as in k-means++."""
    hues = samples.log_light - 0.6 * samples.log_light.mean(axis=1, keepdims=True)
    gaps, chosen = 1e3 * samples.is_read, []
    for _ in range(6):
        tried = random.choice(len(hues), size=4, p=gaps / gaps.sum())
        left = np.minimum(gaps, ((hues - hues[tried, None]) ** 2).sum(axis=2) + 1e-9)
        best = left.sum(axis=1).argmin()
        gaps = left[best]
        chosen.append(tried[best])
    return samples.light[chosen]
