"""Which functions each source compiles, and which of them its own code leads to."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from scons_inst.binary.graph import Graph, Piece
from scons_inst.engine.job import Source

_OWN_CODE = ""


def _key(piece: Piece) -> str:
    return sys.intern(piece.names[0]) if piece.is_shared and piece.names else _OWN_CODE


def calls_of(graph: Graph) -> Counter[tuple[str, str]]:
    """How often each function, or the source's own code as a whole, names each symbol."""
    calls: Counter[tuple[str, str]] = Counter()
    for piece in graph.pieces:
        calls.update({(_key(piece), name): count for name, count in piece.references.items()})
    return calls


@dataclass(frozen=True)
class Holding:
    """Of one object."""

    sizes: dict[str, int]
    """The bytes of code in each COMDAT group, by its first symbol; and under the empty name, in all the rest."""
    entries: frozenset[str]
    """The groups that the rest refers to."""


class Census:
    def __init__(self, is_a_burden: Callable[[str], bool]) -> None:
        """`is_a_burden` tells which undefined symbols hoisted code must not need."""
        self.holdings: dict[Source, Holding] = {}
        self.copies: Counter[str] = Counter()
        self.smallest: dict[str, int] = {}
        """Of each function, the size of its smallest copy."""
        self.visibility: dict[str, int] = {}
        self.cloned: set[str] = set()
        self.tied: set[str] = set()
        """What would put its owner in place, as far as these objects show. The engine has the last word."""
        self._is_a_burden = is_a_burden
        self._callees: dict[str, set[str]] = defaultdict(set)

    def add(self, source: Source, graph: Graph) -> None:
        sizes: Counter[str] = Counter()
        entries: set[str] = set()
        for piece in graph.pieces:
            name = _key(piece)
            sizes[name] += piece.size
            (self._callees[name] if name else entries).update(filter(None, map(_key, piece.uses)))
            if name and piece.is_function:
                self.smallest[name] = min(piece.size, self.smallest.get(name, piece.size))
                self.visibility[name] = graph.visibility(name)
                has_state = any(used.is_variable and not used.is_shared for used in piece.local_uses)
                if has_state or any(map(self._is_a_burden, piece.needs)):
                    self.tied.add(name)
        self.tied.update(f"_Z{guard[4:]}" for guard in graph.guards)
        self.cloned |= graph.cloned
        self.copies.update(name for name in sizes if name)
        self.holdings[source] = Holding(dict(sizes), frozenset(entries))

    def closure(self, roots: Iterable[str], ends: Callable[[str], bool] = lambda name: False) -> set[str]:
        found = set(roots)
        waiting = list(found)
        while waiting:
            name = waiting.pop()
            new = set() if ends(name) else self._callees[name] - found
            found |= new
            waiting += new
        return found

    def split(self, source: Source, moved: Collection[str]) -> tuple[set[str], set[str]]:
        """The moved functions that a source would call, and all that it would no longer compile."""
        holding = self.holdings[source]
        seen = self.closure(holding.entries, lambda name: name not in holding.sizes or name in moved)
        called = {name for name in seen if name in holding.sizes and name in moved}
        return called, (self.closure(called) & holding.sizes.keys()) - (seen - called)

    def sizes(self, names: Iterable[str]) -> list[int]:
        return [self.smallest[name] for name in names if name in self.smallest]
