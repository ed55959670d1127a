"""Robots, as their files describe them: states, and actions that turn the cube at a cost."""
