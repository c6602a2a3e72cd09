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
from typing import TYPE_CHECKING

from scons_inst.cache.compiles import Compiler
from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.engine.job import LinkJob, Source
from scons_inst.errors import InstError
from scons_inst.lazy import lazy
from scons_inst.render import encode

if TYPE_CHECKING:
    from scons_inst.cxx.outline import Outline
    from scons_inst.engine.companions import Companions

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
        self._unnamed_for = cache(self._find_unnamed)
        self._namesakes = cache(lambda header, includes: self._companions.namesakes(header, includes))
        self._chosen = {path for paths in job.search.choices.values() for path in paths}
        self._chosen.update(path for _, path in used)

    def knowing(self, used: Iterable[tuple[str, str]]) -> "Suspects":
        """With the files that the link has come to use, each after its header."""
        others = set(self._used)
        for header, path in (pair for pair in used if pair[0] and not _is_installed(pair[0])):
            is_found_by_name = filenames.stem(header) == filenames.stem(path) and self._is_a_candidate(path)
            if path != header and not is_found_by_name:
                others.add((header, path))
        return self if others <= set(self._used) else Suspects(self._job, self._reads, self._compiler, sorted(others))

    @lazy
    def _companions(self) -> "Companions":
        from scons_inst.engine.companions import Companions

        return Companions(self._reads, self._job.search)

    @lazy
    def _folders(self) -> list[str]:
        """The project, and those outside it in INST_PATH or among the target's include folders."""
        try:
            included = [self._reads.disk.logical(folder) for _, folder in self._job.read_command().folder_flags]
        except InstError:
            included = []
        outside = [*self._job.search.folders, *(folder for folder in included if not folder.startswith("/usr/"))]
        return list(dict.fromkeys([".", *filter(os.path.isabs, outside)]))

    @lazy
    def _candidates(self) -> set[str]:
        sources = {source.path for source in self._job.all_sources}
        found = {path for folder in self._folders if sources for path in self._reads.possible_definitions(folder)}
        found = {path for path in found if not self._is_generated_for_a_target(path)}
        found = (found | self._chosen) - sources
        return found and found - set(map(self._companions.origin, sources))

    def _is_generated_for_a_target(self, path: str) -> bool:
        return self._reads.disk.is_generated(path) and self._reads.is_compiled(path)

    @lazy
    def _stems(self) -> set[str]:
        return set(map(filenames.stem, self._candidates))

    def _parts(self, path: str, includes: IncludeGraph) -> list[str]:
        """The file, and the other files of definitions that it includes."""
        parts = [path]
        for part in parts:
            if not self._reads.disk.needs_a_program(part):
                targets = [each for each in dict.fromkeys(includes.targets(part)) if each not in parts]
                parts += [each for each in targets if self._companions.origin(each) in self._candidates]
        return parts

    def _may_act(self, path: str, header: str, includes: IncludeGraph, has_registrars: bool) -> bool:
        reads = self._reads
        if reads.disk.needs_a_program(path):
            return False
        is_for_definitions = filenames.is_for_definitions(path)
        if not is_for_definitions and b"template" not in reads.read(path):
            return False
        from scons_inst.cxx.declaration import Kind
        from scons_inst.cxx.effects import acts_without_a_symbol
        from scons_inst.cxx.registrations import may_write_a_template, naming_a_variable

        if b"template" not in reads.read(path):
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
                if to not in known and not self._is_a_candidate(to) and not _is_installed(to)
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
        if _is_installed(path) or reads.disk.needs_a_program(path):
            return None
        return reads.outline(path) if _BEARS_ON_TEMPLATES.search(reads.read(path)) else None

    def _find_registrars(self, source: Source) -> bool:
        """Whether any template that it may come to read, hidden or not, has a variable that runs code."""
        from scons_inst.cxx.effects import RUN_UNASKED
        from scons_inst.cxx.registrations import may_write_a_template, registrars, variables_of_templates

        includes = self._compiler.includes(source.command)
        files = includes.possible((*includes.forced, source.path, *filter(self._reads.exists, sorted(self._chosen))))
        while True:
            headers = [
                each for each in files if filenames.may_be_a_header(each) and filenames.stem(each) in self._stems
            ]
            namesakes = {each for header in headers for each in self._namesakes(header, includes)}
            namesakes.update(
                each for header in files if not _is_installed(header) for each in self._unnamed_for(header)
            )
            if not (new := [each for each in sorted(namesakes.difference(files)) if self._is_a_candidate(each)]):
                break
            files = includes.possible((*files, *new))
        outlines = self._outlines(each for each in files if each != source.path)
        if self._reads.mentions(source.path, ["template"])[0]:
            from scons_inst.cxx.outline import Outline

            outlines.append(Outline(self._reads.source_text(source.path).skeleton.text))
        if any(map(variables_of_templates, outlines)):
            # Such a variable's class may be in a header without templates.
            plain = [each for each in files if each != source.path and not _is_installed(each)]
            plain = [each for each in plain if not self._reads.disk.needs_a_program(each)]
            outlines = list(dict.fromkeys([*outlines, *map(self._reads.outline, plain)]))
        # A macro may make an attribute of such a word.
        has_the_words = any(not RUN_UNASKED.isdisjoint(outline.words) for outline in outlines)
        return has_the_words or bool(registrars(outlines)) or any(map(may_write_a_template, outlines))

    def _is_a_candidate(self, path: str) -> bool:
        return self._companions.origin(path) in self._candidates and not self._reads.disk.needs_a_program(path)

    def _chosen_for(self, header: str) -> list[str]:
        """What INST_IMPL names for the header, or for something that it declares."""
        found = []
        for key, paths in self._job.search.choices.items():
            is_its_name = f"/{self._companions.origin(header)}".endswith(f"/{key.lstrip('#/')}")
            if is_its_name or not self._reads.outline(header).by_name.keys().isdisjoint(key.split("<")[0].split("::")):
                found += [self._companions.as_seen_from(path, [header]) for path in paths if self._reads.exists(path)]
        return found

    def _files_for(self, header: str, includes: IncludeGraph) -> list[str]:
        """As in the search, a namesake elsewhere does not count beside a better file. It may be a test's mock."""
        reads, origin = self._reads, self._companions.origin
        files = [*(path for each, path in self._used if each == header), *self._chosen_for(header)]
        for path in includes.targets(header):
            # Under another name, a file of nothing but specializations is likelier to be for another platform.
            if not filenames.is_header(path) and self._is_a_candidate(path):
                files += [path] if reads.outline(path).template_definitions else []
        namesakes = self._namesakes(header, includes) if filenames.stem(header) in self._stems else []
        folder, elsewhere = os.path.dirname(origin(header)), list[str]()
        near = {os.path.join(folder, name).rstrip("/") for name in ("", *filenames.FOLDERS_OF_DEFINITIONS)}
        for path in filter(reads.can_be_searched, namesakes):
            is_near = path in includes.targets(header) or os.path.dirname(origin(path)) in near
            (files if is_near else elsewhere).append(path)
        elsewhere += self._unnamed_for(header)
        # One that only specializes is likelier to be a test's or another platform's.
        elsewhere = [
            path for path in elsewhere if self._is_a_candidate(path) and self._completes(path, header, includes)
        ]
        defined = {name for path in [header, *files] for name in self._templates_in(path)} if elsewhere else set()
        if not elsewhere:
            return files
        # One that defines other templates of the header is a part, and no rival.
        lacked = reads.outline(header).words - defined
        is_alone = not any(map(self._templates_in, files))
        for path in elsewhere:
            names = self._templates_in(path)
            # A macro or a part may hold all its definitions.
            files += [path] if not lacked.isdisjoint(names) or (is_alone and not names) else []
        return files

    @lazy
    def _without_a_header(self) -> dict[str, set[str]]:
        """The files of definitions that are named after no header, each with the templates that it is for."""
        reads, found = self._reads, {}
        for path in sorted(filter(filenames.is_for_definitions, self._candidates)):
            namesakes = [each for folder in self._folders for each in reads.named(folder, filenames.stem(path))]
            if not any(map(filenames.is_header, namesakes)) and self._templates_in(path):
                found[path] = {(*each.qualifier, each.name)[0] for each in reads.outline(path).template_definitions}
        return found

    def _find_unnamed(self, header: str) -> list[str]:
        """Those of them that define what the header declares."""
        reads, found = self._reads, list[str]()
        if not self._without_a_header or reads.disk.needs_a_program(header):
            return found
        from scons_inst.cxx.declaration import Kind

        text = reads.read(header)
        for path, names in self._without_a_header.items():
            named = [name for name in names if encode(name) in text]
            declared = [each for name in named for each in reads.outline(header).by_name.get(name, ())]
            if any(each.is_template and each.is_definition == (each.kind is Kind.TYPE) for each in declared):
                found.append(self._companions.as_seen_from(path, [header]))
        return found

    def _templates_in(self, path: str) -> list[str]:
        return [] if self._reads.disk.needs_a_program(path) else self._reads.defined_templates(path)

    def _find(self, header: str, includes: IncludeGraph, has_registrars: bool) -> list[str]:
        companions, files = self._companions, self._files_for(header, includes)
        found = []
        for path in dict.fromkeys(files):
            if companions.origin(path) not in self._candidates and path not in self._candidates:
                continue
            may_act = any(self._may_act(part, header, includes, has_registrars) for part in self._parts(path, includes))
            if may_act or self._brings_what_may_act(path, header, includes):
                found.append(path)
        return [path for path in found if not self._is_optional(path, header, files, includes)]

    def _completes(self, path: str, header: str, includes: IncludeGraph) -> bool:
        """Whether it seems to define templates of the header, and not only to specialize them."""
        declared = self._reads.outline(header).words
        for part in filter(self._reads.can_be_searched, self._parts(path, includes)):
            outline = self._reads.outline(part)
            generic = [each for each in outline.template_definitions if not each.is_specialization]
            if outline.macro_calls or any((*each.qualifier, each.name)[0] in declared for each in generic):
                return True
        return False

    def _is_optional(self, path: str, header: str, files: list[str], includes: IncludeGraph) -> bool:
        """Whether the project itself says who gets the file's specializations, as it does for a test's or a board's."""
        reads, origin = self._reads, self._companions.origin
        if path in self._chosen or origin(path) in self._chosen or self._completes(path, header, includes):
            return False
        if reads.is_compiled(origin(path)):
            return True
        definitions = {origin(each) for each in files if self._completes(each, header, includes)}
        name = os.path.basename(path)
        for user in set(reads.written_containing(".", *name.split())) - definitions:
            for included, _ in reads.included_names(user):
                meant = includes.resolve(included, os.path.dirname(user)) if included.endswith(name) else None
                is_it = origin(meant) == origin(path) if meant else f"/{origin(path)}".endswith(f"/{included}")
                if is_it and not (definitions and user == origin(header)):
                    return True
        return False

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
        headers = [path for path in files if filenames.may_be_a_header(path) and not _is_installed(path)]
        sections = [
            (header, header) for header in headers if self.switches_of(header) and self._section_may_act(header, source)
        ]
        return sections + (self._files_among(headers, source) if self._candidates else [])

    @lazy
    def of_sources(self) -> dict[Source, Pairs]:
        """For the headers that each may read. One without any is left out."""
        found = {}
        for source in dict.fromkeys(self._job.all_sources):
            includes = self._compiler.includes(source.command)
            if pairs := self.among(includes.possible((*includes.forced, source.path)), source):
                found[source] = pairs
        return found


def _is_installed(path: str) -> bool:
    return path.startswith("/usr/")
