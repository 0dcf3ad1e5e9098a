"""The standard functions, by topic. Importing a topic enters its functions in the table.

A function that needs the environment names its first parameter `env`, and Python's keyword-only
parameters are Lisp's keyword arguments.
"""

from lisp.common.library import (  # noqa: F401
    arithmetic,
    arrays,
    characters,
    control,
    equality,
    formatting,
    hash_tables,
    input,
    lists,
    mapping,
    mathematics,
    output,
    searching,
    sequences,
    sets,
    strings,
    structures,
    symbols,
    system,
    types,
)
