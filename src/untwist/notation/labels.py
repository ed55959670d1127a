"""The name that a sheet of algs puts before each one, as in `Sune: R U R' U R U2 R'`."""

from __future__ import annotations

import re

from untwist.notation.cubes import FACE_OF_WORD
from untwist.notation.lazy_patterns import regex

#: Words which say that the moves after them are made on the inverse.
INVERSE_WORDS = ("niss", "switch", "inverse", "inv")

_BULLET = regex(r"\s*+[*>+](?=\s)")
# What follows must be more than one short word, or the title "Group: B" would be a move.
_LABEL = regex(
    r"""([^\[\]{}:=\r\n]{1,60}?) (:|=(?!>)|\ -\ )
    (?=\s*+(?:\S++\s++\S|\S{0,20}['(\[]|\S{20}))""",
    re.VERBOSE,
)
_MOVES = regex(r"(?:[0-9]?[URFDLBMESurfdlbmesxyz]w?[0-9]?i?|(?:[URFDLB]2?)+)")
#: What a set-up and its colon can stand before: a commutator, or a repeated group.
CONJUGATED = r"[^\S\n]*+(?:\[|\([^()\n]*+\)[0-9*])"
# There, a word that spells moves, as M2U or rU does, is for the parser to read or refuse.
_UNSPACED_SET_UP = regex(rf"(?!(?:F2L|LL|[UR]b):)(?:[URFDLBMESurfdlbxyz]w?2?)++:{CONJUGATED}")


def label_length(text: str) -> int:
    """How much of the text's start is a bullet and a label."""
    bullet = _BULLET.match(text)
    start = bullet.end() if bullet else 0
    label = _LABEL.match(text, len(text) - len(text[start:].lstrip()))
    if not label or _UNSPACED_SET_UP.match(text, label.start()):
        return start
    return label.end() if _is_a_name(label[1], label[2]) else start


def _is_a_name(label: str, mark: str) -> bool:
    """As against moves, the name of a face, or a word that changes what the moves mean."""
    words = re.findall(r"[^\W_]+", label)
    lower = [word.lower() for word in words]
    if not re.search(r"[^\W\d]", label) or re.search(r"[URFDLBMESurfdlbxyz2w]'(?!s)", label):
        return False
    if label.count("<") > label.count(">"):  # markup, as against `<R,U>: ...`
        return False
    if {*lower} & {*INVERSE_WORDS, "face"} or " ".join(lower) in FACE_OF_WORD:
        return False
    names = [word for word in words if word in ("F2L", "LL") or not _MOVES.fullmatch(word)]
    has_long_name = any(len(name) > 1 for name in names)
    if mark == " - ":  # which also stands between moves
        return has_long_name and names == words
    return names == words or (has_long_name and 2 * len(names) >= len(words))
