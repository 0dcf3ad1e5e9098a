"""Lisp on Python: the assignment's pair in Hy, a reader, and a subset of Common Lisp."""

import hy  # noqa: F401 (teaches Python to import the .hy files here)
import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
