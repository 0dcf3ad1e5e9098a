"""`pysearch site`: what it writes, what it leaves out, and what it refuses."""

import json
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from zipfile import ZipFile

import pytest

from pysearch import Error
from pysearch.site import pyodide

FIXTURES = Path(__file__).parents[2] / "fixtures"
ASSIGNMENT = """
version = 1
title = "CS 1 </title><b>"
trees = ["((987654 1) (2 3))"]
[functions]
max = "max-player"
min = "min-player"
[search]
ties = "keep"
"""


@pytest.fixture(scope="module")
def site(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    solution = (FIXTURES / "solutions/right/negamax.lsp").read_text(encoding="utf-8")
    (folder / "key.lsp").write_text(f"{solution}(defconstant quiz '((11 12) 13))", encoding="utf-8")
    (folder / "hw.toml").write_text(ASSIGNMENT)
    done = cli("site", "www/play", "--trees", "key.lsp", "--assignment", "hw.toml", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "www/play"


def settings_of(site):
    index = (site / "index.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="settings">(.*)</script>', index)[1])


def test_it_is_small_and_gives_nothing_away(site):
    files = {path.name: path.read_bytes() for path in site.iterdir()}
    assert sum(map(len, files.values())) < 4_000_000
    with ZipFile(site / "python.zip") as archive:
        files |= {name: archive.read(name) for name in archive.namelist()}
    assert not [name for name in files if re.search(r"\.lsp$|engine/|cli/|pysearch/compiler", name)]
    for secret in b"987654", b"negamax (", b"(cdr tree)":
        assert not [name for name, data in files.items() if secret in data]
    assert len([name for name in files if "LICEN" in name]) >= 6


def test_it_has_the_courses_trees_and_assignment(site):
    settings = settings_of(site)
    assert settings["library"][1]["drafts"] == [
        {"text": "((11 12) 13)", "title": "quiz", "options": {}}
    ]
    assert "(defun max-player (tree alpha beta)" in settings["starters"]["lsp"]["text"]
    assert settings["example"]["setting"] == "MAX moves first, ties do not cut."
    assert settings["pyodide"] == f"https://cdn.jsdelivr.net/pyodide/v{pyodide.VERSION}/full/"
    assert "<b>" not in (site / "index.html").read_text(encoding="utf-8")


def test_its_python_needs_nothing_else(site, tmp_path):
    with ZipFile(site / "python.zip") as archive:
        archive.extractall(tmp_path)
    parameters = {"text": "", "name": "s.lsp", "assignment": settings_of(site)["assignment"]}
    requests = [
        {"name": "draw", "parameters": {"text": "(chance 1 2)", "options": {}}},
        {"name": "check", "parameters": parameters},
    ]
    script = "import sys; from pysearch.site.browser import respond"
    script += "; print(respond(sys.argv[1]), 'hy' in sys.modules, respond(sys.argv[2]))"
    command = [sys.executable, "-SE", "-c", script, *map(json.dumps, requests)]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert "The value is 3/2" in printed and "MAX-PLAYER" in printed
    assert "} False {" in printed  # Hy would double the time that a tree waits for


def test_it_replaces_an_earlier_site_but_not_someones_home_page(cli, tmp_path):
    (index := tmp_path / "index.html").write_text("mine")
    done = cli("site", tmp_path)
    assert done.returncode == 2 and "--force" in done.stderr
    assert list(tmp_path.iterdir()) == [index] and index.read_text() == "mine"
    assert cli("site", tmp_path, "--force").returncode == cli("site", tmp_path).returncode == 0


def test_another_pyodide_is_refused(tmp_path):
    with pytest.raises(Error, match="is not the npm package"):
        pyodide.copy_of(tmp_path)
    for name in pyodide.FILES:
        (tmp_path / name).write_text('{"version": "0.26.0"}')
    with pytest.raises(Error, match=r"this is Pyodide 0\.26\.0"):
        pyodide.copy_of(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_serving_shows_only_the_site_and_ends_quietly(tmp_path):
    (tmp_path / "grades.txt").write_text("private")
    command = [sys.executable, "-m", "pysearch", "site", tmp_path, "--serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = process.stderr.readline() + process.stderr.readline()
            port = int(re.search(r"127\.0\.0\.1:(\d+)", said)[1])
            for path, status in ("/", 200), ("/site.js?1", 200), ("/grades.txt", 404):
                connection = HTTPConnection("127.0.0.1", port)
                connection.request("GET", path)
                assert connection.getresponse().status == status
                connection.close()
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stderr.read() == ""
