"""After an edit inside function bodies: a small object with that file's functions, linked before the large one.

The linker keeps the first copy of each function. What the overlay does not hold must be just what a whole compile
would give, and where that is not sure there is no overlay.
"""

import re
import struct
from collections.abc import Collection, Iterable
from pathlib import Path

from scons_inst.binary.elf import ElfFile
from scons_inst.binary.graph import SHT_SYMTAB, Graph, graph_of, reached
from scons_inst.engine.basis import Basis, Function
from scons_inst.engine.facts import Facts
from scons_inst.names.instance import Instance, NameTooLarge, demangled, instance_of, parse
from scons_inst.names.spelling import HELPERS, Spelling, helpers_for, is_beside_a_template, spellings
from scons_inst.render import render, write_atomically

_LARGEST_SHARE = 0.6
_IN_A_BODY = ("_ZZ", "_ZGVZ")
"""How the names of static locals, their guards and the members of local classes begin."""
_IN_A_FUNCTION = re.compile(r"\)( const| volatile| &&?)*::|\{lambda|\{unnamed|^_Z")


def _is_local(symbol: str) -> bool:
    """Whether it involves something that a function's body declares."""
    return symbol.startswith(_IN_A_BODY) or ("Z" in symbol[2:] and bool(_IN_A_FUNCTION.search(demangled(symbol))))


def _is_instance_of(function: Function, instance: Instance) -> bool:
    *scopes, name = instance.path
    # An outline takes `operator not` for a conversion.
    is_conversion = function.name == "operator()cast" and name.startswith("operator")
    is_owned = function.owner in scopes if function.owner else not instance.is_member_of_template
    return is_owned and scopes[:1] != ["std"] and (name == function.name or is_conversion)


def _symbols_of(functions: Iterable[Function], symbols: Collection[str]) -> set[str] | None:
    """None if one that may be theirs cannot be read."""
    found = set()
    for function in set(functions):
        words = [word for word in (function.owner, function.name) if word.isidentifier() and word.isascii()]
        marks = [f"{len(word)}{word}" for word in words if not word.startswith("operator")]
        for symbol in (symbol for symbol in symbols if all(mark in symbol for mark in marks)):
            try:
                instance = parse(symbol)
            except NameTooLarge:
                return None
            if not instance and symbol.startswith("_Z"):
                return None
            if instance and instance.function and instance.is_template and _is_instance_of(function, instance):
                found.add(symbol)
    return found


def _named_by(graph: Graph, symbols: Iterable[str]) -> set[str]:
    """What these functions refer to, their lambdas and local classes included."""
    found, waiting = set[str](), list(symbols)
    for symbol in waiting:
        new = graph.defined[symbol].references.keys() - found
        found |= new
        waiting += [name for name in new if name in graph.defined and _is_local(name)]
    return found


