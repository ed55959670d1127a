"""Daniel Walton's rubiks-color-resolver and rubiks-cube-tracker, run from their checkouts."""

import contextlib
import importlib
import io
import sys
from math import isqrt

import numpy as np

ORDER = "ULFRBD"


def _module(checkout, name):
    sys.path.insert(0, str(checkout))
    return importlib.import_module(name)


def _quietly(work):
    """They print their findings, and raise or exit where they fail."""
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Exception, SystemExit):
        return work()
    return None


def resolver(checkout):
    """A function from URFDLB readings to facelets, or to None."""
    solver = _module(checkout, "rubikscolorresolver.solver")

    def resolve(readings):
        # It takes readings up to 255, and an EV3's go past that.
        readings = np.array(readings) * 255 / max(255, np.max(readings))
        area = len(readings) // 6
        listed = [
            readings["URFDLB".index(face) * area + at] for face in ORDER for at in range(area)
        ]
        cube = solver.RubiksColorSolverGeneric(isqrt(area))
        cube.enter_scan_data({n: tuple(map(round, rgb)) for n, rgb in enumerate(listed, 1)})
        cube.crunch_colors()
        return "".join(cube.cube_for_kociemba_strict())

    return lambda readings: _quietly(lambda: resolve(readings))


def tracker(checkout):
    """A function from six photos' paths, in URFDLB order, to their readings, or to None."""
    images = _module(checkout, "rubikscubetracker")

    def track(paths):
        faces, size = {}, None
        for index, face in enumerate(ORDER):
            image = images.RubiksImage(index, face)
            image.analyze_file(str(paths["URFDLB".index(face)]), size)
            faces[face] = [rgb for _, rgb in sorted(image.data.items())]
            size = isqrt(len(faces[face]))
        return [rgb for face in "URFDLB" for rgb in faces[face]]

    return lambda paths: _quietly(lambda: track(paths))
