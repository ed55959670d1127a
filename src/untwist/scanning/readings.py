"""A program's colour readings, however they are nested or keyed, as one array."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from untwist.cube.scheme import centre_places
from untwist.errors import InputError
from untwist.io.stickers.words import listing
from untwist.limits import MAX_SCAN_SIZE
from untwist.notation.cubes import FACE_OF_WORD, FACE_WORDS, FACES
from untwist.scanning.arrangements import order_of
from untwist.scanning.palette import Floats

SIZES = {6 * size * size: size for size in range(2, MAX_SCAN_SIZE + 1)}
#: A machine with motors on the fixed centres cannot read those.
_SIZES_WITHOUT_CENTRES = {count - 6: size for count, size in SIZES.items() if size % 2}
CHANNELS = (("r", "red"), ("g", "green"), ("b", "blue"))
#: Fields that hold one reading or many, and fields that say where a reading belongs.
VALUES = ("readings", "rgb", "hex", "faces", "stickers", "colours", "colors", "colour", "color")
LABELS = ("face", "side", "sticker", "index", "position", "id", "n", "row", "column", "col")

_MOST_NESTED = 6
_NOT_A_READING = "a reading is three numbers for red, green and blue"
_LABEL = re.compile(rf"({'|'.join(FACE_OF_WORD)}|[urfdlb])?[ _-]?(?:face)?([0-9]{{1,4}})?")
_HEX = re.compile(r"#?[0-9a-fA-F]{6}")


class Readings(NamedTuple):
    #: Red, green and blue, in a row for each sticker that was listed; NaN if it was null.
    values: Floats
    size: int
    #: Whether they named their faces, and so are now in URFDLB order, or else had numbers as keys.
    are_placed: bool
    are_numbered: bool

    def in_full(self, layout: str) -> Floats:
        """With NaN for centres that were left out, where this layout lists them."""
        if len(self.values) in SIZES:
            return self.values
        return np.insert(self.values, _gaps(layout, self.size), np.nan, axis=0)


def _gaps(layout: str, size: int) -> list[int]:
    """For each fixed centre, how many other stickers the layout lists before it."""
    listed = sorted(order_of(layout, size)[centre_places(size)].tolist())
    return [number - earlier for earlier, number in enumerate(listed)]


class Spot(NamedTuple):
    """Where a reading was found: in words for a message, and by the labels on the way to it."""

    words: str = ""
    face: str = ""
    numbers: tuple[int, ...] = ()

    def labelled(self, label: object) -> Spot:
        match = _LABEL.fullmatch(str(label).strip().lower())
        if match is None or not any(match.groups()):
            raise self.refusal(
                f"{label!r:.30} is not a face such as U or up, a sticker such as U1, or a number"
            )
        face = FACE_OF_WORD.get(match[1], match[1].upper()) if match[1] else self.face
        return Spot(self.words, face, self.numbers + ((int(match[2]),) if match[2] else ()))

    def within(self, step: object) -> Spot:
        return self._replace(words=f"{self.words}[{step!r:.30}]")

    def refusal(self, cause: str) -> InputError:
        return InputError(f"the readings{' at ' * bool(self.words)}{self.words}: {cause}")


Found = tuple[Spot, list[float]]


def readings_of(value: object, size: int | None) -> Readings:
    if isinstance(value, np.ndarray) and value.ndim == 2 and len(value) == 3:
        raise InputError(f"the readings are three rows of {value.shape[1]}; give one for a sticker")
    if value is None:
        raise Spot().refusal(f"{_NOT_A_READING}, not None")
    return collected(found_in(value, Spot()), size)


def one_face(value: object) -> Floats:
    found = sorted(islice(found_in(value, Spot()), max(SIZES)), key=lambda each: each[0].numbers)
    if len(found) * len(FACES) not in SIZES:
        raise InputError(f"no cube that can be scanned has {len(found)} stickers on a face")
    _check_nulls(found, SIZES[len(found) * len(FACES)])
    return np.array([rgb for _, rgb in found])


def collected(stream: Iterator[Found], size: int | None) -> Readings:
    found = list(islice(stream, max(SIZES) + 1))
    are_placed = any(spot.face for spot, _ in found)
    if are_placed and len(found) <= max(SIZES):
        _check_faces(found)
    size = _size_for(len(found), size)
    # Sorting is stable, so readings with no numbers stay in their order.
    found.sort(key=lambda each: (FACES.find(each[0].face), each[0].numbers))
    # Numbers that many readings share are those of faces or rows, not of stickers.
    are_numbered = 2 * len({(spot.face, spot.numbers) for spot, _ in found}) > len(found)
    if are_numbered:
        gaps = [] if len(found) in SIZES else _gaps(FACES, size) + _gaps("net", size)
        _check_numbers([spot for spot, _ in found], gaps)
    _check_nulls(found, size if len(found) in SIZES else None)
    return Readings(np.array([rgb for _, rgb in found]), size, are_placed, are_numbered)


def found_in(value: Any, spot: Spot, depth: int = 0) -> Iterator[Found]:
    if depth > _MOST_NESTED:
        raise spot.refusal("they are nested too deeply")
    if _is_plain(value):
        yield spot, list(map(float, value))
    elif _is_null(value) or (_is_list(value) and len(value) == 3 and all(map(_is_null, value))):
        yield spot, [np.nan] * 3
    elif isinstance(value, str) and _HEX.fullmatch(value.strip()):
        yield spot, list(bytes.fromhex(value.strip().lstrip("#")))
    elif isinstance(value, Mapping) and value:
        yield from _in_mapping(value, spot, depth + 1)
    elif not _is_list(value) or not len(value):
        raise spot.refusal(f"{_NOT_A_READING}, not {value!r:.40}")
    elif not isinstance(value[0], Real) and not _is_digits(value[0]):
        for index, item in enumerate(value):
            yield from found_in(item, spot.within(index), depth + 1)
    elif len(value) % 3:
        raise spot.refusal(f"{_NOT_A_READING}, not {len(value)}")
    else:
        for start in range(0, len(value), 3):
            yield spot, _reading([value[start + channel] for channel in range(3)], spot)


def _is_plain(value: Any) -> bool:
    """Nearly every reading is three of Python's own numbers, which need no other check."""
    is_three = isinstance(value, list | tuple) and len(value) == 3
    return is_three and all(type(n) in (int, float) and 0 <= n < 1e9 for n in value)


