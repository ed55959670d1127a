"""`untwist.scan`: a cube from photos, or from colour readings."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from untwist.errors import InputError
from untwist.forking import holding_off_forks
from untwist.input_error import whole_number
from untwist.limits import MAX_SCAN_SIZE
from untwist.reading.states.layouts import checked_layout
from untwist.reading.text_files import open_file, whole_text
from untwist.scanning.scan_result import Scan

_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
_PACKAGES = {"scipy": "SciPy", "cv2": "OpenCV", "PIL": "Pillow", "pillow_heif": "pillow-heif"}


def scan(
    photos: str | os.PathLike[str] | Sequence[Any] | Mapping[Any, Any] | NDArray[Any],
    size: SupportsIndex | None = None,
    layout: str | None = None,
) -> Scan:
    """The likeliest real cube, from six photos or from an RGB reading of each sticker.

    A photo is a path, a file's bytes or an RGB array, and they may come in any order and any way
    up. Readings are a list, an array, a mapping by sticker or by face, or the path of a JSON or CSV
    file. Look at `sure` before you act on the result.

    Raises InputError for input that cannot be read, a photo with no face, and a face given twice.
    """
    size, layout = checked_scan_options(size, layout)
    if named := named_photos(photos):
        with scan_extra():
            from untwist.scanning.from_photos import PhotoSet
        return PhotoSet(named, size).scan(layout)
    if isinstance(photos, str | os.PathLike):
        with open_file(Path(photos)) as stream:
            return scan_text(whole_text(stream), size, layout)
    return scan_values(photos, size, layout)


def checked_scan_options(
    size: SupportsIndex | None, layout: str | None
) -> tuple[int | None, str | None]:
    return (
        None if size is None else whole_number(size, "the size to scan", 2, MAX_SCAN_SIZE),
        None if layout is None else checked_layout(layout),
    )


@contextmanager
def scan_extra() -> Iterator[None]:
    """For importing the modules that need it."""
    try:
        with holding_off_forks():
            yield
    except ModuleNotFoundError as error:
        package = _PACKAGES.get(str(error.name).partition(".")[0], error.name)
        raise InputError(
            f"scanning needs {package}: install untwist with its `scan` extra"
        ) from None


def scan_values(values: object, size: int | None, layout: str | None) -> Scan:
    """Unlike `scan`, this never opens a file."""
    with scan_extra():
        from untwist.scanning.from_readings import scan_of_readings
        from untwist.scanning.readings import readings_of
    return scan_of_readings(readings_of(values, size), layout)


def scan_text(text: str, size: int | None, layout: str | None) -> Scan:
    with scan_extra():
        from untwist.scanning.from_readings import scan_of_readings
        from untwist.scanning.reading_files import readings_in
    return scan_of_readings(readings_in(text, size), layout)


def named_photos(value: object) -> list[tuple[str, Any]]:
    """Each photo with what a message calls it; none, if these are readings."""
    if isinstance(value, Mapping):
        given = [(str(key), item) for key, item in value.items()]
    elif isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 4):
        given = [(f"photo {number}", item) for number, item in enumerate(value[:100], 1)]
    elif isinstance(value, str | os.PathLike):
        if Path(value).suffix.lower() not in _PHOTO_SUFFIXES:
            return []
        given = [("", value)]
    else:
        given = [("photo 1", value)]
    if not given or not all(_is_photo(item) for _, item in given):
        return []
    if len(given) != 6:
        raise InputError(f"a scan needs six photos, one of each face, not {len(given)}")
    return [
        (os.fspath(item), Path(item)) if isinstance(item, str | os.PathLike) else (name, item)
        for name, item in given
    ]


def _is_photo(item: object) -> bool:
    if isinstance(item, str):
        return not item.startswith("#") and "." in item
    shape = getattr(item, "__array_interface__", {}).get("shape", ())
    is_picture = len(shape) in (2, 3) and min(shape[:2]) > MAX_SCAN_SIZE
    return is_picture or isinstance(item, os.PathLike | bytes)
