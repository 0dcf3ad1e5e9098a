"""Each `console`, `pycon`, `python` and `hy` example in the docs runs, and prints what it shows."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^```(console|pycon|python|hy)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def run_console(block, env):
    for command, shown in re.findall(
        r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE
    ):
        output = subprocess.run(
            ["bash", "-c", f"exec 2>&1; {command}"],
            env=env,
            input="",
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ).stdout
        output = re.sub(r"(?m)^.*This happens once.*\n", "", output)  # said only the first time
        assert doctest.OutputChecker().check_output(shown, output, FLAGS), f"$ {command}\n{output}"


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for bash")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    text = page.read_text(encoding="utf-8")
    for peer in re.findall(
        r"easyAI|pyspiel|distributed", "".join(b for _, b in BLOCK.findall(text))
    ):
        pytest.importorskip(peer)
    for folder in "fixtures", "examples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    path = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.path.dirname(sys.executable), os.environ["PATH"]]
    )
    env = {**os.environ, "PATH": path, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}
    namespace = {"__name__": "__main__"}
    for kind, block in BLOCK.findall(text):
        if kind == "console":
            run_console(block, env)
        elif kind == "python":
            exec(block, namespace)
        elif kind == "hy":
            subprocess.run([sys.executable, "-m", "hy", "-c", block], env=env, check=True)
        else:
            test = doctest.DocTestParser().get_doctest(block, namespace, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            namespace = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)`+.*?`+", "", page.read_text(encoding="utf-8"))
    for target in re.findall(r"\]\((?!https?:)([^)#\s]+)", prose):
        assert (page.parent / target).exists(), target


def test_the_readmes_first_command_prints_what_it_shows(cli):
    readme = PAGES[0].read_text(encoding="utf-8")
    words, shown = re.search(r"(?s)&& pysearch (.*?)\n```\n\n```text\n(.*?)```", readme).groups()
    assert doctest.OutputChecker().check_output(shown, cli(*words.split(), cwd=ROOT).stdout, FLAGS)
