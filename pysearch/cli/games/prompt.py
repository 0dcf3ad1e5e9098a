"""Asking a person for a move: with line editing at a terminal, and as a transcript from a pipe."""

import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from pysearch.cli.screen import show

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession


def ask(question: Text, words: Iterable[str]) -> str:
    """One line, in which Tab completes the words. The end of the input raises EOFError."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        from prompt_toolkit import ANSI
        from prompt_toolkit.completion import WordCompleter

        with (console := Console(highlight=False)).capture() as captured:
            console.print(question, end="")
        completer = WordCompleter([*words], ignore_case=True, sentence=True)
        return _session().prompt(ANSI(captured.get()), completer=completer).strip()
    show(question, end="")
    if not (line := sys.stdin.readline()):
        show()
        raise EOFError
    word = line.strip().lstrip("\ufeff")
    if not sys.stdin.isatty():  # echo it, as a terminal would
        show("".join(filter(str.isprintable, word[:40])))
    return word


@cache
def _session() -> "PromptSession[str]":
    from prompt_toolkit import PromptSession
    from prompt_toolkit.shortcuts import CompleteStyle

    return PromptSession(complete_style=CompleteStyle.READLINE_LIKE)
