"""From a file's `Illegal` and `Block` to a puzzle's bandage."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from untwist.core.bandage import Bandage
from untwist.core.definition import Labels, Orbit, Permutation
from untwist.errors import InputError

Block = list[tuple[Orbit, int]]


class Rules(NamedTuple):
    #: Each is an orbit, a slot and a piece.
    illegal: list[tuple[Orbit, int, int]]
    blocks: list[Block]
    #: For each move that the file spells out: the slots that it turns with nothing to show for it.
    spun: dict[str, list[tuple[Orbit, int]]]

    def bandage(
        self, orbits: Sequence[Orbit], solved: Labels, turns: Mapping[str, Permutation]
    ) -> Bandage | None:
        if not (self.illegal or self.blocks):
            return None
        if self.blocks and (derived := [face for face in turns if face not in self.spun]):
            raise InputError(f"with Block, {derived[0]} must be written out as a Move")
        first = dict(zip(orbits, accumulate((o.size for o in orbits), initial=0), strict=False))
        slots = [
            (point, orbit.orientations, first[orbit])
            for orbit in orbits
            for point in range(orbit.first_point, orbit.points.stop, orbit.orientations)
        ]
        carried = {
            face: sorted(
                {slot for slot, (point, _, _) in enumerate(slots) if turn[point] != point}
                | {first[orbit] + slot for orbit, slot in self.spun.get(face, ())}
            )
            for face, turn in turns.items()
        }
        illegal = [(first[orbit] + slot, piece) for orbit, slot, piece in self.illegal]
        blocks = _merged([{(first[orbit], piece) for orbit, piece in each} for each in self.blocks])
        bandage = Bandage(slots, illegal, blocks, carried)
        if not bandage.are_legal(solved[None])[0]:
            raise InputError("Illegal forbids the solved state itself")
        return bandage


def checked_block(block: Block, solved: Labels) -> Block:
    if not block:
        raise InputError("a Block must name some pieces")
    for orbit, piece in block:
        if (count := orbit.pattern(solved)[0].count(piece)) != 1:
            raise InputError(
                f"a Block names single pieces, but {orbit.name} has {count} of {piece + 1}"
            )
    return block


def _merged(blocks: list[set[tuple[int, int]]]) -> list[list[tuple[int, int]]]:
    """Blocks that share a piece move as one."""
    apart: list[set[tuple[int, int]]] = []
    for block in blocks:
        joined = block.union(*(other for other in apart if other & block))
        apart = [*(other for other in apart if not other & block), joined]
    return sorted(map(sorted, apart))
