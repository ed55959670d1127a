"""The layout of a table entry that knows its moves.

It says which moves change the distance, for which faces that change is a step closer, and the
distance itself. One read then gives a node's children, with none to discard.
"""

from untwist.search.cube3.move_set import MOVE_COUNT

CLOSER_SHIFT = MOVE_COUNT
DISTANCE_SHIFT = CLOSER_SHIFT + 6
