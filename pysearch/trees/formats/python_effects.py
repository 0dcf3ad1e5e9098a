"""What some Python could do to global variables, judged from its syntax tree alone."""

import ast

from pysearch.trees.formats.bindings import Effects

_METHODS = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "update"}
_FUNCTIONS = {"shuffle", "heappush", "heappop", "heapify", "insort"}  # of their first argument
_NEW = ast.List, ast.ListComp, ast.Dict, ast.DictComp, ast.Constant


def effects_of(code: ast.AST) -> Effects:
    """The effects of running a statement, or of calling the function that it defines."""
    effects = Effects()
    stored: dict[ast.AST, str] = {}
    harmless: set[ast.AST] = set()  # the stores that leave a name with a list of its own
    declared: set[str] = set()
    targets: list[ast.expr] = []
    for node in ast.walk(code):
        match node:
            case ast.Name(name, ast.Load()):
                effects.mentioned.add(name)
            case ast.Name(name) | ast.arg(name):
                stored[node] = name
            case ast.Global(names):
                declared.update(names)
            case ast.Assign(names, value) if isinstance(value, _NEW) and len(names) == 1:
                harmless.update(names)
            case ast.AugAssign(target, _, value) if isinstance(target, ast.Name):
                harmless.add(target)
                targets += [target] * (not isinstance(value, ast.Constant))
            case ast.Subscript(target, ctx=ast.Store() | ast.Del()):
                targets.append(target)
            case ast.Attribute(target, name) if name in _METHODS:
                targets.append(target)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [first, *_]):
                targets += [first] * (name in _FUNCTIONS)
    is_function = isinstance(code, ast.FunctionDef | ast.ClassDef)
    local = set(stored.values()) - declared if is_function else set()
    shared = {name for node, name in stored.items() if node not in harmless}
    for target in targets:
        if not isinstance(target, ast.Name) or target.id in local & shared:
            effects.destroys = True
        elif target.id not in local:
            effects.edited.add(target.id)
    effects.mentioned -= local
    effects.assigned = set(stored.values()) - local
    effects.stores = bool(stored or targets)
    return effects
