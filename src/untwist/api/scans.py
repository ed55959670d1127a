"""`untwist.scan`: a cube from photos, or from colour readings."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Set, ValuesView
from contextlib import contextmanager
from io import BufferedIOBase
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from untwist.errors import InputError, needing_extra, whole_number
from untwist.forking import holding_off_forks
from untwist.io.stickers.layouts import checked_layout
from untwist.io.text_files import open_file, whole_text
from untwist.limits import MAX_SCAN_SIZE
from untwist.scanning.result import Scan

if TYPE_CHECKING:
    from untwist.scanning.from_photos import PhotoSet

#: More than the numbers of the largest cube's readings, so that an endless stream is refused.
_MOST_LISTED = 1200


def scan(
    photos: str | os.PathLike[str] | Iterable[Any],
    size: SupportsIndex | None = None,
    layout: str | None = None,
) -> Scan:
    """The likeliest real cube, from six photos or from an RGB reading of each sticker.

    A photo is a path, a file or its bytes, a Pillow image or an RGB array, and they may come in any
    order and any way up. Readings are a list, an array, a mapping by sticker or by face, or the
    path of a JSON or CSV file. Look at `sure` before you act on the result.

    Raises InputError for input that cannot be read, a photo with no face, and a face given twice.
    """
    size, layout = checked_scan_options(size, layout)
    if isinstance(photos, Iterator | Set | ValuesView) and not _is_photo(photos):
        photos = list(islice(photos, _MOST_LISTED))
    if named := named_photos(photos):
        return photo_set(named, size).scan(layout)
    if isinstance(photos, str | os.PathLike):
        with open_file(Path(photos)) as stream:
            photos = whole_text(stream)
    return scan_readings(photos, size, layout)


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
    with needing_extra("scan", "scanning"), holding_off_forks():
        yield


def scan_readings(given: object, size: int | None, layout: str | None) -> Scan:
    """Values, or what a file of them holds. Unlike `scan`, this never opens a file."""
    with scan_extra():
        from untwist.scanning.from_readings import scan_of_readings
        from untwist.scanning.reading_files import readings_in
        from untwist.scanning.readings import readings_of
    readings = readings_in(given, size) if isinstance(given, str) else readings_of(given, size)
    return scan_of_readings(readings, layout)


def photo_set(named: list[tuple[str, Any]], size: int | None) -> PhotoSet:
    with scan_extra():
        from untwist.scanning.from_photos import PhotoSet
    return PhotoSet(named, size)


def named_photos(value: object) -> list[tuple[str, Any]]:
    """Each photo with what a message calls it; none, if these are readings."""
    photos: list[object]
    if isinstance(value, str | os.PathLike):
        return []
    if isinstance(value, Mapping):
        photos = list(islice(value.values(), _MOST_LISTED))
    elif isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 4):
        photos = list(value[:_MOST_LISTED])
    else:
        photos = [value]
    if not (any(map(_is_photo, photos)) or _are_file_names(photos)):
        return []
    if len(photos) != 6:
        raise InputError(f"a scan needs six photos, one of each face, not {len(photos)}")
    photos = [Path(each) if isinstance(each, str | os.PathLike) else each for each in photos]
    names = [str(p) if isinstance(p, Path) else f"photo {n}" for n, p in enumerate(photos, 1)]
    return list(zip(map(str, value) if isinstance(value, Mapping) else names, photos, strict=True))


def _are_file_names(items: list[object]) -> bool:
    """As against readings in hex. What the files hold is for Pillow to find."""
    suffixes = [Path(item).suffix for item in items if isinstance(item, str)]
    return len(suffixes) == len(items) and any(suffix[1:].isalpha() for suffix in suffixes)


def _is_photo(item: object) -> bool:
    if isinstance(item, np.ndarray):
        return item.ndim in (2, 3) and sorted(item.shape)[-2] > MAX_SCAN_SIZE
    is_pillows = hasattr(item, "getexif")
    return is_pillows or isinstance(item, os.PathLike | bytes | bytearray | BufferedIOBase)
