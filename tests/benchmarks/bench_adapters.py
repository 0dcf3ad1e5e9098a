"""Each peer's own search beside pysearch's, on the peer's own games."""

import runpy
import time
from importlib import import_module
from importlib.util import find_spec
from statistics import geometric_mean

from pysearch import Engine
from pysearch.adapters import from_aima, from_easyai, from_openspiel
from tests.benchmarks.timing import ROOT, Fact, Row

TARGET = 2
COMPILED_TARGET = 30  # for the libraries whose rules are Python


def cpu_seconds(function):
    start = time.process_time()
    function()
    return time.process_time() - start


def race(work, position, peer, search, depth):
    """Both sides at the first depth, from this one up, that takes the peer a second or more."""
    while (theirs := cpu_seconds(lambda: search(depth))) < 1:  # noqa: B023
        depth += 1
    engine = Engine(threads=1)
    is_compiled = engine.prepare(position, method="alphabeta")  # which is not timed
    ours = cpu_seconds(lambda: engine.best_move(position, depth, interpret=not is_compiled))
    note = "" if is_compiled else "as Python"
    return Row(f"{work}, depth {depth}", ours, peer, theirs, note=note)


def with_mean(work, rows, target=TARGET):
    done = []
    for row in rows:
        done.append(row)
        yield row
    ours, theirs = (geometric_mean(getattr(r, side) for r in done) for side in ("ours", "theirs"))
    yield Row(f"{work}, geometric mean", ours, done[0].peer.split(" with ")[0], theirs, target)


def easyai_rows():
    from easyAI import Human_Player, Negamax, TranspositionTable

    # Negamax gets its table where that makes it faster at the same depth. In Knights it is slower,
    # in Chopsticks and Nim it answers from other depths, and AweleTactical's omits the turn.
    for name, depth in [
        ("ConnectFour", 7),
        ("Reversi", 7),
        ("Cram", 5),
        ("Knights", 12),
        ("ThreeMusketeers", 11),
        ("Chopsticks", 8),
        ("AweleTactical", 9),
        ("Nim", 9),
        ("GameOfBones", 17),
    ]:
        has_key = name == "ThreeMusketeers"
        kind = getattr(import_module(f"easyAI.games.{name}"), name)
        game = kind([Human_Player(), Human_Player()])
        if name == "GameOfBones":
            game.pile = 40  # the usual 20 never take a second

        def search(depth, game=game, has_key=has_key):
            Negamax(depth, tt=TranspositionTable() if has_key else None)(game.copy())

        peer = "Negamax with its table" if has_key else "Negamax"
        yield race(f"easyAI {name}", from_easyai(game), peer, search, depth)


def openspiel_rows(games):
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    for name, position, depth in games:
        state, estimate = position.state, position.rules.estimate

        def search(depth, state=state, estimate=estimate):
            # The peer would put estimates above wins unless they lay between the two results.
            alpha_beta_search(state.get_game(), state, estimate, depth, maximizing_player_id=0)

        yield race(f"OpenSpiel {name}", position, "alpha_beta_search", search, depth)


def openspiel_games():
    """Games with a key for transpositions, and games without, each with a depth to start from."""
    import pyspiel

    example = runpy.run_path(str(ROOT / "examples/spiel.py"))

    def counted(name, depth):
        position = example[name]()
        count = position.rules.estimate
        return name, from_openspiel(position.state, lambda state: count(state) / 200), depth

    def plain(name, depth, estimate=lambda state: 0):
        return name, from_openspiel(pyspiel.load_game(name).new_initial_state(), estimate), depth

    def lead(ours, theirs):
        return lambda state: ((text := str(state)).count(ours) - text.count(theirs)) / 200

    keyed = [
        plain("connect_four", 10),
        counted("othello", 10),
        plain("gomoku(size=9)", 5),
        plain("breakthrough", 7, lead("b", "w")),
        plain("hex(board_size=4)", 9),
        plain("clobber", 7),
        plain("nim", 10),
    ]
    return keyed, [
        counted("chess", 5),
        counted("checkers", 10),
        plain("go(board_size=9)", 4, lead("X", "O")),
    ]


def aima_rows():
    from aima3 import games

    for name, game, depth in [
        ("TicTacToe 4×4", games.TicTacToe(4, 4, 4), 8),
        ("TicTacToe 5×5", games.TicTacToe(5, 5, 4), 6),
        ("ConnectFour", games.ConnectFour(), 8),
    ]:

        def search(depth, game=game):
            # Its `d` counts from the root's children, and it stops only beyond it.
            games.alphabeta_cutoff_search(game.initial, game, d=depth - 1)

        yield race(
            f"AIMA {name}", from_aima(game, game.initial), "its cutoff search", search, depth
        )


def run():
    if find_spec("easyAI"):
        yield from with_mean("easyAI", easyai_rows(), COMPILED_TARGET)
    if find_spec("pyspiel"):
        keyed, others = openspiel_games()
        yield from with_mean("OpenSpiel with transpositions", openspiel_rows(keyed))
        yield from with_mean("OpenSpiel without", openspiel_rows(others), target=None)
    if find_spec("aima3"):
        yield from with_mean("AIMA", aima_rows(), COMPILED_TARGET)
    else:
        yield Fact("AIMA", "not timed; it needs `pip install --no-deps aima3 tqdm`")
