"""Two-phase search in any metric, on five faces or six, and in a robot's own costs.

The search in `two_phase` is made for the 18 face turns. This one takes its *steps* as data: quarter
turns alone, or opposite faces turned together. Each metric has tables of its own.

What a step costs comes from a *tariff*: a small machine whose *pose* is all that the steps so far
decide about prices. A metric has one pose and charges 1. A robot has a pose for each way that it
can hold the cube. The tables count steps and know nothing of prices, so for a robot the search
estimates what the steps that are left will cost, and drops the nodes that are already too dear.
"""