class Overlay:
    def __init__(self, basis: Basis, old: Graph, own: set[str], edited: set[str], facts: Facts) -> None:
        """`own` are the functions of the changed files, and `edited` those whose bodies differ."""
        self._basis, self._old, self._edited, self._facts = basis, old, edited, facts
        pieces = {old.defined[symbol] for symbol in own}
        # Even unoptimised, a caller leaves out its handlers where the callee's body shows that it cannot throw.
        callers = old.reaching((old.defined[symbol] for symbol in edited), only_code=True) - pieces
        callers = {piece for piece in callers if not any(HELPERS in name for name in piece.names)}
        called = callers.intersection(used for piece in callers | pieces for used in piece.uses)
        self._replaced = {name for piece in callers | pieces for name in piece.names}
        self._spelt = {self._spelling(name) for piece in (callers - called) | pieces for name in piece.names}
        has_local_types = any(_is_local(name) and not name.startswith(_IN_A_BODY) for name in _named_by(old, own))
        self._is_explicit = not (called or has_local_types) and all(each and each.is_explicit for each in self._spelt)
        self.flags = ["-fno-implicit-templates"] * self._is_explicit
        compiled = callers | pieces if self._is_explicit else reached(callers | pieces)
        is_small = sum(piece.size for piece in compiled) < _LARGEST_SHARE * sum(piece.size for piece in old.pieces)
        self.is_worth_trying = is_small and all(piece.is_shared for piece in callers)

    def _spelling(self, symbol: str) -> Spelling | None:
        instance = instance_of(symbol)
        if not instance:
            return None
        owner = instance.path[-2] if instance.path[1:] else ""
        header = self._basis.headers.get(owner)
        classes = self._facts.glance(header).by_name[owner] if header else []
        return next(spellings(instance, is_clang=False, is_overloaded=is_beside_a_template(instance, classes)), None)

    def text(self) -> str:
        # Variables stay with the old object, so that they are initialised in the same order.
        variables = map(self._spelling, self._old.guards)
        lines = [*self._basis.guards, *sorted(f"extern {spelling.line}" for spelling in variables if spelling)]
        lines += sorted(spelling.line for spelling in self._spelt if spelling)
        return render("unit.cpp.j2", includes=self._basis.head, reasons=[], lines=lines, **helpers_for(lines))

    def accept(self, path: str) -> bool:
        """Whether the compiled overlay and the old object together are what a whole compile would give."""
        old, new = self._old, graph_of(path)
        had = {name for piece in old.pieces for name in piece.needs}
        needs = {name for piece in new.pieces for name in piece.needs}
        if not self._replaced <= new.defined.keys() or not had.isdisjoint(new.defined):
            return False
        # With -fno-implicit-templates, GCC can emit a variable's initialiser without the variable or its guard.
        at_start = {name for piece in new.pieces if not piece.is_shared for name in piece.references}
        if new.guards or any(f"_ZGV{name[2:]}" in old.guards for name in at_start):
            return False
        if (old.thread_locals ^ new.thread_locals) & old.defined.keys() & new.defined.keys():
            return False
        if not needs <= had | old.defined.keys() or any(map(_is_local, needs)):
            return False
        before, after = _named_by(old, self._edited), _named_by(new, self._edited)
        if not before <= after <= had | old.defined.keys():
            return False
        functions = (name for name, piece in new.defined.items() if piece.is_function)
        _keep_both_copies(path, {name for name in functions if name in self._replaced or _is_local(name)})
        return True


def _keep_both_copies(path: str, functions: set[str]) -> None:
    """Were the old copies dropped, the linker would point their line tables at the new code, and mislead a debugger.

    So the new ones leave their COMDAT groups. They still win, as the first weak definitions.
    """
    data = bytearray(Path(path).read_bytes())
    elf = ElfFile(bytes(data))
    table = elf.of_type(SHT_SYMTAB)
    assert table
    sections = {symbol.section for symbol in elf.symbols(table) if symbol.name in functions}
    for group, _, members in elf.group_sections():
        if not sections.isdisjoint(members):
            struct.pack_into("I", data, group.offset, 0)
    write_atomically(path, bytes(data))


def plan(basis: Basis, changed: Iterable[str], path: str, facts: Facts) -> Overlay | None:
    """For the object at `path`, whose files have `changed` in nothing but bodies, comments and spacing."""
    functions, edited = list[Function](), list[Function]()
    for file in changed:
        now = basis.functions_now(file, facts)
        if now is None:
            return None
        functions += now
        edited += [each for pair in zip(basis.files[file][1], now, strict=True) if pair[0] != pair[1] for each in pair]
    if any(function.names_data for function in edited):
        return None
    old = graph_of(path)
    symbols = [*old.defined, *old.local_functions]
    moved, rewritten = _symbols_of(functions, symbols), [_symbols_of([function], symbols) for function in edited]
    # An edited function without a symbol may be unused, or may have one that was not recognised.
    if moved is None or not all(rewritten) or not moved <= old.defined.keys():
        return None
    overlay = Overlay(basis, old, moved, {symbol for own in rewritten for symbol in own or ()}, facts)
    return overlay if overlay.is_worth_trying else None
