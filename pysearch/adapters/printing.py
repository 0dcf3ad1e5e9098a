"""The text of a board, from libraries whose games can only print it."""

from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO


def printed(show: Callable[[], object]) -> str:
    with redirect_stdout(StringIO()) as page:
        show()
    return page.getvalue().strip("\n")
