"""What a `templates` file holds."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from pathlib import PurePosixPath

from scons_inst.errors import InstError

FIRST_IDENTIFIER = 1000


class Kind(Enum):
    OPENING = "identifier and implementation file"
    HEADERS = "= header"
    INSTANTIATION = "template"
    FORWARD = "template <>"
    TYPEDEF = "typedef"
    MACRO = "AIPS_*_AUX_TEMPLATES"
    CONDITION = "#if"
    NAMESPACE = "#namespace"
    COMMENT = "comment or blank"


CODE = frozenset({Kind.INSTANTIATION, Kind.FORWARD, Kind.TYPEDEF, Kind.MACRO})


@dataclass(frozen=True)
class Line:
    """A line with its continuations. An opening that carries a declaration gives two with one number."""

    number: int
    kind: Kind
    text: str = ""
    """Single-spaced and without the final `;`. A comment is kept exactly."""
    files: tuple[str, ...] = ()
    remark: str = ""
    """The comment at its end."""
    namespace: str | None = None
    """What the entry's last `#namespace` named; None before the first."""
    branches: tuple[tuple[int, int], ...] = ()
    """For each enclosing `#if`, its line and the line that opens the branch."""

    def namespace_or(self, default: str) -> str:
        return default if self.namespace is None else self.namespace


@dataclass
class Entry:
    number: int
    """The line that opens it."""
    identifier: int
    implementation: str
    lines: list[Line] = field(default_factory=list)
    """From the opening up to the next entry."""

    @property
    def stem(self) -> str:
        return stem_of(self.implementation)

    @property
    def name(self) -> str:
        """The name of its source and object, without a suffix."""
        return f"{self.stem}_{self.identifier:04}"


@dataclass(frozen=True)
class TemplatesFile:
    path: str
    preamble: list[Line]
    """The comments before the first entry."""
    entries: list[Entry]
    newline: str


def stem_of(implementation: str) -> str:
    return PurePosixPath(implementation).stem


class Identifiers:
    """Hands out free identifiers. Files with one stem share them, since they share source names."""

    def __init__(self, path: str, taken: Iterable[Entry]) -> None:
        self._path = path
        self._taken = {(entry.stem, entry.identifier) for entry in taken}
        self._candidates: dict[str, Iterator[int]] = {}

    def take(self, implementation: str) -> int:
        stem = stem_of(implementation)
        tens_first = itertools.chain(range(FIRST_IDENTIFIER, 10000, 10), range(FIRST_IDENTIFIER, 10000))
        for identifier in self._candidates.setdefault(stem, tens_first):
            if (stem, identifier) not in self._taken:
                self._taken.add((stem, identifier))
                return identifier
        raise InstError(f"{self._path}: no identifier is free for {implementation}; merge some of its entries")
