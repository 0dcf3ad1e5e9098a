"""Each `console`, `pycon`, `python` and `hy` example in the docs runs, and prints what it shows.

A page's examples run in order, in one folder and one namespace. A command must exit with 0, or
with 2 if it shows an `error:` line. Any other status is stated after it, as in `# exits 1`.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^( *)```(console|pycon|python|hy)\n(.*?)^\1```$", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
SECONDS = 600  # for one command

# What may not be installed, and what an example that needs it looks like.
PEERS = {
    "aima3": r"\baima3\b",
    "chess": r"\b(import|from) chess\b",
    "distributed": r"\bdistributed\b|--scheduler",
    "easyAI": r"\beasyAI\b",
    "pyspiel": r"\bpyspiel\b|\bspiel\.py\b",
}


class Example(NamedTuple):
    kind: str
    text: str
    line: int


def examples_in(text):
    return [
        Example(found[2], dedent(found[3]), text.count("\n", 0, found.start(3)) + 1)
        for found in BLOCK.finditer(text)
    ]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


class Reader:
    """Follows one page's examples, in the current folder."""

    def __init__(self, page):
        self.page, self.namespace, self.lacking = page, {"__name__": "__main__"}, None
        folders = [sysconfig.get_path("scripts"), os.path.dirname(sys.executable)]
        path = os.pathsep.join([*folders, os.environ["PATH"]])
        self.env = {**os.environ, "PATH": path, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}

    def follow(self, example):
        for peer, sign in PEERS.items():
            if re.search(sign, example.text) and not find_spec(peer):
                self.lacking = peer
                pytest.skip(f"it needs {peer}")
        try:
            getattr(self, example.kind)(example)
        except (NameError, AssertionError) as error:
            if self.lacking and "NameError" in repr(error):
                pytest.skip(f"it goes on from an example that needs {self.lacking}")
            raise

    def console(self, example):
        if not shutil.which("bash"):
            pytest.skip("it is written for bash")
        assert example.text.startswith("$ "), "a console example begins with a command"
        for found in COMMAND.finditer(example.text):
            command, shown = found.groups()
            line = example.line + example.text.count("\n", 0, found.start())
            status, output = self.run("bash", "-c", command)
            output = re.sub(r"(?m)^.*This happens once.*\n", "", output)  # said only the first time
            report = f"{self.page}:{line}: $ {command}\nIt printed:\n{output}"
            agrees = doctest.OutputChecker().check_output(shown, output, FLAGS)
            assert agrees, f"{report}The page shows:\n{shown}"
            assert status == status_of(command, shown), f"{report}Its exit status was {status}."

    def hy(self, example):
        status, output = self.run(sys.executable, "-m", "hy", "-c", example.text)
        assert status == 0, f"{self.page}:{example.line}:\n{output}"

    def python(self, example):
        # In a file of its own, so that tracebacks and the compiler can read its source.
        path = Path(f"example_at_line_{example.line}.py").resolve()
        path.write_text("\n" * (example.line - 1) + example.text, encoding="utf-8")
        exec(compile(path.read_bytes(), path, "exec"), self.namespace)

    def pycon(self, example):
        parser, report = doctest.DocTestParser(), []
        test = parser.get_doctest(example.text, {}, self.page, self.page, example.line - 1)
        test.globs = self.namespace
        assert test.examples, "a pycon example has a >>> prompt"
        runner = doctest.DocTestRunner(verbose=False, optionflags=FLAGS)
        if runner.run(test, out=report.append, clear_globs=False).failed:
            raise AssertionError("".join(report))

    def run(self, *words):
        pipes = {"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(words, env=self.env, encoding="utf-8", timeout=SECONDS, **pipes)
        return done.returncode, done.stdout


def status_of(command, shown):
    if stated := re.search(r"# exits (\d+)", command):
        return int(stated[1])
    return 2 if re.search(r"(?m)^error: ", shown) else 0


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples_in(page.read_text("utf-8"))], ids=name_of
)
def test_examples(page, tmp_path, monkeypatch, subtests):
    for folder in "fixtures", "examples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    reader = Reader(name_of(page))
    for example in examples_in(page.read_text("utf-8")):
        with subtests.test(f"{name_of(page)}:{example.line}"):
            reader.follow(example)


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for bash")
@pytest.mark.parametrize(
    ("kind", "text", "complaint"),
    [
        ("console", "$ true\n$ false\n", r"(?s)page.md:3: \$ false.*status was 1"),
        ("console", "$ true # exits 1\n", "status was 0"),
        ("console", "$ echo error: no\nerror: no\n", "status was 0"),
        ("console", "$ echo yes\nno\n", "The page shows"),
        ("console", "echo yes\n", "begins with a command"),
        ("pycon", ">>> 1\n1\n>>> 1\n2\n", '"page.md", line 4'),
        ("pycon", "1 + 1\n", "has a >>> prompt"),
    ],
)
def test_a_wrong_example_fails_and_is_named(kind, text, complaint):
    (example,) = examples_in(f"```{kind}\n{text}```\n")
    with pytest.raises(AssertionError, match=complaint):
        Reader("page.md").follow(example)


def test_only_what_needs_a_missing_peer_is_skipped(monkeypatch):
    monkeypatch.setitem(PEERS, "no_such_peer", "no_such_peer")
    reader = Reader("page.md")
    for text in ">>> from no_such_peer import game\n", ">>> game\n1\n":
        with pytest.raises(pytest.skip.Exception, match="needs no_such_peer"):
            reader.follow(Example("pycon", text, 1))
    with pytest.raises(AssertionError, match="Expected"):
        reader.follow(Example("pycon", ">>> 1\n2\n", 1))


def test_links_lead_somewhere():
    links = [
        (page, target)
        for page in PAGES
        for target in re.findall(
            r"\]\((?!https?:)([^)#\s]+)", re.sub(r"(?s)`+.*?`+", "", page.read_text("utf-8"))
        )
    ]
    assert links
    assert not [f"{name_of(page)}: {to}" for page, to in links if not (page.parent / to).exists()]


def test_the_readmes_first_command_prints_what_it_shows(cli):
    readme = PAGES[0].read_text(encoding="utf-8")
    words, shown = re.search(r"(?s)&& pysearch (.*?)\n```\n\n```text\n(.*?)```", readme).groups()
    done = cli(*words.split(), cwd=ROOT)
    assert done.returncode == 0
    assert doctest.OutputChecker().check_output(shown, done.stdout, FLAGS)
