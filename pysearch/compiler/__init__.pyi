from .entries import Entry as Entry
from .entries import Kind as Kind
from .errors import CompileError as CompileError
from .errors import GameError as GameError
from .program import Program as Program
from .program import compile_rules as compile_rules
from .runtime.arena import Arena as Arena
