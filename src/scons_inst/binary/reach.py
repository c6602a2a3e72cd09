"""What the template instances in an object rest on, and what else the object holds.

The object must be compiled with -ffunction-sections and -fdata-sections, so that each thing has its own section.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from scons_inst.binary.elf import ElfFile
from scons_inst.binary.graph import Graph, Piece, runs_by_itself
from scons_inst.binary.module import is_a_guard

_SHF_EXECINSTR = 4
# Only the unwinder refers to these, so nothing shows whose they are.
_EXCEPTION_TABLES = (".gcc_except_table", ".ARM.extab")
_USUAL_SECTIONS = tuple(f".{name}." for name in "text data bss rodata tdata tbss sdata sdata2 sbss ldata lbss".split())
_OTHER_USUAL_SECTIONS = (".lrodata", ".srodata", ".note", ".ARM.", ".toc", ".opd", ".got", ".sframe", ".gnu.")
_UNNAMED_IN_THE_TEXT = re.compile(r"^_ZT|^[^.]*(\._anon_[^.]*)+$|^\.compoundliteral")
_OF_THE_PROJECT = re.compile(r"_ZN?K?L?\d")
_MADE_BY_THE_COMPILER = re.compile(
    r"_GLOBAL__|GCC_except|.*__static_initialization|__cxx_global_|.*__(func|(PRETTY_)?FUNCTION)__"
)


@dataclass(frozen=True)
class Contents:
    """Symbols of one object. "Reached" means from an instance or an inline function that only this object has."""

    state: list[str]
    """Reached variables of which each object has its own."""
    addresses: list[str]
    """Reached constants and functions of which each object has its own, and whose address is taken."""
    needs: list[str]
    """What the reached code refers to by name, and finds in no COMDAT group of the object."""
    variables: list[str]
    """Its variables outside COMDAT groups, apart from local ones to which nothing refers."""
    start_up: list[str]
    """What start-up code may initialise or call, and what it puts into sections that a linker collects."""
    plain: list[str]
    """Its global symbols outside COMDAT groups: those that a program may have only once."""
    single_bytes: list[str]
    """Reached local variables that are small enough to be of an empty class, and zero."""
    called: list[str]
    """Its plain functions to which any instance leads. All, if any of them may have put an instance into a table."""
    overridden: list[str]
    """Groups that may reach something file-local, and that do not count because an earlier object has them too."""


def acts_by_being_linked(elf: ElfFile, number: int) -> bool:
    """Whether the section is a list of start-up functions, or a table with a name of its own."""
    section = elf.sections[number]
    usual = (*_USUAL_SECTIONS, *_OTHER_USUAL_SECTIONS, *_EXCEPTION_TABLES, ".eh_frame")
    is_table = not section.flags & _SHF_EXECINSTR and not f"{elf.name_of(section)}.".startswith(usual)
    return is_table or runs_by_itself(elf, number)


def is_collected(graph: Graph, piece: Piece) -> bool:
    """Whether it is such a section, outside any COMDAT group."""
    return not piece.is_shared and any(acts_by_being_linked(graph.elf, number) for number in piece.sections)


def _closure(roots: Iterable[Piece], next_of: Callable[[Piece], set[Piece]]) -> set[Piece]:
    waiting = list(roots)
    found = set(waiting)
    while waiting:
        new = next_of(waiting.pop()) - found
        found |= new
        waiting += new
    return found


def _exception_tables(graph: Graph) -> list[Piece]:
    """Those that are in no group, and that no function is known to own."""
    plain = [piece for piece in graph.pieces if not piece.is_shared and piece not in graph.owned_tables]
    return [piece for piece in plain if graph.section_names(piece)[0].startswith(_EXCEPTION_TABLES)]


def needed_groups(graph: Graph, wanted: Collection[str] | None) -> set[Piece]:
    """The COMDAT groups, without those that only plain code leads to. With None, all of them are wanted."""
    groups = [piece for piece in graph.pieces if piece.is_shared]
    if wanted is None:
        return set(groups)
    # What nothing refers to was made for a reason of its own, such as `__attribute__((used))`.
    in_use = {used for piece in graph.pieces for used in piece.uses}
    roots = [piece for piece in groups if piece not in in_use or any(name in wanted for name in piece.names)]

    def next_of(piece: Piece) -> set[Piece]:
        return piece.local_uses | {used for used in piece.uses if used.is_shared}

    return _closure([*roots, *_exception_tables(graph)], next_of).intersection(groups)


def reached(graph: Graph, groups: Iterable[Piece], optimised: Graph | None = None) -> set[Piece]:
    """The pieces that these groups keep in use, once plain definitions come from elsewhere.

    An `optimised` object of the same text may have inlined a plain function, or folded a constant, so those count too.
    """
    constants = {name for name, piece in optimised.defined.items() if not piece.is_variable} if optimised else set()

    def may_be_inlined(piece: Piece) -> bool:
        return bool(optimised) and (not piece.is_variable or not constants.isdisjoint(piece.names))

    def next_of(piece: Piece) -> set[Piece]:
        return piece.local_uses | set(filter(may_be_inlined, piece.uses))

    return _closure([*groups, *_exception_tables(graph)], next_of)


def _written_names(names: Iterable[str]) -> list[str]:
    return sorted(name for name in set(names) if not _MADE_BY_THE_COMPILER.match(name))


def _addresses(graph: Graph, pieces: set[Piece]) -> list[str]:
    names = []
    for user in pieces:
        # GCC puts a static function into the group of its only user.
        if user.is_shared and _written_names(user.local_functions) and graph.takes_address(user, user):
            names += user.local_functions
        for used in user.local_uses:
            if used.is_shared or used.is_variable:
                continue
            if not used.size:
                names += [*used.local_variables, *used.names]
            elif (user.size and graph.takes_address(user, used)) or (
                not user.size and (user.local_variables or user.names or user not in used.local_uses)
            ):
                names += [*used.local_functions, *used.names]
    return _written_names(name for name in names if "." not in name or _UNNAMED_IN_THE_TEXT.search(name))


def _reaches_a_local(group: Piece) -> bool:
    pieces = _closure([group], lambda piece: piece.local_uses) - {group}
    # A static function whose body was cut looks like one of another object.
    if any(_OF_THE_PROJECT.match(name) for piece in (group, *pieces) for name in piece.needs):
        return True
    return any(
        piece.is_variable or _written_names([*piece.local_variables, *piece.local_functions]) for piece in pieces
    )


def contents_of(
    graph: Graph,
    linked_earlier: Collection[str] = (),
    wanted: Collection[str] | None = None,
    optimised: Graph | None = None,
) -> Contents:
    groups = needed_groups(graph, wanted)
    new = [group for group in groups if not group.names or not all(name in linked_earlier for name in group.names)]
    pieces = reached(graph, new, optimised)
    called = [piece for piece in _closure(groups, lambda piece: piece.uses) if piece.size and not piece.is_shared]
    if any(graph.section_names(group)[0].isidentifier() for group in groups):
        called = [piece for piece in graph.pieces if piece.size and not piece.is_shared]
    in_use = {used for piece in graph.pieces for used in piece.uses}
    state, variables, initialised, start_up, plain = (list[str]() for _ in range(5))
    for piece in graph.pieces:
        if piece.is_shared:
            initialised += filter(is_a_guard, piece.names)
            continue
        plain += piece.names
        own = [*piece.local_variables, *piece.names]
        if piece.is_variable:
            initialised += own
            variables += own if piece in in_use else piece.names
            if piece in pieces:
                state += own
        if is_collected(graph, piece):
            start_up += own or ([] if piece.runs_by_itself else graph.section_names(piece))
    has_guards = any(map(is_a_guard, initialised))
    lists = [piece for piece in graph.pieces if piece.runs_by_itself]
    # Clang puts the list of an inline variable into that one's group, and its guard stands for it.
    for each in (piece for piece in lists if piece.is_function or not (piece.is_shared and has_guards)):
        for function in each.uses:
            if function.size:
                start_up += [*function.local_functions, *function.names]
    # An optimiser may leave no reference from an initialiser to its variable, so all of them count.
    if lists:
        start_up += initialised
    shared = {name for piece in graph.pieces if piece.is_shared for name in piece.names}
    needs = {name for piece in pieces for name in piece.references} - shared
    small = [piece for piece in pieces if piece.local_variables and graph.size_of(piece) == 1 and graph.is_zero(piece)]
    return Contents(
        sorted(state),
        _addresses(graph, pieces),
        sorted(needs),
        sorted(variables),
        _written_names(start_up),
        sorted(plain),
        sorted(name for piece in small for name in piece.local_variables),
        sorted(name for piece in called for name in [*piece.names, *piece.local_functions]),
        sorted(name for group in groups.difference(new) if _reaches_a_local(group) for name in group.names),
    )
