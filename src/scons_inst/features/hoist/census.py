"""Which functions each source compiles, and which of them its own code leads to."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Set
from dataclasses import dataclass

from scons_inst.binary.graph import Graph, Piece

_OWN_CODE = ""


def _key(piece: Piece) -> str:
    return sys.intern(piece.names[0]) if piece.is_shared and piece.names else _OWN_CODE


def calls_of(graph: Graph) -> Counter[tuple[str, str]]:
    """How often each function, or the source's own code as a whole, names each symbol."""
    calls: Counter[tuple[str, str]] = Counter()
    for piece in graph.pieces:
        calls.update({(_key(piece), name): count for name, count in piece.references.items()})
    return calls


@dataclass
class Holding:
    """Of one object."""

    sizes: dict[str, int]
    """The bytes of code in each COMDAT group, by its first symbol; and under the empty name, in all the rest."""
    entries: frozenset[str]
    """The groups that the rest refers to."""


class Census:
    def __init__(self, *, is_optimised: bool) -> None:
        self.is_optimised = is_optimised
        self.holdings: dict[Hashable, Holding] = {}
        self.smallest: dict[str, int] = {}
        """Of each function, the size of its smallest copy."""
        self.cloned: set[str] = set()
        self._callees: dict[str, set[str]] = defaultdict(set)
        self._fingerprints: dict[str, dict[int, list[Hashable]]] = defaultdict(dict)

    def fingerprint(self, graph: Graph, name: str) -> int:
        """Optimised copies differ with what their sources let the compiler inline."""
        return graph.visibility(name) if self.is_optimised else graph.fingerprint(name)

    def add(self, source: Hashable, graph: Graph) -> None:
        sizes: Counter[str] = Counter()
        entries: set[str] = set()
        for piece in graph.pieces:
            name = _key(piece)
            sizes[name] += piece.size
            (self._callees[name] if name else entries).update(filter(None, map(_key, piece.uses)))
            if name and piece.is_function:
                self.smallest[name] = min(piece.size, self.smallest.get(name, piece.size))
                self._fingerprints[name].setdefault(self.fingerprint(graph, name), []).append(source)
        self.cloned |= graph.cloned
        self.holdings[source] = Holding(dict(sizes), frozenset(entries))

    def unlike(self, graph: Graph, sources: Set[Hashable]) -> list[Piece]:
        """The functions in another object that are not what each of these sources makes of them."""
        return [
            piece
            for name, piece in graph.defined.items()
            for fingerprint, holders in self._fingerprints.get(name, {}).items()
            if fingerprint != self.fingerprint(graph, name) and not sources.isdisjoint(holders)
        ]

    def copies(self, sources: Iterable[Hashable]) -> Counter[str]:
        return Counter(name for source in sources for name in self.holdings[source].sizes if name)

    def closure(self, roots: Iterable[str], ends: Callable[[str], bool] = lambda name: False) -> set[str]:
        found = set(roots)
        waiting = list(found)
        while waiting:
            name = waiting.pop()
            new = set() if ends(name) else self._callees[name] - found
            found |= new
            waiting += new
        return found

    def split(self, source: Hashable, is_moved: Callable[[str], bool]) -> tuple[set[str], set[str]]:
        """The moved functions that a source would call, and all that it would no longer compile."""
        holding = self.holdings[source]
        seen = self.closure(holding.entries, lambda name: name not in holding.sizes or is_moved(name))
        called = {name for name in seen if name in holding.sizes and is_moved(name)}
        return called, (self.closure(called) & holding.sizes.keys()) - (seen - called)

    def sizes(self, names: Collection[str]) -> Mapping[str, int]:
        return {name: self.smallest[name] for name in names if name in self.smallest}
