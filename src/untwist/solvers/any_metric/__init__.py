"""The two-phase algorithm in any metric, on five faces or six, and in a robot's own costs.

The search in `two_phase` is made for the 18 face turns. This one takes its moves as data: quarter
turns alone, or opposite faces turned together. Each metric has pruning tables of its own.

A *cost model* is a finite automaton whose state, a *configuration*, decides what each move costs.
A metric has one configuration and charges 1. A robot has one for each way that it can hold the
cube. The pruning tables count moves and know nothing of costs, so for a robot a heuristic estimates
what the remaining moves will cost, and the search drops the nodes that are already too dear.

Read `two_phase` first. Then `moves` for each metric's moves and canonical sequences, `tables` and
`cost_model`. `kernel` is the search's loop over `phases`, with its data in `records`. `search` runs
it, and `solver` says when to stop.
"""
