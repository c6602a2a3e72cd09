"""Instances that a shared library leaves to the program that loads it, because another target makes them.

    static int count;                                             // store.cpp, a source of the program
    template <class T> int Store<T>::put(T) { return ++count; }
    template struct Store<int>;

A plug-in that calls `Store<int>::put` works as it is. With a copy of its own it would count apart from the program.

Elsewhere a copy is as good, and works whoever loads the library. So an instance is left only to a source that
defines the template itself, or that includes definitions with variables.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from scons_inst.cache.compiles import Product, Task
from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.effects import is_a_constant, may_hold_a_variable
from scons_inst.cxx.source_text import SourceText
from scons_inst.engine.asks import Ask
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.engine.locate import Context
from scons_inst.engine.placement import without_instruments
from scons_inst.engine.records import END, Insertion, Layout, Owner, Scan
from scons_inst.engine.trial_link import try_link
from scons_inst.lazy import lazy
from scons_inst.render import encode


class LeftToTheLoader:
    def __init__(self, job: LinkJob, system: BuildSystem, instantiator: Instantiator) -> None:
        self._job, self._system, self._instantiator = job, system, instantiator
        self._reads, self._origin = instantiator.reads, instantiator.locator.companions.origin
        self._own = {self._origin(source.path) for source in job.all_sources}
        self._includers, self._named_after = cache(self._find_includers), cache(self._find_named_after)

    @lazy
    def _link_allows_it(self) -> bool:
        return not try_link(self._job, self._job.inputs, self._system, is_lenient=False).status

    @lazy
    def _other_sources(self) -> list[str]:
        """Those that need no generator, which may be for a target that nobody asked for."""
        others = set(self._reads.compiled_sources()) - self._own
        return sorted(source for source in others if not self._reads.disk.is_generated(source))

    def _find_named_after(self, stem: str) -> list[str]:
        return [source for source in self._other_sources if stem in os.path.basename(source).lower()]

    def _included_by_hand(self, source: str, includes: IncludeGraph) -> list[str]:
        """The source and what it includes, apart from a header's own definitions, which may be behind a switch."""
        found, seen = [source], {source}
        for each in found:
            if each.startswith("/usr/") or self._reads.disk.is_generated(each):
                continue
            for target in includes.targets(each):
                is_its_own = filenames.is_header(each) and filenames.stem(target) == filenames.stem(each)
                if target not in seen and not is_its_own:
                    seen.add(target)
                    found.append(target)
        return found

    def _find_includers(self, includes: IncludeGraph) -> dict[str, list[str]]:
        """For each file, the sources of other targets that include it."""
        found = defaultdict(list)
        for source in self._other_sources:
            for path in self._included_by_hand(source, includes):
                found[self._origin(path)].append(source)
        return dict(found)

    def _symbols_of(self, source: str, owner: Owner) -> Task[frozenset[str] | None]:
        """None if it does not compile with the owner's command."""
        compiled = yield self._instantiator.copier.compilation(
            without_instruments(owner),
            SourceText(""),
            Layout(insertions=(Insertion(source, END),)),
            numbering=None,
            product=Product.OBJECT_TO_COMPARE,
            flags=["-O0", "-fno-lto"],
        )
        return None if compiled.status else self._reads.modules(compiled.path, noted=False)[0].defined

    def _has_state(self, path: str, owner: Owner) -> bool:
        """Whether a copy of these definitions may have variables of its own. The loader joins only visible ones."""
        outline = self._reads.outline(path)
        declarations = [each for each in outline.declarations if not is_a_constant(each)]
        if any(map(may_hold_a_variable, declarations)) or not outline.is_understood:
            return True
        binds_itself = owner.command.hides_symbols or any("-Bsymbolic" in each for each in self._job.link.arguments)
        return binds_itself and any(each.kind is Kind.VARIABLE or "static" in each.body_words for each in declarations)

    def _suspects(self, ask: Ask, context: Context) -> Iterator[tuple[str, bool]]:
        """The sources that may make the instance, each with whether to assume so if no compile can tell."""
        locator, instance = self._instantiator.locator, ask.missing.instance
        for path in locator.next_candidates(instance, context, ()) or ():
            origin = self._origin(path)
            if self._reads.is_compiled(origin):
                yield origin, True
            elif self._has_state(path, ask.owner):
                yield from ((source, True) for source in self._includers(context.includes).get(origin, ()))
        # A test's fake has definitions of its own.
        for header in locator.headers(instance, context):
            for source in self._named_after(filenames.stem(header)):
                if any(each.is_template for each in locator.definitions_in(source, instance)):
                    yield source, False

    def _maker(self, ask: Ask, scan: Scan | None) -> Task[str]:
        """The source of another target that makes the instance. Empty if there is none."""
        if not scan:
            _, scan = yield from self._instantiator.scanner.as_compiled(ask.owner)
        for source, is_likely in self._suspects(ask, self._instantiator.context(ask.owner, scan)):
            if source not in self._own and encode(filenames.LIST_MARK) not in self._reads.read(source):
                symbols = yield from self._symbols_of(source, ask.owner)
                if is_likely if symbols is None else ask.missing.symbols <= symbols:
                    return source
        return ""

    def among(self, asks: Sequence[Ask], scans: Mapping[Owner, Scan]) -> frozenset[str]:
        """The symbols to leave undefined. `scans` are those of the owners that have been compiled."""
        if self._job.is_closed or not self._job.link.may_leave_undefined:
            return frozenset()
        owned = [ask for ask in asks if ask.is_owned]
        left: dict[str, list[Ask]] = defaultdict(list)
        makers = self._instantiator.compiler.run([self._maker(ask, scans.get(ask.owner)) for ask in owned])
        for ask, path in zip(owned, makers, strict=True):
            if path and self._link_allows_it:
                left[path].append(ask)
        for path, [first, *others] in left.items():
            names = first.missing.name + (f" and {len(others)} more" if others else "")
            self._system.warn(f"inst: {self._job.name} leaves {names} to {path}, which another target compiles")
        return frozenset(symbol for each in left.values() for ask in each for symbol in ask.missing.symbols)
