"""Rules for the source that Ruff and import-linter do not hold."""

import re
from collections import Counter

from support import ROOT

MODULES = [path for path in (ROOT / "src").rglob("*.py") if path.stem != "__init__"]


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_no_two_modules_share_a_name():
    assert len(MODULES) > 100
    assert repeated(path.stem for path in MODULES) == []


def test_no_two_classes_share_a_name():
    texts = (path.read_text(encoding="utf-8") for path in MODULES)
    assert (
        repeated(name for text in texts for name in re.findall(r"(?m)^class _?(\w+)", text)) == []
    )
