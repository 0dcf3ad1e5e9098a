import os
import re
import subprocess
import sys

import pytest

import pysearch
from pysearch.games import Connect4, TicTacToe
from tests.cli.playing import run
from tests.games import slow_tictactoe as slow


def play(*arguments, moves="", **options):
    done = run("play", *arguments, input="".join(f"{move}\n" for move in moves.split()), **options)
    assert done.exit_code == 0, done.output
    return done.stdout


def final(output):
    return re.fullmatch(r"Position: (.*)", output.splitlines()[-1])[1].strip('"')


def test_the_last_move_and_the_winning_line_are_marked_without_colour():
    assert play("tictactoe", "-2", moves="a1 b1 c3 c1 b2").endswith(
        "   ┌───┬───┬───┐\n"
        " 3 │ · │ · │*X*│\n"
        "   ├───┼───┼───┤\n"
        " 2 │ · │[X]│ · │\n"
        "   ├───┼───┼───┤\n"
        " 1 │*X*│ O │ O │\n"
        "   └───┴───┴───┘\n"
        "     a   b   c\n"
        "\n"
        "X wins.\n"
        "Position: a1,b1,c3,c1,b2\n"
    )


@pytest.mark.parametrize("charset", ["ascii", "cp1252"])
def test_a_console_without_utf8_gets_ascii(charset):
    output = play("connect4", "1727374", charset=charset)
    assert output.isascii()
    assert "?" not in output
    assert " | .  .  .  .  .  .  O |\n |*X**X**X*[X] .  .  O |\n +------" in output


def test_colour_can_be_forced_and_refused():
    red = "\x1b[1;31m"
    assert red in play("connect4", "4", env={"FORCE_COLOR": "1", "TERM": "xterm"})
    assert red not in play("connect4", "4", env={"FORCE_COLOR": "1", "NO_COLOR": "1"})
    assert "\x1b" not in play("connect4", "4")


def test_points_are_shown_where_they_count_and_decide_a_full_board():
    moves = "a1,a2,b1,b2,c1,c2,d1,e1,d2,e2,a3,b3,c3,d3,e3,a4,b4,d4,c4,e4,b5,a5,d5,c5,e5"
    cells = slow.board_of(TicTacToe.parse(moves, 5))
    assert (slow.owned(cells, "X", 4), slow.owned(cells, "O", 4)) == (1, 0)
    output = play("tictactoe", moves, "-s", 5)
    assert "Points: X 1, O 0" in output
    assert "X wins by 1 point." in output
    assert "Points" not in play("tictactoe", "-s", 4)


def test_a_mistyped_move_asks_again():
    output = play("tictactoe", "-2", moves="b2 b2 z9 \x1b[2J ? A1 quit c3")
    assert "Cannot play 'b2': b2 is already taken." in output
    assert "Cannot play 'z9': the squares are a1 to c3." in output
    assert "\x1b" not in output
    assert final(output) == "b2,a1"


def test_undo_takes_back_the_reply_too_but_not_the_computers_opening():
    assert final(play("tictactoe", moves="a1 undo")) == ""
    assert final(play("tictactoe", "-2", moves="a1 b2 undo")) == "a1"
    output = play("tictactoe", "--first", "computer", moves="undo")
    assert "There is no move to take back." in output
    assert len(final(output)) == 2


def test_a_hint_is_a_best_move_and_is_not_played():
    output = play("connect4", "121212", moves="hint")
    assert "Hint: 1." in output
    assert final(output) == "121212"


def test_a_game_resumes_with_either_side():
    assert final(play("tictactoe", "a1", "--first", "computer")) == "a1,b2"  # the only draw
    assert "You are O." in play("tictactoe", "a1")


def test_equal_moves_vary_unless_a_seed_fixes_them():
    games = [play("tictactoe", "-0") for _ in range(6)]
    assert all("The game is a draw." in game for game in games)
    assert len({*map(final, games)}) > 1
    assert len({final(play("connect4", "-0", "-d", 4, "--seed", 7)) for _ in range(3)}) == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_defaults_draw_4x4(seed):
    assert "The game is a draw." in play("tictactoe", "-s", 4, "-0", "--seed", seed)


def test_perfect_play_lasts_as_long_as_the_solution_says():
    start = "44444433"
    plies = pysearch.solve(Connect4.parse(start)).plies
    assert len(final(play("connect4", start, "-0", "--perfect"))) == len(start) + plies


