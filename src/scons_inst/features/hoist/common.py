"""The headers that several sources have in common, and the lines that include just those."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scons_inst.features.hoist.client import Client
from scons_inst.features.hoist.reading import Inclusion, Reading


@dataclass(eq=False)
class Member:
    """A source that might be served."""

    name: str
    """As the list has it."""
    client: Client
    object: str
    targets: frozenset[str]
    headers: "Headers | None" = None


@dataclass(frozen=True)
class Headers:
    """What one source reads."""

    sizes: dict[str, int]
    versions: frozenset[tuple[str, str]]
    """Each file with a digest of how it was read; the digest is empty for a standard header."""
    inclusions: list[Inclusion]
    main: str
    can_be_precompiled: bool

    @staticmethod
    def of(reading: Reading, can_be_precompiled: bool) -> "Headers":
        files = [sys.intern(path) for path in reading.texts if path != reading.main]
        versions = frozenset((path, "" if path in reading.standard else reading.digests[path]) for path in files)
        entered = [each for each in reading.inclusions if each.parent not in reading.standard]
        return Headers(
            {path: len(reading.texts[path]) for path in files}, versions, entered, reading.main, can_be_precompiled
        )


def _headers(member: Member) -> Headers:
    assert member.headers
    return member.headers


def common_files(members: Sequence[Member]) -> set[str]:
    return {path for path, _ in frozenset.intersection(*(_headers(member).versions for member in members))}


def common_size(members: Sequence[Member]) -> int:
    return sum(map(_headers(members[0]).sizes.__getitem__, common_files(members)))


def circles(members: Sequence[Member]) -> list[tuple[Member, ...]]:
    """For each header, the sources that read it alike."""
    readers = defaultdict(list)
    for member in members:
        for version in _headers(member).versions:
            readers[version].append(member)
    found = {tuple(circle) for circle in readers.values() if len(circle) > 1}
    return sorted(found, key=lambda circle: [member.name for member in circle])


def _macros(member: Member) -> list[str]:
    outline = member.client.outline
    end = outline.includes[-1].directive.offset if outline.includes else 0
    before = outline.directives[: outline.directives.index(outline.includes[-1].directive)] if outline.includes else []
    return [d.text for d in before if d.keyword in ("define", "undef") and not d.depth and d.offset <= end]


def includes_for(members: Sequence[Member]) -> list[str]:
    """In the first source's order. A header that only some read is replaced by the common ones that it includes."""
    first, common = members[0], common_files(members)
    headers, home = _headers(first), os.path.dirname(first.client.path)
    children = defaultdict(list)
    for each in headers.inclusions:
        children[each.parent].append(each)

    def spelt(each: Inclusion) -> str:
        beside_parent = os.path.normpath(os.path.join(os.path.dirname(each.parent), each.spelling[1:-1]))
        if not each.spelling.startswith('"') or each.parent == headers.main or beside_parent != each.child:
            return each.spelling
        return "" if os.path.isabs(each.child) else f'"{os.path.relpath(each.child, home or ".")}"'

    def under(parent: str) -> Iterator[str]:
        for each in children.pop(parent, ()):
            if each.child not in common:
                yield from under(each.child)
            elif spelling := spelt(each):
                yield f"#include {spelling}"

    shared = set(_macros(first)).intersection(*map(_macros, members))
    return [*filter(shared.__contains__, _macros(first)), *dict.fromkeys(under(headers.main))]
