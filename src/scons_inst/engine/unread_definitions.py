"""Definitions that matter to a source although it leaves no undefined symbol for them.

    struct Dog { Dog() { (void)&Registry<Dog>::entry; } };              // main.cpp
    template <class T> bool Registry<T>::entry = enrol<T>();           // Registry.tpp

A project's file of definitions that may hold such a thing, and that no compile of the link reads, is a doubt for each
source that reads its header. This finds those files, and imports little, since every link must ask.
"""

import os
import re
from collections.abc import Collection, Iterable
from functools import cache
from itertools import filterfalse
from typing import TYPE_CHECKING

from scons_inst.cache.compiles import Compiler
from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.cxx.filenames import is_installed
from scons_inst.cxx.words import may_hold_templates
from scons_inst.engine.job import LinkJob, Source
from scons_inst.engine.unread_files import UnreadFiles
from scons_inst.lazy import lazy

if TYPE_CHECKING:
    from scons_inst.cxx.outline import Outline

# A macro may give a template an attribute by which the loader calls it.
_BEARS_ON_TEMPLATES = re.compile(rb"template|(?:__attribute__|\[\[)[^;{}\n]*structor")

Pairs = list[tuple[str, str]]
"""Headers, each with a file of its definitions. That is the header itself if it has them in a section."""


