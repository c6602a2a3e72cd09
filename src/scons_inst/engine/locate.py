"""Which files may define a template, the likeliest first. The compiler has the last word."""

import itertools
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.words import identifiers
from scons_inst.engine.context import Context
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Search
from scons_inst.engine.includes import Includes
from scons_inst.errors import InstError
from scons_inst.lazy import lazy
from scons_inst.names.instance import Form, Instance

Candidates = tuple[str, ...]
"""Files of which nothing favours one. Empty stands for the headers that were read already."""


def fit(found: Declaration, instance: Instance) -> int | None:
    """How well a declaration's name fits, zero being best. A macro can hide a namespace from the outline."""
    *scopes, name = instance.path
    if found.name != name or any(part not in scopes and not part.isupper() for part in found.namespace):
        return None
    is_in_place = scopes[-1:] == [found.qualifier[-1]] if found.qualifier else not instance.is_member_of_template
    if not is_in_place and (instance.is_member_of_template or found.qualifier[-1] not in scopes):
        return None
    own = [*found.namespace, *found.qualifier]
    taken = {a for tokens in found.parameter_types for a, b in itertools.pairwise(tokens) if b == "<"}
    takes_others = not instance.is_member_of_template and not taken <= identifiers(instance.signature)
    return 2 * takes_others + (own != scopes)


