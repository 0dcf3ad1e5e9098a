from tests.cli.playing import records, run


def test_moves_of_one_value_share_a_row():
    output = run("analyze", "tictactoe", "b2,b1").stdout
    assert " 1 │ · │[O]│ · │" in output
    assert "X to move.\n  win in 5 plies  a1, c1, a2, c2, a3, c3\n            draw  b3\n" in output
    assert "Exact" in output


def test_rows_run_from_the_soonest_win_to_the_soonest_loss():
    output = run("analyze", "tictactoe", "a1,a2,b1,b2").stdout
    rows = "     win in 1 ply  c1\n             draw  c2\n  loss in 2 plies  a3, b3, c3\n"
    assert rows in output


def test_json_of_an_exact_analysis():
    [record] = records(run("analyze", "tictactoe", "a1", "--json"))
    assert (record["move"], record["best"], record["exact"]) == ("b2", ["b2"], True)
    losses = dict.fromkeys(["b1", "c1", "a2", "c2", "a3", "b3", "c3"], -100)
    assert record["values"] == {"b2": 0, **losses}
    assert record["line"][0] == "b2"
    assert len(record["line"]) == record["depth"] == 8
    assert record["nodes"] > 0
    assert record["seconds"] > 0


def test_a_depth_gives_estimates_that_threads_do_not_change():
    one, two = (records(run("analyze", "connect4", "-d", 7, "-n", n, "--json"))[0] for n in (1, 2))
    assert (one["depth"], one["exact"], [*one["values"]]) == (7, False, [*"1234567"])
    assert one["values"] == two["values"]
    assert one["values"]["1"] == one["values"]["7"] < one["values"]["4"]


def test_a_finished_game_has_no_moves():
    assert run("analyze", "connect4", "1212121").stdout.endswith("X wins.\n")
    [record] = records(run("analyze", "connect4", "1212121", "--json"))
    assert (record["move"], record["values"], record["value"]) == (None, {}, -1)


def test_chess_is_analysed_in_its_own_notation_and_knows_its_past():
    [record] = records(run("analyze", "chess", "f3 e5 g4", "-d", 1, "--json"))
    assert (record["position"], record["line"], record["value"]) == ("f3,e5,g4", ["Qh4#"], 1)
    shuffled = "7k/8/8/8/8/8/8/KQ6 w Qc1 Kg8 Qb1 Kh8 Qc1 Kg8 Qb1"
    [record] = records(run("analyze", "chess", shuffled, "-d", 1, "--json"))
    assert (record["best"], record["value"]) == (["Kh8"], 0)


def test_the_tree_is_drawn_with_the_moves_names(tmp_path):
    tree = tmp_path / "tree.svg"
    assert "give --depth too" in run("analyze", "tictactoe", "-o", tree).stderr
    assert run("analyze", "tictactoe", "XOX/XO./O..", "-d", 2, "-o", tree).exit_code == 0
    assert all(f">{name}<" in tree.read_text() for name in ("c2", "b1", "c1"))


def test_a_file_of_set_up_positions_is_solved(tmp_path):
    board = "--XO" + "-" * 60
    done = run("solve", "othello", f"{board} O", "-f", "-", "--json", input=f"{board} X 64\n")
    assert [(line["move"], line["value"]) for line in records(done)] == [("b1", 64), ("e1", 64)]
    done = run("solve", "checkers", "-f", "-", input="B:W6,15:B1 # a double jump\n")
    assert done.stdout == "B:W6,15:B1: Black to move, win in 1 ply, best move 1x10x19\n"
