"""The files that go with a header, judged by their names and places: `Box.tpp` or `impl/box-inl.h` for `Box.h`."""

import itertools
import os
from collections.abc import Iterable
from functools import cache

from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Kind
from scons_inst.engine.job import Search


class Companions:
    def __init__(self, reads: Reads, search: Search) -> None:
        self._reads = reads
        self._search = search
        self.roots = cache(self._roots)
        self.of = cache(self._of)
        self.belongs_to_namesake = cache(self._belongs_to_namesake)
        self.supplements = cache(self._supplements)

    def _roots(self, includes: IncludeGraph) -> list[str]:
        """The folders that are searched: the project, INST_PATH, and include folders."""
        return self._reads.roots([*self._search.folders, *includes.project_folders])

    def roots_near(self, headers: Iterable[str], includes: IncludeGraph) -> list[str]:
        """Those, and the folders of headers that lie elsewhere, as a system header does."""
        return self._reads.roots([os.path.dirname(self.origin(each)) for each in headers], self.roots(includes))

    def roots_around(self, headers: Iterable[str], includes: IncludeGraph) -> list[str]:
        """For a system header, the folder above its own, as for `detail/map.hpp` and `impl/map.ipp`."""
        near = [root for root in self.roots_near(headers, includes) if root not in self.roots(includes)]
        above = dict.fromkeys(filter(None, map(os.path.dirname, near)))
        return [root for root in above if any(filenames.is_under(root, folder) for folder in includes.folders)]

    def including_in_a_namespace(self, fragment: str, includes: IncludeGraph) -> list[str]:
        """The files that include it inside braces, so that it cannot be read by itself."""
        found = []
        for root in self.roots(includes):
            for path in self._reads.containing(root, *os.path.basename(fragment).split()):
                outline = self._reads.outline(path)
                own = [each for each in outline.includes if includes.target(each, path) == fragment]
                if any(any(outline.blocks_around(each.directive)) for each in own):
                    found.append(path)
        return found

    def origin(self, path: str) -> str:
        """For a copy in a variant folder, the file that it was made from."""
        for copy, source in self._reads.disk.copies():
            if filenames.is_under(path, copy):
                return os.path.normpath(os.path.join(source, os.path.relpath(path, copy)))
        return path

    def folders_of(self, header: str) -> set[str]:
        """Its own, and for a staged copy also that of the header from which it is installed."""
        return {os.path.dirname(self.origin(each)) for each in (header, self._reads.installed_from(header))}

    def as_seen_from(self, path: str, anchors: Iterable[str]) -> str:
        """The copy of a file that lies among the copies of the headers, so that no header is read by two names."""
        pairs = [pair for pair in self._reads.disk.copies() if filenames.is_under(path, pair[1])]
        if not pairs:
            return path
        for anchor in anchors:
            for copy, source in pairs:
                if filenames.is_under(anchor, copy) and not filenames.is_under(path, copy):
                    return os.path.join(copy, os.path.relpath(path, source))
            if any(filenames.is_under(anchor, source) for _, source in pairs):
                break
        return path

    def is_of_another_variant(self, path: str, places: Iterable[str]) -> bool:
        """Whether it is generated for one variant, while these files and folders lie in another of the same sources."""
        variants = self._reads.disk.variants()
        its_own = [pair for pair in variants if filenames.is_under(path, pair[0])][:1]
        if not its_own or not self._reads.disk.is_generated(path):
            return False
        [(own, sources)] = its_own
        used = {v for place in places for v, s in variants if s == sources and filenames.is_under(f"{place}/", v)}
        return bool(used) and own not in used

    def conditional_includes(
        self, header: str, includes: IncludeGraph, *, with_standard_headers: bool = False
    ) -> dict[str, tuple[str, ...]]:
        """The files that it includes under a condition, each with the directives that decide."""
        outline = self._reads.outline(header)
        found = {}
        for include in outline.includes:
            target = includes.target(include, header) if include.directive.depth else None
            if target and (with_standard_headers or not includes.is_standard(target)):
                found[target] = outline.conditions[include.directive]
        return found

    def namesakes(self, header: str, includes: IncludeGraph) -> list[str]:
        origin, stem = self.origin(header), filenames.stem(header)
        found = [path for root in self.roots_near([header], includes) for path in self._reads.named(root, stem)]
        seen = [self.as_seen_from(path, [header]) for path in dict.fromkeys(found) if path != origin]
        return [path for path in seen if not self.belongs_to_namesake(path, header, includes)]

    def _of(self, header: str, includes: IncludeGraph) -> list[list[str]]:
        """In three ranks: those that it includes on a condition, its namesakes beside it, and other namesakes."""
        namesakes, folders = self.namesakes(header, includes), self.folders_of(header)
        beside = [path for path in namesakes if os.path.dirname(self.origin(path)) in folders]
        return [list(self.conditional_includes(header, includes)), beside, [p for p in namesakes if p not in beside]]

    def _is_the_same(self, header: str, other: str) -> bool:
        if self.origin(header) == self.origin(other) or os.path.realpath(header) == os.path.realpath(other):
            return True
        is_a_copy = os.path.isabs(header) != os.path.isabs(other) or self._reads.disk.is_generated(header)
        return is_a_copy and self._reads.peek(header) == self._reads.peek(other)

    def _belongs_to_namesake(self, path: str, header: str, includes: IncludeGraph) -> bool:
        """Whether it includes, or lies nearer to, a header of the same name and templates, as in a second library."""
        name = os.path.basename(header)
        if os.path.dirname(self.origin(path)) in self.folders_of(header):
            return False
        twins = [p for p in self._reads.named(".", filenames.stem(header)) if os.path.basename(p) == name]
        twins = [twin for twin in twins if twin != path and not self._is_the_same(header, twin)]
        if not twins and self._reads.disk.is_generated(path):
            # Reading it would have it generated.
            return False
        included = [to for to in includes.targets(path) if os.path.basename(to) == name]
        if any(self._is_the_same(header, other) for other in included):
            included = []

        def nearness(other: str) -> int:
            pairs = zip(*(self.origin(each).split("/")[:-1] for each in (path, other)), strict=False)
            return len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], pairs)))

        spelt = [each for each, _ in self._reads.included_names(path) if each.endswith(name)]
        twins = [twin for twin in twins if all(f"/{twin}".endswith(f"/{each}") for each in spelt)]
        for other in [*included, *(twin for twin in twins if nearness(twin) > nearness(header))]:
            if includes.is_standard(other):
                continue
            # An umbrella header, or an unrelated util.h, has the name but not the templates.
            if self._declared(path, other, header, includes) >= self._declared(path, header, other, includes):
                return True
        return False

    def _declared(self, path: str, header: str, apart_from: str, includes: IncludeGraph) -> tuple[int, int]:
        """How many of the file's definitions a header or its includes declare: by full name, and in any namespace."""
        reads = self._reads
        if not reads.can_be_searched(path):
            return 0, 0
        wanted = {(*each.namespace, *each.qualifier, each.name) for each in reads.outline(path).template_definitions}
        words = {word for name in wanted for word in name}
        declared, files = set(), [header]
        for file in filter(reads.can_be_searched, files) if wanted else ():
            for each in (each for word in words for each in reads.outline(file).by_name.get(word, ())):
                if not each.qualifier and (each.is_definition if each.kind is Kind.TYPE else each.is_template):
                    declared.add((*each.namespace, each.name))
            new = [to for to in dict.fromkeys(includes.targets(file)) if to not in files and to != path]
            files += [to for to in new if not filenames.is_installed(to) and not self._is_the_same(to, apart_from)]
        in_full = [name for name in wanted if any(name[: len(each)] == each for each in declared)]
        anywhere = [name for name in wanted if any(each[-1] in name for each in declared)]
        return len(in_full), len(anywhere)

    def _supplements(self, header: str, definitions: str) -> list[str]:
        """Files beside the definitions, named after the header, that specialize something in them."""
        origin, words = self.origin(definitions), self._reads.outline(definitions).words
        own_names = {os.path.basename(header), os.path.basename(origin)}
        found = []
        for path in self._reads.beside(os.path.dirname(origin) or ".", filenames.stem(header)):
            if path == origin or not filenames.is_for_definitions(path):
                continue
            outline = self._reads.outline(path)
            specializes = any(d.is_specialization and d.name in words for d in outline.declarations)
            is_its_own = any(os.path.basename(include.name) in own_names for include in outline.includes)
            has_rivals = any(
                d.name in words and not d.qualifier and not d.is_specialization for d in outline.template_definitions
            )
            if specializes and is_its_own and not has_rivals:
                found.append(self.as_seen_from(path, [definitions]))
        return found

    def is_definitions(self, path: str) -> bool:
        """Whether it looks like a file of definitions, and not like a header that any source might include."""
        if not filenames.is_header(path):
            return True
        outline = self._reads.outline(path)
        has_classes = any(d.kind is Kind.TYPE and d.is_definition and not d.is_internal for d in outline.declarations)
        if has_classes:
            return self._completes_a_namesake(path)
        defined = {found.name for found in outline.declarations if found.is_definition}
        functions = {found.name for found in outline.declarations if found.kind is Kind.FUNCTION and found.is_template}
        return bool(outline.template_definitions) and functions <= defined

    def _completes_a_namesake(self, path: str) -> bool:
        """As `box-inl.h` or `box.hxx` does, whose own classes are then helpers."""
        headers = [each for each in self._reads.named(".", filenames.stem(path)) if filenames.is_header(each)]
        if not filenames.may_hold_definitions(self.origin(path), headers):
            return False
        names = {(*found.qualifier, found.name)[0] for found in self._reads.outline(path).template_definitions}
        others = [each for each in headers if each != self.origin(path) and not self._reads.disk.needs_a_program(each)]
        return any(not names.isdisjoint(self._reads.outline(each).by_name) for each in others)
