"""Reading lines at a REPL, with history and completion when there is a terminal."""

import re
import sys
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

_NAME = re.compile(r"[^\s()\[\]{}'`,\"~@#]+")


def line_reader(
    history_name: str, words: Callable[[], Iterable[str]], is_unfinished: Callable[[str], bool]
) -> Callable[[str], str]:
    """A function like `input`. Tab completes from whatever `words` gives at that moment.

    Enter starts another line while the entry is unfinished, so that it can be edited and recalled
    whole. It is then handed over a line at a time. Piped input gets no prompts.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return lambda prompt: input()

    from platformdirs import user_state_path
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.filters import is_searching
    from prompt_toolkit.history import FileHistory
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.shortcuts import CompleteStyle

    keys = KeyBindings()

    @keys.add("enter", filter=~is_searching)
    def enter(event: KeyPressEvent) -> None:
        if is_unfinished(event.current_buffer.text):
            event.current_buffer.insert_text("\n")
        else:
            event.current_buffer.validate_and_handle()

    history = None
    with suppress(OSError):  # with a read-only home, history lasts for this run
        path = user_state_path("pysearch", ensure_exists=True) / f"{history_name}-history"
        path.touch(mode=0o600)
        history = FileHistory(path)
    session = PromptSession[str](
        history=history,
        completer=WordCompleter(lambda: sorted(words()), pattern=_NAME),
        complete_style=CompleteStyle.READLINE_LIKE,
        multiline=True,
        prompt_continuation=lambda width, *_: "... ".rjust(width)[:width],
        key_bindings=keys,
    )
    waiting: deque[str] = deque()

    def read_line(prompt: str) -> str:
        if not waiting:
            waiting.extend(session.prompt(prompt).split("\n"))
        return waiting.popleft()

    return read_line
