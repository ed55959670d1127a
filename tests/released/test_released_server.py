"""The routes, fields and statuses of release 0.1.0's server."""

import json
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import oracle
import pytest

FAR = "R U2 F' L D B2 R' U F2 D' L2 B U' R F"
TURNS = {"cube": "R" * 21, "read_as": "moves"}
BACKWARDS = {"cube": "".join(oracle.play("R")[n : n + 9] for n in range(45, -1, -9))}
BACKWARDS["layout"] = "BLDFRU"
LIMITS = {"method": "optimal", "max_length": 2, "time_limit": 50, "threads": 1, "build": False}


def ask(address, path, body=None, **headers):
    assert urlsplit(address).hostname == "127.0.0.1"
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=300)) as connection:
        connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, response.read()


@pytest.fixture
def send(address):
    return partial(ask, address)


@pytest.mark.parametrize(
    ("route", "body", "status", "values"),
    [
        ("solve", {"cube": "R U", **LIMITS}, 200, {"solution": "U' R'"}),
        ("solve", {"cube": "R U", "goal": "eo"}, 200, {"solution": ""}),
        ("solve", {"cube": "R", "goal_moves": "R F"}, 200, {"solution": "F"}),
        ("solve", {"cube": "R", "notation": "numeric"}, 200, {"solution": "R3"}),
        ("solve", {"cube": "R R", "puzzle": "skewb"}, 200, {"solution": "R"}),
        ("solve", {"cube": "M2", "moves": "M,U", "metric": "qtm"}, 200, {"length": 2}),
        ("solve", {"cube": "M", "moves": ["M", "U"]}, 200, {"solution": "M'"}),
        ("solve", TURNS, 200, {"solution": "R'"}),
        ("solve", BACKWARDS, 200, {"solution": "R'"}),
        ("check", TURNS, 200, {"facelets": oracle.play("R")}),
        ("check", BACKWARDS, 200, {"facelets": oracle.play("R")}),
        ("check", {"cube": "3Rw", "puzzle": "4x4x4"}, 200, {"valid": True}),
        ("solve", {"cube": "R Q"}, 400, {}),
        ("solve", {"cube": "R", "no_such_field": 1}, 400, {}),
        ("solve", {"cube": "R", "time_limit": 61}, 400, {}),
        ("solve", {"cube": FAR, "method": "optimal"}, 409, {"size": "128 MB"}),
        ("solve", {"cube": "R " * 33_000}, 413, {}),
        ("solve", {"cube": oracle.SOLVED[1:]}, 422, {"valid": False}),
        ("solve", {"cube": "R U", "max_length": 1}, 422, {"reason": "length", "lower_bound": 2}),
    ],
)
def test_fields_and_statuses(route, body, status, values, send):
    got, content = send(f"/api/{route}", body)
    answer = json.loads(content)
    assert (got, {name: answer[name] for name in values}) == (status, values)
    assert ("error" in answer) == (status != 200)


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("solve", {"cube": "R U"}, "R U"),
        ("check", {"cube": oracle.SOLVED[1:]}, oracle.SOLVED[1:]),
        ("scramble", {"puzzle": "4x4x4", "seed": 7}, "--puzzle 4x4x4 --seed 7"),
        ("pen", {"rows": ["ABA", "BCC"]}, "ABA BCC"),
    ],
)
def test_answers_have_the_fields_of_the_commands(route, body, words, send, command):
    status, content = send(f"/api/{route}", body)
    line = command(route, *words.split(), "--json")[1]
    # Advice names a flag on the command line, and a field here.
    printed = json.loads(line.replace("--read-as moves", r"\"read_as\": \"moves\""))
    assert (status, {name: json.loads(content)[name] for name in printed}) == (200, printed)


@pytest.mark.parametrize("cube", [TURNS, BACKWARDS])
def test_play(cube, send):
    (step,) = json.loads(send("/api/play", {**cube, "moves": "U'"})[1])["steps"]
    assert [step[name] for name in ("move", "side", "first", "last")] == ["U'", "U", 1, 1]
    assert (step["amount"], "".join(step["stickers"])) == (-1, oracle.play("R U'"))
    assert step["words"]


@pytest.mark.parametrize("header", [{"Host": "other.invalid"}, {"Origin": "http://other.invalid"}])
def test_other_sites_are_refused(header, send):
    status, content = send("/api/solve", {"cube": "R"}, **header)
    assert (status, "error" in json.loads(content)) == (403, True)


def test_the_page(send):
    status, content = send("/")
    assert (status, b"<html" in content) == (200, True)


def test_lines_of_progress(send):
    body = {"cube": oracle.SUPERFLIP, "max_length": 19, "time_limit": 1}
    content = send("/api/solve", body, Accept="application/x-ndjson")[1]
    *lines, last = map(json.loads, content.splitlines())
    assert (last["status"], last["reason"]) == (422, "time")
    assert lines and all(line["progress"].keys() >= {"stage", "done", "total"} for line in lines)


@pytest.mark.slow
def test_consent_to_build(serve):
    body = {"cube": FAR, "method": "optimal", "build": True}
    with serve() as address:
        status, content = ask(address, "/api/solve", body)
    assert (status, json.loads(content)["optimal"]) == (200, True)
