"""A search as plain data, ready for JSON."""

from fractions import Fraction
from math import inf

from lisp.reader.printer import show
from pysearch.render import reasons
from pysearch.render.replay import NAMES
from pysearch.trees.maxn_stepper import Turn
from pysearch.trees.positions import Proven
from pysearch.trees.record import Event, Record
from pysearch.trees.unknown import Cases, condition, formula

TOO_LONG = 10**4300  # Python's own `json` neither writes nor reads so many digits


def data(search: Record | Cases) -> dict[str, object]:
    if isinstance(search, Cases):
        return _heading(search.question) | {"cases": _cases(search)}
    return _heading(search) | {
        "value": plain(search.value),
        "leaves": search.leaves,
        "pruned": search.pruned(),
        "events": [_event(search, *told) for told in reasons.walk(search)],
    }


def _heading(record: Record) -> dict[str, object]:
    title = {"title": record.title} if record.title != record.name else {}
    return {"name": record.name or None, **title}


def _event(record: Record, event: Event, sentence: str) -> dict[str, object]:
    node, name = record.nodes[event.path], NAMES[type(event)]
    fields = {field: plain(value) for field, value in event._asdict().items()}
    if name == "enter" and node.kind == "chance":
        fields["chance"] = True
        if type(event) is Turn:
            del fields["player"]
    if (node.move or node.odds is not None) and name in ("enter", "read"):
        fields |= {"move": node.move} if node.move else {}
        fields |= {"odds": plain(node.odds)} if node.odds is not None else {}
    return {"event": name, "node": node.name or None, **fields, "text": sentence}


def _cases(cases: Cases) -> list[dict[str, object]]:
    return [
        {
            "if": condition(case),
            "value": formula(case),
            **{field: plain(value) for field, value in case._asdict().items() if field != "read"},
            "leaves": example.leaves,
            "pruned": example.pruned(),
        }
        for case, example in zip(cases.cases, cases.examples, strict=True)
    ]


def plain(value: object) -> object:
    """Ratios, infinities and integers that JSON's readers would refuse become strings."""
    if type(value) is int:
        return value if abs(value) < TOO_LONG else show(value)
    if isinstance(value, (tuple, range)):
        return [*map(plain, value)]
    if isinstance(value, Proven):
        return value.result
    return show(value) if type(value) is Fraction or value in (-inf, inf) else value
