"""Solving for a robot, at the least cost in its own actions.

A *configuration* is a state of the robot together with the cube's orientation in it. Actions lead
from one to another, and some turn faces on the way. A solution is a row of axial moves, each of
turns on one axis in any order, so its cheapest actions are a shortest path in that graph, which
Dijkstra's algorithm finds an axial move at a time.

Read `configurations` for the graph, then `cost_model`, which lets `any_metric` search for solutions
that are cheap for the robot, and then `solver`, which works out the true cost of the best of them.
"""
