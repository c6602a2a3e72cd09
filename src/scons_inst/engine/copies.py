"""The text of a generated source: a copy of its owner, with the definitions put in.

#include "../Stack.h"
#include "../Stack.tpp"        <- inserted
int main();                    <- cut, unless it is compiled in place
template void Stack<char, 100>::push(char);
"""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from scons_inst.cache.compiles import Compilation, Compiler, Product
from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cache.reads import Reads
from scons_inst.cxx.preprocessed import FIRST_MARK, mark
from scons_inst.cxx.source_text import Edit, SourceText
from scons_inst.engine.records import END, Guard, Insertion, Layout, Owner, Switch
from scons_inst.engine.renaming import new_name
from scons_inst.names.spelling import helpers_for
from scons_inst.render import render
from scons_inst.toolchain.detour import Detour, literal

INSTANCES = "<instances>"
"""The file that the compiler takes the explicit instantiations and guards to be in. Their lines count from 1."""
_HAS_INCLUDE = re.compile(r'__has_include\s*\(\s*"([^"\n]+)"')


@dataclass(frozen=True)
class Numbering:
    """The place that the compiler is to take a copy's first line for."""

    name: str
    first_line: int = 1


def switch_lines(switch: Switch) -> list[str]:
    lines = [f"#undef {switch.macro}"]
    if switch.is_defined:
        lines.append(f"#define {switch.macro} 1")
    return lines


def insertion_lines(insertion: Insertion, include_line: str) -> list[str]:
    names = sorted(insertion.renamed)
    defines = [f"#define {name} {new_name(name, insertion.path)}" for name in names]
    return [*defines, include_line, *(f"#undef {name}" for name in names)]


def ordered(guards: Mapping[str, Guard]) -> list[tuple[str, Guard]]:
    """As they are numbered in INSTANCES, before the explicit instantiations."""
    return sorted(guards.items(), key=lambda pair: (not _is_early(pair[1]), pair[0]))


def _is_early(guard: Guard) -> bool:
    """Merely naming a constant after its template's definition would instantiate it."""
    return guard.keyword == "template <>"


def has_early(guards: Mapping[str, Guard]) -> bool:
    return any(map(_is_early, guards.values()))


def redirections(
    source: str, text: SourceText, detour: Detour, is_file: Callable[[str], bool], *, is_clang: bool
) -> tuple[list[Edit], bool]:
    """Lead a copy's includes to the files that lie beside the source. False if the text does not show all of them."""
    quoted = [(found.start(1), found[1]) for found in _HAS_INCLUDE.finditer(text.text)]
    is_complete = all(include.name for include in text.includes)
    for include in (each for each in text.includes if each.is_quoted and each.name):
        quote = text.text.find(f'"{include.name}"', include.directive.offset, text.end_of(include.directive))
        quoted.append((quote + 1 if quote >= 0 else -1, include.name))
    edits = []
    for start, name in quoted:
        if not os.path.isabs(name) and is_file(os.path.join(os.path.dirname(source), name)):
            if start < 0:
                is_complete = False
            else:
                edits.append(Edit(start, start + len(name), detour.name_beside(source, name, is_clang=is_clang)))
    return edits, is_complete


