import json
import re

import pytest
from click.testing import CliRunner

import pysearch
from pysearch.cli import main

SHAPE = "exercise", "--branching", 3, "--depth", 4


def test_the_source_loads_and_the_key_answers_it(cli, tmp_path):
    wishes = "--count", 3, "--ragged", "--tie", "--deep-cut", "--cuts", 5, "--first", "min"
    done = cli(*SHAPE, *wishes, "--seed", 1, "--key", tmp_path / "key.json")
    assert "value" not in done.stdout
    (tmp_path / "sheet.lsp").write_text(done.stdout)
    trees = pysearch.load_trees(tmp_path / "sheet.lsp")
    key = [json.loads(line) for line in (tmp_path / "key.json").read_text().splitlines()]
    assert list(trees) == ["exercise1", "exercise2", "exercise3"] == [k["name"] for k in key]
    for tree, answer in zip(trees.values(), key, strict=True):
        assert pysearch.minimax(tree) == (answer["value"], answer["leaves"])

    done = cli(*SHAPE, *wishes, "--seed", 1, "--key", tmp_path / "key.lsp", "--json")
    assert [json.loads(line)["tree"] for line in done.stdout.splitlines()] == [*trees.values()]
    assert pysearch.load_trees(tmp_path / "key.lsp") == trees
    assert (tmp_path / "key.lsp").read_bytes().isascii()


@pytest.mark.parametrize("suffix", ["svg", "tex", "html", "txt"])
def test_the_reported_seed_makes_the_same_blank_sheet(cli, tmp_path, suffix):
    first, second, key = (tmp_path / f"{name}.{suffix}" for name in ("first", "second", "key"))
    seed = re.search(r"--seed (\d+)", cli(*SHAPE, "--count", 2, "-o", first).stderr)[1]
    cli(*SHAPE, "--count", 2, "-o", second, "--key", key, "--seed", seed)
    assert first.read_bytes() == second.read_bytes()
    assert b"The value is" in key.read_bytes()
    assert b"The value is" not in first.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--cuts", 21, "-o", "a.svg"], "the most is 20"),
        (["-o", "a.svg", "--key", "./a.svg"], "different files"),
        (["-o", "a.gif", "--key", "b.svg"], "end its name in"),
        (["--depth", 7, "-o", "a.tex", "--key", "b.txt"], "limit is 2,000"),
    ],
)
def test_a_refusal_writes_nothing(cli, tmp_path, arguments, message):
    done = cli(*SHAPE, *arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_solution_is_replaced_only_by_force_and_a_source_never(cli, tmp_path):
    (homework := tmp_path / "hw5.lsp").write_text(code := "(setq mine '(1 2))")
    done = cli(*SHAPE, "-o", homework, "--key", "key.txt", cwd=tmp_path)
    assert "holds code" in done.stderr
    assert "is an input" in cli("exercise", homework, "--key", homework, "--force").stderr
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(homework, code)]
    cli(*SHAPE, "-o", homework, "--force")
    assert "exercise1" in homework.read_text()


def test_a_sheet_of_ones_own_trees_states_its_rules(cli, tmp_path):
    (tmp_path / "own.lsp").write_text("(setq |quiz 1| '(A (B 3 9) (C 2 4)) open '(1 ?))")
    cli("exercise", "own.lsp", "-o", "sheet.lsp", "--key", "key.txt", cwd=tmp_path)
    sheet = " ".join((tmp_path / "sheet.lsp").read_text().replace(";;", "").split())
    for rule in (
        "MAX moves first",
        "left to right",
        "Ties cut",
        "as they are on entry",
        "each range",
    ):
        assert rule in sheet
    assert pysearch.load_trees(tmp_path / "sheet.lsp") == pysearch.load_trees(tmp_path / "own.lsp")
    key = (tmp_path / "key.txt").read_text(encoding="utf-8")
    assert "The value is 3, with 3 of 4" in key
    assert "? ≤ 1" in key


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--levels", "max,chance,min", "--range", 0, 9],
        ["--players", 3, "--sum", 9, "--order", "right"],
    ],
)
def test_every_tree_reads_the_leaves_asked_for(cli, options):
    wishes = "--branching", 3, "--depth", 3, "--count", 4, "--leaves-read", 18, "--seed", 5
    source = cli("exercise", *wishes, *options).stdout
    answers = cli("search", "-", "--json", *options, input=source).stdout.splitlines()
    assert [json.loads(line)["maximin"][1] for line in answers] == [18] * 4


