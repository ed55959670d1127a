"""The stickers that a picture shows for a named goal."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from untwist.cube.goal_sides import checked_side, orientations_for, without_colour
from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.scheme import homes_of, real_facelets
from untwist.errors import InputError
from untwist.notation.cubes import FACES


def places_in_goal(labels: Sequence[Hashable], name: str, side: str | None) -> set[int]:
    """Where the goal's stickers are now. Of its places on a side, the one with most at home."""
    if name not in NAMED_GOALS:
        raise InputError(f"there is no mask {name!r}; choose from {', '.join(NAMED_GOALS)}")
    facelets = real_facelets(labels) if len(labels) == 54 else None
    if facelets is None:
        raise InputError("masks are for a 3x3x3 that can be solved")
    wanted, homes = NAMED_GOALS[name].stickers(), homes_of(facelets)
    if side is not None:
        orientations = orientations_for(name, without_colour(checked_side(side), labels, facelets))
        choices = [set(map(each.sources(3).__getitem__, wanted)) for each in orientations]
        wanted = max(
            choices,
            key=lambda own: sum(
                homes[place] in own and facelets[place] == FACES[place // 9] for place in own
            ),
        )
    return {place for place, home in enumerate(homes) if home in wanted}
