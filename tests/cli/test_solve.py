import json
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from pysearch.cli.solving import batch, cluster
from pysearch.cli.solving.position_file import MAX_LINE
from tests.cli.playing import NIM, records, run
from tests.games import slow_tictactoe as slow

SOLVE = [sys.executable, "-m", "pysearch", "solve"]
HARD = "d4"  # on 7×7, which nothing solves


def solve_file(game, content, *options):
    return run("solve", game, "--file", "-", "--json", *options, input=content)


def test_plain_results():
    assert run("solve", "tictactoe", "a1", "a1,a2,b1,b2", "a1,a2,b1,b2,c1").stdout == (
        "a1: O to move, draw, best move b2\n"
        "a1,a2,b1,b2: X to move, win in 1 ply, best move c1\n"
        "a1,a2,b1,b2,c1: the game is over. X wins\n"
    )
    assert run("solve", "tictactoe", "-s", 4).stdout.startswith("start: X to move, draw")


def test_where_the_dice_decide_there_is_no_move_and_a_mean_of_0_is_no_draw(tmp_path):
    (tmp_path / "toss.py").write_text(
        "class Toss(int):\n"
        "    turn = lambda self: 0 if self else -1\n"
        "    moves = lambda self: [] if self else [1, -1]\n"
        "    odds = lambda self: [0.5, 0.5]\n"
        "    play = lambda self, move: Toss(move)\n"
        "    result = lambda self: int(self)\n"
    )
    game = f"{tmp_path / 'toss.py'}:Toss"
    assert run("solve", game).stdout == "start: for Player 0, value +0\n"
    [found] = records(run("solve", game, "--json"))
    assert (found["outcome"], found["move"]) == ("score", None)


def test_json_results():
    win, loss = records(run("solve", "connect4", "121212", "22334", "--json"))
    assert win.pop("nodes") > 0
    assert win.pop("seconds") >= 0
    expected = {"outcome": "win", "value": 1, "plies": 1, "move": "1", "score": 18}
    assert win == {"position": "121212", **expected}
    assert (loss["outcome"], loss["plies"], loss["score"]) == ("loss", 2, -18)


@pytest.mark.parametrize("name", ["end-easy", "middle-easy", "begin-easy"])
def test_the_public_sets_get_their_published_scores(data, name):
    path = data / f"connect4/{name}.txt"
    found = records(run("solve", "connect4", "--file", path, "--json"))
    assert [f"{r['position']} {r['score']}" for r in found] == path.read_text().splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_however_it_was_saved(encoding, newline):
    lines = ["# café", "", "b2,a1", " B2, a1\t-3 ", "b2,a1 # 4", "b2,a1 0 #x", '"b2,a1"', "b2,a1#"]
    done = solve_file("tictactoe", newline.join(lines).encode(encoding))
    assert (done.exit_code, [r["position"] for r in records(done)]) == (0, ["b2,a1"] * 6)


def test_a_number_after_a_comma_is_a_move_and_after_a_space_a_score():
    done = solve_file("connect4", "1, 2, 1, 2, 1, 2\n1, 2, 1, 2, 1, 2 18\n121212 7\n")
    assert [r["position"] for r in records(done)] == ["121212"] * 3


@pytest.mark.parametrize(
    ("game", "line", "column"),
    [
        ("connect4", "4455 66", 6),
        ("connect4", "4455  -19 # 4", 7),
        ("connect4", "121212343434 17", 14),  # the winner has six stones at least
        ("tictactoe", "b2 66", 4),
    ],
)
def test_a_number_that_cannot_be_a_score_is_not_ignored(game, line, column):
    done = solve_file(game, line)
    assert (done.exit_code, done.stdout) == (2, "")
    assert f"<stdin>:1:{column}: {line.split()[1]} cannot be this position's score" in done.stderr


def test_a_number_that_is_a_move_in_a_users_game_is_a_score_only_if_it_is_right(tmp_path):
    game = tmp_path / "heap.py"
    game.write_text(NIM.replace('f"take {n}"', "str(n)"))
    done = solve_file(f"{game}:Nim", "1 1\n3 -1\n1 2\n1, 2\n1 40\n")
    assert [r["position"] for r in records(done)] == ["1", "3", "1,2", "1"]
    assert "<stdin>:3:3: 2 is not this position's score" in done.stderr


def test_bad_lines_are_reported_and_the_rest_go_on():
    done = solve_file("connect4", b"121212\n128\n121212 1 2\n121212,4\n12\xff\n22334\n")
    assert (done.exit_code, [r["position"] for r in records(done)]) == (2, ["121212", "22334"])
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == [
        "<stdin>:2:3",
        "<stdin>:3:7",
        "<stdin>:4:1",
        "<stdin>:5:3",
    ]


def test_the_limit_on_a_line_from_both_sides():
    lines = [f"{'a1 #':.<{length}}" for length in (MAX_LINE, MAX_LINE + 1, 9 * MAX_LINE, 5)]
    done = solve_file("tictactoe", "\n".join(lines))
    assert len(records(done)) == done.stderr.count("over the limit") == 2


