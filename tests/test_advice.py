"""Advice names an option as its reader would write it, and only one that the reader has."""

import ast
import json
import logging
import pickle
import re
from pathlib import Path

import pytest

import untwist
from untwist import InputError
from untwist.advice import advice, worded
from untwist.web.fields import as_field, for_client

FLAG = re.compile(r"--[a-z]|`untwist [a-z]")
FOUR = "R 3Rw R' x'"
SCRAMBLES = "\n".join(["R U F' D2 L B' U2 R2 F D' B2 L' U R' F2 D L2 B U' R"] * 2)


def refusal(function, *arguments, **options):
    with pytest.raises(InputError) as caught:
        function(*arguments, **options)
    return caught.value


def test_no_text_below_the_command_line_names_a_flag_or_a_command():
    source, named = Path(untwist.__file__).parent, []
    for path in set(source.rglob("*.py")) - set(source.glob("cli/*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
        named += [(path.name, text) for text in texts if FLAG.search(str(text))]
    assert not named


def test_each_front_end_words_the_same_advice(command):
    error = refusal(untwist.solve, FOUR)
    cause, in_python = str(error).split("; ")
    assert in_python == 'name the puzzle with puzzle=, or insist with puzzle="3x3x3"'
    assert command("solve", FOUR)[2] == (
        f"Error: {cause}; name the puzzle with --puzzle, or insist with --puzzle 3x3x3\n"
    )
    assert json.loads(command("solve", FOUR, "--json")[1])["error"].endswith("--puzzle 3x3x3")
    assert for_client(error.to_dict(), is_page=False) == {
        "error": f'{cause}; name the puzzle with "puzzle", or insist with "puzzle": "3x3x3"'
    }
    to_the_page = for_client(error.to_dict(), is_page=True)
    assert to_the_page == {"error": cause, "advice": {"puzzle": "3x3x3"}}


@pytest.mark.parametrize("function", [untwist.svg, untwist.read, untwist.check, untwist.Alg])
def test_python_takes_the_argument_that_it_advises(function):
    assert 'puzzle="3x3x3"' in str(refusal(function, FOUR))
    assert function(FOUR, puzzle="3x3x3")


def test_an_option_that_the_reader_lacks_is_not_advised(command):
    assert "--file" in command("solve", SCRAMBLES)[2]
    for words in (command("check", SCRAMBLES)[2], str(refusal(untwist.solve, SCRAMBLES))):
        assert "several scrambles" in words
        assert "file" not in words
    with pytest.raises(untwist.UnsolvableError) as caught:
        untwist.solve("R", goal="RUFRUFRUFRUFRUFRUFRUFRUFRUF")
    assert "read_as" not in str(caught.value)  # which is never applied to a goal


def test_notes_and_reports_are_worded_too(command, caplog):
    text = "R U F' D2 L B' U2 R2 F (R F) U"
    with caplog.at_level(logging.WARNING, "untwist"):
        untwist.read(text)
    assert 'give read_as="niss"' in caplog.text
    assert "give --read-as niss" in command("check", text)[2]
    letters = "RUF" * 9
    assert 'say so with read_as="moves"' in str(untwist.check(letters))
    assert "say so with --read-as moves" in command("check", letters)[1]


def test_advice_survives_a_prefix_and_a_pickle_and_leaves_other_text_alone():
    error = InputError("{layout} 100%s" + advice("; give {read_as}", read_as="moves"))
    copy = pickle.loads(pickle.dumps(error.at("{puzzle}.txt")))
    assert str(copy) == '{puzzle}.txt: {layout} 100%s; give read_as="moves"'
    assert worded(copy.message, as_field) == '{puzzle}.txt: {layout} 100%s; give "read_as": "moves"'
