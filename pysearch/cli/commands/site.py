"""`pysearch site`: a playground for the browser, as static files."""

from pathlib import Path

import click

from lisp.reader.source import printable
from pysearch.cli.console import notice
from pysearch.cli.outputs import write_outputs
from pysearch.errors import Error
from pysearch.grading import Assignment
from pysearch.site.build import SIGNATURE, build
from pysearch.site.pyodide import VERSION
from pysearch.site.server import server
from pysearch.trees.loading import FORMS, load_trees


@click.command("site", epilog="Example: pysearch site playground --trees assignment5.txt --serve")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--trees", "sources", metavar="FILE", multiple=True, help="Your trees. May repeat.")
@click.option(
    "--players", type=click.IntRange(1, 100), metavar="N", help="Their leaves are N payoffs."
)
@click.option("--assignment", metavar="FILE", help="Check solutions against your assignment.")
@click.option(
    "--pyodide",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="PATH",
    help=f"Copy Pyodide {VERSION} in from its npm package, and use no CDN.",
)
@click.option("--serve", is_flag=True, help="Then show the site on this computer, until Ctrl-C.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="For --serve."
)
@click.option("--force", is_flag=True, help="Replace files that are not an earlier site's.")
def command(
    folder: Path,
    sources: tuple[str, ...],
    players: int | None,
    assignment: str | None,
    pyodide: Path | None,
    serve: bool,
    port: int,
    force: bool,
) -> None:
    """Write a playground that students use in a browser.

    They draw and step through trees there, practise, and run and check their solutions, with
    nothing installed. Put DIR on any web host.
    """
    trees = {}
    for source in sources:
        if not (found := load_trees(source, players=players)):
            raise Error(f"found no trees in {printable(source)}; {FORMS}")
        for name, tree in found.items():
            trees[f"{Path(source).name}:{name}" if name in trees else name] = tree
    files = build(trees, Assignment.load(assignment) if assignment else Assignment(), pyodide)
    outputs = {folder / name: data for name, data in files.items()}
    index = folder / "index.html"
    if not (force or (index.is_file() and SIGNATURE in index.read_bytes())):
        for path in filter(Path.exists, outputs):
            advice = "choose another folder, or replace it with --force"
            raise Error(f"{printable(str(path))} is not part of an earlier site; {advice}")
    for path in outputs:
        path.parent.mkdir(parents=True, exist_ok=True)
    write_outputs(outputs, [*sources, *filter(None, [assignment])], force=True)
    notice(f"wrote the site in {printable(str(folder))}")
    if serve:
        with server(files, port) as running:
            notice(f"open http://127.0.0.1:{running.server_port}/ in a browser; Ctrl-C stops")
            running.serve_forever()
