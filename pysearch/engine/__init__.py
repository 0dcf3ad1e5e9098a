"""Search over the positions of any two-player game. The engine knows no game.

Start with `protocol`, then `search`. The public names are listed in `__init__.pyi`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
