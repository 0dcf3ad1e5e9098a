"""Binding a variable to a stream for the length of a body."""

from lisp.common.runtime.data import Sketch, Symbol, Value, items
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import macro


def _head(owner: str, head: Value) -> list[Value]:
    if type(head) is not list:
        raise ProgramError(f"{owner} starts with a list of a variable and its stream's source")
    return items(head)


@macro("WITH-OUTPUT-TO-STRING")
def with_output_to_string(head: Value, *body: Value) -> Sketch:
    stream = Symbol("STREAM")
    inner = ("LET", ((*items(head), stream),), *body)
    bindings = ((stream, ("%MAKE-STRING-OUTPUT-STREAM",)),)
    return ("LET", bindings, inner, ("%GET-OUTPUT-STREAM-STRING", stream))


@macro("WITH-INPUT-FROM-STRING")
def with_input_from_string(head: Value, *body: Value) -> Sketch:
    name, *text = _head("WITH-INPUT-FROM-STRING", head)
    return ("LET", ((name, ("%MAKE-STRING-INPUT-STREAM", *text)),), *body)


@macro("WITH-OPEN-STREAM")
def with_open_stream(head: Value, *body: Value) -> Sketch:
    (name, *form), stream = _head("WITH-OPEN-STREAM", head), Symbol("STREAM")
    inner = ("LET", ((name, stream),), *body)
    return (
        "LET",
        ((stream, *form),),
        ("UNWIND-PROTECT", inner, ("IF", stream, ("%CLOSE", stream))),
    )


@macro("WITH-OPEN-FILE")
def with_open_file(head: Value, *body: Value) -> Sketch:
    name, *arguments = _head("WITH-OPEN-FILE", head)
    return ("%WITH-OPEN-STREAM", (name, ("%OPEN", *arguments)), *body)
