"""One size's whole solution: its stages, and then the 3x3x3 that leaves the shortest total."""

from __future__ import annotations

from itertools import chain
from typing import NamedTuple

import numpy as np

from untwist.core.move_set import Moves
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import TableSpec
from untwist.search.tracker import PhaseLength
from untwist.solvers.reduction import finish
from untwist.solvers.reduction.moves import LayerMoves, stickers_of
from untwist.solvers.reduction.subgroups.outer_turns import FACE_MOVES, STAY, TURNS
from untwist.solvers.reduction.subgroups.search import BeamSearch
from untwist.solvers.reduction.subgroups.stage import BeamStage
from untwist.solvers.reduction.subgroups.stage_chain import Crowd, through_stages
from untwist.solvers.reduction.subgroups.tables import StageTables
from untwist.solvers.two_phase.records import LONGEST
from untwist.solvers.two_phase.search import load_two_phase

#: How many times as many ways a 3x3x3 has with one move more.
_BRANCHING = 13.0


class TabledReduction(NamedTuple):
    stages: tuple[BeamStage, ...]
    table: TableSpec
    #: With the usual effort, for the 3x3x3s of all the candidates together.
    finishing_nodes: int

    def load(self, monitor: Monitor, threads: int | None = None) -> list[BeamSearch]:
        """Each stage's search. The table is built if it must be."""
        load_two_phase(monitor, threads)
        sections = store.ensure(self.table, monitor, threads)
        if "searches" not in sections.derived:
            tables = [StageTables.within(sections, stage) for stage in self.stages]
            sections.derived["searches"] = [BeamSearch(each, monitor) for each in tables]
        searches: list[BeamSearch] = sections.derived["searches"]
        return searches

    def solve(
        self, layers: LayerMoves, state: bytes, effort: float, monitor: Monitor
    ) -> tuple[Moves, list[PhaseLength]] | None:
        crowd = through_stages(stickers_of(state)[None], self.load(monitor), effort, monitor)
        if crowd is None:
            return None
        numbers = [layers.moves.index(turn) for turn in TURNS]
        turns = _finished(crowd, effort * self.finishing_nodes, monitor)
        parts = [[numbers[turn] for turn in part] for part in turns]
        moves = layers.cancelled([*chain(*parts)])
        # Moves merge into the earlier stage, whose goal no later move undoes.
        ends = [len(layers.cancelled([*chain(*parts[:done])])) for done in range(len(parts) + 1)]
        lengths = np.diff(np.minimum.accumulate(ends[::-1])[::-1]).tolist()
        words = [*((stage.name, stage.achieved) for stage in self.stages), finish.IN_WORDS]
        pairs = zip(words, lengths, strict=True)
        return moves, [PhaseLength(name, length, achieved) for (name, achieved), length in pairs]


def _finished(crowd: Crowd, nodes: float, monitor: Monitor) -> list[list[int]]:
    """Each stage's turns and then the 3x3x3's, for the candidate with the shortest total.

    The `nodes` are shared so that every candidate is searched to about the same total length.
    """
    search, lengths = load_two_phase(monitor), crowd.lengths.tolist()
    shares = _BRANCHING ** (lengths[0] - crowd.lengths)
    efforts = np.ceil(nodes * shares / shares.sum()).astype(np.int64).tolist()
    parts, longest = [], lengths[0] + LONGEST
    for row, (length, effort) in enumerate(zip(lengths, efforts, strict=True)):
        if length > longest:
            break
        state = crowd.stickers[row].tobytes()
        moves = finish.finish(search, state, longest - length, effort, monitor)
        if moves is not None:
            last = crowd.given_turns[row, [FACE_MOVES[move] for move in moves]]
            parts = [*(stage_moves[row] for stage_moves in crowd.moves), last]
            longest = length + len(moves) - 1
    return [part[part != STAY].tolist() for part in parts]
