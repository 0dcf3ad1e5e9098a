"""The examples with dice, more players or no estimate, and other libraries' such games."""

import runpy
from pathlib import Path
from random import Random

import pytest

from pysearch import analyze, best_move, check_game, solve
from pysearch.adapters import from_aima, from_openspiel

EXAMPLES = Path(__file__).parents[2] / "examples"
Pig, Ur, Hex, Trio = (
    runpy.run_path(str(EXAMPLES / f"{name.lower()}.py"))[name]
    for name in ("Pig", "Ur", "Hex", "Trio")
)


@pytest.mark.parametrize("start", [Pig(20), Ur((0, 0), (0, 0)), Hex(), Trio()])
def test_an_example_keeps_the_protocol(start):
    assert check_game(start, 2) == []


def spiel_game(name, seed):
    """The states of a random game."""
    states, random = (
        [pytest.importorskip("pyspiel").load_game(name).new_initial_state()],
        Random(seed),
    )
    while not states[-1].is_terminal():
        states.append(states[-1].child(random.choice(states[-1].legal_actions())))
    return states


@pytest.mark.parametrize("seed", range(10))
def test_hex_ends_when_openspiels_does(seed):
    position, end = Hex(), spiel_game("hex(board_size=7)", seed)[-1]
    for move in end.history():
        assert move in position.moves()
        position = position.play(move)
    assert (position.moves(), position.result()) == ([], end.returns()[0])


def guess(state):
    return Random(str(state)).uniform(-0.5, 0.5)


@pytest.mark.parametrize(
    ("name", "depth"),
    [
        ("pig(winscore=8)", 4),
        ("backgammon", 1),
        ("einstein_wurfelt_nicht", 2),
        ("maedn", 3),
        ("2048", 2),
    ],
)
def test_values_are_those_of_openspiels_expectiminimax(name, depth):
    states = spiel_game(name, 0)
    from open_spiel.python.algorithms.minimax import expectiminimax

    for state in states[2:4] + states[-4:-1]:
        sign = -1 if state.current_player() == 1 else 1
        expected = sign * expectiminimax(state, depth, guess, 0)[0]
        analysis = analyze(from_openspiel(state, guess, bounded=True), depth, interpret=True)
        assert analysis.value == pytest.approx(expected)


@pytest.mark.parametrize("method", [None, "maxn", "paranoid", "mcts"])
def test_each_method_plays_pig_for_three(method):
    state = spiel_game("pig(players=3,winscore=30)", 0)[0]
    for action in 0, 0, 0, 4:  # the first player rolls a 1, and the second a 5
        state = state.child(action)
    position = from_openspiel(state)
    assert position.turn() == 1
    assert best_move(position, seconds=0.1, method=method, interpret=True) in position.moves()


def test_an_aima_game_with_dice():
    from tests.adapters.test_aima import Dice

    # One stone is a sure win and two are won 3/4 of the time, so three are won 1/4 of the time.
    assert solve(from_aima(Dice(), Dice.initial)).value == 0.25 - 0.5


def test_three_players_take_the_coins_that_are_best_for_each():
    # The takings go 2, 9, 3, 1 or else 3, 2, 9, 1, and the first player has the first and last.
    analysis = analyze(Trio((2, 9, 1, 3)), 4)
    assert (analysis.values, analysis.line[:2]) == ({"left": 3, "right": 4}, ["right", "left"])
