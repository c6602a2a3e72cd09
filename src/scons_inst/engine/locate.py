"""Which files may define a template, the likeliest first. The compiler has the last word."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.outline import tested_in
from scons_inst.cxx.preprocessed import MAIN
from scons_inst.cxx.words import identifiers
from scons_inst.engine.companions import Companions
from scons_inst.engine.declaring import announcing, declaring_files, fit, in_order, is_a_class, placed_after
from scons_inst.engine.job import Search
from scons_inst.engine.placement import path_in
from scons_inst.engine.records import Definitions, Owner, Scan
from scons_inst.errors import InstError
from scons_inst.lazy import lazy
from scons_inst.names.instance import Form, Instance

_ONLY_MEMBERS = ("operator()", "operator[]", "operator=", "operator->")
Test = Callable[[Declaration], bool]
Candidates = tuple[str, ...]
"""Files of which nothing favours one. Empty stands for what the owner reads already."""


@dataclass(frozen=True, eq=False)
class Context:
    """What an owner has in sight when one of its instances is looked for."""

    owner: Owner
    includes: IncludeGraph
    scan: Scan

    @lazy
    def renamed(self) -> dict[str, str]:
        """For `#define Box B_`, the name that the text has under the name that symbols have."""
        macros = sorted(macro for text in self.scan.after.texts if not text.is_standard for macro in text.macros)
        return {body.strip(): name for name, body in macros if body.strip().isidentifier()}


def _is_a_definition(found: Declaration) -> bool:
    return found.is_definition


class Locator:
    def __init__(self, reads: Reads, search: Search, sources: Sequence[str]) -> None:
        self._reads = reads
        self._search = search
        self._sources = sources
        self.companions = Companions(reads, search)

    @staticmethod
    def headers(instance: Instance, context: Context) -> list[str]:
        return [path for path in declaring_files(instance, context.scan.after) if path != MAIN]

    @staticmethod
    def as_written(instance: Instance, context: Context) -> Instance:
        """The instance under the names that the text gives it, where a macro renames its class or function."""
        names = {name: context.renamed[name] for name in instance.path if name in context.renamed}
        names = {name: written for name, written in names.items() if written not in context.scan.after.words}
        names |= {f"~{name}": f"~{written}" for name, written in names.items()}
        return instance.with_path(tuple(names.get(name, name) for name in instance.path)) if names else instance

    def with_siblings(self, files: Candidates, instance: Instance, context: Context) -> Candidates:
        """Files that a header includes under one condition belong together, and are read in its order."""
        if len(files) != 1:
            return files
        read = context.scan.before
        for header in self.headers(instance, context):
            conditions = self.companions.conditional_includes(header, context.includes, with_standard_headers=True)
            if own := conditions.get(files[0]):
                together = [path for path, each in conditions.items() if each == own and path not in read]
                return tuple(path for path in together if path in files or not self._is_only_plain_code(path))
            if special := [path for path in self.companions.supplements(header, files[0]) if path not in read]:
                return (*files, *special)
        return files

    def _header_of(self, path: str, instance: Instance, context: Context) -> str:
        """The declaring header that the file goes with, or else the last that it needs."""
        seen, includes = context.scan.after, context.includes
        headers = declaring_files(instance, seen)
        own = [each for each in headers if each and path in itertools.chain(*self.companions.of(each, includes))]
        fits = {found: fit(found, instance) or 0 for found in self.definitions_in(path, instance) if found.is_template}
        needed = own[:1]
        for definition in (found for found in fits if fits[found] == min(fits.values())) if headers[1:] else ():
            declaring = announcing(definition, instance, seen)
            if header := next((each for each in declaring if each in own), None):
                return header
            needed += ([each for each in declaring if each in includes.targets(path)] or declaring)[:1]
        templates = {file for file, found in seen.declarations(instance.path[-1]) if found.is_template}
        return (in_order(needed, seen) or [each for each in headers if each in templates] or headers or [MAIN])[-1]

    def place(self, files: Candidates, instance: Instance, context: Context) -> tuple[Definitions, ...]:
        if not files:
            return ()
        header = self._header_of(files[0], instance, context)
        is_a_header = files[0] in declaring_files(instance, context.scan.after)
        if is_a_header and (switches := self._switches_of_section(files[0], instance, context)):
            return (replace(placed_after(files[0], files, context.scan)[0], switches=switches),)
        return placed_after(header, self.with_siblings(files, instance, context), context.scan)

    def _is_only_plain_code(self, path: str) -> bool:
        """As the other files of a library are, which a header-only mode brings."""
        outline = self._reads.outline(path)
        if outline.template_definitions or any(found.is_specialization for found in outline.declarations):
            return False
        functions = [found for found in outline.declarations if found.kind is Kind.FUNCTION and found.is_definition]
        return not filenames.may_be_a_header(path) or any(not (f.is_inline or f.is_internal) for f in functions)

    @lazy
    def _sources_by_template(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in dict.fromkeys(self._sources):
            for name in self._reads.defined_templates(path):
                found[name].append(path)
        return dict(found)

    def _favoured(self, headers: Sequence[str], name: str, includes: IncludeGraph) -> list[list[str]]:
        """Files that something ties to the template, in ranks."""
        ranks: list[list[str]] = [list(self._sources_by_template.get(name, ())), [], []]
        for header in headers:
            for rank, paths in zip(ranks, self.companions.of(header, includes), strict=True):
                rank += paths
        return ranks

    def _for_a_feature(self, headers: Sequence[str], includes: IncludeGraph) -> set[str]:
        """Files that the headers include on a macro such as USE_GPU, which seems to be no switch."""
        found = set()
        for header in headers:
            for path, conditions in self.companions.conditional_includes(header, includes).items():
                if not any(map(filenames.SWITCH_MACRO.search, tested_in(conditions))):
                    found.add(path)
        return found

    def definitions_in(self, path: str, instance: Instance) -> list[Declaration]:
        named = self._reads.outline(path).by_name.get(instance.path[-1], ())
        return [d for d in named if d.is_definition and d.kind is not Kind.TYPE and fit(d, instance) is not None]

    def defines_data(self, paths: Iterable[str], instance: Instance) -> bool:
        """Whether the files define a static data member of the instance's class."""
        defined = [found for path in paths for found in self._reads.outline(path).template_definitions]
        return any(found.kind is Kind.VARIABLE and found.qualifier[-1:] == instance.path[-2:-1] for found in defined)

    def is_compiled(self, path: str) -> bool:
        return path in self._sources or self._reads.is_compiled(self.companions.origin(path))

    def completing(
        self, header: str, names: Collection[str] | None, context: Context, test: Test = _is_a_definition
    ) -> list[str]:
        """The best of the header's unread files that seem to define one of these names, or any of its own."""
        names = self._reads.outline(header).words if names is None else names
        for rank in self.companions.of(header, context.includes):
            found = []
            for path in (each for each in rank if each not in context.scan.after and self._reads.can_be_searched(each)):
                named = [each for name in names for each in self._reads.outline(path).by_name.get(name, ())]
                found += [path] if any(map(test, named)) and self.companions.is_definitions(path) else []
            if found:
                return found
        return []

    def defining_plain(self, symbol: str, context: Context, test: Test = _is_a_definition) -> list[tuple[str, str]]:
        """The headers that declare a plain function or variable, each with a file that seems to define it."""
        path = path_in(symbol)
        headers = [header for name in path[-2:] for header, _ in context.scan.after.declarations(name) if header]
        return [
            (header, file)
            for header in dict.fromkeys(headers)
            for file in self.completing(header, path[-1:], context, test)
        ]

    def _by_fit(self, paths: Iterable[str], instance: Instance) -> list[Candidates]:
        ranked: dict[int, dict[str, str]] = defaultdict(dict)
        for path in paths:
            found = [d for d in self.definitions_in(path, instance) if d.is_template]
            if path in self._sources:
                # What is local to another source is another template.
                found = [d for d in found if not d.is_internal]
            if found and (path in self._sources or not self._reads.outline(path).is_a_program):
                # Files with the same bytes, such as a header and its installed copy, are no rivals.
                ranked[min(fit(d, instance) or 0 for d in found)].setdefault(self._reads.peek(path), path)
        return [tuple(sorted(ranked[rank].values())) for rank in sorted(ranked)]

    def _chosen(self, instance: Instance, headers: Sequence[str], anchors: Sequence[str]) -> Candidates:
        """The files that INST_IMPL names. A key for the member beats one for its class, which beats its header."""
        path, choices, origin = instance.path, self._search.choices, self.companions.origin
        names = ["::".join(path[start:end]) for end in range(len(path), 0, -1) for start in range(end)]
        keys = [key for key in [instance.name.replace(" ", ""), instance.scope.replace(" ", ""), *names] if key]
        origins = [f"/{name}" for header in headers for name in (header, origin(header))]
        keys += [key for key in choices if any(name.endswith(f"/{key.lstrip('#/')}") for name in origins)]
        key = next((key for key in keys if key in choices), None)
        files = choices[key] if key else ()
        for file in files:
            if not self._reads.exists(file):
                raise InstError(f"inst: INST_IMPL names {file} for {key}, and there is no such file")
        return tuple(self.companions.as_seen_from(origin(file), anchors) for file in files)

    def is_chosen(self, instance: Instance, context: Context) -> bool:
        """Whether INST_IMPL names its files."""
        if not self._search.choices:
            return False
        return bool(self._chosen(self.as_written(instance, context), self.headers(instance, context), ()))

    @staticmethod
    def _search_word(instance: Instance) -> str:
        name = instance.path[-1]
        is_operator = name.startswith("operator") or not re.fullmatch(r"\w+", name)
        if len(instance.path) > 1 and (instance.is_member_of_template or name in _ONLY_MEMBERS):
            return instance.path[-2]
        return "operator" if is_operator else name

    def empty_folders(self) -> list[str]:
        return [folder for folder in self._search.folders if not self._reads.disk.files_under(folder)]

    def searched(self, instance: Instance, context: Context) -> list[str]:
        headers, companions = self.headers(instance, context), self.companions
        return [*companions.roots_near(headers, context.includes), *companions.roots_around(headers, context.includes)]

    def next_candidates(self, instance: Instance, context: Context, tried: Collection[str]) -> Candidates | None:
        """MAIN among those `tried` stands for what the owner reads already."""
        for files in self._candidates(instance, context):
            left = tuple(path for path in files if path not in tried)
            if left or (not files and MAIN not in tried):
                return left
        return None

    def _candidates(self, real: Instance, context: Context) -> Iterator[Candidates]:
        if real.form is Form.CLASS_TABLE:
            yield ()
            return
        instance, headers = self.as_written(real, context), self.headers(real, context)
        own_path = self._reads.disk.logical(context.owner.path)
        anchors = [*headers, own_path]

        places = [*context.includes.folders, context.owner.source.object if context.owner.source else own_path]

        def unread(paths: Iterable[str]) -> list[str]:
            new = [path for path in dict.fromkeys(paths) if path not in context.scan.before and path != own_path]
            return [path for path in new if not self.companions.is_of_another_variant(path, places)]

        chosen = self._chosen(instance, headers, anchors) if self._search.choices else ()
        yield from ((file,) for file in chosen)
        if any(self.definitions_in(file, instance) for file in chosen):
            return
        ranks = self._favoured(headers, instance.path[-1], context.includes)
        if self._by_fit(unread(ranks[1]), instance):
            optional = self._for_a_feature(headers, context.includes).difference(ranks[1], self._sources)
            ranks[0] = [path for path in ranks[0] if path not in optional]
        for rank in ranks:
            yield from self._readable(self._by_fit(unread(rank), instance), instance, context)
            # A source that includes the definitions is a user of theirs, unless the header includes that.
            outer = [
                p for p in unread(rank) if p not in self._sources and (rank is ranks[0] or not filenames.is_source(p))
            ]
            if outer := [path for path in outer if self._by_fit(self._parts(path, context), instance)]:
                yield tuple(outer)
        yield from ((header,) for header in headers if self._switches_of_section(header, instance, context))
        if not headers or self._may_be_in_sight(real, context):
            yield ()
        if instance.path[0] in ("std", "__gnu_cxx") and not headers:
            return
        word = self._search_word(instance)
        near = self.companions.roots_near(headers, context.includes)
        anywhere: list[str] = []
        around = self.companions.roots_around(headers, context.includes)
        # Generators are run only if no other file will do, since one may be for a target that nobody asked for.
        written, every = self._reads.written_containing, self._reads.containing
        for search, roots in ((written, near), (every, near), (every, around)):
            found = [path for root in roots for path in search(root, word)]
            new = []
            for path in unread(self.companions.as_seen_from(path, anchors) for path in found):
                if not any(self.companions.belongs_to_namesake(path, header, context.includes) for header in headers):
                    new.append(path)
            yield from self._readable(self._by_fit(new, instance), instance, context)
            anywhere += new
        # Last come explicit specializations, and definitions that the outline missed because a macro wrote them.
        for rank in ranks:
            if tied := tuple(path for path in unread(rank) if self._may_hide(path, instance)):
                yield tied
        if tied := tuple(path for path in dict.fromkeys(anywhere) if self._calls_macro_on(path, word)):
            yield tied

    def _parts(self, path: str, context: Context) -> list[str]:
        """The files into which a file of definitions is split. A header with a class of its own is none."""
        parts, includes = [path], context.includes
        for part in parts:
            if self.companions.is_definitions(part) or not any(map(is_a_class, self._reads.outline(part).declarations)):
                new = [each for each in dict.fromkeys(includes.targets(part)) if each not in context.scan.before]
                parts += [each for each in new if each not in parts and not includes.is_standard(each)]
        return parts[1:]

    def _readable(self, ranked: list[Candidates], instance: Instance, context: Context) -> Iterator[Candidates]:
        """A file that lacks the instance's namespace may be a fragment, which is read through a file that has it."""
        for files in ranked:
            outer = []
            for path in files:
                if all((fit(found, instance) or 0) % 2 for found in self.definitions_in(path, instance)):
                    outer += self.companions.including_in_a_namespace(path, context.includes)
            own_path = self._reads.disk.logical(context.owner.path)
            if unread := tuple(path for path in outer if path not in context.scan.before and path != own_path):
                yield unread
            yield files

    def _switches_of_section(self, header: str, instance: Instance, context: Context) -> tuple[str, ...]:
        """The macros that hide a definition in the header itself, as `#ifdef BOX_IMPLEMENTATION` does."""
        read = context.scan.before.declarations(instance.path[-1])
        if header not in context.scan.before or any(d.is_definition and fit(d, instance) is not None for _, d in read):
            return ()
        ways = set()
        for macros in map(self._reads.outline(header).switches_around, self.definitions_in(header, instance)):
            if lacked := frozenset(macro for macro in macros if not context.scan.before.is_on(macro)) or macros:
                ways.add(lacked)
        # Of two variants of a definition, the one that needs a further macro is not the default.
        return tuple(sorted({macro for way in ways if not any(other < way for other in ways) for macro in way}))

    @staticmethod
    def _may_be_in_sight(instance: Instance, context: Context) -> bool:
        """Whether the owner may have seen the definition, and `extern template` or an option held it back."""
        before = context.scan.before
        if not context.owner.source or "-fno-implicit-templates" in context.owner.command.arguments:
            return True
        if any(found.is_definition and found.is_template for _, found in before.declarations(instance.path[-1])):
            return True
        return any(re.search(r"\bextern\s+template\b", text.code) for text in before.texts if "extern" in text.words)

    def _may_hide(self, path: str, instance: Instance) -> bool:
        outline = self._reads.outline(path)
        if outline.is_a_program:
            return False
        if not outline.is_understood or any(d.kind is Kind.MACRO_CALL for d in outline.declarations):
            return True
        name = instance.path[-1].lstrip("~")
        word = "operator" if name.startswith("operator") else name
        return {word, "template"} <= outline.words or bool(outline.includes[1:] and not outline.declarations)

    def _calls_macro_on(self, path: str, word: str) -> bool:
        outline = self._reads.outline(path)
        macros = " ".join(text for texts in outline.macros.values() for text in texts if "template" in text)
        calls = [d for d in outline.declarations if d.kind is Kind.MACRO_CALL]
        return not outline.is_a_program and any(word in d.body_words or word in identifiers(macros) for d in calls)
