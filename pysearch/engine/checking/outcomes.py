"""The hooks that make claims about the future, held to plain minimax, which uses none of them."""

from collections.abc import Hashable, Iterator

from pysearch.compiler.keys import frozen, identity_of

from ..backends.hooks import members
from ..protocol import MAX_PLIES
from ..scores import INFINITY, as_float, delayed, estimate_score, meaning, outcome_score, units_of
from ..traits import has
from .faults import Fault, Line, where
from .rules import face, table_key

ENDGAME_NODES = 1500  # for each game played
ENDGAME_PLIES = 60
KEY_DEPTH = 2  # at which positions with one key are compared, however far off the end is
KEY_NODES = 400


class TooLarge(Exception):
    """Plain minimax has run out of nodes."""


class Referee:
    """Solves endgames, and checks the hooks of every position in them."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.solved: dict[Hashable, int] = {}
        self.solved_keys: dict[Hashable, tuple[Line, int]] = {}
        self.gains: dict[Hashable, tuple[Line, float]] = {}
        self.keys: dict[Hashable, Line] = {}
        self.compared: set[Hashable] = set()
        self.nodes_left = 0

    def review(self, game: list[Line]) -> None:
        """Check one game's positions: all of them a little, and the last in full."""
        end = face(game[-1])
        for line in game if end.moves else game[:-1]:
            self.faults += contradictions(line)
            if not end.moves:
                self.faults += margin_faults(line, end.value, where(game[-1].moves))
        self.nodes_left = ENDGAME_NODES
        try:
            for line in reversed(game):
                self.solve(line, ENDGAME_PLIES)
        except TooLarge:
            pass

    def solve(self, line: Line, plies_left: int) -> int:
        """The exact score for the player to move."""
        if (identity := identity_of(line.position)) in self.solved:
            return self.solved[identity]
        self.spend()
        if not plies_left:
            raise TooLarge
        if not face(line).moves:
            return final_score(line)
        children = [line.then(move) for move in line.ask("moves")]
        scores = [seen_from(line, child, self.solve(child, plies_left - 1)) for child in children]
        best = max(scores)
        self.faults += solver_faults(line, scores, best)
        if (key := table_key(line)) is not None:
            self.confirm(line, best, *self.solved_keys.setdefault(key, (line, best)), "")
        if has(type(line.position), "banked"):
            self.confirm_gain(line, meaning(best)[0])
        if identity is not None:
            self.solved[identity] = best
        return best

    def meet(self, line: Line) -> None:
        """Compare an unfinished position with the first that had its key, a few plies deep."""
        if (key := table_key(line)) is None:
            return
        other = self.keys.setdefault(key, line)
        if (identity := identity_of(line.position)) is not None:
            if identity == identity_of(other.position) or identity in self.compared:
                return
            self.compared.add(identity)
        self.nodes_left = KEY_NODES
        try:
            for depth in range(1, KEY_DEPTH + 1):
                ours, theirs = self.search(line, depth), self.search(other, depth)
                self.confirm(line, ours, other, theirs, f" at depth {depth}")
        except TooLarge:
            pass

    def search(self, line: Line, depth: int) -> int:
        self.spend()
        turn, moves, value = face(line)
        if not moves:
            return final_score(line)
        if depth == 0:
            return estimate_score(as_float(value)) * (-1 if turn else 1)
        children = map(line.then, moves)
        return max(seen_from(line, child, self.search(child, depth - 1)) for child in children)

    def spend(self) -> None:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise TooLarge

    def confirm(self, line: Line, score: int, other: Line, other_score: int, when: str) -> None:
        if score != other_score:
            problem = (
                f"key() is the same as {where(other.moves)}, but{when} the player to move has "
                f"{describe(score)} here and {describe(other_score)} there"
            )
            self.faults.append(Fault("key", line.moves, problem, other.moves))

    def confirm_gain(self, line: Line, value: float) -> None:
        lead, key = line.ask("banked")
        gain = value + (lead if line.ask("turn") else -lead)
        other, other_gain = self.gains.setdefault(frozen(key), (line, gain))
        if gain != other_gain:
            problem = (
                f"banked() has the same key as {where(other.moves)}, but the player to move "
                f"has {gain:g} still to gain here and {other_gain:g} there"
            )
            self.faults.append(Fault("key", line.moves, problem, other.moves))


def final_score(line: Line) -> int:
    if has(type(line.position), "decisive") and not line.ask("decisive"):
        score = estimate_score(as_float(line.ask("result")))
    else:
        score = outcome_score(units_of(line.ask("result")), 0)
    return -score if line.ask("turn") else score


def seen_from(parent: Line, child: Line, score: int) -> int:
    """A child's score as its parent's player sees it."""
    return delayed(score if child.ask("turn") == parent.ask("turn") else -score, 1)


def claimed_range(line: Line) -> tuple[int, int]:
    if not len(line.ask("moves")):
        return final_score(line), final_score(line)
    if not has(type(line.position), "bounds"):
        return -INFINITY, INFINITY
    low, high = (
        outcome_score(units_of(result), int(plies)) for result, plies in line.ask("bounds")
    )
    return low, high


def solver_faults(line: Line, scores: list[int], best: int) -> Iterator[Fault]:
    """The hooks that disagree with a position's solution."""
    low, high = claimed_range(line)
    if not low <= best <= high:
        problem = f"bounds() is {line.ask('bounds')}, but perfect play gives {describe(best)}"
        yield Fault("bounds", line.moves, problem)
    yield from margin_faults(line, meaning(best)[0], "with perfect play")
    if has(type(line.position), "candidates"):
        winners = [
            move for move, score in zip(line.ask("moves"), scores, strict=True) if score == best
        ]
        if set(listed := members(line.ask("candidates"))).isdisjoint(winners):
            problem = f"candidates() holds {listed}, but only {winners} give {describe(best)}"
            yield Fault("hook", line.moves, problem)


def contradictions(line: Line) -> Iterator[Fault]:
    """Bounds that cannot hold together with those one move on, however far off the end is."""
    if not has(type(line.position), "bounds"):
        return
    bounds, (low, high) = line.ask("bounds"), claimed_range(line)
    ranges = [
        sorted(seen_from(line, child, score) for score in claimed_range(child))
        for child in map(line.then, line.ask("moves"))
    ]
    least, most = map(max, zip(*ranges, strict=True))
    if not all(0 <= plies <= MAX_PLIES for _, plies in bounds):
        yield Fault("bounds", line.moves, f"bounds() is {bounds}, with plies out of range")
    elif max(low, least) > min(high, most):
        allowed = f"from {describe(least)} to {describe(most)}"
        yield Fault("bounds", line.moves, f"bounds() is {bounds}, but its moves give {allowed}")


def margin_faults(line: Line, result: float, when: str) -> Iterator[Fault]:
    if has(type(line.position), "max_margin"):
        margin = line.ask("max_margin")
        if margin < 1:
            yield Fault("bounds", line.moves, f"max_margin() is {margin}, which is below 1")
        elif margin < abs(result):
            problem = f"max_margin() is {margin}, but the margin is {abs(result)} {when}"
            yield Fault("bounds", line.moves, problem)


def describe(score: int) -> str:
    value, plies = meaning(score)
    if plies is None:
        return f"a value of {value:g}"
    outcome = "a win" if value > 0 else "a loss"
    return f"{outcome} by {abs(value):g} in {plies} {'ply' if plies == 1 else 'plies'}"