def _is_null(value: object) -> bool:
    return value is None or (isinstance(value, Real) and value != value)


def _reading(channels: list[object], spot: Spot) -> list[float]:
    if all(map(_is_null, channels)):
        return [np.nan] * 3
    return [_number(channel, spot) for channel in channels]


def _is_digits(value: object) -> bool:
    """A number in quotes, which is refused as a number and not as a whole reading."""
    return isinstance(value, str) and not _HEX.fullmatch(value) and value[:1].isdigit()


def _is_list(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _in_mapping(mapping: Mapping[Any, Any], spot: Spot, depth: int) -> Iterator[Found]:
    """Either a record with named fields, or readings under their labels."""
    fields = {str(key).strip().lower(): item for key, item in islice(mapping.items(), 1000)}
    channels = [name for names in CHANNELS for name in names if name in fields]
    value_field = next((name for name in VALUES if name in fields), None)
    if len(channels) != 3 and value_field is None:
        for key, item in mapping.items():
            yield from found_in(item, spot.labelled(key).within(key), depth)
        return
    if len(channels) == 3 or depth > 1 or spot.words:  # an `id` at the top is the whole cube's
        for name in (name for name in LABELS if name in fields):
            spot = spot.labelled(fields[name])
    if value_field is None or len(channels) == 3:
        yield spot, _reading([fields[name] for name in channels], spot)
    else:
        yield from found_in(fields[value_field], spot, depth)


def _number(value: object, spot: Spot) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not _is_amount(value):
        shown = value.item() if isinstance(value, np.generic) else value
        if shown is None:
            raise spot.refusal(f"{_NOT_A_READING}, and one is missing")
        raise spot.refusal(f"{shown!r:.30} is not an amount of light, which is a number from 0 up")
    return float(value)


def _is_amount(value: Any) -> bool:
    return bool(0 <= value < float("inf")) and int(value) < 10**30


def _size_for(count: int, size: int | None) -> int:
    fitting = (SIZES | _SIZES_WITHOUT_CENTRES).get(count)
    if size is not None and fitting != size:
        needed = f"a {size}x{size}x{size} has {6 * size * size} stickers"
    elif fitting is None:
        needed = f"the cubes that can be scanned have {listing(list(map(str, SIZES)))} stickers"
        needed += ", or six fewer without their fixed centres"
    else:
        return fitting
    many = f"more than {max(SIZES)}" if count > max(SIZES) else count
    raise InputError(f"there are {many} readings, but {needed}")


def _check_nulls(found: list[Found], size: int | None) -> None:
    """With no size, the centres were left out."""
    centres = [] if size is None else centre_places(size)
    allowed = {*centres, *order_of("net", size or 3)[centres].tolist()}
    for number, (spot, rgb) in enumerate(found):
        if np.isnan(rgb[0]) and number not in allowed:
            raise spot.refusal(f"{_NOT_A_READING}; only a fixed centre may have none")


def _check_faces(found: list[Found]) -> None:
    for spot, _ in found:
        if not spot.face:
            raise spot.refusal("this names no face, though others do")
    counts = Counter(spot.face for spot, _ in found)
    usual = counts.most_common()[len(counts) // 2][1]
    for face in FACES:
        if counts[face] != usual:
            many = counts[face] or "no"
            raise InputError(f"the {FACE_WORDS[face]} face has {many} readings, but others {usual}")


def _check_numbers(spots: list[Spot], gaps: list[int]) -> None:
    for listed, (before, spot) in enumerate(pairwise(spots), 1):
        if before.face != spot.face or not before.numbers or not spot.numbers:
            continue
        if before.numbers == spot.numbers:
            raise spot.refusal(f"this is the same sticker as at {before.words}")
        if len(spot.numbers) == 1 and spot.numbers[0] > before.numbers[0] + 1 + (listed in gaps):
            advice = "; if the first column is no label, add a header that names r, g and b"
            raise InputError(
                f"the readings are numbered, but skip sticker {spot.face}{before.numbers[0] + 1}"
                + advice * spot.words.startswith("line")
            )
