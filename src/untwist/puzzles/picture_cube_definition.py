"""The picture cube as a search sees it. Unlike its stickers and moves, this needs NumPy."""

from __future__ import annotations

import numpy as np

from untwist.core.definition import Labels, Permutation
from untwist.core.stickered import StickeredDefinition
from untwist.core.surface import TURN_MARKS, PieceType, Surface
from untwist.cube.definition import cube_definition
from untwist.notation.cubes import FACES, OPPOSITE, THREE


class PictureDefinition(StickeredDefinition):
    """A 3x3x3's corners and edges, and six centres whose orientations are their turns."""

    def __init__(self, surface: Surface) -> None:
        count = len(surface.solved)
        slots = [(place, count + n) for n, place in enumerate(surface.fixed_centres)]
        looks = {
            face + mark: (piece, turn)
            for piece, face in enumerate(FACES)
            for turn, mark in enumerate(TURN_MARKS)
        }
        centres = PieceType("CENTERS", "centre", slots, looks, len(TURN_MARKS))
        super().__init__(surface, [*surface.piece_types, centres], tuple(FACES))
        self.turns = {face: self.step(face) for face in FACES}

    def step(self, face: str) -> Permutation:
        """A centre turns as far as its layer does against the middle one, which holds the four
        centres around it. So a slice turns two centres, and a rotation none.
        """
        side, first, last = THREE.block(face)
        near, middle, far = (first <= layer <= last for layer in (1, 2, 3))
        turns = {side: near - middle, OPPOSITE[side]: middle - far}
        centres, plain = self.orbits[-1], cube_definition(3).step(face)
        others, sources = np.split(plain, [centres.first_point])
        turned = centres.permutation(
            (sources - centres.first_point).tolist(), [turns.get(each, 0) % 4 for each in FACES]
        )
        return np.concatenate([others, turned])

    def labels_of(self, facelets: str) -> Labels:
        if facelets == self.surface.solved:  # which alone comes without marks
            facelets += TURN_MARKS[0] * len(FACES)
        return super().labels_of(facelets)

    def facelets_of(self, labels: Labels) -> str | None:
        if any(self.unlike_orbits(labels, self.solved)):
            return None
        centres = self.orbits[-1]
        pieces, turns, _ = centres.pattern(labels)
        plain = np.append(labels[: centres.first_point], pieces)
        return f"{cube_definition(3).facelets_of(plain)}{''.join(TURN_MARKS[n] for n in turns)}"
