"""What a scan found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from untwist.cube.cube import Cube
from untwist.report import Problem


@dataclass(frozen=True)
class Scan:
    """The likeliest cube, in colour letters, and whether to believe it.

    `doubtful` are the places of stickers to look at again, counted from 0 in URFDLB order. A cube
    that was clearly seen to be impossible is given as it was seen: it has `problems`, and is not
    `sure`. `hold` says how to hold the cube so that it matches, and `notes` say why it is in doubt.
    """

    cube: Cube
    colours: tuple[str, ...]
    sure: bool
    doubtful: tuple[int, ...]
    hold: str
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def facelets(self) -> str:
        return self.cube.facelets

    def to_dict(self) -> dict[str, Any]:
        """What `untwist scan --json` prints."""
        return {
            "facelets": self.facelets,
            "sure": self.sure,
            "doubtful": list(self.doubtful),
            "colours": list(self.colours),
            "stickers": self.cube.stickers,
            "size": self.cube.size,
            "hold": self.hold,
            "problems": [{"code": p.code, "message": p.message} for p in self.problems],
            "notes": list(self.notes),
        }
