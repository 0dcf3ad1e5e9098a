"""The playground in real browsers. PYSEARCH_PYODIDE names the folder of Pyodide's npm package.

Python takes seconds to start, so each test is a long visit.
"""

import json
import os
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

import pysearch
from pysearch.grading import Assignment
from pysearch.site.build import build
from pysearch.site.server import server
from tests import browsers
from tests.browsers import PATIENCE, expect, phone, press

FIXTURES = Path(__file__).parents[2] / "fixtures"
SOLUTIONS = FIXTURES / "solutions"
SLOW = {"timeout": PATIENCE * 1000}
PYTHON = """
def maximin(tree, alpha, beta, sign=1):
    if not isinstance(tree, list):
        return [tree, 1]
    best, leaves = float("-inf"), 0
    for child in tree:
        value, read = maximin(child, -beta, -max(alpha, best), -sign)
        best, leaves = max(best, sign * value), leaves + read
        if best >= beta:
            break
    return [sign * best, leaves]

def minimax(tree, alpha, beta):
    return maximin(tree, -beta, -alpha, -1)
"""


@pytest.fixture(scope="module")
def address():
    if "PYSEARCH_PYODIDE" not in os.environ:
        pytest.skip("PYSEARCH_PYODIDE does not name the folder of Pyodide's npm package")
    trees = pysearch.load_trees(FIXTURES / "cs161.lsp")
    with server(build(trees, Assignment(), Path(os.environ["PYSEARCH_PYODIDE"])), 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}/"
        running.shutdown()


@pytest.fixture(scope="module")
def browser(address):
    with browsers.chromium() as chromium:
        yield chromium


@pytest.fixture
def visit(browser, address):
    """A new visitor. The site must raise no error, send nothing, and ask no other host."""

    @contextmanager
    def visiting(**device):
        faults, requests = [], []
        with browser.new_context(**device) as context:
            context.set_default_timeout(PATIENCE * 1000)
            context.on("request", lambda request: requests.append((request.method, request.url)))
            page = context.new_page()
            page.on("pageerror", faults.append)
            yield page
        assert not faults
        assert all(method == "GET" and url.startswith(address) for method, url in requests)

    return visiting


def write(page, label, text):
    page.get_by_label(label, exact=True).click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def answers(page, text):
    expect(page.locator(".answer-line")).to_contain_text(text, **SLOW)


def says(page, text):
    expect(page.locator(".status")).to_contain_text(text, **SLOW)


