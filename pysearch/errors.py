"""The root of every error that `pysearch` or `lisp` raises."""

from lisp.errors import PysearchError

Error = PysearchError
