"""Games in Portable Game Notation. `Chess.parse` reads them back."""

import textwrap
from collections.abc import Mapping, Sequence

from . import Chess
from .notation import san

ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}


def pgn(
    start: Chess,
    moves: Sequence[int],
    result: float | None = None,
    tags: Mapping[str, str] | None = None,
) -> str:
    """A game's text. The result is White's, or None for a game that is not finished."""
    ending = "*" if result is None else "1-0" if result > 0 else "0-1" if result else "1/2-1/2"
    headers = ROSTER | {"Result": ending, **(tags or {})}
    if start != Chess():
        headers |= {"SetUp": "1", "FEN": start.fen()}
    words, position = list[str](), start
    for move in moves:
        if not (position.player and words):
            words.append(f"{position.number}{'...' if position.player else '.'}")
        words.append(san(move, position))
        position = position.play(move)
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in headers.items()]
    text = textwrap.fill(" ".join([*words, ending]), 79, break_on_hyphens=False)
    return "\n".join([*lines, "", text, "", ""])


def _escaped(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
