"""Trees and numbers to text, in Lisp's notation."""

from decimal import Decimal
from fractions import Fraction
from typing import Any


def show(tree: Any) -> str:
    """A tree or a number as the reader would take it back: `((1 2) (1/3 0.5))`."""
    if isinstance(tree, list | tuple):
        return f"({' '.join(map(show, tree))})"
    if isinstance(tree, Fraction) and tree.denominator != 1:
        return f"{show(tree.numerator)}/{show(tree.denominator)}"
    if isinstance(tree, int) and tree.bit_length() > 64:
        return str(Decimal(tree))  # `str` alone stops at 4,300 digits
    return str(tree)
