"""twsearch's `.tws` definitions and `.scr` scrambles, which are ksolve's formats too."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, NoReturn

import numpy as np

from untwist.advice import advice
from untwist.core.definition import Definition, Labels, Orbit, Permutation, orbit_after
from untwist.errors import InputError
from untwist.io.formats.assembly import assemble, check_move_name
from untwist.io.formats.bandaging import Rules, checked_block
from untwist.notation.parser import parse

log = logging.getLogger("untwist")

#: The number that each kind of block counts from.
_STATES = {"Solved": 1, "StartState": 0}
_MOVES = {"Move": 1, "MoveTransformation": 0}
_SCRAMBLES = {"Scramble": 1, "ScrambleState": 0, "StartState": 0}
_UNSUPPORTED = ("CPOS", "MoveLimits", "RandomScramble")
#: ksolve's settings of a search, each with the option that does its job here.
_SETTINGS = {"Slack": "{count}", "MaxDepth": "{max_length}", "QTM": "{metric}", "HTM": "{metric}"}
_BLOCK_STARTS = (*_SCRAMBLES, "ScrambleAlg", *_UNSUPPORTED)


class _Part(NamedTuple):
    """One set's lines in a block. None stands for `?`."""

    line: int
    pieces: list[int]
    turns: list[int | None]


class _Reader:
    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = enumerate(lines, 1)
        self.line = 0
        self.returned: list[str] = []
        #: The slots whose pieces a move turns although they have only one orientation.
        self.spun: list[tuple[Orbit, int]] = []

    def next(self) -> list[str]:
        """The next line's words, or none at the end."""
        words, self.returned = self.returned, []
        while not words and (numbered := next(self.lines, None)):
            self.line, text = numbered
            words = [] if text.lstrip().startswith("#") else text.split()
        return words

    def expect(self, words: list[str], form: str) -> None:
        if len(words) != len(form.split()):
            raise InputError(f"write this as `{form}`")

    def refuse(self, keyword: str, wanted: str) -> NoReturn:
        if keyword in _UNSUPPORTED:
            raise InputError(f"the keyword {keyword} is not supported")
        raise InputError("expected " + wanted + f", not {keyword[:40]!r}")

    def block(self, orbits: Sequence[Orbit], base: int) -> dict[Orbit, _Part]:
        by_name, opened = {orbit.name: orbit for orbit in orbits}, self.line
        parts: dict[Orbit, _Part] = {}
        while (words := self.next()) != ["End"]:
            if not words:
                raise InputError(f"the block from line {opened} has no End")
            orbit = by_name.get(" ".join(words))
            if orbit is None or orbit in parts:
                self.refuse(" ".join(words), "End, or the name of a set not yet given")
            pieces = [_number(word) - base for word in self.next()]
            line, words = self.line, self.next()
            if " ".join(words) in (*by_name, "End", ""):
                self.returned, words = words, ["0"] * orbit.size
            turns = [None if word == "?" else _number(word) for word in words]
            if orbit.orientations == 1:  # however far such a piece turns, it looks the same
                self.spun += [
                    (orbit, slot) for slot, turn in enumerate(turns[: orbit.size]) if turn
                ]
                turns = [None if turn is None else 0 for turn in turns]
            parts[orbit] = _Part(line, pieces, turns)
        return parts

    def state(self, orbits: Sequence[Orbit], base: int, solved: Labels | None) -> Labels:
        parts, end = self.block(orbits, base), self.line
        labels = []
        for orbit in orbits:
            pieces, _, moduli = (
                (list(range(orbit.size)), 0, None) if solved is None else orbit.pattern(solved)
            )
            turns = [0] * orbit.size
            if orbit in parts:
                self.line, pieces, given = parts[orbit]
                turns, moduli = [turn or 0 for turn in given], [int(turn is None) for turn in given]
            labels.append(orbit.labels(pieces, turns, moduli))
            if moduli and len(set(zip(pieces, moduli, strict=True))) > len(set(pieces)):
                raise InputError(f"identical pieces of {orbit.name} must all have ? or none")
        self.line = end
        return np.concatenate(labels)

    def glued(self, orbits: Sequence[Orbit]) -> list[tuple[Orbit, int]]:
        by_name, pieces = {orbit.name: orbit for orbit in orbits}, []
        while (words := self.next()) != ["End"]:
            if (orbit := by_name.get(" ".join(words))) is None:
                self.refuse(" ".join(words), "End, or the name of a set")
            pieces += [(orbit, _number(word) - 1) for word in self.next()]
        return pieces

    def scramble(self, keyword: str, definition: Definition) -> Labels:
        if keyword in _SCRAMBLES:
            return self.state(definition.orbits, _SCRAMBLES[keyword], definition.solved)
        if keyword != "ScrambleAlg":
            wanted = "Scramble, ScrambleState or ScrambleAlg" + advice(" (for a list, see {file})")
            self.refuse(keyword, wanted)
        labels = definition.solved
        while (words := self.next()) != ["End"]:
            if not words:
                raise InputError("the block has no End")
            labels = definition.after_legal(labels, parse(" ".join(words), definition.notation))
        return labels

    def move(self, orbits: Sequence[Orbit], base: int) -> Permutation:
        parts, end = self.block(orbits, base), self.line
        permutation = np.arange(orbits[-1].points.stop)
        for orbit, (self.line, sources, given) in parts.items():
            turns = [turn for turn in given if turn is not None]
            if len(turns) < len(given):
                raise InputError("a move cannot have ? for an orientation")
            permutation[orbit.points] = orbit.permutation(sources, turns)
            if base:  # `Move` lists each turn at the slot that the piece leaves
                permutation[orbit.points] = orbit.permutation(sources, [turns[s] for s in sources])
        self.line = end
        return permutation


