"""The tables that an engine has made by itself, and the machine code that made them.

Only machine code's tables are kept, since only then can a change to the rules be noticed.
"""

from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from .game import Game
from .traits import has

if TYPE_CHECKING:
    from .backends.graphs.machine import CompiledRules
    from .backends.graphs.workspace import Part
    from .tables.table import Table

NUMBERING = "endgame", "endgame_index", "endgame_size", "endgame_position", "smaller_endgames"
RULES = "turn", "moves", "play", "result"


def numbers_endgames(kind: type) -> bool:
    """Whether a class has the hooks. A variant with rules of its own does not inherit them."""
    if not all(has(kind, hook) for hook in NUMBERING) or has(kind, "odds"):
        return False
    names = (vars(base).keys() for base in kind.__mro__)
    return "endgame_index" in next(own for own in names if own & {"endgame_index", *RULES})


def is_numbered(position: Any) -> bool:
    """Whether a position is in one of the endgames that its game numbers."""
    return numbers_endgames(type(position)) and position.endgame() is not None


class Shelf:
    """One build of a game's rules, and what it has tabulated."""

    def __init__(self, rules: "CompiledRules") -> None:
        self.rules = rules
        self.parts: dict[int, Part] = {}
        self.listed: Table[Any] | None = None
        self.endgames: Table[Any] | None = None  # all the parts together
        self.size = 0  # in bytes, of what is not mapped from a file

    def clear(self) -> None:
        self.parts, self.listed, self.endgames, self.size = {}, None, None, 0


class Library:
    def __init__(self) -> None:
        self._shelves: WeakKeyDictionary[Game, dict[bool, Shelf]] = WeakKeyDictionary()

    def has_shelf(self, game: Game) -> bool:
        return game in self._shelves

    def shelf(self, game: Game, is_numbered: bool) -> Shelf | None:
        """A game's shelf of one kind, unless the rules have changed since it was filled."""
        shelf = self._shelves.get(game, {}).get(is_numbered)
        is_same = shelf and (shelf.rules.classes, shelf.rules.traits) == (game.classes, game.traits)
        return shelf if shelf and is_same and shelf.rules.program.is_current() else None

    def compile(self, game: Game, position: Any, is_numbered: bool) -> Shelf:
        """The same, made now if need be. It may raise CompileError."""
        from .backends.graphs.machine import CompiledRules

        if not (shelf := self.shelf(game, is_numbered)):
            shelf = Shelf(CompiledRules(position, game.classes, game.traits, is_numbered))
            self._shelves.setdefault(game, {})[is_numbered] = shelf
        return shelf

    def size(self) -> int:
        return sum(shelf.size for shelf in self._all())

    def forget(self) -> None:
        for shelf in self._all():
            shelf.clear()

    def _all(self) -> list[Shelf]:
        return [shelf for each in list(self._shelves.values()) for shelf in each.values()]
