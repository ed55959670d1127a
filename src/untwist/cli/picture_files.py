"""Saving a picture or a sheet, never over a file that is someone's own."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from untwist.errors import InputError, UntwistError
from untwist.limits import MAX_TEXT_LENGTH

#: No picture that untwist draws is larger.
_LARGEST = 100_000_000


def check(path: Path, force: bool, new: bytes = b"") -> None:
    """Called before any long work too, so that a refusal comes at once."""
    if not force and path.is_file() and not _is_ours(path, new):
        raise InputError(
            f"{path} exists, and untwist did not draw it. Choose another name, "
            "or give --force to replace it"
        )


def check_sheet(path: Path, force: bool) -> None:
    if path.suffix.lower() != ".svg":
        raise InputError(f"a sheet is an SVG, so its name must end in .svg, unlike {path}")
    check(path, force)


def save(path: Path, content: bytes, force: bool) -> None:
    check(path, force, content)
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


def _is_ours(path: Path, new: bytes) -> bool:
    """One line of a cube may have been typed, so it gives way only to another such line."""
    from untwist.draw.signature import is_signed

    with suppress(OSError), path.open("rb") as file:
        old = file.read(_LARGEST)
        if not old or is_signed(old):
            return True
        return (form := _form_of_cube(old)) is not None and form in ("net", _form_of_cube(new))
    return False


def _form_of_cube(content: bytes) -> str | None:
    """The format, if this is to the byte a cube as `show` writes one in text."""
    from untwist.io.reader import reading_of

    with suppress(UntwistError, UnicodeError):
        text = content[:MAX_TEXT_LENGTH].decode().rstrip()
        cube = reading_of(text, None if "\n" in text else "URFDLB", "state").cube
        forms = {str(cube): "net", cube.facelets: "facelets"}
        forms |= {cube.reid: "reid"} if cube.size == 3 else {}
        return forms.get(text) if content == f"{text}\n".encode() else None
    return None
