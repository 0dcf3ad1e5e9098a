import json
import re

import pytest

import pysearch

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
