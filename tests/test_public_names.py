import ast
from importlib import import_module
from pathlib import Path

import untwist


def test_programs_get_the_names_that_type_checkers_see():
    tree = ast.parse(Path(untwist.__file__).read_text(encoding="utf-8"))
    checked = next(node for node in tree.body if isinstance(node, ast.If))
    declared = {
        alias.asname: getattr(import_module(node.module), alias.name)
        for node in checked.body
        for alias in node.names
    }
    assert {name: getattr(untwist, name) for name in untwist.__all__} == declared
    assert "solve" in dir(untwist)
    assert not hasattr(untwist, "solver")
