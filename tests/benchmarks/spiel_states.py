"""A position dressed as an OpenSpiel state, so that its Python searches run on the same rules."""

from pysearch import CHANCE


class State:
    """An action is a move's place among the legal ones."""

    def __init__(self, position, moves=None):
        self.position, self.moves = position, moves

    def clone(self):
        return State(self.position, self.moves)

    def apply_action(self, action):
        self.legal_actions()
        self.position, self.moves = self.position.play(self.moves[action]), None

    def legal_actions(self, player=None):
        if self.moves is None:  # its searches ask twice, and pysearch's once
            self.moves = self.position.moves()
        return range(len(self.moves))

    def chance_outcomes(self):
        return list(zip(self.legal_actions(), self.position.odds(), strict=True))

    def current_player(self):
        return self.position.turn()

    def is_chance_node(self):
        return self.position.turn() == CHANCE

    def is_terminal(self):
        return not self.legal_actions()

    def returns(self):
        return [self.position.result(), -self.position.result()]

    def player_return(self, player):
        return self.returns()[player]
