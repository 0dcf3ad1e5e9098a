from collections import namedtuple
from functools import reduce
from itertools import permutations
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysearch import Engine, analyze, check_game, solve
from pysearch.adapters import from_aima
from pysearch.engine import CHANCE, GameError
from tests.adapters.plain import expected, max_n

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
    assert not hasattr(from_aima(game, state), "estimate")  # so a timed search is Monte Carlo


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


class Paying(ThirdEdition):
    """The same Nim, with any utilities for the winner and the loser."""

    def __init__(self, won, lost):
        self.won, self.lost = won, lost

    def utility(self, state, player):
        return self.lost if player == state.to_move else self.won


@pytest.mark.parametrize(("won", "lost"), [(1, 0), (0.7, 0.1), (-1, -5), (100, 50), (inf, -inf)])
@pytest.mark.parametrize("heaps", [[1], [2, 2], [1, 3], [0]])
def test_utilities_with_a_constant_sum_are_halved_leads(won, lost, heaps):
    game = Paying(won, lost)
    game.initial, state = game.state([3], "X"), game.state(heaps, "X")
    lead = (won - lost) / 2
    assert solve(from_aima(game, state)).value == (lead if is_won(game, state) else -lead)


def test_the_books_own_utilities_never_walk_into_a_loss():
    games = pytest.importorskip("aima3.games")

    class Halves(games.TicTacToe):
        def utility(self, state, player):
            return (super().utility(state, player) + 1) / 2

    def loses_at_once(state):
        replies = [] if game.terminal_test(state) else game.actions(state)
        return any(game.result(state, reply).utility for reply in replies)

    game = Halves()
    for opening in list(permutations(game.initial.moves, 3))[::7]:
        state = reduce(game.result, opening, game.initial)
        safe = [move for move in state.moves if not loses_at_once(game.result(state, move))]
        assert analyze(from_aima(game, state), 2).move in (safe or state.moves)
    assert solve(from_aima(game, game.initial)).value == 0


def test_an_estimate_is_shifted_as_the_utilities_are():
    game = Paying(1, 0)
    assert from_aima(game, game.state([9], "X"), lambda state: 0.25).estimate() == -0.25
    assert analyze(from_aima(game, game.state([9], "X")), 1).values[[0, 1]] == 0


def test_machine_code_does_not_mix_up_two_games_with_the_same_states():
    engine, state = Engine(), ThirdEdition().state([1, 1, 1], "X")
    won, lost = from_aima(Paying(1, 0), state), from_aima(Paying(0, 1), state)
    assert engine.prepare(won, method="alphabeta")
    found = [engine.analyze(position, 7) for position in (won, lost)]
    assert [each.compiled for each in found] == [True, True]
    assert [each.value for each in found] == [0.5, -0.5]


Table = namedtuple("Table", "to_move stones taken")


class Grab:
    """Players take one or two stones in turn. Each keeps theirs, and the last taker gets 3 more."""

    def __init__(self, names):
        self.names = names
        self.initial = Table(names[0], 7, (0,) * len(names))

    def actions(self, state):
        return [take for take in (1, 2) if take <= state.stones]

    def result(self, state, take):
        seat, taken = self.names.index(state.to_move), list(state.taken)
        taken[seat] += take + (3 * take if take == state.stones else 0)
        return Table(self.names[(seat + 1) % len(taken)], state.stones - take, tuple(taken))

    def utility(self, state, player):
        return state.taken[self.names.index(player)]

    def is_terminal(self, state):
        return state.stones == 0


def book_max_n(game, state):
    if game.is_terminal(state):
        return {name: game.utility(state, name) for name in game.names}
    ends = [book_max_n(game, game.result(state, move)) for move in game.actions(state)]
    return max(ends, key=lambda end: end[state.to_move])


@pytest.mark.parametrize(("names", "seated"), [("A", "A"), ("AB", "BA"), ("ABC", "BCA")])
def test_players_with_payoffs_of_their_own_get_a_tuple(names, seated):
    game = Grab(names)
    state = game.result(game.initial, 1)
    position, payoffs = from_aima(game, state), book_max_n(game, state)
    assert max_n(position) == tuple(payoffs[name] for name in seated)
    assert not hasattr(position, "odds")
    guessed = from_aima(game, state, lambda state, player: ord(player))
    assert guessed.estimate() == tuple(map(ord, seated))


def test_what_the_random_games_missed_is_an_error_and_no_wrong_answer():
    three, two = Grab("ABC"), Grab("AB")
    with pytest.raises(GameError, match="'C' moves too"):
        max_n(from_aima(three, three.initial, players="AB", constant_sum=False))
    with pytest.raises(GameError, match="constant_sum=False"):
        expected(from_aima(two, two.initial, constant_sum=True))
    with pytest.raises(GameError, match=r"estimate\(state, player\)"):
        from_aima(three, three.initial, lambda state: 0)
    two.utility = lambda state, player: state.taken[0]
    with pytest.raises(GameError, match="same for both"):
        from_aima(two, two.initial)


Throw = namedtuple("Throw", "to_move stones chance")


class Dice:
    """A loaded die says how many stones may be taken at most. Taking the last wins."""

    initial = Throw("X", 3, None)

    def chances(self, state):
        return [1, 2]

    def probability(self, chance):
        return {1: 0.25, 2: 0.75}[chance]

    def outcome(self, state, chance):
        return state._replace(chance=chance)

    def actions(self, state):
        return range(1, min(state.chance, state.stones) + 1)

    def result(self, state, take):
        return Throw(OTHER[state.to_move], state.stones - take, None)

    def utility(self, state, player):
        return int(player != state.to_move)

    def terminal_test(self, state):
        return state.stones == 0


def test_a_stochastic_game_throws_before_each_move():
    game = Dice()
    start = from_aima(game, game.initial)
    assert (start.turn(), start.moves(), start.odds()) == (CHANCE, [1, 2], [0.25, 0.75])
    assert [start.play(2).turn(), start.play(2).play(1).play(1).turn()] == [0, 1]
    # One stone is a sure win and two are won 3/4 of the time, so three are won 1/4 of the time.
    assert expected(start) == 0.25 - 0.5
    thrown = from_aima(game, Throw("O", 2, 2))
    assert (thrown.turn(), expected(thrown)) == (0, 0.5)
    assert from_aima(game, Throw("O", 2, 2), rolled=False).turn() == CHANCE
