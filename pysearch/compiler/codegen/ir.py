"""One function of LLVM's intermediate language, written as text, which is quick to make."""

from collections.abc import Iterable, Iterator

Operand = str | int  # a register, or a 64-bit constant
Condition = str | bool  # a one-bit register, or what is known without asking
Lines = list["str | Lines"]  # a nested list is a place that may be filled in later

PAIR = "{i64, i64}"
LIKELY = ', !prof !{!"branch_weights", i32 2000, i32 1}'


class Block:
    def __init__(self, label: str) -> None:
        self.label = label
        self.lines: Lines = []


class Builder:
    """Appends instructions to the current block."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.count = 0  # of registers, which also measures the function's size
        self.entry = self.block = self.new_block()
        self.declarations: Lines = self.placeholder()  # stack slots, which must come first

    def new_block(self) -> Block:
        self.blocks.append(Block(f"b{len(self.blocks)}"))
        return self.blocks[-1]

    def placeholder(self) -> Lines:
        place: Lines = []
        self.block.lines.append(place)
        return place

    def register(self) -> str:
        self.count += 1
        return f"%r{self.count}"

    def op(self, instruction: str) -> str:
        """Emit an instruction that has a result."""
        name = self.register()
        self.block.lines.append(f"{name} = {instruction}")
        return name

    def do(self, instruction: str) -> None:
        self.block.lines.append(instruction)

    def jump(self, target: Block) -> None:
        self.do(f"br label %{target.label}")

    def add(self, a: Operand, b: Operand) -> Operand:
        if isinstance(a, int) and isinstance(b, int):
            return a + b
        return a if b == 0 else self.op(f"add i64 {a}, {b}")

    def times(self, a: Operand, factor: int) -> Operand:
        return a * factor if isinstance(a, int) else self.op(f"mul i64 {a}, {factor}")

    def compare(self, predicate: str, a: Operand, b: Operand) -> Condition:
        if isinstance(a, int) and isinstance(b, int) and predicate in ("eq", "ne"):
            return (a == b) == (predicate == "eq")
        return self.op(f"icmp {predicate} i64 {a}, {b}")

    def select(self, condition: Condition, yes: Operand, no: Operand, type: str = "i64") -> Operand:
        if isinstance(condition, bool):
            return yes if condition else no
        return self.op(f"select i1 {condition}, {type} {yes}, {type} {no}")

    def negate(self, a: Condition) -> Condition:
        return not a if isinstance(a, bool) else self.op(f"xor i1 {a}, true")

    def both(self, a: Condition, b: Condition) -> Condition:
        if isinstance(a, bool):
            return a and b
        return b and a if isinstance(b, bool) else self.op(f"and i1 {a}, {b}")

    def either(self, a: Condition, b: Condition) -> Condition:
        if isinstance(a, bool):
            return a or b
        return b or a if isinstance(b, bool) else self.op(f"or i1 {a}, {b}")

    def any_of(self, conditions: Iterable[Condition]) -> Condition:
        result: Condition = False
        for each in conditions:
            result = self.either(result, each)
        return result

    def text(self, header: str) -> str:
        blocks = (f"{block.label}:\n" + "\n".join(_flat(block.lines)) for block in self.blocks)
        return f"define {header} {{\n" + "\n".join(blocks) + "\n}\n"


def _flat(lines: Lines) -> Iterator[str]:
    for line in lines:
        if isinstance(line, str):
            yield line
        else:
            yield from _flat(line)
