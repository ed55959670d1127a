"""A seed leads to the state that it led to in release 0.1.0, by whatever moves."""

import json
from pathlib import Path

import pytest

import untwist

STORED = Path(__file__).with_name("stored")
PUZZLES = ["3x3x3", "2x2x2", "4x4x4", "5x5x5", "pyraminx", "skewb", "wheels.tws"]
SEEDS = [0, 7, 2**40]


@pytest.fixture
def stored(puzzle, monkeypatch):
    monkeypatch.chdir(STORED)
    return json.loads(Path("seeds.json").read_text())[puzzle]


def reached(puzzle, moves):
    if puzzle[0].isdigit():
        return untwist.Cube(int(puzzle[0])).apply(moves).stickers
    return untwist.Puzzle.load(puzzle).solved.apply(moves).pattern


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_scrambles(puzzle, stored, command):
    loaded = untwist.Puzzle.load(puzzle)
    assert [reached(puzzle, untwist.scramble(loaded, seed=s)) for s in SEEDS] == stored["scramble"]
    lines = command("scramble", "--puzzle", puzzle, "--seed", 7, "--count", 3)[1].splitlines()
    assert [reached(puzzle, line) for line in lines] == stored["count"]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_random_states(puzzle, stored):
    loaded = untwist.Puzzle.load(puzzle)
    assert [loaded.random_state(seed=seed).pattern for seed in SEEDS] == stored["random_state"]
    assert loaded.random_state(moves=stored["moves"], seed=7).pattern == stored["with_moves"]
