"""A search as plain data, ready for JSON."""

from fractions import Fraction
from math import inf

from lisp.reader.printer import show
from pysearch.render import narration
from pysearch.trees.record import Record

TOO_LONG = 10**4300  # Python's own `json` neither writes nor reads so many digits


def data(record: Record) -> dict[str, object]:
    events = [
        {
            "event": type(event).__name__.lower(),
            "node": record.nodes[event.path].name or None,
            **{field: _plain(value) for field, value in event._asdict().items()},
            "text": sentence,
        }
        for event, sentence in narration.walk(record)
    ]
    return {
        "name": record.name or None,
        "value": _plain(record.value),
        "leaves": record.leaves,
        "pruned": record.pruned(),
        "events": events,
    }


def _plain(value: object) -> object:
    """Ratios, infinities and integers that JSON's readers would refuse become strings."""
    if type(value) is int and abs(value) >= TOO_LONG:
        return show(value)
    if isinstance(value, tuple | range):
        return list(value)
    return show(value) if type(value) is Fraction or value in (-inf, inf) else value
