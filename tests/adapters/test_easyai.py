import copy
import pickle
import random
import threading
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest

from pysearch import analyze, best_move, check_game, solve, solve_all
from pysearch.adapters import from_easyai
from pysearch.compiler.keys import key_of
from pysearch.engine import GameError

easyAI = pytest.importorskip("easyAI")

# The two files with a hyphen put Knights and TicTacToe behind Kivy and Flask.
SHIPPED = sorted(
    path.stem
    for path in Path(easyAI.__file__).with_name("games").glob("[A-Z]*.py")
    if "-" not in path.stem
)


# The scoring that easyAI's own demonstrations give to the games that have none.
SCORING = {
    "Awele": lambda game: game.player.score - game.opponent.score,
    "Hexapawn": lambda game: -100 if game.lose() else 0,
}


def new(name, **options):
    kind = getattr(import_module(f"easyAI.games.{name}"), name)
    return kind([easyAI.Human_Player(), easyAI.Human_Player()], **options)


def adapt(game):
    return from_easyai(game, SCORING.get(type(game).__name__))


def sign(value):
    return int(value > 0) - int(value < 0)


def test_every_shipped_game_is_found():
    assert len(SHIPPED) >= 11


@pytest.mark.parametrize("name", SHIPPED)
def test_a_position_follows_its_game_and_leaves_it_alone(name):
    game, chance = new(name), random.Random(1)
    position = adapt(game)
    for _ in range(200):
        assert position.turn() == game.current_player - 1
        if game.is_over():
            break
        assert list(position.moves()) == game.possible_moves()
        move = chance.choice(position.moves())
        position = position.play(move)
        game.play_move(move)
    assert position.over() == game.is_over()

    game = new(name)
    before = pickle.dumps(game)
    assert best_move(adapt(game), 2) in copy.deepcopy(game).possible_moves()
    assert pickle.dumps(game) == before


@pytest.mark.parametrize("name", SHIPPED)
def test_values_agree_with_negamax_at_a_fixed_depth(name):
    game, chance, depth = new(name), random.Random(2), 3
    for _ in range(2):
        game.play_move(chance.choice(game.possible_moves()))
    found = analyze(adapt(game), depth)
    peer = easyAI.Negamax(depth, SCORING.get(name))
    peer(game)
    assert found.value == pytest.approx(peer.alpha, rel=0.001 * depth)  # it scales values by depth


def near_the_end(name, plies, seed):
    game, chance, history = new(name), random.Random(seed), []
    while not game.is_over():
        history.append(game.copy())
        game.play_move(chance.choice(game.possible_moves()))
    return history[-plies]


@pytest.mark.parametrize(
    "make",
    [
        lambda: new("TicTacToe"),
        lambda: new("Hexapawn", size=(3, 3)),
        lambda: near_the_end("ThreeMusketeers", 2, seed=1),
        lambda: new("Nim", piles=(1, 2, 3)),
        lambda: new("Nim", piles=(2, 3, 3)),
        lambda: new("Cram", board_size=(3, 3)),
        lambda: new("Cram", board_size=(2, 5)),
        lambda: new("Knights", board_size=(4, 4)),
        lambda: near_the_end("GameOfBones", 4, seed=1),
        lambda: near_the_end("Reversi", 4, seed=1),
        lambda: near_the_end("Reversi", 4, seed=2),
    ],
)
def test_outcomes_agree_where_both_are_exact(make):
    game = make()
    solution, peer = solve(adapt(game)), easyAI.Negamax(40, SCORING.get(type(game).__name__))
    peer(game.copy())
    assert sign(solution.value) == sign(peer.alpha)
    if solution.plies is not None:
        assert peer.alpha == pytest.approx(solution.value * (1 + 0.001 * (40 - solution.plies)))


def test_it_drops_into_an_easyai_program():
    from easyAI.games import ThreeMusketeers, TicTacToe

    ours = easyAI.AI_Player(lambda game: best_move(from_easyai(game)))
    game = TicTacToe([easyAI.AI_Player(easyAI.Negamax(1)), ours])
    game.play(verbose=False)
    assert game.lose()
    assert game.current_player == 1

    quick = easyAI.AI_Player(lambda game: best_move(from_easyai(game), 2))
    game = ThreeMusketeers([quick, quick])  # whose moves are lists
    game.play(verbose=False)
    assert game.is_over()


class Race(easyAI.TwoPlayerGame):
    """Player 1 takes one or two, and player 2 one or three. Taking the last wins."""

    def __init__(self, pile):
        self.players, self.current_player, self.pile = None, 1, pile

    def possible_moves(self):
        return [take for take in (1, self.current_player + 1) if take <= self.pile]

    def make_move(self, move):
        self.pile -= move

    def is_over(self):
        return self.pile == 0

    def lose(self):
        return self.pile == 0

    def ttentry(self):
        return self.pile  # which omits whose turn it is


def race_is_won(pile, player=1):
    takes = [take for take in (1, player + 1) if take <= pile]
    return any(not race_is_won(pile - take, 3 - player) for take in takes)


