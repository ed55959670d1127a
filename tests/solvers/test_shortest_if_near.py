"""With no method, a proof gets a bounded number of nodes, and the user's limits lift that bound."""

import hand_oracle as hand
import oracle
import pytest

import untwist
from untwist import NoSolutionError
from untwist.solvers import two_layers

NINE_FROM_OLL = "R F' D2 L U' B R2 D F"
SIDES = [{}, {"side": "UD"}, {"auf": True}]


@pytest.fixture
def give_nodes(monkeypatch):
    def give(first, proof):
        monkeypatch.setattr(two_layers.LayersSolver, "first_nodes", lambda *_: first)
        monkeypatch.setattr(two_layers.LayersSolver, "proof_nodes", proof)
        monkeypatch.setattr(two_layers, "_ends", lambda: [two_layers.SOLVED])

    return give


def solve(**options):
    solution = untwist.solve(NINE_FROM_OLL, goal="oll", threads=1, **options)
    cube = oracle.play(" ".join(map(str, solution)), oracle.play(NINE_FROM_OLL))
    cube = hand.play("x2" if solution.side == "U" else "", cube)
    assert hand.has_two_layers(cube)
    assert len(set(cube[:9])) == 1
    return solution


@pytest.mark.parametrize("options", SIDES)
def test_a_short_solution_is_proved_only_if_that_is_cheap(give_nodes, options):
    shortest = solve(method="optimal", **options).cost
    give_nodes(first=1e3, proof=1e4)
    short = solve(**options)
    assert 3 < short.lower_bound < shortest <= short.cost
    give_nodes(first=1e3, proof=1e7)
    proved = solve(**options)
    assert (proved.cost, proved.optimal) == (shortest, True)


@pytest.mark.parametrize("options", SIDES)
@pytest.mark.parametrize("limit", [{"max_length": 20}, {"time_limit": 600}])
def test_a_limit_asks_for_the_proof(give_nodes, options, limit):
    give_nodes(first=1e3, proof=1e3)
    assert solve(**options, **limit).optimal
    with pytest.raises(NoSolutionError, match="there is no solution of 7 moves"):
        solve(**options, max_length=7)
