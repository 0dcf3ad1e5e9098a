"""What tells a game's states apart, when they do not say so themselves."""

from collections.abc import Hashable

from pysearch.compiler.keys import key_of


def likeness(state: object) -> Hashable:
    """What `==` goes by: a state's contents or, if some cannot be seen, the very object."""
    return key_of([state]) or id(state)  # in a list, so that no `key()` of its own is asked
