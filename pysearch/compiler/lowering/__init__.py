"""What each construct of Python means, as code. Importing this registers them all."""

from . import builtin_functions, expressions, loops, patterns, primitive_operations, statements

__all__ = [
    "builtin_functions",
    "expressions",
    "loops",
    "patterns",
    "primitive_operations",
    "statements",
]
