import json
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import mechanisms
import oracle
import pytest
from mechanisms import MECHANISMS, carry_out, least_cost
from support import assert_solves, random_cubes

import untwist
from untwist import Cube, InputError, NoSolutionError
from untwist.robots.robot import BUILT_IN, built_in_robot
from untwist.search.robot_paths.pose_graph import pose_graph

CUBES = random_cubes(4)
CORNERS = (0, 2, 6, 8)
every_robot = pytest.mark.parametrize("robot", BUILT_IN)


def only_corners(cube):
    return "".join(cube[face + n] for face in range(0, 54, 9) for n in CORNERS)


def assert_carried_out(solution, robot, cube, places=range(9)):
    after, cost = carry_out(MECHANISMS[robot], solution.actions, cube)
    assert mechanisms.is_solved(after, places)
    assert solution.cost == pytest.approx(cost)


@every_robot
def test_the_actions_are_allowed_add_up_and_solve_the_cube(robot):
    for number, cube in enumerate(CUBES):
        limits = {"time_limit": (0, 0.02)[number % 2], "threads": 1 + number // 2}
        solution = untwist.solve(cube, robot=robot, **limits)
        assert_carried_out(solution, robot, cube)
        assert_solves(solution, cube)
        assert not solution.optimal


@every_robot
def test_a_2x2x2(robot):
    for cube in CUBES[:2]:
        solution = untwist.solve(only_corners(cube), robot=robot)
        assert_carried_out(solution, robot, cube, CORNERS)


def short_cubes(robot, lengths):
    random, moves = Random(robot), [m for m in oracle.TURNS if robot != "five-motor" or m[0] != "B"]
    return [oracle.play(oracle.scramble(random, length, moves)) for length in lengths]


@every_robot
@pytest.mark.parametrize(
    "lengths", [(0, 1, 1, 2), pytest.param((2,) * 6 + (3,) * 3, marks=pytest.mark.slow)]
)
def test_short_cubes_cost_what_dijkstras_search_finds(robot, lengths):
    for cube in short_cubes(robot, lengths[:6] if robot == "two-gripper" else lengths):
        solution = untwist.solve(cube, robot=robot)
        assert_carried_out(solution, robot, cube)
        assert solution.cost == pytest.approx(least_cost(MECHANISMS[robot], cube))
        pocket = untwist.solve(only_corners(cube), robot=robot)
        assert pocket.cost == pytest.approx(least_cost(MECHANISMS[robot], cube, CORNERS))


def test_steering_beats_translating_an_ordinary_solution():
    graph = pose_graph(built_in_robot("mindcuber").machine, 3)
    for cube in CUBES:
        translated = graph.cheapest(untwist.solve(cube))
        assert untwist.solve(cube, robot="mindcuber", threads=1).cost < len(translated)


def test_a_cube_held_any_way_and_another_cube_as_the_goal():
    held = mechanisms.play("x y", CUBES[0])
    assert_carried_out(untwist.solve(held, robot="cubotino", time_limit=0), "cubotino", held)
    for start, goal in ((Cube().apply("R U"), "F D2"), (Cube(2).apply("R U"), "F D2")):
        wanted = Cube(start.size).apply(goal)
        solution = untwist.solve(start, goal=wanted, robot="mindcuber")
        made = start.apply([action.moves for action in solution.actions])
        grips = [
            f"{a} {b}" for a in ("", "x", "x2", "x'", "z", "z'") for b in ("", "y", "y2", "y'")
        ]
        assert wanted.stickers in [made.apply(grip).stickers for grip in grips]


def test_limits_and_cancelling():
    cube, cancel, seen = CUBES[0], threading.Event(), []
    assert untwist.solve(cube, robot="mindcuber", max_length=55).cost <= 55
    with pytest.raises(NoSolutionError, match="time ran out; the cheapest found costs"):
        untwist.solve(cube, robot="mindcuber", max_length=30, time_limit=0.02)
    with pytest.raises(NoSolutionError, match="found no solution that costs 1 or less"):
        untwist.solve("R", robot="mindcuber", max_length=1)

    def progress(report):
        if report.best is not None:
            seen.append(report)
            cancel.set()

    with pytest.raises(NoSolutionError, match="cancelled") as caught:
        untwist.solve(cube, robot="cubotino", time_limit=60, cancel=cancel, progress=progress)
    assert_carried_out(caught.value.best, "cubotino", cube)
    assert_carried_out(seen[0].best, "cubotino", cube)


RIG = """
version = 1
action = [
%s
]
"""


def rig(*actions):
    return RIG % ",\n".join(f"{{ {action} }}" for action in actions)


def turning(faces, more=""):
    return [f'name = "{face}", moves = "{face}", cost = 1{more}' for face in faces.split()]


def names(solution):
    return " ".join(action.name for action in solution.actions)


def test_a_cost_that_depends_on_the_action_before():
    faces = turning("U F D B")
    right, left = turning("R"), turning("L", ', extra = { after = ["R", "U"], cost = 0.5 }')
    solution = untwist.solve("R' L'", robot=rig(*faces, *right, *left))
    assert (names(solution), solution.cost) == ("L R", 2)
    solution = untwist.solve("L' U'", robot=rig(*faces, *right, *left))
    assert [action.cost for action in solution.actions] == [1, 1.5]


@pytest.mark.parametrize(("grip", "release"), [(0, 0), (900, 0), (0, 900), (10**6, 10**6)])
def test_a_slow_first_or_last_action_does_not_spoil_the_search(grip, release):
    turns = turning(" ".join(oracle.TURNS), ', when = { hands = "shut" }')
    grips = [
        f'name = "{to}", cost = {cost}, when = {{ hands = "{at}" }}, set = {{ hands = "{to}" }}'
        for at, to, cost in (("open", "shut", grip), ("shut", "done", release))
    ]
    state = 'state.hands = { values = ["open", "shut", "done"], start = "open", end = "done" }'
    solution = untwist.solve(CUBES[0], robot=rig(*turns, *grips) + state, threads=1)
    assert_solves(solution, CUBES[0])
    assert solution.cost - grip - release == len(solution) <= 19


def test_a_face_that_is_very_dear_is_left_alone():
    cheap = turning(" ".join(move for move in oracle.TURNS if move[0] != "B"))
    robot = rig(*cheap, *(f'name = "{m}", moves = "{m}", cost = 99' for m in ("B", "B2", "B'")))
    assert untwist.solve(CUBES[0], robot=robot, threads=1).cost <= 22
    assert untwist.solve("B", robot=robot).cost == len(untwist.solve("B", moves="U,R,F,D,L"))


def test_a_dear_action_that_is_needed_now_and_then():
    turns = turning(" ".join(oracle.TURNS), ", add = { heat = 1 }")
    state = f"state.heat = {{ values = {[*range(9)]}, start = 0 }}"
    solution = untwist.solve(
        CUBES[0], robot=rig(*turns, 'name = "cool", cost = 30, set = { heat = 0 }') + state
    )
    assert_solves(solution, CUBES[0])
    assert solution.cost == len(solution) + 30 * ((len(solution) - 1) // 8)


def test_three_motors_are_enough_for_a_2x2x2():
    robot, cube = rig(*turning("D L B")), Cube(2).apply("R U2 F' R U")
    solution = untwist.solve(cube, robot=robot)
    assert cube.apply([action.moves for action in solution.actions]).is_solved()
    with pytest.raises(InputError, match=r"a face on each axis: .* turns of F"):
        untwist.solve(cube, robot=rig(*turning("D L")))


def test_slices_and_wide_turns_as_actions():
    robot = rig(*turning("M Rw Dw y U"))
    for cube in (Cube().apply("R U2 F"), Cube().apply("M")):
        made = cube.apply([action.moves for action in untwist.solve(cube, robot=robot).actions])
        assert made.is_solved()


ONE_WAY = rig(*turning("U R F D L B", ", when = { used = false }, set = { used = true }"))
ONE_WAY += "state.used = { values = [false, true], start = false }"
STATE = "\n[state.holder]\nvalues = [0, 90]\nstart = 0\n"
TURN = 'name = "a", cost = 1'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 1\naction = [", "not valid TOML"),
        ("version = 2\nnew = 1", "version is 2, and this release reads only 1"),
        ("# nothing\n# at all", "version is missing"),
        ('version = "1"\naction = []', "version must be a whole number"),
        ("version = 1\naction = []", "action must have from 1 to 256 items"),
        ("version = 1\nactions = []", "actions is not a key here"),
        (rig(TURN, 'name = "b"'), r"action\[2\].cost is missing"),
        (rig('name = "a", cost = -1'), r"action\[1\].cost must be a number from 0"),
        (rig('name = "a", cost = nan'), r"action\[1\].cost must be a number from 0"),
        (rig('name = "a", cost = true'), r"action\[1\].cost must be a number from 0"),
        (rig('name = "a b", cost = 1'), r"action\[1\].name must be one word"),
        (rig(TURN + ', moves = "Q"'), r"action\[1\].moves cannot be used: there is no move Q"),
        (rig(TURN + ', moves = "R U"'), "about one axis only"),
        (rig(TURN + ", speed = 3"), r"action\[1\].speed is not a key here"),
        (rig(TURN + ", when = { lid = 1 }"), r"action\[1\].when.lid names no state"),
        (rig(TURN + ", set = { holder = 45 }") + STATE, r"set.holder must be a value of holder"),
        (rig(TURN + ", when = { holder = [0, false] }") + STATE, r"when.holder\[2\] must be"),
        (rig(TURN + ", add = { holder = 0.5 }") + STATE, r"add.holder must be a whole number"),
        (
            rig(TURN + ', extra = [{ cost = 1, after = "b" }]'),
            r"extra\[1\].after must be an action",
        ),
        (rig(TURN) + STATE.replace("start = 0", "start = 1"), "state.holder.start must be one of"),
        (rig(TURN) + STATE.replace("90", "0"), r"values\[2\] repeats"),
        (rig(TURN) + STATE + "end = 90", "no actions lead from its start to an end"),
        (rig(*turning("U R F D")), "cannot solve every cube.* turns of L, B"),
        (rig(*turning("D2 x y")), "cannot solve every cube.* turns of U, R, F, D, L, B"),
        (rig(*turning("D x")), "cannot solve every cube.* turns of R, L,"),
        (ONE_WAY, "cannot solve every cube"),
        (
            rig(*(f"{TURN}, set = {{ v{n} = 1 }}" for n in range(40)))
            + "".join(f"[state.v{n}]\nvalues = [0, 1]\nstart = 0\n" for n in range(40)),
            "limit of 256 states",
        ),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_with_its_key(text, message, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"^mine.toml: .*{message}"):
        untwist.solve_many([], robot=tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"robot": "r2d2"}, "there is no robot 'r2d2'"),
        ({"robot": "missing.toml"}, "cannot be read"),
        ({"robot": 3}, "a name or a path"),
        ({"metric": "qtm"}, "takes no moves or metric"),
        ({"moves": "R,U"}, "takes no moves or metric"),
        ({"goal": "cross"}, "only a whole 2x2x2 or 3x3x3"),
        ({"puzzle": "4x4x4"}, "only a whole 2x2x2 or 3x3x3"),
        ({"puzzle": "skewb"}, "only a whole 2x2x2 or 3x3x3"),
        ({"method": "optimal"}, "cannot count in a robot's costs"),
    ],
)
def test_what_a_robot_cannot_be_asked(options, message):
    with pytest.raises(InputError, match=message):
        untwist.solve("R", **{"robot": "cubotino", **options})


