"""Moves as books and game files give them, among move numbers, comments and a result."""

import re
from typing import Any

from pysearch.games.notation import IllegalMoveError, Notation, matched


class Movetext(Notation):
    """What chess, checkers, Othello and gomoku share: all that may stand between two moves."""

    _WORD = re.compile(r"[^\s,;({$]+|.")
    _GAP = re.compile(
        r"""(?: [\s,\ufeff]+ | \{[^}]*\} | ;.* | \$\d+ | \d+\s?[.…]+ | \.\.+ | … | [!?]+ | moves\b
              | \[\w+\s+"(?:[^"\\\n]|\\.)*"\s*\]                       # a tag
        )*+""",
        re.VERBOSE,
    )
    _RESULT = re.compile(r"(?:1-0|0-1|1/2-1/2|½-½|2-0|0-2|1-1|\*)(?![\w-])")
    _BRACKET = re.compile(r"\{[^}]*\}|[()]")
    _FEN_TAG = re.compile(r'\[FEN\s+"([^"]*)"')

    def _skip(self, text: str, offset: int) -> int:
        while text.startswith("(", offset := matched(self._GAP, text, offset).end()):
            depth = 0  # within a variation
            for bracket in self._BRACKET.finditer(text, offset):
                depth += (bracket[0] == "(") - (bracket[0] == ")")
                if not depth:
                    offset = bracket.end()
                    break
            else:
                raise IllegalMoveError("this bracket is never closed", offset)
        if result := self._RESULT.match(text, offset):
            offset = matched(self._GAP, text, result.end()).end()
            if offset < len(text):
                raise IllegalMoveError("more follows the result; give one game at a time", offset)
        return offset

    def _word(self, position: Any, text: str, offset: int) -> tuple[str, int]:
        match = matched(self._WORD, text, offset)
        return match[0], match.end()

    def _board_start(self, text: str) -> tuple[int, bool]:
        """Where a set-up would start, and whether that is in a game file's FEN tag."""
        tag = self._FEN_TAG.search(text)
        return (tag.start(1), True) if tag else (0, False)
