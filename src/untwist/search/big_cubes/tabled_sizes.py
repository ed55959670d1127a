"""The sizes of cube that have stages and tables of their own."""

from untwist.search.big_cubes.five import five_stages
from untwist.search.big_cubes.four import four_stages

REDUCTIONS = {four_stages.SIZE: four_stages.REDUCTION, five_stages.SIZE: five_stages.REDUCTION}
