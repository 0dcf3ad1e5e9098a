"""Minimax with alpha-beta pruning, for trees written as lists and for real games.

The public names are listed in `__init__.pyi`. Each is imported on first use.
"""

from importlib.util import find_spec

import lazy_loader

if (_lisp := find_spec("lisp")) and not _lisp.submodule_search_locations:
    raise ImportError(f"{_lisp.origin} hides pysearch's own lisp package; give it another name")

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
