"""Search over the positions of any game. The engine knows none of them.

Start with `protocol`, then `algorithms/alphabeta`. The public names are listed in `__init__.pyi`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
