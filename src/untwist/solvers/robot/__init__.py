"""From face turns to a robot's cheapest actions, and from a robot to a tariff for the search.

A *pose* is a state of the robot together with the cube's orientation in it. Actions lead from pose
to pose, and some turn faces on the way. A solution is a row of *runs*, each of turns on one axis
in any order, so the cheapest actions for it are a shortest path, found a run at a time.
"""
