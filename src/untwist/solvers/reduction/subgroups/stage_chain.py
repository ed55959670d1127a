"""Leads a cube through a list of stages, with many candidates side by side in arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine.monitor import Monitor
from untwist.solvers.reduction.subgroups.coordinates import Words
from untwist.solvers.reduction.subgroups.outer_turns import STAY, Stickers, turn_sources
from untwist.solvers.reduction.subgroups.search import BeamSearch, Starts
from untwist.solvers.reduction.subgroups.stage import BeamStage, Effort

_MOST_WIDENINGS = 12


class Crowd(NamedTuple):
    """Candidates, a row each and shortest first."""

    #: As the last stage held and coloured them.
    stickers: Stickers
    #: For each turn of the cube as it is held, that turn of the cube as it was given.
    given_turns: NDArray[np.uint8]
    #: For each stage so far, its turns of the cube as it was given, padded with `STAY`.
    moves: tuple[NDArray[np.uint8], ...]
    lengths: Words

    @classmethod
    def of(cls, stickers: Stickers) -> Crowd:
        turns = np.tile(np.arange(STAY + 1, dtype=np.uint8), (len(stickers), 1))
        return cls(stickers, turns, (), np.zeros(len(stickers), np.int64))

    def rows(self, chosen: NDArray[np.intp]) -> Crowd:
        moves = tuple(stage_moves[chosen] for stage_moves in self.moves)
        return Crowd(self.stickers[chosen], self.given_turns[chosen], moves, self.lengths[chosen])

    def in_each_hold(self, stage: BeamStage) -> Crowd:
        stickers = np.stack([hold.of(self.stickers, stage.size) for hold in stage.holds], axis=1)
        turns = np.stack([self.given_turns[:, hold.turns_before()] for hold in stage.holds], axis=1)
        return self.rows(np.arange(len(stickers)).repeat(len(stage.holds)))._replace(
            stickers=stickers.reshape(-1, stickers.shape[2]),
            given_turns=turns.reshape(-1, STAY + 1),
        )

    def after(self, moves: NDArray[np.uint8], size: int) -> Crowd:
        stickers = self.stickers
        row_starts = np.arange(0, stickers.size, stickers.shape[1])[:, None]
        for column in moves.T:
            stickers = stickers.take(turn_sources(size)[column] + row_starts)
        given = np.take_along_axis(self.given_turns, moves, axis=1)
        lengths = self.lengths + (moves != STAY).sum(axis=1)
        return Crowd(stickers, self.given_turns, (*self.moves, given), lengths)


def through_stage(
    crowd: Crowd, search: BeamSearch, effort: Effort, monitor: Monitor
) -> Crowd | None:
    """The candidates that a stage hands on, if it finds any."""
    tables, stage = search.tables, search.tables.stage
    crowd = crowd.in_each_hold(stage)
    cubes, chosen_words = stage.choices(crowd.stickers)
    if not len(cubes):
        return None
    repeats = np.bincount(cubes, minlength=len(crowd.stickers))
    starts = np.empty((len(cubes), len(stage.coordinates)), np.int64)
    for column, each in enumerate(stage.coordinates):
        monitor.check()
        if each in chosen_words:
            starts[:, column] = tables.values(each, chosen_words[each])
        else:
            starts[:, column] = tables.values(each, each.read(crowd.stickers)).repeat(repeats)
    masks = stage.sieve.masks(crowd.stickers[cubes]) if stage.sieve else starts[:, :0]
    ways = search.ways(Starts(starts, crowd.lengths[cubes], masks), effort, monitor)
    if not len(ways.starts):
        return None
    return crowd.rows(cubes[ways.starts]).after(ways.moves, stage.size)


def through_stages(
    stickers: Stickers, searches: Sequence[BeamSearch], effort: float, monitor: Monitor
) -> Crowd | None:
    """With so many times each stage's usual effort, and with more wherever a stage finds nothing.

    It gives None if even the widest beams are lost, which no cube has been seen to cause.
    """
    crowds, widenings = [Crowd.of(stickers)], [0] * len(searches)
    while (number := len(crowds) - 1) < len(searches):
        stage, widened = searches[number].tables.stage, widenings[number]
        if widened > _MOST_WIDENINGS:
            return None
        monitor.step("solving", f"Solving: {stage.name.lower()}", number, len(searches) + 1)
        own = stage.effort.times(effort * 2**widened)
        own = own._replace(slack=own.slack + widened)
        if crowd := through_stage(crowds[-1], searches[number], own, monitor):
            crowds.append(crowd)
        else:
            # Either its beam was too narrow, or the stage before gave it nothing that it can use.
            widenings[number] += 1
            if number:
                widenings[number - 1] += 1
                crowds.pop()
    return crowds[-1]
