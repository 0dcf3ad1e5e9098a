"""The `match` statement."""

import ast
from collections.abc import Mapping, Sequence
from functools import partial

from ..codegen.control import Join, Point
from ..codegen.dispatch import condition, identical, test
from ..codegen.values import Constant, Value
from ..primitives import MISSING
from ..runtime import protocols
from . import objects, operators
from .arguments import Arguments
from .builtin_functions import is_instance
from .expressions import branch, fork_on, kept
from .frames import Frame, lowers
from .functions import call_helper
from .iteration import unpack

MATCH_THEMSELVES = bool, bytes, dict, float, frozenset, int, list, set, str, tuple


@lowers(ast.Match)
def _match(node: ast.Match, f: Frame) -> None:
    g, done = f.g, Join(f.g)
    subject = kept(g, f.evaluate(node.subject))

    def attempt(case: ast.match_case, failed: Join) -> None:
        _Matcher(f, failed).whole(case.pattern, subject)
        if case.guard:
            yes, no = branch(case.guard, f)
            failed.run(no, lambda: None)
            g.resume(yes)
        f.execute(case.body)

    untried: Point | None = Point(g.block, g.facts)
    for case in node.cases:
        failed = Join(g)
        done.run(untried, partial(attempt, case, failed))
        untried = failed.point()
    done.run(untried, lambda: None)
    done.finish()


class _Matcher:
    """Writes code that goes on if a pattern matches, and otherwise leaves for `failed`."""

    def __init__(self, f: Frame, failed: Join) -> None:
        self.f, self.g, self.failed = f, f.g, failed
        self.captures: dict[str, Value] = {}

    def whole(self, pattern: ast.pattern, subject: Value) -> None:
        self.match(pattern, subject)
        for name, value in self.captures.items():
            self.f.set(name, value)

    def require(self, label: object, value: Value) -> None:
        yes, no = self.g.at((label, "test"), partial(fork_on, self.f, value))
        self.failed.run(no, lambda: None)
        self.g.resume(yes)

    def match(self, pattern: ast.pattern, subject: Value) -> None:
        g = self.g
        g.at(pattern, lambda: self._match(pattern, g.at("subject", lambda: g.observe(subject))))

    def _match(self, pattern: ast.pattern, subject: Value) -> None:
        g = self.g
        match pattern:
            case ast.MatchValue(value):
                equal = operators.binary(g, "eq", subject, self.f.evaluate(value))
                self.require(pattern, g.observe(equal))
            case ast.MatchSingleton(value):
                self.require(pattern, identical(g, subject, Constant(value)))
            case ast.MatchAs() | ast.MatchStar():
                if inner := getattr(pattern, "pattern", None):
                    self.match(inner, subject)
                if pattern.name:
                    self.captures[pattern.name] = subject
            case ast.MatchOr(alternatives):
                self._any(alternatives, subject)
            case ast.MatchSequence(parts):
                self._sequence(parts, subject)
            case ast.MatchMapping():
                self._mapping(pattern, subject)
            case ast.MatchClass():
                self._instance(pattern, subject)

    def _any(self, alternatives: list[ast.pattern], subject: Value) -> None:
        matched = Join(self.g)
        untried: Point | None = Point(self.g.block, self.g.facts)
        for each in alternatives:
            failed = Join(self.g)
            matched.run(untried, partial(_Matcher(self.f, failed).whole, each, subject))
            untried = failed.point()
        self.failed.run(untried, lambda: None)
        matched.finish()

    def _sequence(self, parts: list[ast.pattern], subject: Value) -> None:
        g = self.g

        def is_sequence(cls: type) -> bool:
            return issubclass(cls, Sequence) and not issubclass(cls, str | bytes)

        self.require("kind", test(g, "sequence", subject, lambda tag: is_sequence(tag.cls)))
        star = next((n for n, each in enumerate(parts) if isinstance(each, ast.MatchStar)), None)
        count = g.at("length", lambda: g.observe(operators.length(g, subject)))
        name, needed = ("eq", len(parts)) if star is None else ("ge", len(parts) - 1)
        self.require("length", g.observe(operators.binary(g, name, count, Constant(needed))))
        if star is not None:
            gather = partial(
                call_helper, g, protocols.gathered, subject, Constant(star), Constant(needed - star)
            )
            subject = g.at("star", lambda: g.observe(gather()))
        for part, item in zip(parts, unpack(g, subject, len(parts)), strict=True):
            self.match(part, item)

    def _mapping(self, pattern: ast.MatchMapping, subject: Value) -> None:
        g = self.g
        self.require("kind", test(g, "mapping", subject, lambda t: issubclass(t.cls, Mapping)))
        if pattern.rest:
            g.trap("matches the rest of a mapping, which is not compiled")
        for key, part in zip(pattern.keys, pattern.patterns, strict=True):
            arguments = Arguments([self.f.evaluate(key), Constant(MISSING)])
            self._present(part, g.at(key, partial(objects.send, g, subject, "get", arguments)))

    def _instance(self, pattern: ast.MatchClass, subject: Value) -> None:
        g = self.g
        cls = self.f.evaluate(pattern.cls)
        if not isinstance(cls, Constant):
            g.trap("matches a class that is not a constant")
        self.require("class", is_instance(g, subject, cls))
        positional = pattern.patterns
        names = getattr(cls.value, "__match_args__", None)
        if names is None and len(positional) == 1 and issubclass(cls.value, MATCH_THEMSELVES):
            self.match(positional[0], subject)
            positional = []
        if len(positional) > len(names or ()):
            g.throw(TypeError)
        named = [*(names or ())[: len(positional)], *pattern.kwd_attrs]
        for name, part in zip(named, [*positional, *pattern.kwd_patterns], strict=True):
            read = partial(objects.attribute, g, subject, name, Constant(MISSING))
            self._present(part, g.at((part, "get"), read))

    def _present(self, pattern: ast.pattern, value: Value) -> None:
        absent = condition(self.g, identical(self.g, value, Constant(MISSING)))
        self.require(pattern, self.g.boolean(self.g.negate(absent)))
        self.match(pattern, value)
