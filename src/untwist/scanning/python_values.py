"""Lists, tuples, dicts and NumPy arrays, as Python prints them. Nothing is run."""

from __future__ import annotations

import ast
import re
from typing import Any

from untwist.errors import InputError
from untwist.io.json_documents import without_repeats
from untwist.limits import MAX_TEXT_LENGTH

#: Where `print(array)` leaves out a comma.
_GAP = re.compile(r"(?<=[\d.n\]])(?=\s+[\d\[n-])")


def python_value(text: str) -> Any:
    """Values on several lines make a list. Raises SyntaxError if the text is no Python."""
    if len(text) > MAX_TEXT_LENGTH:
        raise SyntaxError("too long")
    try:
        lines = ast.parse(text if "," in text else _GAP.sub(",", text)).body
        values = [_value(line.value if isinstance(line, ast.Expr) else line) for line in lines]
    except InputError:
        raise
    except (ValueError, TypeError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from None
    return values[0] if len(values) == 1 else values


def _value(node: Any) -> Any:
    match node:
        case ast.Call(func=ast.Name(id="OrderedDict"), args=[ast.List() as pairs]):
            return dict(_value(pairs))
        case ast.Call(args=[only]):  # array([1, 2], dtype=uint8), or np.float64(1.5)
            return _value(only)
        case ast.Call(args=[], keywords=fields):  # a named tuple
            return {field.arg: _value(field.value) for field in fields}
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [_value(item) for item in items]
        case ast.Dict(keys=keys, values=items):
            return without_repeats(zip(map(_value, keys), map(_value, items), strict=True))
        case ast.Name(id="nan" | "null"):
            return None
    return ast.literal_eval(node)
