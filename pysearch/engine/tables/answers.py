"""What `solve`, `best_move` and `analyze` report for a position that is in a table."""

from random import Random
from typing import Any

from ..clock import Clock
from ..protocol import CHANCE
from ..results import Analysis, Report, Solution, by_move, detailed
from .table import Table, merit, shown


def solution(
    table: Table[Any], position: Any, clock: Clock, with_plies: bool, seed: int | None
) -> Solution[Any]:
    value, plies, move = table[position]
    move = move if seed is None else best_move(table, position, seed)
    found = Solution(value, move, plies if with_plies else None, clock.nodes, clock.elapsed())
    return _detailed(found, table)


def best_moves(table: Table[Any], position: Any) -> list[Any]:
    options = table.options(position)
    most = max(merit(outcome) for _, outcome in options)
    return [move for move, outcome in options if merit(outcome) == most]


def best_move(table: Table[Any], position: Any, seed: int | None) -> Any:
    best = best_moves(table, position)
    return best[0] if seed is None else Random(seed).choice(best)


def analysis(table: Table[Any], position: Any, clock: Clock) -> Analysis[Any]:
    options = [(move, *shown(outcome)) for move, outcome in table.options(position)]
    entry, line = table[position], table.line(position)
    found = Analysis(
        move=entry.move,
        value=entry.value,
        best=[] if position.turn() == CHANCE else best_moves(table, position),
        values=by_move([(move, value) for move, value, _ in options]),
        plies=by_move([(move, plies) for move, _, plies in options if plies is not None]),
        solved=[move for move, _, _ in options],
        line=line,
        depth=len(line),
        exact=True,
        nodes=clock.nodes,
        seconds=clock.elapsed(),
    )
    return _detailed(found, table)


def _detailed(report: Report, table: Table[Any]) -> Report:
    method = "expectiminimax" if table.has_odds else "alphabeta"
    return detailed(report, compiled=table.compiled, method=method)
