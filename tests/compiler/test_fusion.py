"""A generator that is fused into what consumes it still runs only once."""

from tests.compiler.calling import compile_function
from tests.compiler.comparing import module_from, outcome

USES = [
    "list(it.islice(S, 2))",
    "[x for x in it.islice(S, 1, 3)]",
    "list(zip([7, 8, 9], S))",
    "list(zip(S, [1, 2, 3], S))",
    "list(it.product(S, repeat=2))",
    "list(it.zip_longest([1], S))",
    "list(it.pairwise(S))",
    "list(it.compress(S, S))",
    "[k for k, _ in it.groupby(S)]",
]


def test_a_generator_is_not_started_afresh_for_each_item():
    rows = [use.replace("S", source) for use in USES for source in ("d", "(k for k in d)")]
    functions = "".join(f"def row_{n}(d): return {row}\n" for n, row in enumerate(rows))
    choice = "".join(f"    if n == {n}: return row_{n}(d)\n" for n in range(len(rows)))
    run = module_from(f"import itertools as it\n{functions}def run(n, d):\n{choice}").run
    calls = [(n, {0: 1, 1: 2, 2: 3}) for n in range(len(rows))]
    compiled = compile_function(run, samples=calls * 3, examples=calls)
    assert [outcome(compiled, call) for call in calls] == [outcome(run, call) for call in calls]
