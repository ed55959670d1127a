"""Finding a robot by its name or path."""

from __future__ import annotations

import zlib
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from untwist.advice import advice
from untwist.errors import InputError, errors_at
from untwist.io.text_files import open_file, whole_text
from untwist.notation.alg import Alg
from untwist.robots.machine import Machine
from untwist.robots.robot_file import read_robot, rotation_text

BUILT_IN = ("six-motor", "five-motor", "cubotino", "cubotino-base", "mindcuber", "two-gripper")


class Robot(NamedTuple):
    """It keeps its file's text, so that it can be sent to a worker that has no such file."""

    name: str
    text: str
    #: The rotation from the cube that is given to the cube as it lies in the machine.
    held: str
    separator: str

    @classmethod
    def read(cls, name: str, text: str) -> Robot:
        with errors_at(name):
            file = read_robot(text)
        return cls(name, text, file.held, file.separator)

    @property
    def machine(self) -> Machine:
        return read_robot(self.text).machine

    @property
    def identity(self) -> str:
        """Result files hold it. Comments and layout do not change it."""
        return f"{self.name} {zlib.crc32(repr(self.machine).encode()):08x}"


def built_in_robot(name: str) -> Robot:
    if (known := name.strip().lower()) not in BUILT_IN:
        raise InputError(
            f"there is no robot {name[:40]!r}: name one of {', '.join(BUILT_IN)}"
            + advice(", or give a file, as in {robot}", robot=Path("mine.toml"))
        )
    path = Path(__file__).with_name("built_in") / f"{known}.toml"
    return Robot.read(known, path.read_text(encoding="utf-8"))


def robot_named(name: str | PathLike[str]) -> Robot:
    """A `str` is a built-in name or a file's text. It may be a stranger's, so it opens no file."""
    if isinstance(name, str):
        return Robot.read("the robot", name) if "\n" in name.strip() else built_in_robot(name)
    if not isinstance(name, PathLike):
        raise InputError(f"a robot is a name or a path, not {type(name).__name__}")
    with open_file(Path(name)) as file:
        return Robot.read(Path(name).name, whole_text(file))


def checked_held(held: str | Alg) -> str:
    if not isinstance(held, str | Alg):
        raise InputError(f"held is a rotation such as 'z y', not {type(held).__name__}")
    try:
        return rotation_text(str(held))
    except InputError as error:
        raise InputError(f"held cannot be used: {error}") from None
