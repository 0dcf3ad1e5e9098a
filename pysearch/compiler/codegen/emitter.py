"""What writes one function. This last layer adds calls, and the profile with its guards."""

from collections.abc import Hashable, Sequence

from ..runtime import layout
from ..runtime.layout import SIGNED, UNSIGNED
from .control import Control, Site
from .ir import PAIR, Condition, Operand
from .module import Module
from .profile import Seen
from .registers import in_order
from .unit import MIX
from .values import ANY, Constant, Dynamic, Type, Value

MOST_UNRECORDED = 10_000  # about a tenth of a millisecond's work


class Emitter(Control):
    """Throughout the compiler, `g` is the emitter of the function that is being generated."""

    def __init__(self, module: Module, symbol: str) -> None:
        super().__init__(module, symbol)
        self.expanding: list[Hashable] = []  # the functions that are being inlined, outermost first

    # Calls

    def call(self, symbol: str, arguments: Sequence[Value]) -> Dynamic:
        """Call a compiled function, and pass on its failure. A symbol may be a pointer register."""
        words = [f"i64 {self.site(self.here)}"]
        for argument in map(self.real, arguments):
            words.append(f"i64 {self.tag_of(argument)}, i64 {argument.bits}")
        self.module.calls.setdefault(self.symbol, set()).add(symbol)
        target = symbol if symbol.startswith("%") else f"@{symbol}"
        pair = self.op(f"call {PAIR} {target}(ptr %arena, {', '.join(words)})")
        tag, bits = (self.op(f"extractvalue {PAIR} {pair}, {n}") for n in (0, 1))
        self.propagate(self.compare("ne", tag, layout.FAILED))
        return Dynamic(ANY, bits, tag)

    def call_general(self, key: Hashable, arguments: Sequence[Value]) -> Dynamic:
        """From an optimised build, call the general one."""
        symbol = self.module.general(key, len(arguments)) or self.fail()
        if self.module.probing:  # if this is not so rare after all, let the profile learn of it
            count = self.op(f"load i64, ptr {self.header(layout.UNRECORDED)}")
            self.require(self.compare("ult", count, MOST_UNRECORDED))
        return self.call(symbol, arguments)

    def give(self, value: Value) -> None:
        """Return from the function."""
        value = self.real(value)
        half = self.op(f"insertvalue {PAIR} poison, i64 {self.tag_of(value)}, 0")
        self.do(f"ret {PAIR} {self.op(f'insertvalue {PAIR} {half}, i64 {value.bits}, 1')}")

    def define(self, arguments: int, attributes: str = "") -> None:
        words = "".join(f", i64 %tag{n}, i64 %bits{n}" for n in range(arguments))
        header = f"{PAIR} @{self.symbol}(ptr %arena, i64 %site{words}) nounwind {attributes}"
        self.module.definitions[self.symbol] = self.text(header)

    # The profile

    def site(self, site: Site) -> Operand:
        if self.optimising:
            return 0
        offset = layout.signed(site.offset)
        return self.add(site.base, offset) if site.base else offset

    def callee_site(self) -> Site:
        """The context of a function that is called from here."""
        if self.here.base:
            return Site(self.op(f"mul i64 {self.site(self.here)}, {layout.signed(MIX)}"), 0)
        return Site(None, self.here.offset * MIX & UNSIGNED[1])

    def seen(self, site: Site | None = None) -> Seen | None:
        return self.module.profile.get((site or self.here).offset)

    def record(self, value: Value, site: Site) -> None:
        if not self.optimising:
            value = self.real(value)
            words = f"i64 {self.site(site)}, i64 {self.tag_of(value)}, i64 {value.bits}"
            self.do(f"call void @record(ptr %arena, {words})")

    def sample(self, label: Hashable, value: Value) -> Seen | None:
        """Record a value that an operation uses; or, when optimising, tell what was recorded."""
        site = self.here + self.unit.site(label)
        if isinstance(value, Dynamic):
            self.record(value, site)
        return self.seen(site)

    def observe(self, value: Value, site: Site | None = None) -> Value:
        """Record a value's type; or, when optimising, guard that it is what was recorded."""
        if not isinstance(value, Dynamic):
            return value
        tag = value.type.only
        if tag and tag is not self.tags.cls and value.type.is_word:
            return value
        self.record(value, site or self.here)
        seen = self.seen(site)
        if not seen or not seen.type:
            return value
        if seen.type.only is self.tags.cls and seen.extent is not None:
            self.coerce(value, seen.type)
            self.require(self.compare("eq", value.bits, seen.extent))
            return Constant(self.tags.all[seen.extent].cls)
        return self.coerce(value, seen.type)

    def coerce(self, value: Value, wanted: Type) -> Value:
        """Guard that a value has a type."""
        if wanted.tags is None:
            return value
        known = self.type_of(value)
        tags = wanted.tags if known.tags is None else wanted.tags & known.tags
        in_bounds = self.tags.int not in tags or known.fits((wanted.low, wanted.high))
        if tags == known.tags and in_bounds:
            return value
        if not isinstance(value, Dynamic):
            self.fail()
        low, high = max(known.low, wanted.low), min(known.high, wanted.high)
        tests = (
            self._is_int(value, wanted)
            if tag is self.tags.int
            else self.compare("eq", self.tag_of(value), tag.number)
            for tag in in_order(tags)
        )
        self.require(self.any_of(tests))
        return self.retyped(value, Type(tags, low, high) if self.tags.int in tags else Type(tags))

    def _is_int(self, value: Dynamic, wanted: Type) -> Condition:
        if not wanted.is_word:
            return self.compare("eq", self.number_of(value), layout.INT)
        if value.type.only and value.type.is_word:
            return self.compare("sge", value.bits, 0)
        if value.wide:
            extend = "sext" if wanted.fits(SIGNED) else "zext"
            return self.op(
                f"icmp eq i128 {value.wide}, {self.op(f'{extend} i64 {value.bits} to i128')}"
            )
        return self.compare(
            "eq", self.tag_of(value), self.tag_of(Dynamic(_ints(self, wanted), value.bits))
        )


def _ints(g: Emitter, type: Type) -> Type:
    return Type(frozenset([g.tags.int]), type.low, type.high)
