"""Lisp on Python: the assignment's pair in Hy, a reader, and a subset of Common Lisp."""

import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _HyFinder:
    """Imports Hy, which teaches Python to find .hy files, when one here is first wanted."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        package, _dot, module = name.partition(".")
        if package != __name__ or not os.path.isfile(os.path.join(__path__[0], f"{module}.hy")):
            return None
        import_module("hy")
        return PathFinder.find_spec(name, __path__)


sys.meta_path.append(_HyFinder)
