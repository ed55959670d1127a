"""Puzzles and their states, as users hold them."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from os import PathLike
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, SupportsIndex

from untwist.advice import advice
from untwist.core.definition import Definition, Labels
from untwist.core.group import UNBOUNDED, Allowance, Undecided
from untwist.core.move_set import MoveList, MoveSet, move_set_for
from untwist.cube.cube import Cube
from untwist.cube.definition import CubeDefinition
from untwist.errors import InputError, whole_number
from untwist.io.formats import kpuzzle, tws
from untwist.io.json_documents import json_value
from untwist.io.text_files import open_file, whole_text
from untwist.limits import MAX_DOCUMENT_LENGTH
from untwist.notation.alg import moves_for
from untwist.notation.catalogue import EXAMPLES, built_in
from untwist.notation.moves import Move, Notation


class Puzzle:
    """A permutation puzzle. Get one from `Puzzle.load`."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition

    @classmethod
    def load(cls, name: str | PathLike[str] | Puzzle) -> Puzzle:
        """A built-in puzzle (`3x3x3`, `pyraminx`, `skewb`), or a `.tws` or KPuzzle `.json` file."""
        return puzzle_for(name_or_path(name) if isinstance(name, str) else name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._definition,)

    @property
    def name(self) -> str:
        return self._definition.name

    @property
    def moves(self) -> tuple[str, ...]:
        """The faces that a search turns unless it is given others."""
        return self._definition.usual_faces

    @property
    def solved(self) -> State:
        return State(self, self._definition.solved)

    @property
    def definition(self) -> Definition:
        return self._definition

    @property
    def notation(self) -> Notation:
        return self._definition.notation

    def size(self, *, moves: MoveList | None = None) -> int:
        """How many states these moves can reach. Identical pieces are not told apart."""
        return self.count_states(move_set_for(self._definition, moves), UNBOUNDED)

    def count_states(self, move_set: MoveSet, allowance: Allowance) -> int:
        try:
            return move_set.group(allowance).state_count(self._definition.solved, allowance)
        except Undecided:
            raise InputError(
                f"the identical pieces of {self.name} leave too many cases to count"
            ) from None

    def random_state(
        self, *, moves: MoveList | None = None, seed: SupportsIndex | None = None
    ) -> State:
        """Every state that these moves can reach is equally likely."""
        group = move_set_for(self._definition, moves).group()
        return State(self, self._definition.solved[group.random_element(randomness(seed))])

    def state(self, pattern: dict[str, Any]) -> State:
        """The state that a KPuzzle pattern describes."""
        return State(self, kpuzzle.read_pattern(pattern, self._definition.orbits))

    def read(self, path: str | PathLike[str]) -> list[State]:
        """The states in a `.scr` file, or the one in a KPuzzle pattern file."""
        states = []
        for _, state in self.numbered_states(Path(path)):
            if isinstance(state, InputError):
                raise InputError(f"{path}: {state}")
            states.append(state)
        return states

    def only_state(self, path: Path) -> State:
        states = self.read(path)
        if len(states) != 1:
            raise InputError(
                f"{path} holds {len(states)} states, but one is needed" + advice("; see {file}")
            )
        return states[0]

    def numbered_states(self, path: Path) -> Iterator[tuple[int, State | InputError]]:
        with _text_of(path) as text:
            if text.lstrip().startswith("{"):
                yield 1, self.state(json_value(text))
            else:
                for line, labels in tws.read_scrambles(text.splitlines(), self._definition):
                    yield line, labels if isinstance(labels, InputError) else State(self, labels)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._definition.identity == other.definition.identity

    def __hash__(self) -> int:
        return hash(self._definition.identity)

    def __repr__(self) -> str:
        return f"<Puzzle {self.name}>"


