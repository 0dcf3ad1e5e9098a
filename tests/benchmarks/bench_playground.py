"""The playground in Chromium: its start beside bare Pyodide's, an edit, and a check."""

import os
import shutil
import threading
from functools import partial
from pathlib import Path
from statistics import median

import pysearch
from lisp.reader.printer import show
from lisp.tree import size
from pysearch.grading import Assignment
from pysearch.site.build import build
from pysearch.site.pyodide import FOLDER
from pysearch.site.server import server
from tests.benchmarks.timing import PYSEARCH, ROOT, Fact, Row, best_in_turns, process_seconds

SOLUTIONS = "right/fail-soft", "right/loop", "wrong/ties", "wrong/sentinel"
BARE = {
    "bare.html": b"""<progress></progress><script>
        new Worker("bare.js").onmessage = () => document.body.replaceChildren()
        </script>""",
    "bare.js": f"""importScripts("{FOLDER}pyodide.js");
        loadPyodide({{indexURL: "{FOLDER}"}}).then(() => postMessage(1))""".encode(),
}
# The page's own clock when a condition has come true, and the next frame is drawn.
UNTIL = """condition => new Promise(resolve => {
    const holds = new Function(`return ${condition}`);
    const timer = setInterval(() => holds() && (clearInterval(timer),
        requestAnimationFrame(() => resolve(performance.now() / 1000))), 4) })"""


def until(page, condition):
    return page.evaluate(UNTIL, condition)


def start(browser, address):
    """A first visit, with nothing cached, until the progress bar goes."""
    with browser.new_context(bypass_csp=True) as context:
        page = context.new_page()
        page.goto(address)
        return until(page, "!document.querySelector('progress')?.checkVisibility()")


def timed(page, action, condition):
    began = until(page, "true")
    action()
    return until(page, condition) - began


def edit(page, tree):
    page.get_by_label("The tree as text").press("Control+a")
    shown = f"document.querySelector('.answer-line').textContent.includes('of {tree[1]} leaves')"
    return timed(page, partial(page.keyboard.insert_text, tree[0]), shown)


def check(page, file):
    page.get_by_label("Your solution").press("Control+a")
    page.keyboard.insert_text(file.read_text(encoding="utf-8"))
    done = "!document.querySelector('.report').hidden"
    time = timed(page, partial(page.keyboard.press, "Control+Enter"), done)
    assert ("passed all" in page.locator(".status").inner_text()) == (file.parent.name == "right")
    return time


def run():
    if "PYSEARCH_PYODIDE" not in os.environ or not shutil.which("chromium"):
        yield Fact("the playground", "skipped: it needs chromium and PYSEARCH_PYODIDE")
        return
    from tests.browsers import chromium

    files = build({}, Assignment(), Path(os.environ["PYSEARCH_PYODIDE"]))
    own = sum(len(data) for name, data in files.items() if not name.startswith(FOLDER))
    yield Fact("the site's own files", f"{own / 1e6:.2f} MB")
    with server(files | BARE, 0) as running, chromium() as browser:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{running.server_port}/"
        starts = [partial(start, browser, address + name) for name in ("", "bare.html")]
        ours, bare = best_in_turns(starts, 4)
        yield Row("ready on a first visit", ours, "bare Pyodide", bare, target=1 / 1.5)

        page = browser.new_page(bypass_csp=True)
        page.goto(address)
        until(page, "document.querySelector('.loading').hidden")
        trees = pysearch.load_trees(ROOT / "fixtures/cs161.lsp").values()
        by_size = {size(tree): show(tree) for tree in trees}
        times = [edit(page, (text, leaves)) * 1000 for leaves, text in sorted(by_size.items())]
        spread = f"median {median(times):.0f} ms, most {max(times):.0f} ms"
        yield Fact(f"redrawing the handout's trees, of up to {max(by_size)} leaves", spread)

        page.get_by_role("button", name="Solution").click()
        page.get_by_role("button", name="Run").click()  # so that Python has started
        until(page, "document.querySelector('.stop').disabled")
        for name in SOLUTIONS:
            file = ROOT / f"fixtures/solutions/{name}.lsp"
            command = process_seconds([*PYSEARCH, "check", file], repeat=2, check=False)
            yield Row(f"checking {name}", check(page, file), "the command", command, target=0.25)
        running.shutdown()
