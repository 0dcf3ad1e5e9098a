"""Small NumPy arrays, as boards and tables use them, with NumPy's wraparound and views."""

from . import creation, indexing, ndarray, reductions, scalars, shapes, ufuncs

__all__ = ["creation", "indexing", "ndarray", "reductions", "scalars", "shapes", "ufuncs"]
