"""Writing the files that `explain`, `exercise` and `analyze` draw."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from lisp.reader.source import printable
from pysearch.cli.console import notice
from pysearch.cli.outputs import check_outputs, write_outputs


def write_files(
    groups: Sequence[Mapping[Path, str | bytes]], inputs: Iterable[str | Path], force: bool
) -> None:
    """Check every file, write them all, and name each group, such as a sheet's pages, in a line."""
    check_outputs([path for group in groups for path in group], [], force=True)  # none twice
    write_outputs({path: data for group in groups for path, data in group.items()}, inputs, force)
    for group in groups:
        first, *others = (printable(str(path)) for path in group)
        more = f", and {len(others)} more: {others[0]} to {others[-1]}" if others[1:] else ""
        notice(f"wrote {first}{more or ''.join(f' and {other}' for other in others)}")


def draw_game(
    position: object,
    depth: int,
    output: Path,
    move_name: Callable[[Any], str] = str,
    inputs: Iterable[str | Path] = (),
    force: bool = False,
) -> None:
    """Write a position's own tree, in the format that the file's name asks for."""
    from pysearch.render import explain

    explanation = explain(position, depth=depth, move_name=move_name)
    write_files([explanation.files(output)], inputs, force)
