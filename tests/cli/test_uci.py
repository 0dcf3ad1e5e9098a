"""`pysearch uci`, with python-chess as the GUI."""

import math
import sys
import time

import pytest

from pysearch.cli.uci.limits import Limits
from pysearch.cli.uci.session import Session

chess = pytest.importorskip("chess")
Limit = pytest.importorskip("chess.engine").Limit


@pytest.fixture(scope="module")
def engine():
    command = [sys.executable, "-m", "pysearch", "uci"]
    with chess.engine.SimpleEngine.popen_uci(command, timeout=300) as engine:
        engine.ping()
        yield engine


def test_a_game_on_a_clock(engine):
    engine.configure({"Threads": 2, "Hash": 16, "Move Overhead": 5})
    board = chess.Board("4k3/8/8/8/8/8/8/RR2K3 w - - 0 1")
    while not board.is_game_over() and board.ply() < 60:
        limit = Limit(white_clock=1, black_clock=0.1, white_inc=0.02, black_inc=0.01)
        board.push(engine.play(board, limit).move)
    assert board.result() == "1-0"


def test_scores(engine):
    mating = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1")
    info = engine.analyse(mating, Limit(mate=1))
    assert (info["score"].white().mate(), info["pv"][0].uci()) == (1, "a1a8")
    mated = chess.Board("7k/8/6K1/8/8/8/8/R7 b - - 0 1")
    assert engine.analyse(mated, Limit(depth=4))["score"].relative.mate() == -1
    info = engine.analyse(chess.Board(chess.STARTING_FEN.replace("BQK", "B1K")), Limit(depth=5))
    assert info["depth"] >= 5
    assert info["score"].white().score() < -600
    assert engine.analyse(chess.Board(), Limit(nodes=5000))["nodes"] >= 5000


def test_stop_ends_an_endless_search(engine):
    with engine.analysis(chess.Board()) as analysis:
        next(info for info in analysis if info.get("depth", 0) >= 3)
        analysis.stop()
        assert analysis.wait().move in chess.Board().legal_moves


@pytest.mark.parametrize(
    ("go", "release"), [("infinite", "stop"), ("ponder movetime 9", "ponderhit")]
)
def test_it_holds_its_move_until_it_is_asked_for(go, release):
    said = []

    def lines():
        yield from ["position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", f"go {go}"]
        time.sleep(0.3)
        said.append(release)
        yield release

    Session(said.append).serve(lines())
    assert [line for line in said if "info" not in line] == [release, "bestmove a1a8"]


def test_searchmoves(engine):
    board = chess.Board("6k1/5pp1/7p/3n4/8/8/8/R2RK3 w - - 0 1")
    some = [board.parse_san(name) for name in ("Kf1", "Rxd5", "Ra2")]
    assert engine.play(board, Limit(depth=3), root_moves=some).move == some[1]


def test_it_knows_the_games_past(engine):
    board = chess.Board("7k/8/8/8/8/8/8/KQ6 w - - 0 1")
    for move in ["Qc1", "Kg8", "Qb1", "Kh8", "Qc1", "Kg8", "Qb1"]:
        board.push_san(move)
    assert engine.play(board, Limit(depth=4)).move == board.parse_san("Kh8")


@pytest.mark.parametrize("fen", ["7k/8/8/8/8/8/8/KN6 w - - 0 1", "7k/8/8/8/8/8/8/KR6 w - - 120 90"])
def test_it_plays_on_where_a_draw_was_not_claimed(engine, fen):
    assert engine.play(chess.Board(fen), Limit(time=0.02)).move in chess.Board(fen).legal_moves


def test_mistakes_are_told_and_survived(cli):
    lines = [
        *("nonsense", "setoption name Hash value lots", "setoption name Colour value red"),
        *("position startpos moves e2e5", "go depth 1", "position fen 8/8 w", "go depth 1"),
        *("position startpos moves f2f3 e7e5 g2g4 d8h4", "joho go depth x movetime 10"),
    ]
    answers = cli("uci", input="\r\n".join(lines)).stdout
    assert "Hash must be a whole number" in answers
    assert "there is no option 'colour'" in answers
    assert "'e2e5' is not legal" in answers
    assert "a FEN has 8 ranks" in answers
    assert answers.count("bestmove 0000") == 3
    assert "score mate 0" in answers


@pytest.mark.parametrize("words", ["btime 50 binc 5000", "btime 1000 movestogo 1", "btime -20"])
def test_a_move_never_takes_all_of_the_clock(words):
    seconds = Limits.read(f"wtime 900000 {words}".split(), 1, 0.02).seconds
    assert 0 < seconds <= max(0.8 * int(words.split()[1]) / 1000, 0.001)
    assert Limits.read(["infinite"], 0, 0.02).seconds == math.inf
