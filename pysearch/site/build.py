"""The files of a site."""

from collections.abc import Mapping
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from lisp.tree import AnyTree
from pysearch.errors import Error
from pysearch.grading import Assignment
from pysearch.render import page
from pysearch.site import pyodide
from pysearch.site.archive import archive
from pysearch.site.browser import trees as tree_requests
from pysearch.site.browser.options import options_of
from pysearch.site.samples import EXAMPLES, starters

WEB = Path(__file__).with_name("web")
SCRIPTS = "python", "editor", "options", "editing", "trees", "exercises", "solution", "app"
SIGNATURE = b'<meta name="generator" content="pysearch site">'
MAX_TREES = 1_000_000  # characters


def build(
    trees: Mapping[str, AnyTree], assignment: Assignment, pyodide_package: Path | None = None
) -> dict[str, bytes]:
    """A site with a course's trees and assignment, as the contents of each file by its name."""
    copied = pyodide.copy_of(pyodide_package) if pyodide_package else {}
    files = {
        "site.css": (page.panel_style() + _read("site.css")).encode(),
        "site.js": (page.panel_script() + "\n".join(_read(f"{n}.js") for n in SCRIPTS)).encode(),
        "worker.js": _read("worker.js").encode(),
        "codemirror.js": _read("vendor/codemirror.js").encode(),
        "codemirror.LICENSE.txt": _read("vendor/codemirror.LICENSE.txt").encode(),
        "python.zip": archive(),
    }
    # It ends each address, so that no browser mixes a new site with what it has kept of the old.
    version = sha256(b"".join(files.values())).hexdigest()[:8]
    preamble = f'import * as cm from "./codemirror.js?{version}";\n\n'
    files["site.js"] = preamble.encode() + files["site.js"]
    settings = _course(trees, assignment.public()) | {
        "worker": f"worker.js?{version}",
        "archive": {"url": f"python.zip?{version}", "size": len(files["python.zip"])},
        "pyodide": pyodide.FOLDER if copied else pyodide.CDN,
    }
    index = Template(_read("index.html")).substitute(
        title=escape(assignment.title or "Minimax playground"),
        version=version,
        panel=page.panel_template(),
        settings=page.embedded(settings),
    )
    return files | copied | {"index.html": index.encode()}


def _course(trees: Mapping[str, AnyTree], assignment: Assignment) -> dict[str, object]:
    """What differs from one course to the next, with an example to show while Python loads."""
    drafts = [tree_requests.draft_of(tree, name) for name, tree in trees.items()]
    if sum(len(draft["text"]) for draft in drafts) > MAX_TREES:
        raise Error(f"the trees are over a site's limit of {MAX_TREES:,} characters")
    conventions = options_of(assignment.conventions)
    first = EXAMPLES[0]
    example = tree_requests.draw(first["text"], conventions, title=first["title"])
    return {
        "library": [
            {"label": "Examples", "drafts": EXAMPLES},
            {"label": "Course", "drafts": drafts},
        ],
        "example": example["panels"][0],
        "conventions": conventions,
        "assignment": assignment.toml(),
        "starters": starters(assignment),
    }


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")
