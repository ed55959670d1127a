"""A photo, as a file, bytes or an array, to RGB pixels of a size that is quick to search."""

from __future__ import annotations

import io
import struct
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import ExifTags, Image, ImageFile

from untwist.errors import InputError
from untwist.forking import holding_off_forks, late_import
from untwist.io.text_files import open_file
from untwist.limits import MAX_PHOTO_BYTES, MAX_PHOTO_PIXELS
from untwist.scanning.photos.pyramid import Pixels

WORKING_SIDE = 1280
# A JPEG decodes faster at a half, a quarter or an eighth of its size. It may come out this small.
_LEAST_DECODED_SIDE = 1000
# Not all that Pillow reads: for EPS, among others, it runs another program on the file.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "BMP", "TIFF")
# Pillow does not know HEIC, and pillow-heif is slow to import or may not be installed.
_HEIF_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError, struct.error)
# By the EXIF orientation. `ImageOps.exif_transpose` also rewrites the tags, and fails on a bad one.
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def _check_pixels(width: int, height: int, name: str) -> None:
    if width * height > MAX_PHOTO_PIXELS:
        raise InputError(
            f"{name} has {width} x {height} pixels; a photo may have at most {MAX_PHOTO_PIXELS:,}"
        )


def _reduced(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    scale = WORKING_SIDE / max(height, width)
    if scale >= 1:
        return pixels
    size = (max(round(width * scale), 1), max(round(height * scale), 1))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _as_bytes(pixels: Pixels, name: str) -> Pixels:
    """Whole numbers run to 255 or to 65535, and fractions may also run to 1."""
    if pixels.dtype == np.uint8:
        return pixels
    if not np.isfinite(pixels).all():
        raise InputError(f"{name} has pixels that are not finite numbers")
    highest = float(pixels.max())
    # Filters overshoot a little, so a range is not ruled out by a value just past it.
    ranges = (1, 255, 65535) if pixels.dtype.kind == "f" else (255, 65535)
    full = next((full for full in ranges if highest <= 1.5 * full), None)
    if full is None or pixels.min() < -0.25 * full:
        raise InputError(
            f"{name} has pixels from {pixels.min():g} to {highest:g}; "
            "they should run from 0 to 1, to 255 or to 65535"
        )
    scaled: Pixels = np.clip(pixels.astype(np.float32) * (255 / full) + 0.5, 0, 255)
    return scaled.astype(np.uint8)


def _from_array(source: ArrayLike, name: str) -> Pixels:
    try:
        pixels = np.asarray(source)
    except (TypeError, ValueError):
        raise InputError(f"{name} is not an array of pixels") from None
    shape = pixels.shape
    if pixels.ndim == 2:
        pixels = pixels[..., None]
    if pixels.ndim != 3 or pixels.shape[2] > 4 or not pixels.size or pixels.dtype.kind not in "uif":
        raise InputError(
            f"{name} is not a photo: it should be numbers in the shape (height, width, 3), "
            f"not {pixels.dtype.name} in the shape {shape}"
        )
    _check_pixels(pixels.shape[1], pixels.shape[0], name)
    colours = pixels[..., :3] if pixels.shape[2] >= 3 else pixels[..., [0, 0, 0]]
    return _reduced(np.ascontiguousarray(_as_bytes(colours, name)))


def _opened(data: bytes, name: str) -> ImageFile.ImageFile:
    """Reads only the header, with the reader of Pillow's that accepts it.

    `Image.open` would refuse the largest photos that phones take.
    """
    if data[4:11] in _HEIF_BRANDS and b"avif" not in data[8:32]:
        try:
            heic: ImageFile.ImageFile = late_import("pillow_heif").HeifImageFile(io.BytesIO(data))
        except ModuleNotFoundError:
            raise InputError(
                f"{name} is a HEIC photo, which needs pillow-heif: "
                "install untwist with its `heic` extra"
            ) from None
        return heic
    with holding_off_forks():
        Image.init()
    for reader, accepts in (Image.OPEN[kind] for kind in _FORMATS):
        if accepts is not None and accepts(data[:16]) is True:
            return reader(io.BytesIO(data), "")
    kinds = "not a JPEG, PNG, WebP, AVIF, BMP, TIFF or HEIC photo"
    raise InputError(f"{name} is {kinds if data else 'empty'}")


def _drafted(data: bytes, name: str) -> Image.Image:
    if len(data) > MAX_PHOTO_BYTES:
        raise InputError(f"{name} is too large: a photo may have {MAX_PHOTO_BYTES:,} bytes")
    opened = _opened(data, name)
    _check_pixels(*opened.size, name)
    if opened.format == "JPEG":
        scale = _LEAST_DECODED_SIDE / max(opened.size)
        opened.draft("RGB", (max(int(opened.width * scale), 1), max(int(opened.height * scale), 1)))
    return opened


def _pixels_of(image: Image.Image) -> Pixels:
    image.load()  # which turns a TIFF upright, and takes its tag away
    if (turn := _TO_UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))) is not None:
        image = image.transpose(turn)
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip
        return np.asarray(np.asarray(image) >> 8, np.uint8)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    image = image.reduce(max(max(image.size) // _LEAST_DECODED_SIDE, 1))
    if mode == "RGBA":
        image = Image.alpha_composite(Image.new(mode, image.size, "grey"), image)
    return np.asarray(image)


def load_photo(
    source: Path | bytes | io.BufferedIOBase | Image.Image | ArrayLike, name: str
) -> Pixels:
    """The photo the right way up, as RGB bytes. `name` is what an error calls it."""
    if isinstance(source, Path):
        with open_file(source) as stream:
            source = stream.read(MAX_PHOTO_BYTES + 1)
    elif isinstance(source, io.BufferedIOBase):
        source = source.read(MAX_PHOTO_BYTES + 1)
    try:
        if isinstance(source, bytes | bytearray):
            source = _drafted(bytes(source), name)
        if isinstance(source, Image.Image):
            source = _pixels_of(source)
    except InputError:
        raise
    except Image.DecompressionBombError:  # some of Pillow's readers have their own limit
        raise InputError(f"{name} has too many pixels for a file of its kind") from None
    except _DAMAGE as error:
        reason = " ".join(str(error).split())
        raise InputError(f"{name} is damaged or cut short: {reason}") from None
    return _from_array(source, name)
