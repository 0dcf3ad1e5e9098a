"""Choosing the search that fits a game. Each family's file has `best_move` and `analyze`."""

import math
from functools import partial
from typing import Any

from ..algorithms.alphabeta import alphabeta
from ..algorithms.mcts import mcts
from ..algorithms.solver import solver
from ..backends.interface import Algorithm
from ..backends.python import PythonRules, PythonWorker
from ..errors import GameError, LimitError
from ..game import Game
from ..results import Analysis, Method, Solution, detailed
from ..scores import meaning
from ..searcher import Searcher
from ..tables import answers
from ..tables.table import Table
from ..traits import Traits, traits_of
from . import expectation, minimax, monte_carlo, tabled
from .paranoid import Paranoid
from .players import payoff
from .request import METHODS, Request, line_to
from .tabled import tabulate

__all__ = [
    "METHODS",
    "algorithms_for",
    "analyze",
    "best_move",
    "final_analysis",
    "final_solution",
    "solve",
    "tabulate",
]

PROOF_SHARE = 1 / 3  # of the time, in a game with no estimate


def fitting(traits: Traits, asked: Method | None) -> Method:
    """The method that does what was asked. With nothing to average, expectiminimax is alpha-beta,
    and with one number for a result, max-n and paranoid search are expectiminimax."""
    if asked == "mcts":
        return asked
    if asked in ("alphabeta", "expectiminimax") and traits.players > 1:
        raise GameError(f"{asked} cannot search a game with payoffs; use maxn, paranoid or mcts")
    if asked == "alphabeta" and traits.has_odds:
        raise GameError("alphabeta cannot search a game with chance; use expectiminimax or mcts")
    return "maxn" if traits.players else "expectiminimax" if traits.has_odds else "alphabeta"


def algorithms_for(game: Game, asked: Method | None) -> list[Algorithm]:
    """Those that a game's searches may come to run."""
    method = fitting(game.traits, asked)
    if method == "mcts":
        return [mcts]
    exact: list[Algorithm] = [alphabeta, solver]
    if method != "alphabeta":
        exact = [expectation.algorithm_for(game)]
    return exact if asked or has_estimate(game) else [*exact, mcts]


def has_estimate(game: Game) -> bool:
    return bool(game.traits.has_estimate or game.estimate)


def is_perfect(searcher: Searcher, request: Request) -> bool:
    """Whether nothing limits a search but the end of the game."""
    return request.seconds == math.inf and not request.depth and not searcher.clock.stop


def best_move(searcher: Searcher, request: Request) -> Any:
    method = fitting(searcher.game.traits, request.method)
    if (table := tabled.at_hand(searcher, request)) is not None:
        return answers.best_move(tabled.arbiter(table, searcher, request), request.seed)
    if method == "mcts":
        return monte_carlo.best_move(searcher, request)
    family = minimax if method == "alphabeta" else expectation
    if is_perfect(searcher, request):
        if moves := tabled.searched(searcher, lambda: [family.best_move(searcher, request)]):
            return moves[0]
        if isinstance(found := tabled.table_or_proof(searcher, request), Solution):
            return found.move
        return answers.best_move(tabled.arbiter(found, searcher, request), request.seed)
    seconds = request.seconds or math.inf
    if request.method or request.depth or seconds == math.inf or has_estimate(searcher.game):
        return family.best_move(searcher, request)
    # With nothing to guess by, a search to a depth is of use only for what it proves.
    move, is_proven = family.prove(searcher, request._replace(seconds=PROOF_SHARE * seconds))
    return move if is_proven else monte_carlo.best_move(searcher, request)


def analyze(searcher: Searcher, request: Request) -> Analysis[Any]:
    method = fitting(searcher.game.traits, request.method)
    family = {"mcts": monte_carlo, "alphabeta": minimax}.get(method, expectation)
    found: Analysis[Any] | Table[Any] | None = tabled.at_hand(searcher, request)
    if found is None and method != "mcts" and is_perfect(searcher, request):
        found = tabled.searched(searcher, partial(family.analyze, searcher, request))
        found = tabled.in_place_of_search(searcher, request) if found is None else found
    if isinstance(found, Table):
        found = answers.analysis(tabled.arbiter(found, searcher, request))
    analysis = found or family.analyze(searcher, request)
    is_paranoid = isinstance(searcher.position, Paranoid)
    return detailed(analysis, method="paranoid") if is_paranoid else analysis


def solve(searcher: Searcher, request: Request) -> Solution[Any]:
    method = fitting(searcher.game.traits, request.method)
    if method == "mcts":
        raise LimitError("Monte Carlo search cannot solve a game; use it in best_move or analyze")
    family = minimax if method == "alphabeta" else expectation
    found: Solution[Any] | Table[Any] | None = tabled.at_hand(searcher, request)
    may_search = family is expectation or len(line_to(searcher.position, ())) == 1
    if found is None and may_search:  # the solver takes no account of earlier positions
        found = tabled.searched(searcher, partial(family.solve, searcher, request))
    if found is None:
        found = tabled.table_or_proof(searcher, request)
    solution = tabled.solution_from(found, searcher, request) if isinstance(found, Table) else found
    is_paranoid = isinstance(searcher.position, Paranoid)
    return detailed(solution, method="paranoid") if is_paranoid else solution


def final_solution(position: Any) -> Solution[Any]:
    """What a finished game is worth to the player whose turn it would be."""
    classes, result = [type(position)], position.result()
    has_payoffs = isinstance(result, tuple | list)
    traits = traits_of(classes, len(result) if has_payoffs else 0)
    if has_payoffs or traits.has_odds:
        solution: Solution[Any] = Solution(payoff(result, position.turn()), None, None, 0, 0.0)
        return detailed(solution, method=fitting(traits, None))
    rules = PythonRules(PythonWorker(0), classes, traits, None)
    value, plies = meaning(rules.final_score(position, 0))
    return Solution(value, None, plies, 0, 0.0)


def final_analysis(position: Any) -> Analysis[Any]:
    solution = final_solution(position)
    analysis: Analysis[Any] = Analysis(None, solution.value, [], {}, {}, [], [], 0, True, 0, 0.0)
    return detailed(analysis, method=solution.method)
