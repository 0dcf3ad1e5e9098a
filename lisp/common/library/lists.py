"""Conses, and the lists and trees made of them."""

from itertools import product

from lisp.common.library.equality import eql
from lisp.common.runtime.data import (
    SHORT,
    T,
    Value,
    WrongType,
    expect,
    from_items,
    items,
    natural,
    size,
    split,
    truth,
)
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import function, setter

_ORDINALS = ["SECOND", "THIRD", "FOURTH", "FIFTH", "SIXTH", "SEVENTH", "EIGHTH", "NINTH", "TENTH"]


def a_list(value: Value) -> Value:
    return value if value is None else expect(value, list, "a list")


@function("CAR FIRST %HEAD")
def car(cell: Value) -> Value:
    return cell[0] if type(cell) is list else a_list(cell)


@function("CDR REST %TAIL")
def cdr(cell: Value) -> Value:
    return cell[1] if type(cell) is list else a_list(cell)


@setter("CAR FIRST")
def set_car(new: Value, cell: Value) -> Value:
    expect(cell, list, "a cons")[0] = new
    return new


@setter("CDR REST")
def set_cdr(new: Value, cell: Value) -> Value:
    expect(cell, list, "a cons")[1] = new
    return new


def _define_accessor(name: str, path: str) -> None:
    """Define a composition of CAR and CDR, whose letters apply from the right."""
    *steps, end = ["AD".index(letter) for letter in reversed(path)]

    def holder(cell: Value) -> Value:
        for step in steps:
            cell = a_list(cell) and cell[step]
        return cell

    function(name)(lambda cell: (cdr if end else car)(holder(cell)))
    setter(name)(lambda new, cell: (set_cdr if end else set_car)(new, holder(cell)))


for _path in ["".join(letters) for n in (2, 3, 4) for letters in product("AD", repeat=n)]:
    _define_accessor(f"C{_path}R", _path)
for _index, _name in enumerate(_ORDINALS, 1):
    _define_accessor(_name, "A" + "D" * _index)


@function("CONS")
def cons(head: Value, tail: Value) -> Value:
    return [head, tail]


@function("LIST")
def list_(*values: Value) -> Value:
    return from_items(values)


@function("LIST*")
def list_star(first: Value, *others: Value) -> Value:
    *values, tail = first, *others
    return from_items(values, tail)


@function("MAKE-LIST")
def make_list(length: Value, *, initial_element: Value = None) -> Value:
    return from_items([initial_element] * size(length))


@function("RPLACA")
def rplaca(cell: Value, new: Value) -> Value:
    set_car(new, cell)
    return cell


@function("RPLACD")
def rplacd(cell: Value, new: Value) -> Value:
    set_cdr(new, cell)
    return cell


@function("ENDP")
def endp(cell: Value) -> Value:
    return truth(a_list(cell) is None)


@function("NTHCDR")
def nthcdr(index: Value, cell: Value) -> Value:
    if type(index) is not int or index < 0:
        natural(index)
    while index and type(cell) is list:
        index -= 1
        cell = cell[1]
    return a_list(cell) if index else cell


@function("NTH")
def nth(index: Value, cell: Value) -> Value:
    if type(index) is not int or index < 0:
        natural(index)
    try:
        while index and cell is not None:
            cell, index = cell[1], index - 1
        return None if cell is None else cell[0]
    except TypeError:
        return a_list(cell)


@setter("NTH")
def set_nth(new: Value, index: Value, cell: Value) -> Value:
    if type(found := nthcdr(index, cell)) is not list:
        raise WrongType(index, "an index within the list")
    found[0] = new
    return new


@function("LAST")
def last(cell: Value, count: Value = 1) -> Value:
    if count == 1 and type(cell) is list:
        for _ in SHORT:
            if type(cell[1]) is not list:
                return cell
            cell = cell[1]
    return nthcdr(max(len(split(a_list(cell))[0]) - natural(count), 0), cell)


@function("BUTLAST")
def butlast(cell: Value, count: Value = 1) -> Value:
    return from_items(split(a_list(cell))[0][: -natural(count) or None])


