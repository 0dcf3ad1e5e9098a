"""Lists, tuples, ranges, dicts, sets, and the containers of `collections`."""

from . import counters, deques, dicts, lists, ranges, sequences, sets

__all__ = ["counters", "deques", "dicts", "lists", "ranges", "sequences", "sets"]
