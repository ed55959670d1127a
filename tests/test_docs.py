"""The examples in the README and the docs, run as they are written."""

import doctest
import re
import shlex

import pytest
from support import ROOT

import untwist

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, command, tmp_path, monkeypatch):
    """A block with a title is a file. In what an example prints, `...` stands for any text."""
    monkeypatch.chdir(tmp_path)
    untwist.prepare()
    names = {}
    for language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).write_text(text)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, out=pytest.fail, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for line, shown in re.findall(
                r"^\$ untwist (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE
            ):
                _, out, err = command(*shlex.split(line, comments=True))
                assert doctest.OutputChecker().check_output(shown, err + out, doctest.ELLIPSIS), (
                    err + out
                )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_every_public_name_exists_and_is_documented():
    reference = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    for name in untwist.__all__:
        assert getattr(untwist, name).__doc__
        assert re.search(rf"`{name}\b", reference), name
