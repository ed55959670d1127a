import json
import pickle
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from random import Random

import mechanisms
import oracle
import pytest
from mechanisms import MECHANISMS, carry_out, least_cost, play, scanned
from support import ROOT, assert_solves, random_cubes

import untwist
from untwist import Cube, InputError, NoSolutionError
from untwist.robots.robot import BUILT_IN, built_in_robot
from untwist.solvers.robot.configurations import ConfigGraph, config_graph

CUBES = random_cubes(4)
CORNERS = (0, 2, 6, 8)
ROTATIONS = [f"{a} {b}" for a in ("", "x", "x2", "x'", "z", "z'") for b in ("", "y", "y2", "y'")]
every_robot = pytest.mark.parametrize("robot", BUILT_IN)


def only_corners(cube):
    return "".join(cube[face + n] for face in range(0, 54, 9) for n in CORNERS)


def assert_carried_out(solution, robot, cube, places=range(9), held=None):
    """The printed line solves the cube that the scan leaves, and each action is what it claims."""
    mechanism, line = MECHANISMS[robot], solution.as_printed()
    lying = scanned(mechanism, cube) if held is None else play(held, cube)
    assert play(str(solution.held), cube) == lying
    assert mechanisms.is_solved(carry_out(mechanism, line, lying), places)
    made = list(mechanisms.steps(mechanism, line))
    for action, (name, moves, cost) in zip(solution.actions, made, strict=True):
        assert (action.name, action.cost) == (name, pytest.approx(cost))
        assert play(str(action.moves), CUBES[0]) == play(moves, CUBES[0])
    assert solution.cost == pytest.approx(sum(cost for *_, cost in made))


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
        lying = scanned(MECHANISMS[robot], cube)
        assert solution.cost == pytest.approx(least_cost(MECHANISMS[robot], lying))
        pocket = untwist.solve(only_corners(cube), robot=robot)
        assert pocket.cost == pytest.approx(least_cost(MECHANISMS[robot], lying, CORNERS))


def test_steering_beats_translating_an_ordinary_solution():
    graph = config_graph(built_in_robot("mindcuber").machine, 3, "")
    for cube in CUBES:
        translated = graph.cheapest(untwist.solve(cube))
        assert untwist.solve(cube, robot="mindcuber", held="", threads=1).cost < len(translated)


def test_a_cube_held_any_way_and_another_cube_as_the_goal():
    held = mechanisms.play("x y", CUBES[0])
    assert_carried_out(untwist.solve(held, robot="cubotino", time_limit=0), "cubotino", held)
    for start, goal in ((Cube().apply("R U"), "F D2"), (Cube(2).apply("R U"), "F D2")):
        wanted = Cube(start.size).apply(goal)
        solution = untwist.solve(start, goal=wanted, robot="mindcuber")
        made = start.apply([solution.held, *(action.moves for action in solution.actions)])
        assert wanted.stickers in [made.apply(grip).stickers for grip in ROTATIONS]


@pytest.mark.slow
def test_the_cube_may_be_held_in_each_way():
    cube = oracle.play("R U' F2")
    for held in ROTATIONS:
        solution = untwist.solve(only_corners(cube), robot="cubotino", held=held, time_limit=0)
        assert_carried_out(solution, "cubotino", cube, CORNERS, held)
    for held in ("", "x y'", untwist.Alg("z2")):
        solution = untwist.solve(CUBES[0], robot="cubotino", held=held, time_limit=0)
        assert_carried_out(solution, "cubotino", CUBES[0], held=str(held))


def test_the_models_leave_a_cube_mixed_where_the_real_drivers_do():
    top, base = MECHANISMS["cubotino"], MECHANISMS["cubotino-base"]
    assert mechanisms.is_solved(carry_out(top, "S1F2R3", oracle.play("U")))
    assert not mechanisms.is_solved(carry_out(top, "S1F1F1R3", oracle.play("U")))
    for mechanism, line in ((top, "S1 F2 R3"), (base, "S3R0S3")):
        with pytest.raises(AssertionError):
            carry_out(mechanism, line, oracle.play("D2"))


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


