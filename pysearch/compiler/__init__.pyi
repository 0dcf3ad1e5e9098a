from .entries import Entry as Entry
from .entries import Kind as Kind
from .errors import CompileError as CompileError
from .errors import GameError as GameError