class Locator:
    def __init__(self, facts: Facts, search: Search, sources: Sequence[str]) -> None:
        self._facts = facts
        self._search = search
        self._sources = sources
        self._source_set = frozenset(sources)
        self.companions = cache(self._companions)
        self.roots = cache(self._roots)
        self._is_of_namesake = cache(self._belongs_to_namesake)
        self._supplements = cache(self._find_supplements)
        self._declaring = cache(self._headers_declaring)

    def _roots(self, includes: Includes) -> list[str]:
        folders = [*self._search.folders, *includes.project_folders]
        return list(dict.fromkeys([".", *(folder for folder in folders if os.path.isabs(folder))]))

    def _roots_near(self, headers: Iterable[str], includes: Includes) -> list[str]:
        """Those of the project, and for a system header its own folder."""
        roots = self.roots(includes)
        outside = [h for h in headers if not any(filenames.is_under(h, root) for root in roots)]
        return list(dict.fromkeys([*roots, *map(os.path.dirname, outside)]))

    def origin(self, path: str) -> str:
        for copy, source in self._facts.disk.copies():
            if filenames.is_under(path, copy):
                return os.path.normpath(os.path.join(source, os.path.relpath(path, copy)))
        return path

    def as_seen_from(self, path: str, anchors: Iterable[str]) -> str:
        """The copy of a file that lies among the copies of the headers, so that no header is read by two names."""
        for anchor in anchors if self._facts.disk.copies() else ():
            pairs = [pair for pair in self._facts.disk.copies() if filenames.is_under(path, pair[1])]
            for copy, source in pairs:
                if filenames.is_under(anchor, copy) and not filenames.is_under(path, copy):
                    return os.path.join(copy, os.path.relpath(path, source))
            if any(filenames.is_under(anchor, source) for _, source in pairs):
                break
        return path

    def _headers_declaring(self, names: tuple[str, ...], context: Context) -> list[str]:
        """The headers that define a class, or declare a function or variable, of one of these qualified names."""
        return [
            header
            for header, outline in context.headers.items()
            for name in dict.fromkeys(names)
            for d in outline.by_name.get(name, ())
            if (d.is_definition if d.kind is Kind.TYPE else name == names[-1] and not d.qualifier)
            and all(part in names or part.isupper() for part in d.namespace)
        ]

    def as_written(self, instance: Instance, context: Context) -> Instance:
        """The instance under the names that the code gives it, where a macro renames its class or function."""
        names = {
            name: context.renamed[name]
            for name in instance.path
            if name in context.renamed and not context.declarations(name)
        }
        names |= {f"~{name}": f"~{written}" for name, written in names.items()}
        return instance.with_path(tuple(names.get(name, name) for name in instance.path)) if names else instance

    def with_siblings(self, files: Candidates, instance: Instance, context: Context) -> Candidates:
        """Files that a header includes under one condition belong together, and are read in its order."""
        for home in self.homes(instance, context) if len(files) == 1 else ():
            outline = self._facts.outline(home)
            edges = zip(outline.includes, context.includes.edges(home), strict=True)
            tests = {
                to: outline.conditions[include.directive] for include, (to, is_tested) in edges if to and is_tested
            }
            if (own := tests.get(files[0])) and None not in own:
                together = [to for to, test in tests.items() if test == own and to not in context.headers]
                return tuple(to for to in together if to in files or self._holds_definitions(to))
            if special := [p for p in self._supplements(home, files[0]) if p not in context.headers]:
                return (*files, *special)
        return files

    def _find_supplements(self, header: str, definitions: str) -> list[str]:
        """Files beside the definitions, named after the header, that specialize something in them."""
        origin, words = self.origin(definitions), self._facts.outline(definitions).words
        beside = self._facts.beside(os.path.dirname(origin) or ".", filenames.stem(header))
        found = []
        for path in (path for path in beside if path != origin and filenames.is_for_definitions(path)):
            outline = self._facts.outline(path)
            specializes = any(d.is_specialization and d.name in words for d in outline.declarations)
            is_its_own = any(
                os.path.basename(i.name) in map(os.path.basename, (header, origin)) for i in outline.includes
            )
            has_rivals = any(
                d.name in words and not d.qualifier and not d.is_specialization for d in outline.template_definitions
            )
            if specializes and is_its_own and not has_rivals:
                found.append(self.as_seen_from(path, [definitions]))
        return found

    def _holds_definitions(self, path: str) -> bool:
        outline = self._facts.outline(path)
        return bool(outline.template_definitions) or any(found.is_specialization for found in outline.declarations)

    def _is_a_source(self, path: str) -> bool:
        return path in self._source_set

    def homes(self, instance: Instance, context: Context) -> list[str]:
        """The headers that declare the template. A friend's are those of the classes that it takes."""
        instance = self.as_written(instance, context)
        is_member = instance.is_member_of_template and instance.form is not Form.CLASS_TABLE
        homes = self._declaring(instance.path[:-1] if is_member else instance.path, context)
        if not homes and not is_member:
            homes = self._declaring((*sorted(identifiers(instance.signature)), ""), context)
        return list(dict.fromkeys(homes))

    def _companions(self, header: str, includes: Includes) -> list[list[str]]:
        """Files that go with a header: those it includes on a condition, its namesakes beside it, and others."""
        edges = includes.edges(header)
        included = [to for to, is_conditional in edges if to and is_conditional and not includes.is_standard(to)]
        origin, stem = self.origin(header), filenames.stem(header)
        found = [path for root in self._roots_near([header], includes) for path in self._facts.named(root, stem)]
        namesakes = [self.as_seen_from(path, [header]) for path in dict.fromkeys(found) if path != origin]
        beside = [path for path in namesakes if os.path.dirname(self.origin(path)) == os.path.dirname(origin)]
        return [included, beside, [path for path in namesakes if path not in beside]]

    def _is_the_same(self, header: str, other: str) -> bool:
        if self.origin(header) == self.origin(other) or os.path.realpath(header) == os.path.realpath(other):
            return True
        is_a_copy = os.path.isabs(header) != os.path.isabs(other) or self._facts.disk.is_generated(header)
        return is_a_copy and self._facts.peek(header) == self._facts.peek(other)

    def _belongs_to_namesake(self, path: str, header: str, includes: Includes) -> bool:
        """Whether it includes, or lies nearer to, another header of the same name, as in a second library."""
        name = os.path.basename(header)
        included = [to for to, _ in includes.edges(path) if to and os.path.basename(to) == name]
        if included and not any(self._is_the_same(header, other) for other in included):
            return True

        def nearness(other: str) -> int:
            pairs = zip(*(self.origin(each).split("/")[:-1] for each in (path, other)), strict=False)
            return len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], pairs)))

        twins = [p for p in self._facts.named(".", filenames.stem(header)) if os.path.basename(p) == name]
        spelt = [include.name for include in self._facts.outline(path).includes if include.name.endswith(name)]
        twins = [twin for twin in twins if all(f"/{twin}".endswith(f"/{each}") for each in spelt)]
        return any(nearness(twin) > nearness(header) and not self._is_the_same(header, twin) for twin in twins)

    @lazy
    def _sources_by_template(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self._sources:
            for name in self._facts.defined_templates(path):
                found[name].append(path)
        return dict(found)

    def sources_defining(self, name: str) -> list[str]:
        return self._sources_by_template.get(name, [])

    def favoured(self, homes: Sequence[str], name: str, includes: Includes) -> list[list[str]]:
        """Files that something ties to the template, in ranks."""
        ranks: list[list[str]] = [list(self.sources_defining(name)), [], []]
        for home in homes:
            for rank, paths in zip(ranks, self.companions(home, includes), strict=True):
                rank += [path for path in paths if not self._is_of_namesake(path, home, includes)]
        return ranks

    def definitions_in(self, path: str, instance: Instance) -> list[Declaration]:
        named = self._facts.outline(path).by_name.get(instance.path[-1], ())
        return [d for d in named if d.is_definition and d.kind is not Kind.TYPE and fit(d, instance) is not None]

    def _by_fit(self, paths: Iterable[str], instance: Instance) -> list[Candidates]:
        ranked: dict[int, dict[str, str]] = defaultdict(dict)
        for path in paths:
            found = [d for d in self.definitions_in(path, instance) if d.is_template]
            is_a_program = "main" in self._facts.outline(path).by_name and not self._is_a_source(path)
            if found and not is_a_program:
                # Files with the same bytes, such as a header and its installed copy, are no rivals.
                ranked[min(fit(d, instance) or 0 for d in found)].setdefault(self._facts.peek(path), path)
        return [tuple(sorted(ranked[rank].values())) for rank in sorted(ranked)]

    def _chosen(self, instance: Instance, homes: Sequence[str], context: Context) -> Candidates:
        """The files that INST_IMPL names. A key for the member beats one for its class, which beats its header."""
        path = instance.path
        names = ["::".join(path[start:end]) for end in range(len(path), 0, -1) for start in range(end)]
        keys = [key for key in [instance.name.replace(" ", ""), instance.scope.replace(" ", ""), *names] if key]
        origins = [f"/{name}" for home in homes for name in (home, self.origin(home))]
        keys += [key for key in self._search.choices if any(name.endswith(f"/{key.lstrip('#/')}") for name in origins)]
        key = next((key for key in keys if key in self._search.choices), None)
        files = self._search.choices[key] if key else ()
        for file in files:
            if not self._facts.exists(file):
                raise InstError(f"inst: INST_IMPL names {file} for {key}, and there is no such file")
        return tuple(self.as_seen_from(self.origin(file), [*homes, *context.code]) for file in files)

    def search_word(self, instance: Instance) -> str:
        words = [part for part in instance.path if re.fullmatch(r"\w+", part) and not part.startswith("operator")]
        is_member = instance.is_member_of_template and len(instance.path) > 1
        return instance.path[-2] if is_member else words[-1] if words and words[-1] == instance.path[-1] else "operator"

    def empty_folders(self) -> list[str]:
        return [folder for folder in self._search.folders if not self._facts.disk.files_under(folder)]

    def searched(self, instance: Instance, context: Context) -> list[str]:
        return self._roots_near(self.homes(instance, context), context.includes)

    def candidates(self, instance: Instance, context: Context, may_be_inline: bool = False) -> Iterator[Candidates]:
        instance = self.as_written(instance, context)
        homes = self.homes(instance, context)
        if instance.form is Form.CLASS_TABLE:
            yield ()
            return
        chosen = self._chosen(instance, homes, context) if self._search.choices else ()
        tried = set(chosen)

        def untried(paths: Iterable[str]) -> list[str]:
            return [path for path in dict.fromkeys(paths) if path not in tried and path not in context.headers]

        yield from ((file,) for file in chosen)
        if chosen and any(self.definitions_in(file, instance) for file in chosen):
            return
        ranks = self.favoured(homes, instance.path[-1], context.includes)
        for rank in ranks:
            for tied in self._by_fit(untried(rank), instance):
                tried.update(tied)
                yield tied
        if may_be_inline or self._may_be_visible(instance, context, homes):
            yield ()
        if instance.path[0] in ("std", "__gnu_cxx") and not homes:
            return
        word = self.search_word(instance)
        found = [path for root in self.searched(instance, context) for path in self._facts.containing(root, word)]
        anywhere = untried(self.as_seen_from(path, [*homes, *context.code]) for path in found)
        anywhere = [p for p in anywhere if not any(self._belongs_to_namesake(p, h, context.includes) for h in homes)]
        for tied in self._by_fit(anywhere, instance):
            tried.update(tied)
            yield tied
        # Last come explicit specializations, and definitions that the outline missed because a macro wrote them.
        for rank in ranks:
            if tied := tuple(path for path in untried(rank) if self._may_hide(path, instance)):
                tried.update(tied)
                yield tied
        if tied := tuple(p for p in untried(anywhere) if not filenames.is_header(p) and self._calls_macro_on(p, word)):
            yield tied

    def _may_be_visible(self, instance: Instance, context: Context, homes: Sequence[str]) -> bool:
        """Whether the source may have seen the definition, and `extern template` or an option held it back."""
        return (
            not homes
            or "-fno-implicit-templates" in context.command.arguments
            or any(outline.has_extern_templates for outline in [*context.headers.values(), *context.code.values()])
            or any(self.definitions_in(header, instance) for header in context.headers)
        )

    def _may_hide(self, path: str, instance: Instance) -> bool:
        outline = self._facts.outline(path)
        calls_macros = any(d.kind is Kind.MACRO_CALL for d in outline.declarations) or not outline.is_understood
        name = instance.path[-1].lstrip("~")
        mentions = (
            "operator" if name.startswith("operator") else name
        ) in outline.words and "template" in outline.words
        return "main" not in outline.by_name and (
            calls_macros or mentions or bool(outline.includes[1:] and not outline.declarations)
        )

    def _calls_macro_on(self, path: str, word: str) -> bool:
        outline = self._facts.outline(path)
        macros = " ".join(text for texts in outline.macros.values() for text in texts if "template" in text)
        calls = [d for d in outline.declarations if d.kind is Kind.MACRO_CALL]
        return "main" not in outline.by_name and any(word in d.body_words or word in identifiers(macros) for d in calls)

    def type_headers(self, name: str, qualified_in: str, includes: Includes) -> list[str]:
        """The files that define a class or enum, whose namespaces all occur in a demangled name."""
        words = identifiers(qualified_in)
        found = {}
        for root in self.roots(includes):
            for path in self._facts.containing(root, name):
                for d in self._facts.outline(path).by_name.get(name, ()):
                    own = "::".join([*d.namespace, *d.qualifier, name])
                    is_type = d.kind in (Kind.TYPE, Kind.ALIAS) and d.is_definition and not d.is_specialization
                    if is_type and set(d.namespace) <= words and "" not in d.scope:
                        is_exact = bool(re.search(rf"(?<![\w:]){re.escape(own)}\b", qualified_in))
                        found[path] = (not is_exact, d.kind is Kind.ALIAS)
        best = min(found.values(), default=None)
        return self._distinct([path for path, rank in found.items() if rank == best], includes)

    def _distinct(self, paths: Iterable[str], includes: Includes) -> list[str]:
        """Of files with the same bytes, the one that the include path reaches."""
        order = sorted(paths, key=lambda path: (bool(includes.name_on_path(path)), -len(path), path))
        return sorted({self._facts.peek(path): path for path in order}.values())

    def headers_with(self, word: str, includes: Includes, test: Callable[[Declaration], bool]) -> list[str]:
        """The project's headers that have the word, and a declaration that passes the test."""
        paths = [path for root in self.roots(includes) for path in self._facts.containing(root, word)]
        found = [p for p in paths if filenames.is_header(p) and any(map(test, self._facts.outline(p).declarations))]
        return self._distinct(found, includes)
