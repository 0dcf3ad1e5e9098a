"""What a student finds on a first visit: example trees, and an empty solution to fill in."""

from pysearch.grading import Assignment
from pysearch.site.browser.trees import Draft

EXAMPLES = [
    Draft(title=title, text=text, options=options)
    for title, text, options in [
        ("Alpha-beta", "((3 12 8)\n (2 4 6)\n (14 5 2))", {}),
        ("A deep cut", "(5\n (((3 9) (7 8))\n  ((2 6) (1 4))))", {}),
        ("Names and moves", "(A :moves (left right)\n (B 4 9)\n (C 1 7))", {}),
        ("Chance", "((chance :p (9/10 1/10)\n  (2 2) (3 3))\n (chance (1 1) (4 4)))", {}),
        ("Three players", "(((1 2 6) (4 2 3))\n ((6 1 2) (7 4 1)))", {"players": "3"}),
        ("An unknown leaf", "((3 5)\n (? 4 8))", {}),
    ]
]
ARGUMENTS = {"tree": "[[3, 12], [2, 4]]", "alpha": "-999", "beta": "999"}


def starters(assignment: Assignment) -> dict[str, dict[str, str]]:
    """For each language's suffix, the assignment's functions with no bodies, and a call of one."""
    names, arguments = list(assignment.names.values()), assignment.arguments
    task = f"Return the {' and the '.join(assignment.returns)}".replace("leaves", "leaves read")
    task += ", as a list." if len(assignment.returns) > 1 else "."
    task += f" Count the leaves read in {assignment.counter}." if assignment.counter else ""
    given = [ARGUMENTS[argument] for argument in arguments]
    hy_call = f"({names[0]} {' '.join(given)})".replace(",", "")
    lisp_call = hy_call.replace("[", "'(", 1).replace("[", "(").replace("]", ")")
    spaced, pythonic = " ".join(arguments), [name.replace("-", "_") for name in names]
    return {
        "lsp": {
            "text": f";; {task}\n" + "".join(f"\n(defun {n} ({spaced})\n  nil)\n" for n in names),
            "expression": lisp_call,
        },
        "hy": {
            "text": f";; {task}\n" + "".join(f"\n(defn {n} [{spaced}]\n  None)\n" for n in names),
            "expression": hy_call,
        },
        "py": {
            "text": f"# {task}\n"
            + "\n".join(f"\ndef {n}({', '.join(arguments)}):\n    pass\n" for n in pythonic),
            "expression": f"{pythonic[0]}({', '.join(given)})",
        },
    }
