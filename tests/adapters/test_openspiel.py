import pickle
import random
from itertools import pairwise

import pytest

from pysearch import analyze, best_move, check_game, solve
from pysearch.adapters import UnsupportedGameError, from_openspiel
from pysearch.adapters.openspiel import STEADY_NAMES, TOLD_BY_TEXT
from pysearch.engine import CHANCE, GameError, prepare
from tests.adapters.plain import expected, max_n

pyspiel = pytest.importorskip("pyspiel")
minimax = pytest.importorskip("open_spiel.python.algorithms.minimax")

SMALL = {
    "go": "(board_size=5)",
    "breakthrough": "(rows=5,columns=2)",
    "clobber": "(rows=3,columns=3)",
    "connect_four": "(rows=4,columns=4)",
    "gomoku": "(size=3,connect=3)",
    "havannah": "(board_size=2,swap=true)",
    "hex": "(board_size=3,swap=true)",
    "mnk": "(m=3,n=3,k=3)",
    "y": "(board_size=3)",
}


def start(name):
    return pyspiel.load_game(name).new_initial_state()


def random_game(name, seed):
    states, chance = [start(name)], random.Random(seed)
    while not states[-1].is_terminal():
        states.append(states[-1].child(chance.choice(states[-1].legal_actions())))
    return states


def peer_value(state, depth=100, estimate=None):
    """For the player to move."""
    value, _ = minimax.alpha_beta_search(state.get_game(), state, estimate, depth, 0)
    return -value if state.current_player() else value


@pytest.mark.parametrize("name", ["chess", "checkers", "othello", "gomoku", "go"])
def test_the_classics_can_be_searched_and_their_states_are_left_alone(name):
    state = start(name)
    before = state.serialize()
    position = from_openspiel(state)
    move = best_move(position, seconds=0.05)
    assert state.serialize() == before
    assert str(move) == state.action_to_string(move)
    state.apply_action(move)
    assert position.state.history() == []
    assert from_openspiel(state) == position.play(move) != position
    assert pickle.loads(pickle.dumps(position)) == position


@pytest.mark.parametrize(
    ("name", "plies"),
    [
        ("tic_tac_toe", 8),
        ("connect_four(rows=4,columns=4)", 5),
        ("dots_and_boxes", 8),
        ("dots_and_boxes(utility_margin=true)", 8),
        ("nim(pile_sizes=1;3;4)", 3),
        ("othello", 7),
        ("clobber(rows=3,columns=4)", 4),
        ("hex(board_size=3)", 5),
        ("misere(game=tic_tac_toe())", 5),
        ("go(board_size=2,komi=0.5)", 3),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_outcomes_agree_with_openspiels_own_search(name, plies, seed):
    state = random_game(name, seed)[-1 - plies :][0]
    solution = solve(from_openspiel(state))
    assert solution.value == peer_value(state)
    child = state.child(solution.move)
    value, _ = minimax.alpha_beta_search(state.get_game(), child, None, 100, state.current_player())
    assert value == solution.value


@pytest.mark.parametrize("name", ["chess", "checkers", "othello", "mancala", "go(board_size=4)"])
def test_estimates_agree_with_openspiels_own_search(name):
    def estimate(state):  # any function of the board will do
        return random.Random(str(state)).uniform(-0.5, 0.5)

    for state in random_game(name, 0)[4:8]:
        assert analyze(from_openspiel(state, estimate), 3).value == peer_value(state, 3, estimate)


def test_white_is_player_one_in_chess():
    state = start("chess")
    for move in "f3", "e5", "g4":
        state.apply_action(state.string_to_action(move))
    position = from_openspiel(state)
    found = analyze(position, 2)
    assert (position.turn(), str(found.move), found.value) == (0, "Qh4#", 1)
    for mated in position.play(found.move), from_openspiel(state.child(found.move)):
        assert (mated.turn(), mated.result(), solve(mated).value) == (1, 1, -1)


def test_history_that_the_text_omits_still_counts():
    state = start("chess")
    for move in ["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"]:
        state.apply_action(state.string_to_action(move))
    values = analyze(from_openspiel(state, lambda state: -5), 1).values  # Black is losing
    assert [str(move) for move, value in values.items() if value == 0] == ["Ng8"]


@pytest.mark.parametrize("name", sorted(STEADY_NAMES))
def test_text_is_a_sound_key_and_actions_keep_their_names(name):
    has_key = name in TOLD_BY_TEXT
    name += SMALL.get(name, "")
    futures, root = {}, from_openspiel(start(name))
    for seed in range(30):
        position = root
        for state in random_game(name, seed)[1:-1]:
            position = position.play(state.history()[-1])
            actions = state.legal_actions()[:12]
            assert [str(m) for m in position.moves()[:12]] == [
                *map(state.action_to_string, actions)
            ]
            if has_key:
                future = [
                    (str(c), c.current_player(), c.returns()) for c in map(state.child, actions)
                ]
                assert futures.setdefault(position.key(), future) == future


@pytest.mark.parametrize("name", ["tic_tac_toe", "dots_and_boxes", "go(board_size=2)"])
def test_a_position_keeps_the_protocol(name):
    assert check_game(from_openspiel(start(name)), 3) == []


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("phantom_ttt", "phantom_ttt cannot be searched: it has hidden information$"),
        ("kuhn_poker", "it has hidden information$"),
        ("matrix_rps", "simultaneous moves"),
        ("oshi_zumo", "simultaneous moves"),
        ("stones_and_gems", "chance whose odds it does not list"),
    ],
)
def test_other_games_are_refused_by_name(name, reason):
    with pytest.raises(UnsupportedGameError, match=reason):
        from_openspiel(start(name))


