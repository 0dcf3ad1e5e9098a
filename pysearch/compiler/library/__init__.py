"""Python's builtins and standard modules, written in the subset of Python that compiles.

Python never runs this code: importing it registers each function and method with the compiler.
Each gives exactly what CPython gives, raises the same class of exception, or traps. Whatever is not
part of the type that it serves has a name with an underscore, or is a function of its module.
"""

from . import (
    arrays,
    containers,
    copying,
    functional,
    iteration,
    iterators,
    mathematics,
    numbers,
    objects,
    text,
)

__all__ = [
    "arrays",
    "containers",
    "copying",
    "functional",
    "iteration",
    "iterators",
    "mathematics",
    "numbers",
    "objects",
    "text",
]