class Suspects:
    """The files of definitions that may act without a symbol, in one link."""

    def __init__(self, job: LinkJob, reads: Reads, compiler: Compiler, used: Collection[tuple[str, str]] = ()) -> None:
        """`used` are headers, each with a file in which the search has found its definitions."""
        self._job, self._reads, self._compiler, self._used = job, reads, compiler, used
        self._of_header = cache(self._find)
        self._has_registrars = cache(self._find_registrars)
        self._outline_of_templates = cache(self._read_templates)
        self._files = UnreadFiles(job, reads, compiler, used)

    def knowing(self, used: Iterable[tuple[str, str]]) -> "Suspects":
        """With the files that the link has come to use, each after its header."""
        others = set(self._used)
        for header, path in (pair for pair in used if pair[0] and not is_installed(pair[0])):
            is_found_by_name = filenames.stem(header) == filenames.stem(path) and self._files.is_a_candidate(path)
            if path != header and not is_found_by_name:
                others.add((header, path))
        return self if others <= set(self._used) else Suspects(self._job, self._reads, self._compiler, sorted(others))

    def _may_act(self, path: str, header: str, includes: IncludeGraph, has_registrars: bool) -> bool:
        reads = self._reads
        if reads.disk.needs_a_program(path):
            return False
        is_for_definitions = filenames.is_for_definitions(path)
        if not is_for_definitions and not may_hold_templates(reads.read(path)):
            return False
        from scons_inst.cxx.declaration import Kind
        from scons_inst.cxx.effects import acts_without_a_symbol
        from scons_inst.cxx.registrations import may_write_a_template, naming_a_variable

        if not may_hold_templates(reads.read(path)):
            macros = self._outlines(includes.possible((header, path)))
            return (has_registrars or any(map(may_write_a_template, macros))) and bool(reads.outline(path).macro_calls)
        outline = reads.outline(path)
        if outline.is_a_program:
            return False
        if filenames.is_header(path):
            is_marked = filenames.may_hold_definitions(path, [f"other{os.path.splitext(path)[1]}"])
            classes = [found for found in outline.declarations if found.kind is Kind.TYPE and found.is_definition]
            own = {found.name for found in classes if not (found.is_specialization or found.is_internal)}
            members = [found for found in outline.declarations if found.qualifier or found.is_specialization]
            members += [found for found in outline.template_definitions if found.name in reads.outline(header).by_name]
            if own and all(own.intersection([*found.qualifier, found.name]) for found in members) and not is_marked:
                # It is a header in its own right.
                return False
        elif not is_for_definitions and not outline.template_definitions:
            return False
        if any(acts_without_a_symbol(found) or found.kind is Kind.MACRO_CALL for found in outline.declarations):
            return True
        if not outline.is_understood or (may_write_a_template(outline) and outline.includes):
            return True
        if not outline.template_definitions:
            return False
        near = self._outlines([header, *includes.targets(header), path, *includes.targets(path)])
        return has_registrars or bool(naming_a_variable(outline.template_definitions, near))

    def _brings_what_may_act(self, path: str, header: str, includes: IncludeGraph) -> bool:
        """For templates that the source knows, in other headers that only the definitions include."""
        if self._reads.disk.needs_a_program(path):
            return False
        if not filenames.is_for_definitions(path) and not self._reads.defined_templates(path):
            return False
        from scons_inst.cxx.effects import acts_without_a_symbol

        known = [header]
        for each in known:
            # On a switch, the header may include the definitions.
            known += [
                to
                for to in dict.fromkeys(includes.targets(each))
                if to not in known and not self._files.is_a_candidate(to) and not is_installed(to)
            ]
        added = set(includes.possible((path,))).difference(known, [path])
        declarations = [each for outline in self._outlines(sorted(added)) for each in outline.declarations]
        own = {
            each.name for each in declarations if each.is_definition and not (each.is_specialization or each.qualifier)
        }
        for found in declarations:
            names = {*found.qualifier, found.name}
            is_known = found.is_specialization or not names.isdisjoint(self._reads.outline(header).by_name)
            if is_known and own.isdisjoint(names) and acts_without_a_symbol(found):
                return True
        return False

    def _outlines(self, files: Iterable[str]) -> "list[Outline]":
        return list(filter(None, map(self._outline_of_templates, files)))

    def _read_templates(self, path: str) -> "Outline | None":
        reads = self._reads
        if is_installed(path) or reads.disk.needs_a_program(path):
            return None
        return reads.outline(path) if _BEARS_ON_TEMPLATES.search(reads.read(path)) else None

    def _find_registrars(self, source: Source) -> bool:
        """Whether any template that it may come to read, hidden or not, has a variable that runs code."""
        from scons_inst.cxx.effects import RUN_UNASKED
        from scons_inst.cxx.registrations import may_write_a_template, registrars, variables_of_templates

        includes = self._compiler.includes(source.command)
        files = includes.possible(
            (*includes.forced, source.path, *filter(self._reads.exists, sorted(self._files.chosen)))
        )
        while True:
            headers = [
                each for each in files if filenames.may_be_a_header(each) and filenames.stem(each) in self._files.stems
            ]
            namesakes = {each for header in headers for each in self._files.namesakes(header, includes)}
            namesakes.update(
                each for header in files if not is_installed(header) for each in self._files.unnamed_for(header)
            )
            if not (new := [each for each in sorted(namesakes.difference(files)) if self._files.is_a_candidate(each)]):
                break
            files = includes.possible((*files, *new))
        outlines = self._outlines(each for each in files if each != source.path)
        if self._reads.mentions(source.path, ["template"])[0]:
            from scons_inst.cxx.outline import Outline

            outlines.append(Outline(self._reads.source_text(source.path).skeleton.text))
        if any(map(variables_of_templates, outlines)):
            # Such a variable's class may be in a header without templates.
            plain = [each for each in files if each != source.path and not is_installed(each)]
            plain = [each for each in plain if not self._reads.disk.needs_a_program(each)]
            outlines = list(dict.fromkeys([*outlines, *map(self._reads.outline, plain)]))
        # A macro may make an attribute of such a word.
        has_the_words = any(not RUN_UNASKED.isdisjoint(outline.words) for outline in outlines)
        return has_the_words or bool(registrars(outlines)) or any(map(may_write_a_template, outlines))

    def _find(self, header: str, includes: IncludeGraph, has_registrars: bool) -> list[str]:
        companions, files = self._files.companions, self._files.of(header, includes)
        found = []
        for path in dict.fromkeys(files):
            if companions.origin(path) not in self._files.candidates and path not in self._files.candidates:
                continue
            may_act = any(
                self._may_act(part, header, includes, has_registrars) for part in self._files.parts(path, includes)
            )
            if may_act or self._brings_what_may_act(path, header, includes):
                found.append(path)
        return [path for path in found if not self._files.is_optional(path, header, files, includes)]

    def switches_of(self, header: str) -> tuple[str, ...]:
        """The macros that open its own section of definitions."""
        if not self._reads.may_have_a_section(header):
            return ()
        return tuple(sorted(self._reads.outline(header).section_switches))

    def _section_may_act(self, header: str, source: Source) -> bool:
        from scons_inst.cxx.effects import acts_without_a_symbol
        from scons_inst.cxx.registrations import variables_of_templates

        outline = self._reads.outline(header)
        inside = [found for found in outline.declarations if outline.switches_around(found)]
        return (
            any(map(acts_without_a_symbol, inside))
            or bool(variables_of_templates(outline))
            or self._has_registrars(source)
        )

    def _files_among(self, headers: list[str], source: Source) -> Pairs:
        includes = self._compiler.includes(source.command)
        # Outlines take time, and a source without any such files needs none.
        if not any(self._of_header(header, includes, True) for header in headers):
            return []
        has_registrars = self._has_registrars(source)
        return [(header, path) for header in headers for path in self._of_header(header, includes, has_registrars)]

    def among(self, files: Iterable[str], source: Source) -> Pairs:
        """For the headers among these files, as the source would find them."""
        headers = [path for path in files if filenames.may_be_a_header(path) and not is_installed(path)]
        headers = list(filterfalse(self._compiler.includes(source.command).is_standard, headers))
        sections = [
            (header, header) for header in headers if self.switches_of(header) and self._section_may_act(header, source)
        ]
        return sections + (self._files_among(headers, source) if self._files.candidates else [])

    @lazy
    def of_sources(self) -> dict[Source, Pairs]:
        """For the headers that each may read. One without any is left out."""
        found = {}
        for source in dict.fromkeys(self._job.all_sources):
            includes = self._compiler.includes(source.command)
            if pairs := self.among(includes.possible((*includes.forced, source.path)), source):
                found[source] = pairs
        return found
