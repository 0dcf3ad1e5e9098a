"""What the general and the optimised builds of one program share."""

from collections.abc import Hashable

from ..frontend.functions import Resolver
from ..runtime.arena import Reason
from ..runtime.heap import Constants
from ..runtime.layout import UNSIGNED
from ..runtime.tags import Tag, Tags

MIX = 0x9E3779B97F4A7C15


class Unit:
    """The general build fills these tables, and then they are sealed."""

    def __init__(self, needed: dict[type, list[str]]) -> None:
        self.names = Resolver()
        self.tags = Tags(needed)
        self.constants = Constants(self.tags, self.names.snapshot.contents)
        self.reasons = {
            Reason("broke an assumption of the compiler's"): 0,
            Reason("did not finish"): 1,
            Reason("needs more memory than a search gives"): 2,
            Reason("recurses too deeply"): 3,
        }
        self.places = {"the game": 0}
        self.caught: dict[type, int] = {}  # a bit for each class that an `except` names
        self.position_class: type | None = None
        self.named: set[Tag] = set()  # the classes that are used as values
        self.symbols: dict[Hashable, str] = {}  # of the general build's functions
        self.called: set[int] = set()  # the ids of the builtins for which the library stands in
        self.memo: dict[Hashable, object] = {}  # constants that must be the same in both builds
        self._sites: dict[Hashable, int] = {}

    def site(self, key: Hashable) -> int:
        """A random-looking number for a node or a label. The same rules always get the same."""
        site = self._sites.get(key)
        if site is None:
            site = (len(self._sites) + 1) * MIX & UNSIGNED[1]
            for _ in range(2):
                site = (site ^ site >> 31) * MIX & UNSIGNED[1]
            self._sites[key] = site
        return site

    def handlers(self, exception: type | None) -> int:
        """The bits of the `except` clauses that would catch an exception."""
        return sum(bit for cls, bit in self.caught.items() if issubclass(exception or object, cls))
