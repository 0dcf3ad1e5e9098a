"""One build of a program: a module of functions, each written when something first calls it."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property

from ..runtime.layout import TAGS
from ..runtime.tags import Tag
from .ir import PAIR
from .profile import Seen
from .unit import Unit

QUIET = "nounwind memory(read, inaccessiblemem: readwrite)"  # writes nothing that rules can see
SUPPORT = {
    "record": "void @record(ptr, i64, i64, i64) nounwind",
    "remember": f"i1 @remember(ptr, ptr, i64) {QUIET}",
    "relocate": f"i64 @relocate(i64, i64, i64, i64, i64) {QUIET}",
    "blame": "void @blame(ptr, i64) nounwind",
    "roll_back": "void @roll_back(ptr) cold nounwind",
    "multiply": "i128 @multiply(i128, i128) nounwind willreturn memory(none)",
    "floor_divide": "i128 @floor_divide(i128, i128) nounwind willreturn memory(none)",
}
POOL = "constant_pool"


class Module:
    """Without a profile this is the general build, which assumes nothing and can record."""

    def __init__(
        self, unit: Unit, profile: dict[int, Seen] | None = None, probing: bool = False
    ) -> None:
        self.unit = unit
        self.optimising = profile is not None
        self.profile = profile or {}
        self.probing = probing  # whether code that was never sampled should now and then be
        self.symbols: dict[Hashable, str] = {} if self.optimising else unit.symbols
        self.definitions: dict[str, str] = {}
        self.imports: set[str] = set()  # the functions of the general build that this one calls
        self.cells: set[Hashable] = set()  # variables that turned out to need a place in the arena
        self.bulky: set[Hashable] = set()  # functions and loops that are too long to copy
        self.calls: dict[str, set[str]] = {}
        self.growing: list[
            Callable[[], bool]
        ] = []  # each adds code for new tags, and says if it did
        self.closing: list[Callable[[], None]] = []
        self._jobs: deque[Callable[[], None]] = deque()
        self._declarations = {f"declare {line}": None for line in SUPPORT.values()}
        self._tables: dict[Hashable, tuple[str, Callable[[Tag], int]]] = {}
        self._aliases: dict[str, int] = {}

    def function(self, key: Hashable, name: str, write: Callable[[str], None]) -> str:
        """The symbol of a function, which `write` will define."""
        symbol = self.symbols.get(key)
        if symbol is None:
            plain = "".join(c for c in name if c.isascii() and c.isidentifier())
            symbol = self.symbols[key] = f"{'og'[not self.optimising]}{len(self.symbols)}.{plain}"
            self._jobs.append(lambda: write(symbol))
        return symbol

    def general(self, key: Hashable, arguments: int) -> str | None:
        """The symbol of a function of the general build, for the optimised one to call."""
        symbol = self.unit.symbols.get(key)
        if symbol:
            self.imports.add(symbol)
            self.declare(f"{PAIR} @{symbol}(ptr, i64{', i64, i64' * arguments}) cold nounwind")
        return symbol

    def declare(self, signature: str) -> None:
        self._declarations[f"declare {signature}"] = None

    def table(self, key: Hashable, entry: Callable[[Tag], int]) -> str:
        """The symbol of an array with a 16-bit entry for each tag, even those yet to come."""
        return self._tables.setdefault(key, (f"@table{len(self._tables)}", entry))[0]

    def alias(self, kind: str) -> str:
        """Metadata for a kind of memory. Kinds overlap only if one is a prefix, as a is of a/b."""
        if not self.optimising or not kind:
            return ""
        if kind not in self._aliases:
            self.alias(kind.rpartition("/")[0])
            self._aliases[kind] = 2 * len(self._aliases) + 1
        return f", !tbaa !{self._aliases[kind] + 1}"

    @cached_property
    def recursive(self) -> set[str]:
        """Once all is written: the functions that lie on or between cycles of calls."""
        left, before = set(self.calls), None
        while left != before:
            called = set().union(*(self.calls[each] for each in left))
            left, before = {each for each in left & called if self.calls[each] & left}, left
        return left

    def finish(self) -> str:
        """Write all that is still wanted, and give the module's text."""
        while self._jobs or any([grow() for grow in self.growing]):  # noqa: C419
            while self._jobs:
                self._jobs.popleft()()
        for close in self.closing:
            close()
        return "\n".join([*self._declarations, *self._data(), *self.definitions.values()])

    def _data(self) -> Iterator[str]:
        yield f"@{POOL} = external global i8"
        masks = [f"i64 {self.unit.handlers(reason.exception)}" for reason in self.unit.reasons]
        yield f"@handlers = private constant [{len(masks)} x i64] [{', '.join(masks)}]"
        tags = self.unit.tags.all[:TAGS]
        for symbol, entry in self._tables.values():
            entries = ", ".join(f"i16 {int(entry(tag)) if tag.live else 0}" for tag in tags)
            yield f"{symbol} = private constant [{len(tags)} x i16] [{entries}]"
        yield '!0 = !{!"memory"}'
        for kind, number in self._aliases.items():
            parent = self._aliases.get(kind.rpartition("/")[0], 0)
            yield f'!{number} = !{{!"{number}", !{parent}, i64 0}}'
            yield f"!{number + 1} = !{{!{number}, !{number}, i64 0}}"