def drop(page, path):
    """Drag a file in from the desktop."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 150, "y": 150, "data": data})


def test_the_example_works_before_python_and_a_failure_to_load_is_told(visit, address):
    with visit() as page:
        held = []
        page.context.route("**/*.wasm", lambda route: held.append(route))
        page.goto(address)
        press(page, "Next cut")
        expect(page.locator(".reason")).to_contain_text("MIN node C already has 2")
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.get_by_text("Nothing that you write leaves this browser.")).to_be_visible()
        while not held:
            page.wait_for_timeout(50)
        held[0].fulfill(status=404)
        expect(page.get_by_role("alert")).to_contain_text("Python did not load")


def test_a_students_trees_from_one_day_to_the_next(visit, address, tmp_path):
    with visit() as page:
        page.goto(address)
        text = page.get_by_label("The tree as text")
        answers(page, "The value is 3, with 7 of 9 leaves read.")
        expect(page.get_by_role("progressbar")).to_be_hidden()

        write(page, "The tree as text", "((1 2)\n (3 oops))")
        expect(page.locator("#tree .error")).to_contain_text("Line 2: a leaf is not a number")
        expect(page.locator(".fault")).to_have_text("o")
        write(page, "The tree as text", 'tree = ["A<img src=x onerror=fail()>", [4, 9], [1, 7]]')
        answers(page, "The value is 4, with 3 of 4")
        expect(page.locator(".canvas")).to_contain_text("<img src")
        page.get_by_label("First to move").select_option("min")
        answers(page, "The value is 7, with 4 of 4")
        page.get_by_label("First to move").select_option("max")

        write(page, "The tree as text", "[[4, 9], [1, 7]]")
        press(page, "Edit")
        press(page, "Edit the leaf 1 under C")
        page.keyboard.type("65")
        expect(text).to_have_text("((4 9) (65 7))")
        answers(page, "The value is 7, with 4 of 4")
        press(page, "Add sibling")
        expect(text).to_have_text("((4 9) (65 0 7))")
        page.get_by_role("button", name="Edit node B").press("Enter")
        page.keyboard.press("Enter")
        expect(text).to_have_text("((max 4 9) (65 0 7))")
        answers(page, "The value is 9, with 4 of 5")
        press(page, "Remove")
        expect(text).to_have_text("((65 0 7))")
        press(page, "Undo")
        answers(page, "The value is 9, with 4 of 5")

        with page.expect_download() as saved:
            press(page, "Save PNG")
        assert saved.value.path().read_bytes().startswith(b"\x89PNG")
        with page.expect_download() as saved:
            press(page, "Save SVG")
        assert "The value is 9" in saved.value.path().read_text(encoding="utf-8")

        handout = tmp_path / "handout.txt"
        handout.write_text((FIXTURES / "handout.txt").read_text("utf-8"), encoding="utf-16")
        drop(page, handout)
        page.locator(".names select").select_option("across-pages")
        answers(page, "The value is 8, with 9 of 11")
        expect(page.locator(".notices")).to_contain_text("skipped page headers")
        press(page, "Share")
        link = page.locator("#link input").input_value()
        press(page, "Close")
        assert "defconstant" not in link

        page.reload()
        answers(page, "The value is 8, with 9 of 11")
        library = page.get_by_label("Examples and your trees")
        library.select_option(label="tree33")
        answers(page, "The value is 21, with 15 of 27")
        page.goto(link)
        answers(page, "The value is 8, with 9 of 11")
        library.select_option(label="((max 4 9) (65 0 7))")
        answers(page, "The value is 9, with 4 of 5")

        for line in (FIXTURES / "links/version1.txt").read_text("utf-8").splitlines()[1:]:
            fragment, setting, outcome = line.split("\t")
            page.goto(address + fragment)
            answers(page, outcome)
            expect(page.locator(".setting")).to_contain_text(setting)
        page.goto(address + "#v=2&tree=(1+2)")
        expect(page.get_by_role("alert")).to_contain_text("newer playground")


def test_exercises_on_a_phone_in_the_dark(visit, address):
    with visit(color_scheme="dark", **phone(360, 640)) as page:
        page.goto(address)
        for name in "Solution", "Tree", "Exercises", "Play":
            expect(page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Exercises").tap()
        tab = page.locator("#exercises")
        tab.get_by_label("Value of A").tap()
        page.keyboard.type("1000")
        tab.get_by_role("button", name="Check").tap()
        expect(tab.locator(".verdict")).to_contain_text("First mistake")
        assert page.evaluate("document.documentElement.scrollWidth") == 360

        title = tab.locator(".title").inner_text()
        page.reload()
        expect(tab.get_by_label("Value of A")).to_have_value("1000", **SLOW)
        expect(tab.locator(".title")).to_have_text(title)
        tab.get_by_label("Must have").select_option("deep-cut")
        expect(tab.locator(".error")).to_contain_text("a deep cut needs a depth of at least 4")
        tab.get_by_label("Depth").select_option("4")
        tab.get_by_role("button", name="New exercise").tap()
        expect(tab.get_by_role("checkbox")).to_have_count(30)
        expect(tab.get_by_label("Value of A")).to_have_value("")


def test_a_solution_is_run_checked_and_stopped(visit, address, cli):
    with visit() as page:
        page.goto(address)
        drop(page, wrong := SOLUTIONS / "wrong/ties.lsp")
        expect(page.get_by_label("Your solution")).to_contain_text("after a tie", **SLOW)
        page.get_by_label("An expression").fill("(maximin tree33 -999 999)")
        press(page, "Run")
        says(page, "Done.")
        expect(page.locator(".console")).to_have_text("(21 15)")

        report = json.loads(cli("check", wrong, "--json").stdout)
        press(page, "Check")
        says(page, f"failed, score {report['score']:.0%}")
        expect(page.locator(".diagnosis")).to_have_text(report["diagnosis"])
        press(page, "Draw this tree")
        example = report["counterexample"]
        expect(page.get_by_label("The tree as text")).to_have_text(example["tree"])
        answers(page, "{}, with {} of".format(*example["expected"]))

        press(page, "Solution")
        write(page, "Your solution", endless := '(princ "<b>begun</b>") (terpri) (loop)')
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".console")).to_have_text("<b>begun</b>")
        press(page, "Stop")
        says(page, "Stopped")
        expect(page.get_by_label("Your solution")).to_have_text(endless)

        write(page, "Your solution", "(defun maximin (tree a b)\n  (+ 1 (maximin tree a b)))")
        expect(page.locator("#solution .cm-matchingBracket")).to_have_text(["(", ")"])
        press(page, "Run")
        expect(page.locator(".faulty")).to_contain_text("(+ 1", **SLOW)

        write(page, "Your solution", "(defun f (n) (length (make-list n)))")
        page.get_by_label("An expression").fill("(f 50000)")
        press(page, "Run")
        says(page, "The browser's stack ran out")

        page.get_by_label("Language").select_option("py")
        write(page, "Your solution", PYTHON)
        page.keyboard.press("Control+Enter")
        says(page, "solution.py: passed all")
        page.reload()
        expect(page.get_by_label("Your solution")).to_contain_text("return [sign * best, leaves]")


def test_in_firefox(address, tmp_path):
    with browsers.firefox(tmp_path) as firefox:
        firefox.go(address + "#v=1&tree=((4+9)+(1+7))")
        firefox.wait_for(".answer-line", "The value is 4, with 3 of 4")
        firefox.click("[data-enter=edit]")
        firefox.click("[aria-label='Edit node B']", pointer="touch")
        firefox.click("[data-do=max]")
        firefox.wait_for(".answer-line", "The value is 9")
        firefox.click("nav [value=solution]")
        firefox.type("[type=file]", str(SOLUTIONS / "right/negamax.lsp"))
        firefox.wait_for("#solution .editor", "negamax")
        firefox.click(".check")
        firefox.wait_for(".status", "passed all")
