"""A fault, and the line of play that shows it."""

from typing import Any, Literal, NamedTuple

Kind = Literal[
    "error", "protocol", "turn", "odds", "mutation", "equality", "key", "bounds", "hook", "compiled"
]


class Fault(NamedTuple):
    """Something wrong with the position that some moves lead to."""

    kind: Kind
    moves: tuple[Any, ...]
    problem: str
    other_moves: tuple[Any, ...] | None = None  # to the position that it is mistaken for

    def __str__(self) -> str:
        return f"{where(self.moves)}: {self.problem}"


class Line(NamedTuple):
    """A position, and the moves that led to it."""

    position: Any
    moves: tuple[Any, ...] = ()

    def then(self, move: Any) -> "Line":
        return Line(self.ask("play", move), (*self.moves, move))

    def ask(self, method: str, *arguments: Any) -> Any:
        """Call one of the game's methods, and turn whatever it raises into a fault."""
        try:
            return getattr(self.position, method)(*arguments)
        except Exception as error:
            problem = f"{call(method, *arguments)} raises {type(error).__name__}: {error}"
            raise Broken(Fault("error", self.moves, problem)) from error


class Broken(Exception):
    """A fault after which nothing else that the game says can be trusted."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def where(moves: tuple[Any, ...]) -> str:
    return f"after {', '.join(map(str, moves))}" if moves else "at the start"


def call(method: str, *arguments: Any) -> str:
    return f"{method}({', '.join(map(repr, arguments))})"
