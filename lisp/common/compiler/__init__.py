"""From forms to Python's bytecode: `analysis` makes `nodes`, and `codegen` makes Python's `ast`."""

from lisp.common.compiler import special_forms  # noqa: F401 (it fills the table)
