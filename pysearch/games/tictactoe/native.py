"""Tic-tac-toe as the engine's machine code sees it. Only the toolchain imports this."""

from pysearch.engine.backends.native.inlined import FixedKey, InlinedRules
from pysearch.engine.traits import Traits, traits_of

from . import TicTacToe

TRAITS, EMPTY = traits_of([TicTacToe]), TicTacToe()


class TicTacToeRules(InlinedRules[TicTacToe]):
    def traits(self) -> Traits:
        return TRAITS

    def example(self) -> TicTacToe:
        return EMPTY

    def key(self, position: TicTacToe) -> FixedKey:
        return FixedKey(position.key(), int(position.nearly_over()))
