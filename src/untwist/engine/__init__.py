"""What every search stands on: compiled kernels, threads and stored tables.

Only `compiler` imports Numba, and only a kernel that is not in the cache needs it.
"""
