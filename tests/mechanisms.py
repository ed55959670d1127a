"""Plain models of the built-in robots, which share nothing with their files or with the product.

Each takes a state and an action's name, and gives the next state, the moves and the cost; or None
where the action is not allowed.
"""

import heapq
from functools import cache
from itertools import count
from operator import itemgetter

import oracle

_SUFFIXES = {90: "", -90: "'", 180: "2", -180: "2"}


def _rotation(face, opposite, middle):
    """Both faces, and the ring between them, typed in as cycles."""
    sources = list(oracle.TURNS[f"{opposite}'"](oracle.TURNS[face](range(54))))
    for ring in middle.split(", "):
        places = [9 * "URFDLB".index(name[0]) + int(name[1]) - 1 for name in ring.split()]
        for source, target in zip(places, places[1:] + places[:1], strict=True):
            sources[target] = source
    return itemgetter(*sources)


_ROTATIONS = {
    "x": _rotation("R", "L", "F2 U2 B8 D2, F5 U5 B5 D5, F8 U8 B2 D8"),
    "y": _rotation("U", "D", "F4 L4 B4 R4, F5 L5 B5 R5, F6 L6 B6 R6"),
}


def play(moves, cube):
    for move in moves.split():
        for _ in range({"": 1, "2": 2, "'": 3}[move[1:]]):
            cube = "".join({**oracle.TURNS, **_ROTATIONS}[move[0]](cube))
    return cube


def is_solved(cube, places=range(9)):
    return all(len({cube[face + n] for n in places}) == 1 for face in range(0, 54, 9))


class Motors:
    start = None

    def __init__(self, faces):
        turns = [move for move in oracle.TURNS if move[0] in faces]
        pairs = [f"{a}+{b}" for a in turns for b in turns if a[0] + b[0] in ("UD", "RL", "FB")]
        self.names = turns + pairs

    def act(self, _, name):
        return (None, name.replace("+", " "), 0.1 if "2" in name else 0.05) * (name in self.names)

    def may_end(self, _):
        return True


class MindCuber:
    start = None
    names = (
        "flip",
        *(kind + angle for kind in ("spin", "turn") for angle in ("+90", "-90", "180")),
    )
    may_end = Motors.may_end

    def act(self, _, name):
        if name == "flip":
            return None, "x", 1
        angle = int(name[4:])
        return None, "D" + _SUFFIXES[angle] if "turn" in name else "y" + _SUFFIXES[-angle], 1


class Cubotino:
    start = 0, "open"
    names = ("F1", *(kind + digit for kind in "SR" for digit in "1304"))

    def act(self, state, name):
        holder, cover = state
        if name == "F1":
            return (holder, "up"), "x'", {"open": 0.5, "shut": 0.6, "up": 0.5 + 0.5}[cover]
        angle = {"1": 90, "3": -90, "0": 180, "4": -180}[name[1]]
        travel = 2.1 if abs(angle) == 180 else 1
        if abs(holder + angle) > 90:
            return None
        if name[0] == "S":
            seconds = 0.7 * travel + {"open": 0, "shut": 0.3, "up": 0.5}[cover]
            return (holder + angle, "open"), "y" + _SUFFIXES[-angle], seconds
        seconds = 0.8 * travel + 0.2 + {"open": 0.5, "shut": 0, "up": 0.8}[cover]
        return (holder + angle, "shut"), "D" + _SUFFIXES[angle], seconds

    def may_end(self, state):
        return state[0] == 0


class TwoGrippers:
    start = (0, True), (0, True)
    names = tuple(
        g + what for g in "ab" for what in ("-open", "-shut", "+90", "-90", "+180", "-180")
    )
    may_end = Motors.may_end

    def act(self, state, name):
        order = 1 if name[0] == "a" else -1
        (wrist, is_shut), other = state[::order]
        if name[2:] in ("open", "shut"):
            is_allowed = other[1] and is_shut == (name[2:] == "open")
            return (((wrist, not is_shut), other)[::order], "", 0.3) if is_allowed else None
        angle = int(name[1:])
        if abs(wrist + angle) > 90 or other[0]:
            return None
        face, whole = (
            ("D", "y" + _SUFFIXES[-angle]) if order == 1 else ("R", "x" + _SUFFIXES[angle])
        )
        moves = "" if not is_shut else face + _SUFFIXES[angle] if other[1] else whole
        return ((wrist + angle, is_shut), other)[::order], moves, 0.5 * abs(angle) / 90


MECHANISMS = {
    "six-motor": Motors("URFDLB"),
    "five-motor": Motors("URFDL"),
    "cubotino": Cubotino(),
    "mindcuber": MindCuber(),
    "two-gripper": TwoGrippers(),
}


def carry_out(mechanism, actions, cube):
    """The cube after the actions, and their cost. Each is checked against what it claims."""
    state, total = mechanism.start, 0
    for name, claimed_moves, claimed_cost in actions:
        assert name in mechanism.names
        assert mechanism.act(state, name), f"{name} is not allowed in {state}"
        state, moves, cost = mechanism.act(state, name)
        assert (str(claimed_moves), round(claimed_cost, 6)) == (moves, round(cost, 6))
        cube, total = play(moves, cube), total + cost
    assert mechanism.may_end(state)
    return cube, round(total, 6)


def least_cost(mechanism, cube, places=range(9)):
    """Dijkstra's search, over the cube's stickers and the mechanism's state."""

    @cache
    def sources(moves):
        return itemgetter(*map(ord, play(moves, "".join(map(chr, range(54))))))

    order = count()
    waiting, seen = [(0, next(order), cube, mechanism.start)], set()
    while True:
        cost, _, cube, state = heapq.heappop(waiting)
        if mechanism.may_end(state) and is_solved(cube, places):
            return round(cost, 6)
        if (cube, state) not in seen:
            seen.add((cube, state))
            for after, moves, more in filter(
                None, (mechanism.act(state, n) for n in mechanism.names)
            ):
                moved = "".join(sources(moves)(cube))
                if (moved, after) not in seen:
                    heapq.heappush(waiting, (cost + more, next(order), moved, after))