def test_thinking_is_shown_when_asked_for():
    arguments = "connect4", "--first", "computer", "-d", 4
    assert re.search(r"depth 4 .* nodes .* s +[1-7] ", play(*arguments, "-t"))
    assert "nodes" not in play(*arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tictactoe -2 -0", "only one of"),
        ("connect4 --perfect -d 3", "--perfect has no limit"),
        ("connect4 -s 5", "--size is for tictactoe"),
        ("tictactoe -s 8", "3<=x<=7"),
        ("tictactoe --seconds nan", "not above 0"),
        ("tictactoe -d 1001", "1000"),
        ("tictactoe -n 257", "256"),
        ("tictactoe b2,b2", "move 2, 'b2', is illegal"),
        ("conect4", "did you mean connect4?"),
    ],
)
def test_bad_arguments_are_refused_before_the_game_starts(arguments, message):
    done = run("play", *arguments.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
def test_a_closed_input_ends_the_game():
    command = ["sh", "-c", '"$0" -m pysearch play tictactoe b2 <&-', sys.executable]
    assert final(subprocess.check_output(command, encoding="utf-8")) == "b2"


def terminal(*arguments):
    pexpect = pytest.importorskip("pexpect")
    if not hasattr(pexpect, "spawn"):
        pytest.skip("this system has no pseudo-terminals")
    env = {**os.environ, "TERM": "xterm", "PYTHONUTF8": "1"}
    env.pop("NO_COLOR", None)
    command = ["-m", "pysearch", *arguments]
    return pexpect.spawn(sys.executable, command, env=env, encoding="utf-8", timeout=200)


def test_a_whole_game_through_a_real_terminal():
    game, position = terminal("play", "tictactoe"), TicTacToe()
    while position.moves():
        game.expect_exact(" to move:")
        assert re.search(r"31(;1)?mX", game.before)
        game.sendline(position.square(position.moves()[0]))
        position = position.play(position.moves()[0])
        game.expect(r"plays \x1b\[1m(\w\d)")
        position = position.play(position.move(game.match[1]))
    game.expect(r"wins\..*Position: (\S+)\r")
    assert TicTacToe.parse(game.match[1]) == position
    assert position.result() < 0
    assert game.wait() == 0


def test_ctrl_c_while_it_thinks_still_writes_the_game_out():
    game = terminal("play", "tictactoe", "d4", "-s", "7", "--first", "computer", "--perfect")
    game.expect(r"thinking: [\d,]+ nodes")
    game.sendintr()
    game.expect(r"play tictactoe --size 7 --perfect --first computer d4.*Position: d4\r")
    assert game.wait() == 130


def test_redo_plays_again_what_undo_took_back():
    once = final(play("tictactoe", "--seed", 1, moves="a1 c3"))
    assert final(play("tictactoe", "--seed", 1, moves="a1 c3 undo undo redo redo")) == once
    output = play("tictactoe", "-2", moves="a1 undo b1 redo")
    assert "There is no move to play again." in output
    assert final(output) == "b1"


def test_a_line_can_be_edited_and_completed():
    game = terminal("play", "chess", "-2")
    game.expect_exact("to move:")
    game.send("4\x1b[De\r")  # the left arrow
    game.expect("Black.*to move:")
    game.send("Nf\t")
    game.expect_exact("6")
    game.send("\r")
    game.expect("White.*to move:")
    game.sendeof()
    game.expect_exact("Position: e4,Nf6")


@pytest.mark.parametrize(
    ("arguments", "moves", "ending"),
    [
        (["chess"], "f3 e7e5 g4 qh4", "Black wins by checkmate.\nPosition: f3,e5,g4,Qh4#"),
        (["chess"], "Nf3 Nf6 Ng1 Ng8 " * 2 + "e4", "a draw by repetition."),
        (
            ["chess", "k7/8/8/1Q6/8/8/8/K7 w"],
            "Qb6",
            "stalemate.\nPosition: k7/8/8/1Q6/8/8/8/K7 w - - 0 1 Qb6",
        ),
        (["chess", "k7/8/8/8/8/8/8/KR6 w - - 99 70"], "Rb2", "by the fifty-move rule."),
        (["chess", "k7/1R6/8/8/8/8/8/K7 b"], "Kxb7", "as neither side can mate."),
        (["checkers", "B:W6,15:B1"], "1x19", "Black wins.\nPosition: B:W6,15:B1 1x10x19"),
        (["othello", "e6f4e3f6g5d6e7f5"], "c5", "Black wins by 64 discs."),
        (["othello", "--XO" + "-" * 60 + " O"], "b1", "White wins by 64 discs."),
        (["gomoku", "a1a2b1b2c1c2d1d2"], "e1", "*X**X**X**X*[X]"),
        (["tictactoe", "-XX/OO-/---"], "a3", "X wins.\nPosition: .XX/OO./... a3"),
    ],
)
def test_each_game_is_played_to_its_end_and_can_be_read_back(arguments, moves, ending):
    output = play(*arguments, "-2", moves=moves)
    assert ending in output
    assert final(play(arguments[0], final(output), "-2")) == final(output)


def test_a_person_with_black_has_black_at_the_bottom():
    output = play("chess", "e4", "--human", "black", "-d", 1)
    assert " 8  r  n  b  k  q  b  n  r \n    h  g  f  e  d  c  b  a\n" in output
    assert "\n 4  ·  ·  · [P] ·" in output


def test_a_chess_game_is_saved_even_if_it_is_left(tmp_path):
    play("chess", "-2", "-o", tmp_path / "game.pgn", moves="e4 e5 quit")
    assert (tmp_path / "game.pgn").read_text().endswith('[Result "*"]\n\n1. e4 e5 *\n\n')
