"""One object file, archive member, shared library or program, seen through its symbol table."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

LOCAL, GLOBAL, WEAK, UNIQUE = 0, 1, 2, 10
DATA, FUNCTION, THREAD_DATA = 1, 2, 6


class Kind(Enum):
    OBJECT = "object"
    SHARED = "shared library"
    PROGRAM = "program"


class Symbol(NamedTuple):
    name: str
    binding: int
    type: int
    hidden: bool
    section: int
    """Zero for an undefined symbol."""
    value: int
    size: int
    writable: bool


class Dynamic(NamedTuple):
    """What a shared library or program tells the dynamic loader."""

    soname: str | None = None
    needed: tuple[str, ...] = ()
    search_path: tuple[str, ...] = ()
    """Its RUNPATH or RPATH, with $ORIGIN unexpanded."""


class Names(NamedTuple):
    defined: frozenset[str]
    strong: frozenset[str]
    undefined: frozenset[str]
    thread_local: frozenset[str] = frozenset()
    """The variables of other objects whose initialisers it calls, if the link has any."""

    @staticmethod
    def of(symbols: Iterable[tuple[str, int, int]]) -> "Names":
        """From each symbol's name, binding and section."""
        strong, weak, undefined, thread_local = (set[str]() for _ in range(4))
        for name, binding, section in symbols:
            if section and binding != LOCAL:
                (strong if binding == GLOBAL else weak).add(name)
            elif not section and binding != WEAK and name:
                undefined.add(name)
            elif not section and name.startswith("_ZTH"):
                thread_local.add(f"_Z{name[4:]}")
        own = frozenset(strong)
        return Names(own | weak if weak else own, own, frozenset(undefined), frozenset(thread_local))


@dataclass(frozen=True, eq=False)
class Module:
    path: str
    member: str | None
    kind: Kind
    symbols: list[Symbol]
    """For a shared library, the symbols that it exports and imports."""
    names: Names
    has_initializer: bool = False
    """Some of its code runs before main."""
    has_own_start_up: bool = False
    """Its sections show that more than <iostream> runs before or after main. Its data can show so too."""
    is_lto: bool = False
    """It holds compiler IR, so sizes are unknown and file-local symbols may be absent."""
    machine: str | None = None
    """Such as `X86_64 (64-bit)`; None for bitcode."""
    dynamic: Dynamic = field(default_factory=Dynamic)
    is_stripped: bool = False
    """Its symbol table is gone; a linked file still shows what it exports and imports."""
    groups: Mapping[int, str] = field(default_factory=dict)
    """The signature of the COMDAT group of each section that is in one. Read only with `everything`."""
    checksum: int | None = None
    """Of an object's bytes, to recognise it inside an archive. Computed only with `everything`."""

    @property
    def label(self) -> str:
        return f"{os.path.basename(self.path)}({self.member})" if self.member else self.path

    @property
    def place(self) -> str:
        """Like `label`, but it tells apart archives of one name in different folders."""
        return f"{self.path}({self.member})" if self.member else self.path

    @property
    def defined(self) -> frozenset[str]:
        """What it offers to a new link. A shared library's `name@V0` is only in `symbols`."""
        return self.names.defined

    @property
    def strong(self) -> frozenset[str]:
        """Definitions that may stand only once in a program: plain ones and explicit specializations."""
        return self.names.strong

    @property
    def undefined(self) -> frozenset[str]:
        """What it needs. Weak references are left out, since a link succeeds without them."""
        return self.names.undefined


def names_of(symbols: Iterable[Symbol]) -> Names:
    return Names.of((symbol.name, symbol.binding, symbol.section) for symbol in symbols)


def is_a_guard(symbol: str) -> bool:
    """Of an inline variable or a template's, which start-up code sets up once. Not of a static in a function."""
    return symbol.startswith("_ZGV") and not symbol.startswith("_ZGVZ")
