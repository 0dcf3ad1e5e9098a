"""The standard macros. Each returns a sketch of its expansion, for `data.code` to fill in."""

from lisp.common.macros import (  # noqa: F401
    backquote,
    control,
    definitions,
    iteration,
    loop,
    places,
    structures,
)
