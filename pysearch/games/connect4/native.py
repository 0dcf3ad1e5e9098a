"""Connect 4 as the engine's machine code sees it. Only the toolchain imports this."""

from pysearch.engine.backends.native.inlined import FixedKey, InlinedRules
from pysearch.engine.traits import Traits, traits_of

from . import Connect4, lanes  # noqa: F401 (makes `in_any_direction` one operation)

TRAITS, EMPTY = traits_of([Connect4]), Connect4()


class Connect4Rules(InlinedRules[Connect4]):
    def traits(self) -> Traits:
        return TRAITS

    def example(self) -> Connect4:
        return EMPTY

    def key(self, position: Connect4) -> FixedKey:
        return FixedKey((position.key(),), int(position.nearly_over()))

    def sequel(self, position: Connect4, row: int, most: int) -> tuple[Connect4, int]:
        return position.sequel()

    def promise(self, position: Connect4, move: int, sequel: Connect4, forced: int) -> int:
        return position.promise(move, sequel, forced)