@function("NBUTLAST")
def nbutlast(cell: Value, count: Value = 1) -> Value:
    if len(split(a_list(cell))[0]) <= natural(count):
        return None
    last(cell, count + 1)[1] = None
    return cell


@function("%PREPEND")
def prepend(front: Value, back: Value) -> Value:
    """APPEND for two lists."""
    if front is None:
        return back
    start = last = [None, back]
    cell = front
    while type(cell) is list:
        item, cell = cell
        last[1] = last = [item, back]
    if cell is not None:
        items(front)
    return start[1]


@function("APPEND")
def append(*lists: Value) -> Value:
    joined = lists[-1] if lists else None
    for cell in lists[-2::-1]:
        joined = prepend(cell, joined)
    return joined


@function("NCONC")
def nconc(*lists: Value) -> Value:
    joined = lists[-1] if lists else None
    for cell in reversed(lists[:-1]):
        if cell is not None and a_list(cell):
            last(cell)[1], joined = joined, cell
    return joined


@function("REVAPPEND NRECONC")
def revappend(cell: Value, tail: Value) -> Value:
    rest = cell
    for _ in SHORT:
        if type(rest) is not list:
            break
        item, rest = rest
        tail = [item, tail]
    if rest is not None:
        for item in items(cell)[len(SHORT) :]:
            tail = [item, tail]
    return tail


@function("LIST-LENGTH")
def list_length(cell: Value) -> Value:
    try:
        return len(items(cell))
    except ProgramError:  # it is circular
        return None


@function("COPY-LIST")
def copy_list(cell: Value) -> Value:
    parts, end = split(cell)
    return from_items(parts, end) if parts else a_list(cell)


@function("COPY-ALIST")
def copy_alist(cell: Value) -> Value:
    return from_items([[*pair] if type(pair) is list else pair for pair in items(cell)])


@function("COPY-TREE")
def copy_tree(tree: Value) -> Value:
    parts, end = split(tree)
    return from_items([copy_tree(x) if type(x) is list else x for x in parts], end)


@function("LDIFF")
def ldiff(cell: Value, tail: Value) -> Value:
    before = []
    for item in split(a_list(cell))[0]:
        if cell is tail:
            break
        before.append(item)
        cell = cell[1]
    return from_items(before, None if eql(cell, tail) else cell)


@function("TAILP")
def tailp(tail: Value, cell: Value) -> Value:
    while type(cell) is list and cell is not tail:
        cell = cell[1]
    return eql(cell, tail)


@function("ACONS")
def acons(key: Value, value: Value, rest: Value) -> Value:
    return [[key, value], rest]


@function("PAIRLIS")
def pairlis(keys: Value, values: Value, rest: Value = None) -> Value:
    if len(items(keys)) != len(items(values)):
        raise ProgramError("PAIRLIS: the two lists differ in length")
    return from_items(
        [[*pair] for pair in zip(items(keys), items(values), strict=True)][::-1], rest
    )


def _property_cell(plist: Value, indicator: Value) -> Value:
    """The cons that holds an indicator, or NIL."""
    cell = plist
    while cell is not None:
        if type(cell) is not list or type(cell[1]) is not list:
            raise WrongType(plist, "a property list")
        if cell[0] is indicator or (type(indicator) is int and eql(cell[0], indicator)):
            break
        cell = cell[1][1]
    return cell


@function("GETF")
def getf(plist: Value, indicator: Value, default: Value = None) -> Value:
    cell = _property_cell(plist, indicator)
    return cell[1][0] if cell else default


@function("%PUT-PROPERTY")
def put_property(plist: Value, indicator: Value, new: Value) -> Value:
    if cell := _property_cell(plist, indicator):
        cell[1][0] = new
    return plist if cell else [indicator, [new, plist]]


@function("%DROP-PROPERTY")
def drop_property(plist: Value, indicator: Value) -> Value:
    """A cons of whether the property was there, and the list without it."""
    if not (cell := _property_cell(plist, indicator)):
        return [None, plist]
    if cell[1][1] is not None:
        cell[:] = cell[1][1]
    elif cell is plist:
        plist = None
    else:
        last(plist, 3)[1] = None
    return [T, plist]