def test_a_file_says_how_the_cube_is_held_and_how_its_line_is_written():
    robot = rig(*turning("U R F D L B")) + 'held = "x"\nseparator = ", "'
    assert untwist.solve("F' R'", robot=robot).as_printed() == "R, U"
    assert untwist.solve("F' R'", robot=robot, held="").as_printed() == "R, F"
    with pytest.raises(InputError, match="it goes with a robot"):
        untwist.solve("R", held="x")


def huge(least):
    """256 actions, which move a counter by 64 amounts from `least` up, and reach 256 states."""
    actions = (
        f'name = "a{n}", moves = "{moves}", add = {{ a = {least + n // 4} }}, cost = {1 + n / 100}'
        for n, moves in enumerate(["D", "x", "y", "D2"] * 64)
    )
    return rig(*actions) + f"state.a = {{ values = {[*range(256)]}, start = 0, end = 0 }}"


@pytest.mark.slow
def test_a_huge_robot_keeps_to_a_time_limit(monkeypatch):
    """Each search for ways takes a tenth of a second here, so they are counted instead of timed."""
    searches, ways = [], ConfigGraph.paths
    monkeypatch.setattr(ConfigGraph, "paths", lambda *given: searches.append(1) or ways(*given))
    solution = untwist.solve(CUBES[0], robot=huge(-32), time_limit=0.5)
    assert len(searches) <= 5
    assert mechanisms.is_solved(play(" ".join(str(a.moves) for a in solution.actions), CUBES[0]))
    counts = list(accumulate(int(action.name[1:]) // 4 - 32 for action in solution.actions))
    assert (min(counts), counts[-1]) == (0, 0)
    assert max(counts) < 256

    near = untwist.solve("R U F", robot=huge(-32))
    assert near.cost == 27.54, "what release 0.1.0 finds in 18 s"

    searches.clear()
    with pytest.raises(InputError, match="lead to a dead end"):
        untwist.solve("R", robot=huge(1).replace(", end = 0", ""), time_limit=0.5)
    assert len(searches) <= 20


@every_robot
def test_actions_found_with_no_search_solve_the_cube_too(robot, monkeypatch):
    for cube, size in ((CUBES[0], 3), (only_corners(CUBES[0]), 2)):
        untwist.solve(cube, robot=robot, time_limit=0)  # so that it is set up as usual
        graph = config_graph(built_in_robot(robot).machine, size, built_in_robot(robot).held)
        monkeypatch.setattr(graph, "seconds", 1)
    monkeypatch.delattr(ConfigGraph, "cheapest")
    assert_carried_out(untwist.solve(CUBES[0], robot=robot, time_limit=0), robot, CUBES[0])
    pocket = untwist.solve(only_corners(CUBES[0]), robot=robot, time_limit=0)
    assert_carried_out(pocket, robot, CUBES[0], CORNERS)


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
        (rig(TURN) + 'held = "y R"', "held cannot be used: .* cannot have R"),
        (rig(TURN) + 'separator = "\\n"', "separator must be up to 8 printable"),
        (rig(TURN + ', moves = "((R)999999)0"'), "a move 0 times"),
        (rig(TURN) + "".join(f"state.v{n} = 0\n" for n in range(65)), "state may have 64 names"),
        ("version = 1\n" + "a." * 40_000 + "a = 1", "line 2 has a dotted key"),
        ("\n\n[[ " + "'a' . " * 40_000 + "b ]]", "line 3 has a dotted key"),
        ("a = { b = 1, " + '"\\"".' * 40_000 + "c = 1 }", "line 1 has a dotted key"),
        ("version = 1\naction = " + "[" * 40_000, "nested too deeply"),
        ("version = " + "{ a.a.a.a.a.a.a = " * 200 + "1" + "}" * 200, "number, not a table"),
        ("version = 0x" + "f" * 9000, "version is too large a number"),
        ("version = [0x" + "f" * 9000 + "]", "version must be a whole number, not a list"),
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
        ({"robot": ROOT / "missing.toml"}, "cannot be read"),
        ({"robot": "version = 1\n" + "#" * 10**6}, "longer than the limit"),
        ({"held": "x U"}, "held cannot be used: .* cannot have U"),
        ({"held": 3}, "held is a rotation"),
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


def test_a_str_opens_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "secret.toml").write_text("hunter2 = 1")
    for name in ("secret.toml", "./secret.toml", str(tmp_path / "secret.toml"), "secret.toml\n"):
        with pytest.raises(InputError, match=r"^there is no robot .* robot=Path") as caught:
            untwist.solve("R", robot=name)
        assert "hunter2" not in str(caught.value)


def test_the_command_line(command, tmp_path):
    assert [line.split()[0] for line in command("robots")[1].splitlines()] == list(BUILT_IN)
    mine, cubes, out = (tmp_path / name for name in ("mine.toml", "cubes.txt", "out.jsonl"))
    mine.write_text(command("robots", "cubotino")[1].replace("\n", "\r\n"), encoding="utf-16")
    # After the scan, the right face is at the bottom and the up face in front.
    assert command("solve", "U", "--robot", mine) == (0, "F1S1R3\n", "")
    assert command("solve", "F", "--robot", mine, "--held", "") == (0, "F1S1R3\n", "")
    record = json.loads(command("solve", "U", "--robot", "cubotino", "--json")[1])
    assert [record[key] for key in ("solution", "length", "cost", "held")] == ["U'", 1, 3.5, "z y"]
    assert record["actions"][0] == {"name": "F1", "moves": "x'", "cost": 0.5}
    assert command("solve", "--file", "-", "--robot", mine, stdin="U\nx x'\n")[1] == "F1S1R3\n\n"
    steps = command("solve", "U", "--robot", mine, "--steps")[1]
    assert "the cube after z y" in steps
    assert "costs 3.5 in all" in steps
    assert command("solve", "F", "--robot", mine, "--all")[0] == 2

    cubes.write_text("U\nD\n")
    saving = "solve", "--file", cubes, "--output", out, "--robot", mine
    assert command(*saving)[0] == command(*saving)[0] == 0
    assert json.loads(out.read_text().splitlines()[0])["actions"] == record["actions"]
    assert command(*saving, "--held", "z y")[0] == 0
    assert command(*saving, "--held", "")[0] == 2
    for old, new in (("0.7", "0.6"), ('"z y"', '"x"')):
        mine.write_text(built_in_robot("cubotino").text.replace(old, new))
        assert command(*saving)[0] == 2, "another file gives other results"


@pytest.mark.parametrize("robot", ["two-gripper", "after.toml", "cubotino"])
def test_a_released_result_file_resumes_unless_its_robot_has_changed(robot, command, tmp_path):
    stored, out = ROOT / "tests" / "released" / "stored", tmp_path / "out.jsonl"
    shutil.copy(stored / f"robot-{robot.removesuffix('.toml')}.jsonl", out)
    before, named = out.read_text(), stored / f"robot-{robot}" if "." in robot else robot
    saving = "solve", "--file", "-", "--output", out, "--robot", named
    status, _, error = command(*saving, stdin="U\nD\n")
    if robot == "cubotino":
        assert (status, out.read_text()) == (2, before)
        assert "when this robot had other actions or costs" in error
    else:
        assert status == 0
        assert json.loads(out.read_text().removeprefix(before))["solution"] == "D'"


def test_batches_and_pickles():
    with ThreadPoolExecutor(2) as executor:
        results = list(
            untwist.solve_many(["F", "R U"], robot="cubotino", held="x", executor=executor)
        )
    again = pickle.loads(pickle.dumps(results[0]))
    assert_carried_out(again, "cubotino", oracle.play("F"), held="x")
    assert again.to_dict() == results[0].to_dict()
    assert untwist.solve("R").actions == ()
