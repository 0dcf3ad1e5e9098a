"""A position dressed as an OpenSpiel state, so that its Python searches run on the same rules."""

from pysearch import CHANCE


class State:
    def __init__(self, position):
        self.position = position

    def clone(self):
        return State(self.position)

    def apply_action(self, action):
        self.position = self.position.play(action)

    def legal_actions(self, player=None):
        return self.position.moves()

    def chance_outcomes(self):
        return list(zip(self.position.moves(), self.position.odds(), strict=True))

    def current_player(self):
        return self.position.turn()

    def is_chance_node(self):
        return self.position.turn() == CHANCE

    def is_terminal(self):
        return not self.position.moves()

    def returns(self):
        return [self.position.result(), -self.position.result()]

    def player_return(self, player):
        return self.returns()[player]
