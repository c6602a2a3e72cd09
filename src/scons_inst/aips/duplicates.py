"""Find declarations that stand more than once."""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from scons_inst.aips import tokens
from scons_inst.aips.entries import Entry, Kind, Line, TemplatesFile


class Place(NamedTuple):
    path: str
    entry: Entry
    line: Line


def _meaning(line: Line, default: str) -> tuple[str, tuple[str, ...]]:
    """`template class casa::Array<int>` in the global namespace is `template class Array<int>` in casa."""
    words, namespace = tokens.split(line.text), line.namespace_or(default)
    if not namespace and tokens.comparable(words, default) != tokens.comparable(words):
        namespace = default
    return namespace, tokens.comparable(words, namespace)


def _declarations(entry: Entry, default: str) -> Iterator[tuple[Hashable, Line]]:
    # An entry's typedefs are its own, so the same words can mean something else in the next.
    typedefs: dict[str, int] = {}
    for line in entry.lines:
        if line.kind in (Kind.TYPEDEF, Kind.INSTANTIATION, Kind.MACRO):
            namespace, words = _meaning(line, default)
            key = namespace, words, tuple(typedefs[word] for word in words if word in typedefs)
            if line.kind is Kind.TYPEDEF:
                typedefs[_typedef_name(words)] = hash(key)
            else:
                yield key, line


def _typedef_name(words: tuple[str, ...]) -> str:
    """The last word, or the one in `(*name)(...)` or `name[3]`."""
    ends = (i for i in range(1, len(words) - 1) if words[i + 1] in (")", "[") and words[i].isidentifier())
    return words[-1] if tokens.is_word(words[-1]) else words[next(ends, -1)]


def _are_alternatives(places: list[Place]) -> bool:
    """Each stands in its own branch of an #if, so that no compilation sees two."""
    for one, other in itertools.pairwise(places):
        forks = (a[0] == b[0] and a != b for a, b in zip(one.line.branches, other.line.branches, strict=False))
        if one.entry is not other.entry or not any(forks):
            return False
    return True


def duplicates(files: Iterable[TemplatesFile], namespace: str) -> list[list[Place]]:
    """The places of each repeated instantiation or macro call. Forward declarations and typedefs may repeat."""
    places = defaultdict(list)
    for file in files:
        for entry in file.entries:
            for key, line in _declarations(entry, namespace):
                places[key].append(Place(file.path, entry, line))
    return [group for group in places.values() if not _are_alternatives(group)]
