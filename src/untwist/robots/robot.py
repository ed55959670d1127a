"""Finding a robot by its name or path."""

from __future__ import annotations

import zlib
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from untwist.errors import InputError
from untwist.reading.text_files import open_file, whole_text
from untwist.robots.machine import Machine
from untwist.robots.robot_file import machine_in

BUILT_IN = ("six-motor", "five-motor", "cubotino", "mindcuber", "two-gripper")


class Robot(NamedTuple):
    """It keeps its file's text, so that it can be sent to a worker that has no such file."""

    name: str
    text: str

    @property
    def machine(self) -> Machine:
        try:
            return machine_in(self.text)
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None

    @property
    def identity(self) -> str:
        """Comments and layout do not change it."""
        return f"{self.name} {zlib.crc32(repr(self.machine).encode()):08x}"


def built_in_robot(name: str) -> Robot:
    if (known := name.strip().lower()) not in BUILT_IN:
        raise InputError(
            f"there is no robot {name[:40]!r}: name one of {', '.join(BUILT_IN)}, or a .toml file"
        )
    path = Path(__file__).with_name("built_in") / f"{known}.toml"
    return Robot(known, path.read_text(encoding="utf-8"))


def robot_named(name: str | PathLike[str] | Robot) -> Robot:
    """A built-in name, a file's path, or a file's text. It is checked at once."""
    if isinstance(name, Robot):
        return name
    if not isinstance(name, str | PathLike):
        raise InputError(f"a robot is a name or a path, not {type(name).__name__}")
    if isinstance(name, str) and "\n" in name.strip():
        robot = Robot("the robot", name)
    elif isinstance(name, str) and not any(mark in name for mark in "./\\"):
        robot = built_in_robot(name)
    else:
        with open_file(Path(name)) as file:
            robot = Robot(Path(name).name, whole_text(file))
    assert robot.machine
    return robot