def test_the_command_line(command, tmp_path):
    assert [line.split()[0] for line in command("robots")[1].splitlines()] == list(BUILT_IN)
    mine, cubes, out = (tmp_path / name for name in ("mine.toml", "cubes.txt", "out.jsonl"))
    mine.write_text(command("robots", "cubotino")[1].replace("\n", "\r\n"), encoding="utf-16")
    assert command("solve", "F", "--robot", mine) == (0, "F1 S1 R3\n", "")
    record = json.loads(command("solve", "F", "--robot", "cubotino", "--json")[1])
    assert (record["solution"], record["length"], record["cost"]) == ("F'", 1, 3.2)
    assert record["actions"][2] == {"name": "R3", "moves": "D'", "cost": 1.5}
    assert command("solve", "--file", "-", "--robot", mine, stdin="F\nx x'\n")[1] == "F1 S1 R3\n\n"
    assert "costs 3.2 in all" in command("solve", "F", "--robot", mine, "--steps")[1]
    assert command("solve", "F", "--robot", mine, "--all")[0] == 2

    cubes.write_text("F\nD\n")
    saving = "solve", "--file", cubes, "--output", out, "--robot", mine
    assert command(*saving)[0] == command(*saving)[0] == 0
    assert json.loads(out.read_text().splitlines()[0])["actions"] == record["actions"]
    mine.write_text(built_in_robot("cubotino").text.replace("0.7", "0.6"))
    assert command(*saving)[0] == 2, "other timings give other results"


def test_batches_and_pickles():
    with ThreadPoolExecutor(2) as executor:
        results = list(untwist.solve_many(["F", "R U"], robot="mindcuber", executor=executor))
    again = pickle.loads(pickle.dumps(results[0]))
    assert again.actions == results[0].actions
    assert again.to_dict() == results[0].to_dict()
    assert untwist.solve("R").actions == ()
