"""Text that the parser could read as moves, but that may well mean something else."""

from __future__ import annotations

import re

from untwist.advice import advice
from untwist.errors import InputError
from untwist.notation import pasted
from untwist.notation.cubes import FACES, CubeNotation
from untwist.notation.lazy_patterns import regex
from untwist.notation.moves import Notation

#: In the older notation for big cubes, r is the inner slice alone, so a wide move is (Rr).
OLDER_WIDE_MOVE = regex(
    r"\(([URFDLBurfdlb])(['2]?) ?(?!\1)(?i:\1)\2\)"
    r"|([URFDLB])(['2]?)(?!\3)(?i:\3)\4(?![a-z'2])"
)
_SMALL_LETTER = regex(r"(?<![A-Za-z])[urfdlb](?!w)")
# Only SiGN, in which a small letter is a wide move, writes 2R and 3r.
_ONLY_IN_SIGN = regex(r"(?<![^\s(\[,:])[0-9][-0-9]*+[URFDLBurfdlb](?![wW])")

_NAME = r"(?:[UD]?[FB][RL]|[UD][FBRL])"
_JOINED_NAME = regex(rf"(?<![A-Za-z]){_NAME}(?![A-Za-z:])")
_SPACED_NAMES = regex(rf"(?i)\W*+(?:(?:{_NAME}|[A-Z]w?)[0-9']*+(?:[^\w']++|\Z)){{2,}}+")

_PIECES_AND_MARKS = regex(r"(?i)[^\w']*+(?:[URFDLB]{1,3}+(?:[^\w']++|\Z))++")

_TURNS = r"(?:[URFDLB]['2]?+ ++){15,25}+"
_GRIP = r"(?:(?:[URFDLB]w|[xyz])['2]?+ ++)"
_SEVERAL_SCRAMBLES = regex(
    rf"(?:{_TURNS}{_GRIP}{{0,2}}+\|[ |]*+){{2,}}+|(?:{_TURNS}{_GRIP}{{1,2}}+[ |]*+){{2,}}+"
)


def doubt_about(moves: str, notation: Notation) -> tuple[str, int] | None:
    """Both readings, and their place, where even the puzzle's name does not settle the text."""
    if notation.exact:
        return None
    if is_cycle(moves):
        problem = "a cycle of pieces, or face turns? Cycles are not read; write turns with spaces"
        return problem, len(moves) - len(moves.lstrip())
    if not isinstance(notation, CubeNotation) and (name := joined_name(moves)):
        problem = f"{name[0]}: Twizzle's one move, which is not read, or {' '.join(name[0])}?"
        return f"{problem} Add a space for those", name.start()
    if not notation.numbered_layers:
        return None
    if pair := OLDER_WIDE_MOVE.search(moves):
        face = pair[0].strip("(")[0].upper()
        problem = f"{pair[0]}: {face}w, as in the older notation, or {face} and then {face}w?"
        return f"{problem} Write one of those", pair.start()
    if "w" in moves and (small := _SMALL_LETTER.search(moves)) and not _ONLY_IN_SIGN.search(moves):
        face = small[0].upper()
        problem = f"{small[0]} beside moves with w: the inner slice 2{face}, or {face}w?"
        return f"{problem} Write one of those", small.start()
    return None


def joined_name(moves: str) -> re.Match[str] | None:
    """A name such as BR, among moves that are otherwise all spaced."""
    name = _JOINED_NAME.search(moves)
    return name if name and _SPACED_NAMES.fullmatch(moves) else None


def is_cycle(text: str) -> bool:
    """As `(UF UB DF)`, `UF->UB->DF` or `(UFR)+`."""
    if not _PIECES_AND_MARKS.fullmatch(text := text.replace(")'", ")")):
        return False
    groups = [set(re.findall(r"\w+", group)) for group in re.split(r"[)\]]", text.upper())]
    names = set().union(*groups)
    is_piece = (len({FACES.index(face) % 3 for face in name}) == len(name) for name in names)
    if not all(is_piece) or max(map(len, names)) == 1:
        return False
    are_alike = all(len(set(map(len, group))) <= 1 for group in groups)
    return bool(re.search(r"\)[+-]|->", text)) or (are_alike and max(map(len, groups)) > 1)


def are_several_scrambles(text: str) -> bool:
    """Whole scrambles of the 3x3x3, a line each, or each ending as a blindfold one does."""
    if text.count(" ") < 28:  # too few for two
        return False
    if text.count(",") * 14 < text.count(" "):  # so they do not stand between moves
        text = re.sub(r'"?,\s*+"?(?=[URFDLB])', " | ", text)
    moves = pasted.only_moves(text).replace(",", " ").strip()
    return bool(_SEVERAL_SCRAMBLES.fullmatch(re.sub(r"[\r\n|;]", " | ", moves) + " | "))


def refuse_several_scrambles(text: str) -> None:
    if are_several_scrambles(text):
        raise InputError(
            "these are several scrambles, or else one cube's moves"
            + advice("; give {file} a scramble on each line")
            + advice("; {read_as} insists on one cube", read_as="moves")
        )