def any_guess(state):
    return random.Random(str(state)).uniform(-0.5, 0.5)


@pytest.mark.parametrize(
    ("name", "depth"),
    [
        ("pig(winscore=8)", 4),
        ("backgammon", 1),
        ("einstein_wurfelt_nicht", 2),
        ("maedn", 2),
        ("2048", 2),
        ("catch(rows=4)", 3),
    ],
)
def test_games_with_chance_agree_with_openspiels_expectiminimax(name, depth):
    states = random_game(name, 0)
    for state in states[2:4] + states[-4:]:
        value, _ = minimax.expectiminimax(state, depth, any_guess, 0)
        assert expected(from_openspiel(state, any_guess), depth) == pytest.approx(value)


@pytest.mark.parametrize(
    "name",
    [
        "pig(players=3,winscore=6)",
        "chinese_checkers(players=3)",
        "cliff_walking",
        "maedn(players=4)",
    ],
)
def test_a_game_with_payoffs_is_followed_to_its_end(name):
    states = random_game(name, 0)
    position = from_openspiel(states[0])
    for state, child in pairwise(states):
        assert position.turn() == (CHANCE if state.is_chance_node() else state.current_player())
        if state.is_chance_node():
            assert dict(zip(position.moves(), position.odds(), strict=True)) == dict(
                state.chance_outcomes()
            )
        position = position.play(child.history()[-1])
    assert (position.moves(), position.result()) == ([], tuple(states[-1].returns()))
    assert position.turn() == from_openspiel(states[-1]).turn() >= 0
    assert not hasattr(position, "max_total")  # some payoffs are negative


def test_three_players_estimate_a_return_each():
    state = start("pig(players=3,winscore=6)")
    assert max_n(from_openspiel(state, lambda state: [0.5, 0, -0.5]), 0) == (0.5, 0, -0.5)
    # Only a six, and then stopping, wins within two moves. The others share the loss.
    assert max_n(from_openspiel(state), 2) == pytest.approx((1 / 6, -1 / 12, -1 / 12))
    with pytest.raises(GameError, match="3 returns"):
        from_openspiel(state, any_guess).estimate()


def test_a_hook_is_offered_only_where_it_holds():
    assert not hasattr(from_openspiel(start("othello")), "odds")
    assert not hasattr(from_openspiel(start("pig"), any_guess), "value_range")
    assert not hasattr(from_openspiel(start("2048")), "value_range")
    assert from_openspiel(start("pig")).value_range() == (-1, 1)
    assert from_openspiel(start("pig"), any_guess, bounded=True).value_range() == (-1, 1)
    with pytest.raises(GameError, match="not bounded"):
        from_openspiel(start("pig"), lambda state: 7, bounded=True).estimate()


def test_payoffs_that_are_never_negative_have_a_greatest_total():
    game = pyspiel.load_efg_game(
        """EFG 2 R "shares" { "A" "B" "C" } ""
        p "" 1 1 "" { "left" "right" } 0
        t "" 1 "" { 1, 2, 3 }
        t "" 2 "" { 4, 0, 2 }
        """
    )
    position = from_openspiel(game.new_initial_state())
    assert (position.max_total(), max_n(position)) == (6, (4, 0, 2))


def test_a_game_is_not_a_state():
    with pytest.raises(GameError, match="new_initial_state"):
        from_openspiel(pyspiel.load_game("chess"))


def test_nothing_is_said_of_compiling_rules_that_are_not_python(caplog):
    position = from_openspiel(pyspiel.load_game("tic_tac_toe").new_initial_state())
    assert not prepare(position)
    assert not caplog.messages