def _number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10):
        raise InputError(f"expected a number, not {word[:40]!r}")
    return int(word)


def read_definition(lines: Iterable[str], name: str) -> Definition:
    reader = _Reader(lines)
    orbits: list[Orbit] = []
    solved = None
    turns: dict[str, Permutation] = {}
    derived: dict[str, tuple[str, str]] = {}
    rules = Rules([], [], {})
    try:
        while words := reader.next():
            keyword = words[0]
            if keyword == "Name" and not orbits:
                name = name if words[1:] in ([], ["PuzzleGeometryPuzzle"]) else " ".join(words[1:])
            elif keyword == "Set" and solved is None:
                reader.expect(words, "Set NAME PIECES ORIENTATIONS")
                orbits.append(orbit_after(orbits, words[1], _number(words[2]), _number(words[3])))
            elif keyword in _STATES and orbits and solved is None:
                solved = reader.state(orbits, _STATES[keyword], None)
            elif solved is None:
                reader.refuse(keyword, "Set or Solved" if orbits else "Name or Set")
            elif keyword in _MOVES:
                reader.expect(words, f"{keyword} NAME")
                check_move_name(words[1], [*turns, *derived])
                reader.spun = rules.spun[words[1]] = []
                turns[words[1]] = reader.move(orbits, _MOVES[keyword])
                reader.spun = []
            elif keyword in ("MoveAlias", "MoveSequence"):
                reader.expect(words if keyword == "MoveAlias" else words[:3], f"{keyword} NEW OLD")
                check_move_name(words[1], [*turns, *derived])
                derived[words[1]] = " ".join(words[2:]), f"line {reader.line}"
            elif keyword == "Illegal":
                reader.expect(words[:4], "Illegal SET PLACE PIECE")
                place, *pieces = map(_number, words[2:])
                rules.illegal.extend(_illegal(orbits, words[1], place, piece) for piece in pieces)
            elif keyword == "Block":
                rules.blocks.append(checked_block(reader.glued(orbits), solved))
            elif keyword == "Ignore":  # it only warns ksolve that scrambles may have `?`
                reader.block(orbits, 0)
            else:
                reader.refuse(keyword, "a move")
        if solved is None:
            raise InputError("the file ends without a Solved block")
    except InputError as error:
        raise error.at(f"line {max(1, reader.line)}") from None
    return assemble(name, orbits, solved, turns, derived, rules)


def _illegal(orbits: Sequence[Orbit], name: str, place: int, piece: int) -> tuple[Orbit, int, int]:
    for orbit in orbits:
        if orbit.name == name and 1 <= place <= orbit.size and piece:
            return orbit, place - 1, piece - 1
    raise InputError(f"there is no set {name[:40]} with a place {place} and a piece {piece}")


def are_scrambles(lines: Iterable[str], definition: Definition) -> bool:
    """Whether a file's first lines are in this format. It reads no more of them than it needs."""
    reader = _Reader(lines)
    words = reader.next()
    while _is_setting(words):
        words = reader.next()
    if not words or words[0] not in _BLOCK_STARTS or ":" in "".join(words[:3]):
        return False
    # "Scramble 1" could as well be a title over moves.
    set_names = [[orbit.name] for orbit in definition.orbits]
    return words[0] != "Scramble" or (len(words) == 2 and reader.next() in set_names)


def _is_setting(words: list[str]) -> bool:
    return 0 < len(words) <= 2 and words[0] in _SETTINGS


def read_scrambles(
    lines: Iterable[str], definition: Definition
) -> Iterator[tuple[int, Labels | InputError]]:
    """Each state or its error, with the line that it starts on."""
    reader = _Reader(lines)
    while words := reader.next():
        start = reader.line
        if _is_setting(words):
            instead = advice("; see " + _SETTINGS[words[0]])
            log.warning("Passed over line %d, %s" + instead + ".", start, words[0])
            continue
        try:
            yield start, reader.scramble(words[0], definition)
        except InputError as error:
            yield start, InputError(error.message + f" (line {reader.line})")
            while (words := reader.next()) and words[0] not in (*_BLOCK_STARTS, *_SETTINGS):
                pass
            reader.returned = words
