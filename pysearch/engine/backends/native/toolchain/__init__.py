"""Compiling an algorithm with Numba, once for each install.

This runs only as a program of its own, `python -m … ALGORITHM RULES`. So users' processes never
import Numba, and nothing here changes how it treats their code.
"""
