import copy
from collections import namedtuple
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysearch import analyze, check_game, solve
from pysearch.adapters import from_aima
from pysearch.adapters.freezing import frozen
from pysearch.adapters.moves import hashable_moves
from pysearch.engine import GameError

State = namedtuple("State", "to_move heaps")
OTHER = {"X": "O", "O": "X"}


class ThirdEdition:
    """Nim, with a dict in each state and lists for moves."""

    def state(self, heaps, to_move):
        return State(to_move, dict(enumerate(heaps)))

    def actions(self, state):
        return [[heap, take + 1] for heap, size in state.heaps.items() for take in range(size)]

    def result(self, state, move):
        heap, take = move
        return State(OTHER[state.to_move], {**state.heaps, heap: state.heaps[heap] - take})

    def utility(self, state, player):
        return -1 if player == state.to_move else 1

    def terminal_test(self, state):
        return not any(state.heaps.values())

    def to_move(self, state):
        return state.to_move

    def display(self, state):
        print(*state.heaps.values())


class Board(dict):
    """Like the fourth edition's, it compares as a dict, whoever is to move."""

    def __init__(self, heaps, to_move):
        super().__init__(heaps)
        self.to_move = to_move


class FourthEdition:
    """X may take one or two from a heap, and O one or three. Moves come as a set."""

    def state(self, heaps, to_move):
        return Board(enumerate(heaps), to_move)

    def actions(self, board):
        takes = (1, 2) if board.to_move == "X" else (1, 3)
        return {(heap, take) for heap in board for take in takes if take <= board[heap]}

    def result(self, board, move):
        return Board({**board, move[0]: board[move[0]] - move[1]}, OTHER[board.to_move])

    def utility(self, board, player):
        return -1 if player == board.to_move else 1

    def is_terminal(self, board):
        return not any(board.values())


def is_won(game, state):
    return any(not is_won(game, game.result(state, move)) for move in game.actions(state))


@pytest.mark.parametrize("game", [ThirdEdition(), FourthEdition()])
@given(heaps=st.lists(st.integers(0, 4), min_size=1, max_size=2), player=st.sampled_from("XO"))
def test_both_generations_are_solved_and_left_alone(game, heaps, player):
    state = game.state(heaps, player)
    solution = solve(from_aima(game, state))
    assert solution.value == (1 if is_won(game, state) else -1)
    assert solution.move is None or solution.move in game.actions(state)
    assert state == game.state(heaps, player)


@pytest.mark.parametrize("game", [ThirdEdition(), FourthEdition()])
def test_a_position_keeps_the_protocol(game):
    assert check_game(from_aima(game, game.state([3, 4], "O")), 10) == []


def test_either_kind_of_estimate_is_for_the_player_who_moves_first():
    game = ThirdEdition()
    state = game.state([9, 9], "O")
    assert analyze(from_aima(game, state, lambda state: state.heaps[0] / 2), 1).value == 4.5
    assert analyze(from_aima(game, state, lambda _, player: {"O": 3}[player]), 1).value == 3
    assert str(from_aima(game, state)) == "9 9"


def test_what_is_no_game_is_refused():
    with pytest.raises(GameError, match=r"actions\(\), which State lacks"):
        from_aima(State("X", {}), ThirdEdition())


def test_the_real_code_agrees():
    games = pytest.importorskip("aima3.games", reason="it takes `pip install --no-deps aima3 tqdm`")
    figure = games.Fig52Game()
    assert solve(from_aima(figure, "A"))[:2] == (3, games.minimax_decision("A", figure))
    game = games.TicTacToe()
    assert solve(from_aima(game, game.initial)).value == 0
    state = game.result(game.result(game.initial, (1, 1)), (1, 2))
    found = analyze(from_aima(game, state), 9)
    assert found.value == 1
    assert games.alphabeta_search(state, game) in [m for m in found.values if found.values[m] == 1]


@dataclass
class Record:
    cells: object


class Slotted:
    __slots__ = ("cells",)

    def __init__(self, cells):
        self.cells = cells


DATA = st.recursive(
    st.integers(0, 2) | st.sampled_from("ab") | st.none() | st.sets(st.integers(0, 2)),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.tuples(inner)
        | st.dictionaries(st.integers(0, 2), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.mark.parametrize("box", [lambda x: x, Record, Slotted, lambda x: SimpleNamespace(x=x)])
@given(one=DATA, other=DATA)
def test_states_freeze_alike_only_if_they_are_alike(box, one, other):
    assert frozen(box(one)) != frozen(box(other)) or one == other
    assert hash(frozen(box(one))) == hash(frozen(box(copy.deepcopy(one))))


def test_awkward_states_freeze():
    assert frozen({1: [2], 3: [4]}) == frozen({3: [4], 1: [2]})
    assert frozen(np.zeros((2, 2))) == frozen(np.zeros((2, 2))) != frozen(np.eye(2))
    loop = Record(None)
    loop.cells = loop
    assert frozen(loop) == frozen(loop) != frozen(Record(Record(1)))


@given(st.lists(DATA, max_size=4))
def test_moves_become_hashable_and_stay_equal(moves):
    assert list(hashable_moves(moves)) == moves
    assert hash(hashable_moves(moves)) == hash(hashable_moves(copy.deepcopy(moves)))


def test_a_move_that_cannot_be_made_hashable_is_refused():
    with pytest.raises(GameError, match="a ndarray is not"):
        hashable_moves([np.zeros(2)])
