"""What the playground's page asks of Python. Requests and responses are JSON."""

import gc
import json
import sys
from importlib import import_module

from lisp.errors import Error as PlacedError
from pysearch.errors import Error

# A browser compiles each module as it loads it, so a request loads only its own.
REQUESTS = {
    **dict.fromkeys(["decode", "draw", "picture"], "trees"),
    "edit": "editing",
    "exercise": "exercises",
    **dict.fromkeys(["prepare", "run", "check"], "solutions"),
}


def respond(request: str) -> str:
    """Call the function that a request names. A refusal is a response with `error`."""
    sys.set_int_max_str_digits(0)  # a leaf may be of any size
    gc.set_threshold(50_000)  # or a quarter of a redraw would go on looking for garbage
    name, parameters = json.loads(request).values()
    function = getattr(import_module(f"{__name__}.{REQUESTS[name]}"), name)
    try:
        return json.dumps(function(**parameters))
    except Error as error:
        return json.dumps({"error": complaint(error)})


def complaint(error: Error) -> dict[str, object]:
    """An error's message, with the line and column to mark if it has them."""
    if isinstance(error, PlacedError) and error.place:
        return {"message": error.message, "line": error.place.line, "column": error.place.column}
    return {"message": str(error)}