def test_a_binary_file_is_one_error():
    done = solve_file("connect4", b"PK\x03\x04\0\0\n" * 50)
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1)
    assert "not plain text" in done.stderr


def test_running_out_of_time_is_reported_and_the_rest_go_on():
    easy = "a1,a2,b1,b2,c1,c2,d1,d2,e1,e2,f1,f2"
    done = run("solve", "tictactoe", HARD, easy, "-s", 7, "--seconds", 0.3)
    assert done.exit_code == 2
    assert "'d4': the position was not solved in 0.3 s" in done.stderr
    assert "win in 1 ply, best move g1" in done.stdout
    assert "error: start: " in run("solve", "tictactoe", "-s", 7, "--seconds", 0.01).stderr


def many_3x3_positions():
    """Every game's first four moves, and each one's value by plain minimax."""
    found = {(): "." * 9}
    for _ in range(4):
        found = {
            (*ms, m): c for ms, cells in found.items() for m, c in slow.children(cells).items()
        }
    return {
        ",".join(f"{'abc'[move % 8]}{move // 8 + 1}" for move in moves): slow.outcome(cells)[0]
        for moves, cells in found.items()
    }


def test_a_batch_moves_to_processes_that_are_not_forked(monkeypatch):
    pools = []
    monkeypatch.setattr(batch, "START_METHOD", "spawn")
    monkeypatch.setattr(batch, "cores", lambda: 2)
    monkeypatch.setattr(batch.JobPool, "is_ready", lambda pool: not pools.append(pool))
    expected = many_3x3_positions()
    done = solve_file("tictactoe", "\n".join([*expected, "z9"]))
    assert pools
    assert [(r["position"], r["value"]) for r in records(done)] == [*expected.items()]
    assert f"<stdin>:{len(expected) + 1}:1: move 1" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_results_are_flushed_as_they_come_and_no_worker_is_left(ending):
    easy = "a1,a2,b1,b2,c1,c2,d1,d2,e1,e2,f1,f2\n"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [*SOLVE, "tictactoe", "-s", "7", "--json", "--file", "-"]
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            for lines in [easy * 100] * 10 + [easy * 100 + f"{HARD}\n"]:
                process.stdin.write(lines)
                process.stdin.flush()
                assert {json.loads(process.stdout.readline())["move"] for _ in range(100)} == {"g1"}
            workers = psutil.Process(process.pid).children()
            assert bool(workers) == (batch.cores() > 1)
            process.send_signal(getattr(signal, ending))
            assert process.communicate(timeout=30) == ("", "")  # the workers hold these open too
        finally:
            process.kill()
    assert process.returncode == (130 if ending == "SIGINT" else -9)


def test_a_cluster_solves_a_game_whose_file_it_lacks(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "heap.py").write_text(NIM)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(
        n_workers=1, env={"XDG_CACHE_HOME": str(tmp_path)}, **options
    ) as local:
        monkeypatch.chdir(tmp_path)  # which the worker does not follow
        lines = "take 1\ntake 3\ntake 9\ntake 2\n"
        done = solve_file("heap.py:Nim", lines, "--scheduler", local.scheduler_address)
    assert [r["outcome"] for r in records(done)] == ["win", "loss", "win"]
    assert "<stdin>:3:1: move 1" in done.stderr


def test_a_scheduler_that_does_not_answer(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        done = run("solve", "tictactoe", "--scheduler", f"127.0.0.1:{ours.getsockname()[1]}")
    assert done.exit_code == 2
    assert "cannot reach a Dask scheduler" in done.stderr
    assert "unknown address scheme" in run("solve", "tictactoe", "--scheduler", "a://b").stderr


@pytest.fixture
def waiting():
    """A cluster with no workers, and a `solve` that has said that it waits for one."""
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    with distributed.LocalCluster(n_workers=0, processes=False, protocol="tcp", **options) as local:
        script = (
            "import runpy; from pysearch.cli.solving import cluster; cluster.CONNECT_SECONDS = 3;"
            "runpy.run_module('pysearch', run_name='__main__')"
        )
        words = "solve", "tictactoe", "a1", "--scheduler", local.scheduler_address
        with subprocess.Popen(
            [sys.executable, "-c", script, *words], text=True, **pipes
        ) as process:
            try:
                assert "has no workers; waiting" in process.stderr.readline()
                yield local, process
            finally:
                process.kill()


def test_a_cluster_without_workers_is_waited_for_aloud(waiting):
    local, process = waiting
    local.scale(1)
    assert process.communicate(timeout=120) == ("a1: O to move, draw, best move b2\n", "")


def test_a_lost_scheduler_is_one_line(waiting):
    local, process = waiting
    address = local.scheduler_address
    local.close()
    assert process.communicate(timeout=120) == (
        "",
        f"error: lost the Dask scheduler at {address!r}\n",
    )
    assert process.returncode == 2
