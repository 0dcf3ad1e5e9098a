"""What `solve`, `best_move` and `analyze` report for a position that is in a table."""

from random import Random
from typing import Any

from pysearch.compiler.keys import move_key

from ..protocol import CHANCE
from ..results import Analysis, Report, Solution, by_move, detailed
from .draws import Arbiter, Option
from .table import Table, shown


def best_of(arbiter: Arbiter, options: list[Option]) -> list[Option]:
    if arbiter.table.has_odds:
        keys = [*map(move_key, arbiter.table.best_moves(arbiter.position))]
        return [each for each in options if move_key(each.move) in keys]
    most = max(each.rank() for each in options)
    return [each for each in options if each.rank() == most]


def best_move(arbiter: Arbiter, seed: int | None) -> Any:
    best = best_of(arbiter, arbiter.options(is_thorough=False))
    return (best[0] if seed is None else Random(seed).choice(best)).move


def solution(arbiter: Arbiter, with_plies: bool) -> Solution[Any] | None:
    """The solution, unless a rule that draws the game leaves its value in doubt."""
    table, position, clock = arbiter.table, arbiter.position, arbiter.clock
    if table.has_odds:
        value, plies, move = table[position]
    else:
        options = arbiter.options(is_thorough=False)
        best, hope = best_of(arbiter, options)[0], max(each.hope() for each in options)
        if not best.is_sure or hope[:2] > best.rank()[:2]:
            return None
        move, (value, plies) = best.move, shown(best.outcome)
        with_plies &= hope == best.rank()
    found = Solution(value, move, plies if with_plies else None, clock.nodes, clock.elapsed())
    return _detailed(found, table)


def analysis(arbiter: Arbiter) -> Analysis[Any]:
    table, position, clock = arbiter.table, arbiter.position, arbiter.clock
    options = arbiter.options(is_thorough=True)
    best = [] if position.turn() == CHANCE else best_of(arbiter, options)
    outcomes = [(each.move, *shown(each.outcome)) for each in options]
    line = arbiter.line(best[0]) if best else []
    found = Analysis(
        move=best[0].move if best else None,
        value=shown(best[0].outcome)[0] if best else table[position].value,
        best=[each.move for each in best],
        values=by_move([(move, value) for move, value, _ in outcomes]),
        plies=by_move(
            [
                (move, plies)
                for (move, _, plies), each in zip(outcomes, options, strict=True)
                if plies is not None and each.is_sure
            ]
        ),
        solved=[each.move for each in options if each.is_sure],
        line=line,
        depth=len(line),
        exact=all(each.is_sure for each in options),
        nodes=clock.nodes,
        seconds=clock.elapsed(),
    )
    return _detailed(found, table)


def _detailed(report: Report, table: Table[Any]) -> Report:
    method = "expectiminimax" if table.has_odds else "alphabeta"
    return detailed(report, compiled=table.compiled, method=method)