@pytest.mark.parametrize("pile", range(1, 14))
def test_a_key_without_the_turn_and_a_game_without_scoring(pile):
    assert solve(from_easyai(Race(pile))).value == (1 if race_is_won(pile) else -1)


def test_a_game_that_cannot_be_scored_is_refused():
    class Unscored(Race):
        lose = None

    with pytest.raises(GameError, match="needs an estimate"):
        from_easyai(Unscored(3))
    assert solve(from_easyai(Unscored(2), lambda game: -7)).value == 7
    with pytest.raises(GameError, match="instance"):
        from_easyai(Race)


def test_the_estimate_is_for_the_player_to_move_and_leaves_the_end_to_scoring():
    assert analyze(from_easyai(new("GameOfBones"), lambda game: game.pile / 2), 1).values == {
        "1": -9.5,
        "2": -9,
        "3": -8.5,
    }
    assert solve(from_easyai(new("GameOfBones"), lambda game: 0)).value == 100


def test_a_game_may_hold_what_cannot_be_copied_or_pickled():
    class Awkward(Race):
        def make_move(self, move):
            assert self.alias is self.log and self.me is self and self.mark is MARK
            self.log.append(move)
            self.pile = self.subtract(self.pile, move)

    MARK = object()
    game = Awkward(7)
    game.lock, game.module, game.mark, game.me = threading.Lock(), random, MARK, game
    game.subtract, game.log = lambda a, b: a - b, []
    game.alias = game.log
    assert solve(from_easyai(game)).value == (1 if race_is_won(7) else -1)
    assert game.log == []


def test_a_later_change_to_the_game_does_not_reach_the_position():
    game = new("Knights")
    position, moves = from_easyai(game), game.possible_moves()
    game.play_move(moves[0])
    assert list(position.moves()) == moves


def negamax(game, depth, scoring):
    """On easyAI's one scale, without its pruning or its bonus for depth."""
    if game.is_over() or depth == 0:
        return scoring(game)
    return max(-negamax(after(game, move), depth - 1, scoring) for move in game.possible_moves())


def after(game, move):
    game = game.copy()
    game.play_move(move)
    return game


@pytest.mark.parametrize("name", ["AweleTactical", "Reversi"])
@pytest.mark.parametrize("seed", range(6))
def test_near_the_end_values_are_negamaxs_and_only_stated_outcomes_are_claimed(name, seed):
    game = near_the_end(name, 2 + seed % 3, seed)
    found, scoring = analyze(from_easyai(game), 3), type(game).scoring
    assert found.values == {m: -negamax(after(game, m), 2, scoring) for m in game.possible_moves()}
    end = near_the_end(name, 1, seed)
    for move in end.possible_moves():
        if (last := after(end, move)).is_over():
            stated = name == "AweleTactical" and last.lose()
            assert solve(from_easyai(last))[:3:2] == (last.scoring(), 0 if stated else None)


def test_a_small_final_score_ranks_below_a_large_estimate():
    class Scored(Race):
        lose = None

        def scoring(self):
            return -50 if self.pile else -1

    assert analyze(from_easyai(Scored(2)), 1).values == {1: 50, 2: 1}
    assert best_move(from_easyai(Scored(2)), 1) == 1


def test_a_move_may_rely_on_its_having_been_listed():
    class Listing(Race):
        def possible_moves(self):
            self.left = {take: self.pile - take for take in super().possible_moves()}
            return list(self.left)

        def make_move(self, move):
            self.pile = self.left[move]

    assert from_easyai(Listing(9)).play(2).play(3).game.pile == 4


def test_a_players_algorithm_is_left_out_of_the_key():
    game = new("TicTacToe")
    game.players[0] = easyAI.AI_Player(easyAI.Negamax(1, tt=easyAI.TranspositionTable()))
    start = from_easyai(game)
    assert start.game.players[0].AI_algo is None is not game.players[0].AI_algo
    assert key_of(start.play(1).play(2).play(3)) == key_of(start.play(3).play(2).play(1))


def test_a_move_may_be_the_games_own_list():
    game = new("ThreeMusketeers")
    position = adapt(game)
    assert position.play(game.possible_moves()[0]) == position.play(position.moves()[0])


def test_an_endless_game_is_solved_by_a_table():
    assert solve(from_easyai(new("Chopsticks"))).value < 0  # as is known, the second player wins


def test_positions_travel_to_other_processes():
    games = [new("Nim", piles=(n, 2)) for n in (1, 2, 3)]
    games[0].players[0] = easyAI.AI_Player(easyAI.Negamax(1, lambda game: 0))
    with ProcessPoolExecutor(1) as pool:
        values = [each.value for each in solve_all(map(from_easyai, games), pool)]
    assert values == [100, -100, 100]


def test_a_position_keeps_the_protocol_and_shows_its_board():
    position = from_easyai(new("TicTacToe"))
    assert check_game(position, 3) == []
    assert str(position.play(5)) == ". . .\n. O .\n. . ."
    assert position.play(1).play(2).play(3) == position.play(3).play(2).play(1)
