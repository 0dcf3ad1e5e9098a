"""A compiler from a game's rules, in ordinary Python, to machine code. It knows no search."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
