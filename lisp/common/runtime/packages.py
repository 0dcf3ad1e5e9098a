"""Packages, which say what symbol a name stands for.

The standard symbols and those of CL-USER come from `data.intern`, so that the tables and the
macros can name them. Every other package makes its own.
"""

from functools import cache
from pathlib import Path

from lisp.common.runtime.data import MISSING, Printable, Symbol, Value, intern
from lisp.common.runtime.errors import ProgramError


@cache
def _exports() -> list[frozenset[str]]:
    """The names that CLISP exports from COMMON-LISP, and then from EXT."""
    text = Path(__file__).with_name("exports.txt").read_text(encoding="ascii")
    return [frozenset(part.split()) for part in text.upper().split("\n\n")]


@cache
def standard_names() -> frozenset[str]:
    return frozenset().union(*_exports())


class Package(Printable):
    kind = "PACKAGE"

    def __init__(self, name: str, standard: frozenset[str] = frozenset()) -> None:
        self.name, self._standard = name, standard
        self.uses: list[Package] = []
        self.present: dict[str, Value] = {}
        self.exported: set[str] = {*standard}
        self.shadowing: set[str] = set()

    def printed(self, escape: bool) -> str:
        return f"#<PACKAGE {self.name}>"

    def own(self, name: str) -> Value:
        """The symbol of this name that is in the package itself, or MISSING."""
        return intern(name) if name in self._standard else self.present.get(name, MISSING)

    def find(self, name: str) -> Value:
        """The symbol that a name stands for here, or MISSING."""
        if (symbol := self.own(name)) is MISSING:
            for used in self.uses:
                if name in used.exported:
                    return used.own(name)
        return symbol

    def intern(self, name: str) -> Value:
        if (symbol := self.find(name)) is MISSING:
            is_shared = self.name in ("COMMON-LISP-USER", "KEYWORD", "SYSTEM")
            home = None if self.name == "COMMON-LISP-USER" else self.name
            symbol = self.present[name] = intern(name, home) if is_shared else Symbol(name, home)
            if self.name == "KEYWORD":
                self.exported.add(name)
        return symbol


class Packages(dict[str, Package]):
    """One environment's packages, by name and by nickname."""

    def __init__(self) -> None:
        common, extensions = _exports()
        self.common = self.add(Package("COMMON-LISP", common), "CL", "LISP", "CLOS")
        self.extensions = self.add(Package("EXT", extensions))
        self.user = self.add(Package("COMMON-LISP-USER"), "CL-USER", "USER")
        self.user.uses += self.common, self.extensions
        self.add(Package("KEYWORD"))
        self.add(Package("SYSTEM"), "SYS")

    def add(self, package: Package, *nicknames: str) -> Package:
        for name in package.name, *nicknames:
            if self.setdefault(name, package) is not package:
                raise ProgramError(f"there is a package {name} already", kind="PACKAGE-ERROR")
        return package

    def home(self, symbol: Symbol | None) -> Package | None:
        if symbol is None or symbol.package is not None:
            return self.get(symbol.package or "") if symbol else self.common
        owners = self.common, self.extensions
        return next((p for p in owners if symbol.name in p.exported), self.user)

    def prefix(self, symbol: Symbol, current: Package) -> str:
        """What must come before a symbol's name, for it to be read back in a package."""
        if symbol.package == "KEYWORD":
            return ":"
        if (home := self.home(symbol)) is None:
            return "#:"
        found = current.find(symbol.name)
        if found is symbol or (found is MISSING and home is current):
            return ""
        return home.name + (":" if symbol.name in home.exported else "::")
