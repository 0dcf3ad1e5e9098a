"""The root of pysearch's errors. Those about Lisp text and trees are in `lisp.errors`."""


class Error(Exception):
    """A request that pysearch cannot meet. The message says why, in the user's terms."""