class Copier:
    def __init__(self, reads: Reads, compiler: Compiler) -> None:
        self._reads = reads
        self._compiler = compiler

    def includes(self, owner: Owner) -> IncludeGraph:
        return self._compiler.includes(owner.command.users)

    def is_clang(self, owner: Owner) -> bool:
        return self._compiler.toolchain(owner.command.users).is_clang

    def roots(self, owner: Owner) -> list[str]:
        """The files that the owner's own includes may lead to."""
        includes, path = self.includes(owner), self._reads.disk.logical(owner.path)
        return list(filter(None, (includes.target(include, path) for include in owner.text.includes)))

    def _include_line(self, owner: Owner, path: str) -> str:
        """A system header is named through the search path, so that it stays one for the compiler's warnings."""
        name = self.includes(owner).name_on_path(path) if os.path.isabs(path) else None
        if name and ">" not in name:
            return f"#include <{name}>"
        real = self._reads.disk.real(path) or path
        is_clang = self.is_clang(owner)
        return f'#include "{self._compiler.detour.name_beside(real, os.path.basename(real), is_clang=is_clang)}"'

    def _is_file(self, path: str) -> bool:
        return self._reads.exists(self._reads.disk.logical(path)) and os.path.isfile(path)

    def _additions(
        self, owner: Owner, text: SourceText, layout: Layout, early: Sequence[str], *, has_marks: bool
    ) -> dict[int, list[str]]:
        """The lines to add at each offset."""

        def after(anchor: int) -> int:
            if anchor == END:
                return len(text.text)
            return 0 if anchor == FIRST_MARK else text.end_of(text.includes[anchor].directive)

        added: dict[int, list[str]] = defaultdict(list)
        if early:
            added[after(layout.insertions[0].anchor if layout.insertions else END)] += early
        for insertion in layout.insertions:
            if insertion.anchor != END:
                added[after(insertion.anchor)] += insertion_lines(insertion, self._include_line(owner, insertion.path))
        for anchor in range(FIRST_MARK, len(text.includes)) if has_marks else ():
            added[after(anchor)].append(mark(anchor))
        for switch in layout.switches:
            if switch.anchor != FIRST_MARK:
                added[text.includes[switch.anchor].directive.offset] += switch_lines(switch)
        for insertion in layout.insertions:
            if insertion.anchor == END:
                added[after(END)] += insertion_lines(insertion, self._include_line(owner, insertion.path))
        if has_marks:
            added[after(END)].append(mark(END))
        return added

    def compilation(
        self,
        owner: Owner,
        text: SourceText,
        layout: Layout,
        *,
        numbering: Numbering | None,
        product: Product = Product.OBJECT,
        flags: Sequence[str] = (),
        guards: Mapping[str, Guard] | None = None,
        lines: Sequence[str] = (),
        reason: str = "",
        base_file: str = "",
        written_as: str = "",
    ) -> Compilation:
        """`text` is the owner's, or its skeleton. Without a `numbering`, its lines count as those of the copy."""
        every = [guard for _, guard in ordered(guards or {})]
        early = [guard.line for guard in every if _is_early(guard)]
        last = [*(guard.line for guard in every[len(early) :]), *lines]
        edits, is_complete = redirections(
            owner.path, text, self._compiler.detour, self._is_file, is_clang=self.is_clang(owner)
        )
        marked = [f'#line 1 "{INSTANCES}"', *early] if early else []
        for offset, added in self._additions(
            owner, text, layout, marked, has_marks=product is Product.PREPROCESSED
        ).items():
            if numbering:
                added = [*added, text.line_directive(offset, literal(numbering.name), numbering.first_line)]
            edits.append(Edit(offset, offset, "".join(f"{line}\n" for line in added)))
        copy = render(
            "unit.cpp.j2",
            owner=ascii(owner.name)[1:-1],
            reason=ascii(reason)[1:-1],
            first_line=numbering and f"#line {numbering.first_line} {literal(numbering.name)}",
            copy=text.edited(edits),
            lines=last,
            lines_mark=f'#line {len(early) + 1} "{INSTANCES}"',
            **helpers_for(last),
        )
        # A header that comes by -include is read before any text.
        forced = [f"-D{switch.macro}" for switch in layout.switches if switch.anchor == FIRST_MARK]
        command = owner.command.with_flags(*flags, *forced)
        if product is not Product.OBJECT or "-O0" in flags or layout.switches:
            command = command.without_a_precompiled_header()
        if not is_complete:
            command = command.with_flags("-iquote", os.path.dirname(owner.path) or ".")
        roots = [*self.roots(owner), *(insertion.path for insertion in layout.insertions)]
        return Compilation(command, copy, roots, product, base_file, written_as, owner.name)
