"""The errors that notation raises. They stand below `errors`, whose others carry solutions."""

from __future__ import annotations

from numbers import Integral


class UntwistError(Exception):
    """The base of every error that untwist raises."""


class InputError(UntwistError, ValueError):
    """Input that cannot be read, or that is past a limit."""


def whole_number(
    value: object, what: str, least: int | None = None, most: int | None = None
) -> int:
    """Python's or NumPy's integer as a plain one, if it is within these bounds."""
    if isinstance(value, int | Integral):
        number = int(value)
        if (least is None or least <= number) and (most is None or number <= most):
            return number
    span = "" if least is None else f" from {least} {'up' if most is None else f'to {most}'}"
    raise InputError(f"{what} is a whole number{span}, not {value!r}")
