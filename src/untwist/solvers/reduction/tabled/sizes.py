"""The sizes of cube that have stages and tables of their own."""

from untwist.solvers.reduction.tabled import five, four

REDUCTIONS = {four.SIZE: four.REDUCTION, five.SIZE: five.REDUCTION}
