"""The arguments of a call, and how they are matched to parameters."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..codegen import memory
from ..codegen.control import raises
from ..codegen.emitter import Emitter
from ..codegen.values import Constant, Display, Value
from ..frontend.scopes import Scope
from ..primitives import MISSING
from ..runtime import protocols

Shape = tuple[int, tuple[str, ...], bool, bool]
PLAIN_ONE: Shape = 1, (), False, False
Help = Callable[..., Value]  # calls one of `protocols` with some values


class Arguments(NamedTuple):
    positional: Sequence[Value] = ()
    keywords: Mapping[str, Value] = {}
    spread: Value | None = None  # a tuple of further positional arguments
    mapping: Value | None = None  # a dict, of the call's own, of further keyword arguments

    @property
    def shape(self) -> Shape:
        return len(self.positional), tuple(self.keywords), bool(self.spread), bool(self.mapping)

    @property
    def values(self) -> list[Value]:
        return [*self.positional, *self.keywords.values(), *filter(None, self[2:])]

    @classmethod
    def of(cls, shape: Shape, values: Sequence[Value]) -> "Arguments":
        count, names, *present = shape
        keywords = dict(zip(names, values[count:], strict=False))
        rest = iter(values[count + len(names) :])
        return cls(values[:count], keywords, *(next(rest) if each else None for each in present))

    def after(self, *first: Value) -> "Arguments":
        return self._replace(positional=[*first, *self.positional])

    def flat(self) -> "Arguments":
        """The same, with no spread if its items are known."""
        if isinstance(self.spread, Display):
            return self._replace(positional=[*self.positional, *self.spread.items], spread=None)
        return self


def bind(
    g: Emitter,
    scope: Scope,
    arguments: Arguments,
    defaults: Mapping[str, Value],
    help: Help,
    empty: Value | None,
) -> list[Value]:
    """A value for each of a scope's parameters, or code that raises TypeError.

    `empty`, if there is one, stands for the dict of a `**` parameter that takes nothing.
    """
    positional, keywords, spread, mapping = arguments.flat()
    signature = scope.arguments
    bound = dict(zip(scope.positional, positional, strict=False))
    extra = positional[len(scope.positional) :]
    named = {each.arg for each in signature.args + signature.kwonlyargs}
    unknown = {name: value for name, value in keywords.items() if name not in named}
    given = {name: value for name, value in keywords.items() if name in named}
    if (
        (extra and not signature.vararg)
        or (unknown and not signature.kwarg)
        or given.keys() & bound
    ):
        g.throw(TypeError)
    rest: Value = Display(g.tags.tuple, extra)
    if spread:
        open_names = scope.positional[len(bound) :]
        room = next((n for n, name in enumerate(open_names) if name in given), None)
        bound |= _take(g, spread, open_names[:room], defaults)
        if signature.vararg and room is None:
            rest = _rest(g, extra, spread, len(open_names))
        else:
            fits = g.compare("ule", memory.size(g, spread), len(open_names[:room]))
            g.require(fits, raises(TypeError))
    if signature.vararg:
        bound[signature.vararg.arg] = rest
    bound |= given
    if mapping:
        for name in filter(named.__contains__, scope.parameters):
            if name in bound:
                help(protocols.no_keyword, mapping, Constant(name))
            else:
                bound[name] = help(
                    protocols.keyword,
                    mapping,
                    Constant(name),
                    defaults.get(name) or Constant(MISSING),
                )
        if not signature.kwarg:
            help(protocols.no_keywords, mapping)
    if signature.kwarg:
        pairs = [Display(g.tags.tuple, [Constant(name), v]) for name, v in unknown.items()]
        made = empty if empty and not pairs and not mapping else help(protocols.dict_of, *pairs)
        bound[signature.kwarg.arg] = help(protocols.merged, made, mapping) if mapping else made
    bound = {**defaults, **bound}
    return [bound.get(name) or g.throw(TypeError) for name in scope.parameters]


def _take(
    g: Emitter, spread: Value, names: Sequence[str], defaults: Mapping[str, Value]
) -> dict[str, Value]:
    count = memory.size(g, spread)
    g.require(
        g.compare("uge", count, sum(name not in defaults for name in names)), raises(TypeError)
    )

    def take(n: int, name: str) -> Value:
        is_given = name not in defaults or g.compare("ugt", count, n)
        return g.choose(is_given, lambda: memory.item(g, spread, n), lambda: defaults[name])

    return {name: take(n, name) for n, name in enumerate(names)}


def _rest(g: Emitter, first: Sequence[Value], spread: Value, taken: int) -> Value:
    if not first and not taken:
        return spread
    count = memory.size(g, spread)
    left = g.select(g.compare("ugt", count, taken), g.add(count, -taken), 0)
    rest = memory.new_sequence(g, g.tags.tuple, g.add(left, len(first)))
    for n, value in enumerate(first):
        memory.fill(g, rest, n, value)
    memory.fill_from(g, rest, len(first), g.real(spread), taken, left)
    return rest