class State:
    """An immutable arrangement of a puzzle's pieces. Start from `puzzle.solved`."""

    def __init__(self, puzzle: Puzzle, labels: Labels) -> None:
        self._puzzle = puzzle
        self._labels = labels

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle

    @property
    def labels(self) -> Labels:
        return self._labels

    @property
    def pattern(self) -> dict[str, dict[str, list[int]]]:
        """As a KPuzzle pattern: each orbit's pieces and their orientations."""
        return kpuzzle.write_pattern(self._labels, self._puzzle.definition.orbits)

    def apply(self, moves: str | Move | Iterable[Move | str]) -> State:
        definition = self._puzzle.definition
        return State(
            self._puzzle, definition.after(self._labels, moves_for(moves, definition.notation))
        )

    def is_solved(self) -> bool:
        """A built-in cube is solved however it is held."""
        definition = self._puzzle.definition
        return any(
            (labels == definition.solved).all() for labels in definition.renamings(self._labels)
        )

    def is_reachable(self, *, moves: MoveList | None = None) -> bool | None:
        """Whether these moves can solve it. None where identical pieces leave that undecided."""
        definition = self._puzzle.definition
        move_set = move_set_for(definition, moves)
        alike = definition.renamings(self._labels, move_set.generators)
        answers = {move_set.group().connects(labels, definition.solved) for labels in alike}
        return True if True in answers else None if None in answers else False

    def as_cube(self) -> Cube | None:
        definition = self._puzzle.definition
        facelets = (
            definition.facelets_of(self._labels) if isinstance(definition, CubeDefinition) else None
        )
        return None if facelets is None else Cube.from_stickers(facelets)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._puzzle == other.puzzle and bool((self._labels == other.labels).all())

    def __hash__(self) -> int:
        return hash(self._labels.tobytes())

    def __str__(self) -> str:
        return json.dumps(self.pattern)

    def __repr__(self) -> str:
        return f"<State of {self._puzzle.name}: {self}>"


def name_or_path(text: str) -> str | Path:
    return Path(text) if any(mark in text for mark in "./\\") else text


def puzzle_for(name: str | PathLike[str] | Puzzle) -> Puzzle:
    """Text is only ever a name, since a service may pass on what a stranger sent."""
    if isinstance(name, Puzzle):
        return name
    if isinstance(name, PathLike):
        with _text_of(Path(name)) as text:
            return Puzzle(_definition_in(text, Path(name).name))
    if not isinstance(name, str):
        raise InputError(f"a puzzle is a name or a path, not {type(name).__name__}")
    if entry := built_in(name):
        family = import_module(f"untwist.{entry.family}")
        return Puzzle(family.definition(entry.notation))
    is_path = isinstance(name_or_path(name), Path)
    raise InputError(
        f"there is no puzzle {name[:40]!r}: name {EXAMPLES}, another size of cube, or "
        + ("give a file as a pathlib.Path" if is_path else "a .tws or .json file")
    )


def randomness(seed: SupportsIndex | None) -> Random:
    return SystemRandom() if seed is None else Random(whole_number(seed, "a seed"))


@contextmanager
def _text_of(path: Path) -> Iterator[str]:
    with open_file(path) as file:
        try:
            yield whole_text(file, MAX_DOCUMENT_LENGTH)
        except InputError as error:
            raise error.at(path) from None


@lru_cache(maxsize=8)
def _definition_in(text: str, file_name: str) -> Definition:
    """Loading a file again gives the same object, so its tables are found again."""
    name = file_name.split(".")[0]
    if text.lstrip().startswith("{") or file_name.lower().endswith(".json"):
        return kpuzzle.read_definition(json_value(text), name)
    return tws.read_definition(text.splitlines(), name)


@lru_cache(maxsize=8)
def _first_equal(puzzle: Puzzle) -> Puzzle:
    return puzzle


def _unpickled(definition: Definition) -> Puzzle:
    """A worker gets the puzzle with every task, and must keep its tables between them."""
    return _first_equal(Puzzle(definition))
