"""What tells games and their states apart, when they do not say so themselves."""

import pickle
import secrets
from collections.abc import Hashable
from hashlib import blake2b

from pysearch.compiler.keys import key_of

BYTES = 7  # so that it fits a machine word


def fingerprint(rules: object) -> int:
    """A number that differs for different rules.

    A compiled game keeps its table between calls, and the same state may come back with another
    estimate or another size of board. The rules themselves would make every key slow.
    """
    try:
        return int.from_bytes(blake2b(pickle.dumps(rules), digest_size=BYTES).digest())
    except Exception:  # rules with a lambda, say, are taken to be like no others
        return secrets.randbits(8 * BYTES)


def likeness(state: object) -> Hashable:
    """What `==` goes by: a state's contents or, if some cannot be seen, the very object."""
    return key_of([state]) or id(state)  # in a list, so that no `key()` of its own is asked
