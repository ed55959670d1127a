import json
from collections import Counter
from itertools import pairwise
from math import factorial
from random import Random
from string import ascii_uppercase

import pytest
from support import cases

from untwist import InputError
from untwist.classics import pen_quick
from untwist.pen import PenPuzzle

COUNTS = {
    tuple(int(c) for c in name if c.isdigit()): case for name, case in cases("pen.json").items()
}


def inputs(sides, levels, start=""):
    """One for each way to rename the colours: they first appear in alphabetical order."""
    if len(start) == sides * levels:
        yield [start[at : at + sides] for at in range(0, len(start), sides)]
    for colour in "ABCDE"[: min(sides, len(set(start)) + 1)]:
        if start.count(colour) < levels:
            yield from inputs(sides, levels, start + colour)


def one_second_later(rows):
    """By the statement's rules."""
    for n, row in enumerate(rows):
        for turned in (row[1:] + row[0], row[-1] + row[:-1]):
            yield (*rows[:n], turned, *rows[n + 1 :])
        for other in (n - 1, n + 1):
            if "_" in row and 0 <= other < len(rows):
                side, changed = row.index("_"), list(rows)
                changed[n] = row.replace("_", rows[other][side])
                changed[other] = rows[other][:side] + "_" + rows[other][side + 1 :]
                yield tuple(changed)


@pytest.mark.parametrize(
    ("rows", "seconds"),
    [
        (["ABC", "ABC"], 0),
        (["ABC", "BCA"], 1),
        ('{"aba", "BCC"}', 2),
        (["CBBC", "DCAB", "ADAD"], 13),
        ("A A", 0),
        ("ABC", 0),
    ],
)
def test_examples(rows, seconds):
    assert PenPuzzle().solve(rows) == PenPuzzle().steps(rows).seconds == seconds


@pytest.mark.parametrize(
    "size",
    [pytest.param(s, marks=[pytest.mark.slow] * (s in ((3, 4), (4, 3)))) for s in COUNTS],
    ids=str,
)
def test_every_input(size):
    answers = Counter(PenPuzzle().solve(rows) for rows in inputs(*size))
    counts = [answers[seconds] * factorial(size[0]) for seconds in range(max(answers) + 1)]
    assert counts == COUNTS[size]["inputs_by_answer"]


def shuffled(sides, levels, random):
    plates = "".join(random.sample(ascii_uppercase[:sides] * levels, sides * levels))
    return [plates[at : at + sides] for at in range(0, len(plates), sides)]


def puzzles():
    random = Random(1)
    yield from (case["one_hardest"] for case in COUNTS.values())
    for size in ((2, 5), (3, 5), (4, 4), (5, 3), (7, 2)):
        yield shuffled(*size, random)


def assert_follows_the_rules(solution, rows):
    removal = solution.removal
    at = removal.row * len(rows[0]) + removal.side
    assert "".join(removal.rows) == "".join(rows)[:at] + "_" + "".join(rows)[at + 1 :]
    for before, step in pairwise([removal, *solution.moves]):
        assert step.rows in one_second_later(before.rows)
        row = before.rows[step.row]
        if step.action == "rotate":
            assert step.rows[step.row] == (
                row[1:] + row[0] if step.direction == "left" else row[-1] + row[:-1]
            )
        else:
            assert (
                step.rows[step.row + (1 if step.direction == "down" else -1)][step.side]
                == row[step.side]
            )
    last = [removal, *solution.moves][-1]
    assert all(len(set(side) - {"_"}) <= 1 for side in zip(*last.rows, strict=True))


@pytest.mark.parametrize("rows", list(puzzles()), ids="/".join)
def test_steps_follow_the_rules(rows):
    solution = PenPuzzle().steps(rows)
    assert_follows_the_rules(solution, rows)
    assert solution.seconds == PenPuzzle().solve(rows) == PenPuzzle().solve(rows[::-1])


def quickly(rows):
    solution = PenPuzzle().steps(rows, quick=True)
    assert_follows_the_rules(solution, rows)
    return solution.seconds


@pytest.mark.parametrize("size", [(1, 1), (1, 3), (4, 1), (2, 2), (2, 3), (2, 4), (3, 2)], ids=str)
def test_a_quick_solution_of_every_tiny_input(size):
    for rows in inputs(*size):
        assert quickly(rows) >= PenPuzzle().solve(rows)


@pytest.mark.parametrize(
    "size",
    [(2, 26), (26, 2), (3, 9), (6, 6), (26, 26)],
    ids=str,
)
@pytest.mark.slow
def test_quick_solutions_of_large_puzzles(size):
    sides, levels = size
    in_bands = "".join(sorted(ascii_uppercase[:sides] * levels))
    quickly([in_bands[at : at + sides] for at in range(0, len(in_bands), sides)])
    assert quickly(shuffled(*size, Random(1))) < sides * levels * (5 + sides / 3)


def test_the_narrowest_beam_never_gets_stuck(monkeypatch):
    monkeypatch.setattr(pen_quick, "_EFFORT", 0)
    random = Random(2)
    for _ in range(300):
        quickly(shuffled(random.randint(2, 5), random.randint(2, 5), random))


def test_a_quick_solution_only_rotates_where_that_is_enough():
    row = ascii_uppercase
    assert quickly([row] * 26) == 0
    assert quickly([row] * 9 + [row[2:] + row[:2]] + [row] * 16) == 2


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["ABC", "AB", "ABC"], "row 2"),
        (["ABC", "ABB"], "B has 3, C has 1"),
        (["A1C", "ABC"], "row 1"),
        ({"ABC", "BCA"}, "no order"),
        ([], "rows of letters"),
        (["ABCDEF"] * 6, "too large.*quick=True"),
        (["AB"] * 100_000, "too large"),
    ],
)
def test_refusals(rows, message):
    with pytest.raises(InputError, match=message):
        PenPuzzle().solve(rows)


def test_the_command(command):
    assert command("pen", "ABA", "BCC") == command("pen", '{"ABA",', '"BCC"}') == (0, "2\n", "")
    assert command("pen", "--steps", "ABA", "BCC")[1].count("_") == 3
    assert len(json.loads(command("pen", "--json", "ABA", "BCC")[1])["moves"]) == 2
    assert command("pen", "AB", "A")[0] == 2


def test_the_command_says_that_a_quick_time_may_not_be_the_least(command):
    rows = shuffled(5, 5, Random(1))
    status, out, err = command("pen", "--quick", "--json", *rows)
    assert (status, json.loads(out)["optimal"], "may not be the least" in err) == (0, False, True)
    assert json.loads(command("pen", "--json", "ABA", "BCC")[1])["optimal"]
    status, _, err = command("pen", "--quick", *["AB", "BA"] * 14)
    assert (status, "28 rows" in err) == (2, True)
