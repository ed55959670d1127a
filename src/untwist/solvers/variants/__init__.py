"""Goals that can be met in several ways: on any side, or between free turns."""
