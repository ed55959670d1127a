"""Plain models of the built-in robots, which share nothing with their files or with the product.

Those of real machines follow what each one's own software does with a line, its faults included.
`act` takes a state and a word of the line, and gives the next state, the moves and the cost; or
None where the word is refused. `scan` is the words that the machine has run before it solves.
"""

import heapq
from functools import cache
from itertools import count
from operator import itemgetter
from types import MappingProxyType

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
    "z": _rotation("F", "B", "U4 R2 D6 L8, U5 R5 D5 L5, U6 R8 D4 L2"),
}


def play(moves, cube):
    for move in moves.split():
        for _ in range({"": 1, "2": 2, "'": 3}[move[1:]]):
            cube = "".join({**oracle.TURNS, **_ROTATIONS}[move[0]](cube))
    return cube


def is_solved(cube, places=range(9)):
    return all(len({cube[face + n] for n in places}) == 1 for face in range(0, 54, 9))


class Mechanism:
    start, scan = None, ""

    def words(self, line):
        return line.split()

    def may_end(self, _):
        return True


class Motors(Mechanism):
    def __init__(self, faces):
        turns = [move for move in oracle.TURNS if move[0] in faces]
        pairs = [f"{a}+{b}" for a in turns for b in turns if a[0] + b[0] in ("UD", "RL", "FB")]
        self.names = turns + pairs

    def act(self, _, name):
        return (None, name.replace("+", " "), 0.1 if "2" in name else 0.05) * (name in self.names)


class MindCuber(Mechanism):
    """ev3dev's mindcuber.py. Its direction 1 takes the front to the left, turning or spinning."""

    scan = "flip flip spin-90 flip spin+90 flip flip"
    names = (
        "flip",
        *(kind + angle for kind in ("spin", "turn") for angle in ("+90", "-90", "180")),
    )

    def act(self, _, name):
        if name == "flip":
            return None, "x", 1
        leftward = int(name[4:])
        moves = "y" + _SUFFIXES[leftward] if "spin" in name else "D" + _SUFFIXES[-leftward]
        return None, moves, 1


class Cubotino(Mechanism):
    """One servo swings the holder. Another lifts the cube, or shuts a cover on its top layers.

    A state is the holder's angle and the letter before. Times are the default settings' sleeps.
    """

    start = 0, ""

    def words(self, line):
        return [line[n : n + 2] for n in range(0, len(line), 2)]

    def may_end(self, state):
        return state[0] == 0

    def act(self, state, name):
        (holder, before), (letter, digit) = state, name
        if letter == "F":
            strokes = int(digit) - (before == "F")  # a lifter that is still up tips nothing
            seconds = self.lift * (strokes + int(digit) - 1)
            return (holder, letter), " ".join(["x'"] * strokes), seconds
        angle = self.angles.get(digit, 90)
        if abs(holder + angle) > 90:
            return None
        travel = 2.1 if abs(angle) == 180 else 1
        if letter == "S":
            seconds = self.lift * (before in self.opens_after) + self.spin * travel
            return (holder + angle, letter), "y" + _SUFFIXES[-angle], seconds
        seconds = self.shutting(before) + self.turn * travel + self.release + self.opening
        return (holder + angle, letter), "D" + _SUFFIXES[angle], seconds


class CubotinoTop(Cubotino):
    """Cubotino_T_servos.py, of version 7.4."""

    scan = "F3S1F1S3F2"
    names = ("F1", "F2", "F3", *(letter + digit for letter in "SR" for digit in "1304"))
    angles = MappingProxyType({"3": -90, "0": 180, "4": -180})
    lift, spin, turn, release, opening = 0.5, 0.7, 0.8, 0.2, 0.3
    opens_after = "F", ""

    def shutting(self, before):
        """A pause where the camera reads, then the way down, and then easing off."""
        return 0.6 * (before in self.opens_after) + (0.6 if before == "F" else 0.3) + 0.2


class CubotinoBase(Cubotino):
    """The ESP32's Cubotino_servos.py, which takes any digit but 3 as a quarter turn clockwise."""

    names = ("F1", "F2", "F3", "S1", "S3", "R1", "R3")
    angles = MappingProxyType({"3": -90})
    lift, spin, turn, release, opening = 0.8, 1.1, 1.2, 0.1, 0.3
    opens_after = ("F",)

    def shutting(self, before):
        return 0.9 if before == "F" else 0.3


class TwoGrippers(Mechanism):
    start = (0, True), (0, True)
    names = tuple(
        g + what for g in "ab" for what in ("-open", "-shut", "+90", "-90", "+180", "-180")
    )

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
    "cubotino": CubotinoTop(),
    "cubotino-base": CubotinoBase(),
    "mindcuber": MindCuber(),
    "two-gripper": TwoGrippers(),
}


def steps(mechanism, line):
    """Each word of a printed line, as the machine takes it, with its moves and its cost."""
    state = mechanism.start
    for name in mechanism.words(line):
        assert name in mechanism.names
        assert mechanism.act(state, name), f"{name} is not allowed in {state}"
        state, moves, cost = mechanism.act(state, name)
        yield name, moves, cost
    assert mechanism.may_end(state)


def carry_out(mechanism, line, cube):
    for _, moves, _ in steps(mechanism, line):
        cube = play(moves, cube)
    return cube


def scanned(mechanism, cube):
    return carry_out(mechanism, mechanism.scan, cube)


def least_cost(mechanism, cube, places=range(9)):
    """Dijkstra's search, over the cube's stickers and the mechanism's state."""

    @cache
    def sources(moves):
        return itemgetter(*map(ord, play(moves, "".join(map(chr, range(54))))))

    @cache
    def leaving(state):
        return list(filter(None, (mechanism.act(state, name) for name in mechanism.names)))

    order = count()
    waiting, seen = [(0, next(order), cube, mechanism.start)], set()
    while True:
        cost, _, cube, state = heapq.heappop(waiting)
        if mechanism.may_end(state) and is_solved(cube, places):
            return round(cost, 6)
        if (cube, state) not in seen:
            seen.add((cube, state))
            for after, moves, more in leaving(state):
                moved = "".join(sources(moves)(cube))
                if (moved, after) not in seen:
                    heapq.heappush(waiting, (cost + more, next(order), moved, after))
