"""Which of the project's files go with a header, where no undefined symbol has started a search.

    include/box.h   include/box.tpp   include/impl/box.ipp      # both go with it
    tests/box.tpp   boards/avr/box.inl                          # a mock and an option do not

`unread_definitions` asks which of them may act without a symbol.
"""

import contextlib
import os
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from itertools import filterfalse
from typing import TYPE_CHECKING

from scons_inst.cache.compiles import Compiler
from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.cxx.words import may_hold_templates
from scons_inst.engine.job import LinkJob
from scons_inst.errors import InstError
from scons_inst.lazy import lazy
from scons_inst.render import encode

if TYPE_CHECKING:
    from scons_inst.engine.companions import Companions


class UnreadFiles:
    def __init__(self, job: LinkJob, reads: Reads, compiler: Compiler, used: Collection[tuple[str, str]]) -> None:
        """`used` are headers, each with a file in which the search has found its definitions."""
        self._job, self._reads, self._compiler, self._used = job, reads, compiler, used
        self.unnamed_for = cache(self._find_unnamed)
        self.namesakes = cache(lambda header, includes: self.companions.namesakes(header, includes))
        self.chosen = {path for paths in job.search.choices.values() for path in paths}
        self.chosen.update(path for _, path in used)

    @lazy
    def companions(self) -> "Companions":
        from scons_inst.engine.companions import Companions

        return Companions(self._reads, self._job.search)

    @lazy
    def _folders(self) -> list[str]:
        """The project, INST_PATH, and the include folders of the target and of its sources."""
        commands = [source.command for source in self._job.all_sources]
        with contextlib.suppress(InstError):
            commands.append(self._job.read_command())
        named = dict.fromkeys(folder for command in commands for _, folder in command.folder_flags)
        included = filterfalse(filenames.is_installed, map(self._reads.disk.logical, named))
        return self._reads.roots([*self._job.search.folders, *included])

    def _folders_of_other_headers(self) -> list[str]:
        """Of those with templates that a source reaches by another way, such as `#include "../ext/box.h"`."""
        reads, headers = self._reads, defaultdict(list)
        seen = {source.path for source in self._job.all_sources}
        for source in dict.fromkeys(self._job.all_sources):
            includes = self._compiler.includes(source.command)
            new = sorted(set(includes.possible((*includes.forced, source.path))) - seen)
            seen.update(new)
            for path in new:
                if not filenames.is_installed(path) and not includes.is_standard(path):
                    headers[os.path.dirname(path)].append(path)
        found = []
        for folder in reads.roots(sorted(headers), self._folders)[len(self._folders) :]:
            if any(may_hold_templates(reads.read(path)) for path in filter(reads.can_be_searched, headers[folder])):
                found.append(folder)
        return found

    @lazy
    def candidates(self) -> set[str]:
        sources = {source.path for source in self._job.all_sources}
        folders = [*self._folders, *self._folders_of_other_headers()] if sources else []
        found = {path for folder in folders for path in self._reads.possible_definitions(folder)}
        found = {path for path in found if not self._is_generated_for_a_target(path)}
        found = (found | self.chosen) - sources
        return found and found - set(map(self.companions.origin, sources))

    def _is_generated_for_a_target(self, path: str) -> bool:
        return self._reads.disk.is_generated(path) and self._reads.is_compiled(path)

    @lazy
    def stems(self) -> set[str]:
        return set(map(filenames.stem, self.candidates))

    def parts(self, path: str, includes: IncludeGraph) -> list[str]:
        """The file, and the other files of definitions that it includes."""
        parts = [path]
        for part in parts:
            if not self._reads.disk.needs_a_program(part):
                targets = [each for each in dict.fromkeys(includes.targets(part)) if each not in parts]
                parts += [each for each in targets if self.companions.origin(each) in self.candidates]
        return parts

    def is_a_candidate(self, path: str) -> bool:
        return self.companions.origin(path) in self.candidates and not self._reads.disk.needs_a_program(path)

    def _chosen_for(self, header: str) -> list[str]:
        """What INST_IMPL names for the header, or for something that it declares."""
        found = []
        for key, paths in self._job.search.choices.items():
            is_its_name = f"/{self.companions.origin(header)}".endswith(f"/{key.lstrip('#/')}")
            if is_its_name or not self._reads.outline(header).by_name.keys().isdisjoint(key.split("<")[0].split("::")):
                found += [self.companions.as_seen_from(path, [header]) for path in paths if self._reads.exists(path)]
        return found

    def of(self, header: str, includes: IncludeGraph) -> list[str]:
        """As in the search, a namesake elsewhere does not count beside a better file. It may be a test's mock."""
        reads, origin = self._reads, self.companions.origin
        files = [*(path for each, path in self._used if each == header), *self._chosen_for(header)]
        for path in includes.targets(header):
            # Under another name, a file of nothing but specializations is likelier to be for another platform.
            if not filenames.is_header(path) and self.is_a_candidate(path):
                files += [path] if reads.outline(path).template_definitions else []
        namesakes = self.namesakes(header, includes) if filenames.stem(header) in self.stems else []
        folders, elsewhere = self.companions.folders_of(header) if namesakes else (), list[str]()
        below = ("", *filenames.FOLDERS_OF_DEFINITIONS)
        near = {os.path.join(folder, name).rstrip("/") for folder in folders for name in below}
        for path in filter(reads.can_be_searched, namesakes):
            is_near = path in includes.targets(header) or os.path.dirname(origin(path)) in near
            (files if is_near else elsewhere).append(path)
        elsewhere += self.unnamed_for(header)
        # One that only specializes is likelier to be a test's or another platform's.
        elsewhere = [
            path for path in elsewhere if self.is_a_candidate(path) and self._completes(path, header, includes)
        ]
        if not elsewhere:
            return files
        defined = {name for path in [header, *files] for name in self._templates_in(path)}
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
        for path in (each for folder in self._folders for each in reads.without_a_header(folder)):
            if path in self.candidates and self._templates_in(path):
                found[path] = {(*each.qualifier, each.name)[0] for each in reads.outline(path).template_definitions}
        return found

    def _find_unnamed(self, header: str) -> list[str]:
        """Those of them that define what the header declares."""
        reads, found = self._reads, list[str]()
        if not self._without_a_header or not filenames.may_be_a_header(header) or reads.disk.needs_a_program(header):
            return found
        from scons_inst.cxx.declaration import Kind

        text = reads.read(header)
        for path, names in self._without_a_header.items():
            named = [name for name in names if encode(name) in text]
            declared = [each for name in named for each in reads.outline(header).by_name.get(name, ())]
            if any(each.is_template and each.is_definition == (each.kind is Kind.TYPE) for each in declared):
                found.append(self.companions.as_seen_from(path, [header]))
        return found

    def _templates_in(self, path: str) -> list[str]:
        return [] if self._reads.disk.needs_a_program(path) else self._reads.defined_templates(path)

    def _completes(self, path: str, header: str, includes: IncludeGraph) -> bool:
        """Whether it seems to define templates of the header, and not only to specialize them."""
        declared = self._reads.outline(header).words
        for part in filter(self._reads.can_be_searched, self.parts(path, includes)):
            outline = self._reads.outline(part)
            generic = [each for each in outline.template_definitions if not each.is_specialization]
            if outline.macro_calls or any((*each.qualifier, each.name)[0] in declared for each in generic):
                return True
        return False

    def is_optional(self, path: str, header: str, files: list[str], includes: IncludeGraph) -> bool:
        """Whether the project itself says who gets the file's specializations, as it does for a test's or a board's."""
        reads, origin = self._reads, self.companions.origin
        if path in self.chosen or origin(path) in self.chosen or self._completes(path, header, includes):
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
