"""Instances that a shared library leaves to the program that loads it, because another target makes them.

    static int count;                                             // store.cpp, a source of the program
    template <class T> int Store<T>::put(T) { return ++count; }
    template struct Store<int>;

A plug-in that calls `Store<int>::put` works as it is. With a copy of its own it would count apart from the program.
"""

from collections import defaultdict
from collections.abc import Sequence

from scons_inst.cache.compiles import Product, Task
from scons_inst.cxx.source_text import SourceText
from scons_inst.engine.asks import Ask
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.engine.placement import without_instruments
from scons_inst.engine.records import END, Insertion, Layout
from scons_inst.engine.trial_link import try_link
from scons_inst.lazy import lazy


class LeftToTheLoader:
    def __init__(self, job: LinkJob, system: BuildSystem, instantiator: Instantiator) -> None:
        self._job, self._system, self._instantiator = job, system, instantiator

    @lazy
    def _link_allows_it(self) -> bool:
        return not try_link(self._job, self._job.inputs, self._system, is_lenient=False).status

    @lazy
    def _other_sources(self) -> dict[str, list[str]]:
        """Those of other targets, under the names of the templates that they seem to instantiate."""
        origin, found = self._instantiator.locator.companions.origin, defaultdict(list)
        own = {origin(source.path) for source in self._job.all_sources}
        for path, names in self._instantiator.reads.instantiating_sources().items():
            for name in names if path not in own else ():
                found[name].append(path)
        return dict(found)

    def _makes(self, path: str, ask: Ask) -> Task[bool]:
        """One that does not compile with the owner's command has only its text to go by."""
        compiled = yield self._instantiator.copier.compilation(
            without_instruments(ask.owner),
            SourceText(""),
            Layout(insertions=(Insertion(path, END),)),
            numbering=None,
            product=Product.OBJECT_TO_COMPARE,
            flags=["-O0", "-fno-lto"],
        )
        if compiled.status:
            return True
        [module] = self._instantiator.reads.modules(compiled.path, noted=False)
        return ask.missing.symbols <= module.defined

    def _maker(self, ask: Ask) -> Task[str]:
        """The source of another target that makes the instance. Empty if there is none."""
        instance = ask.missing.instance
        name = instance.path[-2] if instance.is_member_of_template and instance.path[:-1] else instance.path[-1]
        for path in self._other_sources.get("operator" if name.startswith("operator") else name, ()):
            if (yield from self._makes(path, ask)):
                return path
        return ""

    def among(self, asks: Sequence[Ask]) -> frozenset[str]:
        """The symbols to leave undefined."""
        if self._job.is_closed or not self._job.link.may_leave_undefined:
            return frozenset()
        owned = [ask for ask in asks if ask.is_owned]
        left: dict[str, list[Ask]] = defaultdict(list)
        for ask, path in zip(owned, self._instantiator.compiler.run(list(map(self._maker, owned))), strict=True):
            if path and self._link_allows_it:
                left[path].append(ask)
        for path, [first, *others] in left.items():
            names = first.missing.name + (f" and {len(others)} more" if others else "")
            self._system.warn(f"inst: {self._job.name} leaves {names} to {path}, which another target compiles")
        return frozenset(symbol for each in left.values() for ask in each for symbol in ask.missing.symbols)
