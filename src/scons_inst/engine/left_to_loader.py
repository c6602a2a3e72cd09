"""Instances that a shared library leaves to the program that loads it, because another target makes them.

    static int count;                                             // store.cpp, a source of the program
    template <class T> int Store<T>::put(T) { return ++count; }
    template struct Store<int>;

A plug-in that calls `Store<int>::put` works as it is. With a copy of its own it would count apart from the program.
"""

import logging
from collections.abc import Mapping, Sequence

from scons_inst.cache.compiles import Product, Task
from scons_inst.cxx import filenames
from scons_inst.cxx.source_text import SourceText
from scons_inst.engine.asks import Ask
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.engine.placement import without_instruments
from scons_inst.engine.records import END, Insertion, Layout, Owner, Scan
from scons_inst.engine.trial_link import try_link
from scons_inst.lazy import lazy

_log = logging.getLogger(__name__)


class LeftToTheLoader:
    def __init__(self, job: LinkJob, system: BuildSystem, instantiator: Instantiator) -> None:
        self._job, self._system, self._instantiator = job, system, instantiator
        self._not_elsewhere = {source.path for source in job.all_sources}.union(*job.search.choices.values())

    @lazy
    def _link_allows_it(self) -> bool:
        return not try_link(self._job, self._job.inputs, self._system, is_lenient=False).status

    def _made_by(self, path: str, owner: Owner) -> Task[frozenset[str]]:
        """The symbols of that source, compiled by itself."""
        layout, flags = Layout(insertions=(Insertion(path, END),)), ["-O0", "-fno-lto"]
        compiled = yield self._instantiator.copier.compilation(
            without_instruments(owner),
            SourceText(""),
            layout,
            numbering=None,
            product=Product.OBJECT_TO_COMPARE,
            flags=flags,
        )
        modules = [] if compiled.status else self._instantiator.reads.modules(compiled.path, noted=False)
        return frozenset[str]().union(*(module.defined for module in modules))

    def _maker(self, ask: Ask, scan: Scan | None) -> Task[str]:
        """The source of another target that makes the instance. Empty if there is none."""
        instantiator = self._instantiator
        if not scan:
            _, scan = yield from instantiator.scanner.as_compiled(ask.owner)
        context = instantiator.context(ask.owner, scan)
        for path in instantiator.locator.next_candidates(ask.missing.instance, context, ()) or ():
            is_elsewhere = filenames.is_source(path) and path not in self._not_elsewhere
            if not is_elsewhere or not instantiator.reads.may_be_compiled(path):
                continue
            if ask.missing.symbols <= (yield from self._made_by(path, ask.owner)):
                return path
        return ""

    def among(self, asks: Sequence[Ask], scans: Mapping[Owner, Scan]) -> frozenset[str]:
        """The symbols to leave undefined. `scans` are those of the owners that have been compiled."""
        if not self._job.link.is_shared or self._job.is_closed:
            return frozenset()
        owned = [ask for ask in asks if ask.is_owned]
        makers = self._instantiator.compiler.run([self._maker(ask, scans.get(ask.owner)) for ask in owned])
        left: set[str] = set()
        for ask, path in zip(owned, makers, strict=True):
            if path and self._link_allows_it:
                _log.info("%s: %s is left to %s, which another target compiles", self._job.name, ask.missing.name, path)
                left |= ask.missing.symbols
        return frozenset(left)
