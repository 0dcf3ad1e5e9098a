"""The Exercises tab's request. A seed gives the tree that `pysearch exercise` gives for it."""

from pysearch.render.page import panel_data
from pysearch.site.browser.options import Options, conventions, maximizing
from pysearch.trees.exercises.hill_climbing import Request, exercises
from pysearch.trees.record import Record


def exercise(seed: int, options: Options) -> dict[str, object]:
    request = Request(
        branching=int(options.get("branching", 2)),
        depth=int(options.get("depth", 3)),
        ragged=options.get("ragged") == "yes",
        deep_cut=options.get("feature") == "deep-cut",
        tie=options.get("feature") == "tie",
        maximizing=maximizing(options),
        conventions=conventions(options),
        levels=("max", "chance", "min") if options.get("kind") == "chance" else (),
        players=3 if options.get("kind") == "players" else None,
    )
    [tree] = exercises(request, 1, seed)
    title, rules = f"Exercise {seed}", request.conventions
    record = Record(tree, request.maximizing, conventions=rules, title=title, fold=False)
    return {"tree": panel_data(record)}
