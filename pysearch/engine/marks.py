"""Marking a class to be compiled at once, or never, and not only when it has proved slow."""

from collections.abc import Callable
from typing import TypeVar

from .errors import CompileError
from .traits import HOOKS

Class = TypeVar("Class", bound=type)


def compiled(game: Class) -> Class:
    """Compile a game at its first search, and raise CompileError there if that cannot be done.

    The class is unchanged, and still runs as Python.
    """
    if not isinstance(game, type):
        raise CompileError(f"@compiled needs a class, which {game!r} is not")
    setattr(game, "_pysearch_compiled", True)  # noqa: B010
    return game


def is_compiled(position: object) -> bool:
    """Whether a position's class is `@compiled`, or has inlined rules."""
    return hasattr(type(position), "_pysearch_compiled") or bool(inlined_rules(type(position)))


def interpreted(game: Class) -> Class:
    """Mark an adapter whose rules are known not to compile, so that no search tries, or says so."""
    setattr(game, "_pysearch_interpreted", True)  # noqa: B010
    return game


def is_interpreted(position: object) -> bool:
    return hasattr(type(position), "_pysearch_interpreted")


def inlined(rules: str) -> Callable[[Class], Class]:
    """Name a built-in game's `InlinedRules`. They hold only while the class stays as it is."""

    def mark(game: Class) -> Class:
        setattr(game, "_pysearch_inlined", rules)  # noqa: B010
        _AS_BUILT[game] = dict(vars(game))
        return game

    return mark


_AS_BUILT: dict[type, dict[str, object]] = {}


def inlined_rules(game: type) -> str | None:
    """The full name of a class's inlined rules. A subclass has none, nor has an altered class."""
    as_built, now = _AS_BUILT.get(game), vars(game)
    if as_built and as_built.items() <= now.items() and (now.keys() - as_built).isdisjoint(HOOKS):
        return str(as_built["_pysearch_inlined"])
    return None
