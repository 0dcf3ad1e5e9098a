"""Reading lines at a REPL, with history and completion when there is a terminal."""

import re
import sys
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

_NAME = re.compile(r"[^\s()\[\]{}'`,\"~@#]+")


def line_reader(history_name: str, words: Callable[[], Iterable[str]]) -> Callable[[str], str]:
    """A function like `input`. Tab completes from whatever `words` gives at that moment.

    A paste is handed over a line at a time, as if typed. Piped input gets no prompts.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return lambda prompt: input()

    from platformdirs import user_state_path
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.history import FileHistory
    from prompt_toolkit.shortcuts import CompleteStyle

    history = None
    with suppress(OSError):  # with a read-only home, history lasts for this run
        path = user_state_path("pysearch", ensure_exists=True) / f"{history_name}-history"
        path.touch(mode=0o600)
        history = FileHistory(path)
    session = PromptSession[str](
        history=history,
        completer=WordCompleter(lambda: sorted(words()), pattern=_NAME),
        complete_style=CompleteStyle.READLINE_LIKE,
    )
    waiting: deque[str] = deque()

    def read_line(prompt: str) -> str:
        if not waiting:
            waiting.extend(session.prompt(prompt).split("\n"))
        return waiting.popleft()

    return read_line