def test_a_students_sheet_does_not_change_when_another_joins(cli, tmp_path):
    made = []
    for week, rows in enumerate([["Li Wei,2", "<Al>,3"], ["Bo,1", "<Al>,3", "Li Wei,2"]]):
        (folder := tmp_path / str(week)).mkdir()
        (folder / "class.csv").write_text("\n".join(["Name,ID", *rows]))
        files = "-o", "quiz.svg", "--key", "key.json"
        cli(*SHAPE, "--roster", "class.csv", "--seed", 4, *files, cwd=folder)
        made.append({path.name: path.read_text("utf-8") for path in folder.glob("*.svg")})
    assert sorted(made[1]) == ["quiz-al-3.svg", "quiz-bo-1.svg", "quiz-li-wei-2.svg"]
    assert made[0].items() < made[1].items()
    assert "&lt;Al&gt; (3): exercise1" in made[0]["quiz-al-3.svg"]
    key = [json.loads(line) for line in (folder / "key.json").read_text().splitlines()]
    assert key[0]["title"] == "Bo (1): exercise1"
    assert len({json.dumps(answer["events"]) for answer in key}) == 3


def test_many_exercises_make_pages(cli, tmp_path):
    wishes = "--branching", 2, "--depth", 2, "--count", 7, "--seed", 1
    cli("exercise", *wishes, "-o", "sheet.svg", "--key", "key.pdf", cwd=tmp_path)
    pages = [path.read_text("utf-8") for path in tmp_path.glob("sheet*.svg")]
    assert (tmp_path / "sheet-page-2.svg").exists()
    assert sum(page.count('class="title"') for page in pages) == 7
    assert all(int(re.search(r'height="(\d+)"', page)[1]) <= 960 for page in pages)
    assert len(re.findall(rb"/Type\s*/Page\b", (tmp_path / "key.pdf").read_bytes())) > 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*SHAPE, "--leaves-read", 16], "from 17 to 81"),
        ([*SHAPE, "--no-pruning", "--tie"], "without pruning"),
        ([*SHAPE, "--players", 3, "--cuts", 1], "without the payoffs' sum"),
        ([*SHAPE, "--practice"], "only a page"),
        (["exercise", "(1 2)", "--seed", 0], "--seed is for fresh trees"),
        (["exercise", "--depth", 2], "Give --branching and --depth"),
    ],
)
def test_requests_that_make_no_sense(arguments, message):
    result = CliRunner().invoke(main, [*map(str, arguments)])
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    ("options", "tree"),
    [
        (
            "--levels max,chance --range 0 9",
            "(max (chance :p (1/5 4/5) 4 8) (chance :p (3/5 2/5) 4 0))",
        ),
        ("--players 3 --sum 9", "(((2 5 2) (3 1 5)) ((0 8 1) (5 0 4)))"),
        ("--roster class.csv", [[20, 19], [6, 16]]),
    ],
)
def test_a_seed_keeps_its_sheet_from_one_release_to_the_next(cli, tmp_path, options, tree):
    (tmp_path / "class.csv").write_text("Name,ID\nLi Wei,204\n")
    wishes = f"exercise --branching 2 --depth 2 --seed 1 --json {options}".split()
    assert json.loads(cli(*wishes, cwd=tmp_path).stdout)["tree"] == tree
