"""The user's objects and libraries in a link: who defines what, and which archive members are pulled in."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

from scons_inst.binary.module import Kind, Module
from scons_inst.binary.resolution import pulled_in
from scons_inst.cache.reads import Reads
from scons_inst.engine.job import LinkJob, Source
from scons_inst.lazy import lazy
from scons_inst.render import decode
from scons_inst.toolchain.command import is_system_library, values_of

Loaded = dict[Module, tuple[Module, str] | None]
"""The modules that a link takes, each with the one that pulled it in and the symbol that it was for."""
FROM_THE_LINKER = frozenset({"_GLOBAL_OFFSET_TABLE_", "__dso_handle", "__tls_get_addr", ".TOC."})
_RUNTIME = re.compile(
    r"lib(stdc\+\+|supc\+\+|c\+\+|c\+\+abi|unwind|c|c_nonshared|m|mvec|gcc|gcc_s|gcc_eh|pthread)[.-]|ld-|S?crt\w*\.o"
)
_REQUIRED_BY_A_SCRIPT = re.compile(r"\b(?:EXTERN|ENTRY)\s*\(([^)]*)")
_MOST_LABELS = 4


def _is_runtime(path: str) -> bool:
    return os.path.isabs(path) and bool(_RUNTIME.match(os.path.basename(path)))


class LinkInputs:
    def __init__(self, job: LinkJob, files: Sequence[str], reads: Reads) -> None:
        self._job = job
        self._reads = reads
        # Archives last, since they cost most to read and are seldom needed.
        self._runtimes = sorted(filter(_is_runtime, files), key=lambda path: path.endswith(".a"))
        reads.digests(self._runtimes)
        self.brings_start_up_code = cache(self._find_start_up_code)
        self._defined_in = cache(self._names_in)
        self._objects = {source.object for source in job.sources}
        self._paths = {module: path for path in files if not _is_runtime(path) for module in self.read(path)}
        self._places = {path: number for number, path in enumerate(files)}
        self.modules = list(self._paths)
        """All but those of the C and C++ runtimes."""
        self._libraries = [module for module in self.modules if module.kind is Kind.SHARED]
        self._indirect = self._loaded_in_turn(files)
        self._definers: dict[str, list[Module]] = defaultdict(list)
        for module in self.modules:
            for symbol in module.defined if module.kind is Kind.OBJECT else ():
                self._definers[symbol].append(module)

    def read(self, path: str) -> list[Module]:
        return self._reads.linked_object(path) if path in self._objects else self._reads.modules(path)

    def _loaded_in_turn(self, files: Sequence[str]) -> list[Module]:
        """The user's shared libraries that only other libraries name."""
        known = {os.path.basename(path) for path in files} | {library.dynamic.soname for library in self._libraries}
        found = [library for library in self._libraries if not self.is_system(library)]
        count = len(found)
        for library in found:
            origin = os.path.dirname(library.path) or "."
            folders = [folder.replace("$ORIGIN", origin) for folder in library.dynamic.search_path]
            folders += [*values_of(self._job.link.arguments, "-L"), origin, "."]
            for name in sorted(set(library.dynamic.needed) - known):
                known.add(name)
                paths = (self._reads.disk.logical(os.path.join(folder, name)) for folder in folders)
                if path := next(filter(self._reads.exists, paths), None):
                    found += self._reads.modules(path)
        return found[count:]

    def _names_in(self, path: str) -> frozenset[str]:
        return frozenset[str]().union(*(module.defined for module in self._reads.modules(path)))

    def path(self, module: Module) -> str:
        return self._paths.get(module, module.path)

    def is_system(self, module: Module) -> bool:
        return is_system_library(self.path(module))

    def definers(self, symbol: str) -> list[Module]:
        """The link cannot take an instance from a library's library. Its specialization still must not be hidden."""
        direct = [library for library in self._libraries if symbol in library.defined]
        return [*self._definers.get(symbol, ()), *direct, *(each for each in self._indirect if symbol in each.strong)]

    def is_in_runtime(self, symbol: str) -> bool:
        """They are read only if it comes to them, and that of C has no mangled names but its vector maths."""
        runtimes = self._runtimes
        if symbol.startswith("_Z") and not symbol.startswith("_ZGV"):
            runtimes = [path for path in runtimes if re.search(r"\+\+|unwind", os.path.basename(path))]
        return any(symbol in self._defined_in(path) for path in runtimes)

    def is_defined(self, symbol: str) -> bool:
        return bool(self.definers(symbol)) or self.is_in_runtime(symbol)

    def is_supplied_by_the_system(self, symbol: str) -> bool:
        """By a shared library or a runtime, and by nothing else."""
        if definers := self.definers(symbol):
            return all(module.kind is Kind.SHARED and self.is_system(module) for module in definers)
        return symbol in FROM_THE_LINKER or self.is_in_runtime(symbol)

    def has_rivals(self, symbol: str) -> bool:
        """Whether several libraries or members define it, so that the place of its user in the link picks one."""
        definers = self.definers(symbol)
        return len(definers) > 1 or (bool(definers) and self.is_in_runtime(symbol))

    @lazy
    def undefined(self) -> frozenset[str]:
        """What any of the user's objects and libraries leaves to another."""
        return frozenset[str]().union(*(module.undefined for module in self.modules if not self.is_system(module)))

    def _is_in_an_object(self, symbol: str) -> bool:
        return any(symbol in module.strong for module in self._definers.get(symbol, ()))

    @property
    def hides_archives(self) -> bool:
        return any("exclude-libs" in argument for argument in self._job.link.arguments)

    def is_strong(self, symbol: str) -> bool:
        return any(symbol in module.strong for module in self.definers(symbol))

    @lazy
    def shared_instances(self) -> frozenset[str]:
        """Those that the link takes from shared libraries only because the tool has put them there."""
        paths = [path for library in self._job.shared for path in library.objects]
        made = [module for path in paths for module in self._reads.modules(path)]
        weak = set[str]().union(*(module.defined - module.strong for module in made))
        # One that was compiled in place has the user's own instances too.
        names = set(map(os.path.basename, paths))
        for source in self._job.all_sources:
            if os.path.basename(source.object) in names:
                weak.difference_update(*(module.defined for module in self._reads.modules(source.object)))
        # So may one that had to be compiled with definitions from the start. There nothing tells the two apart.
        for source in (each for each in self._job.all_sources if each.rescued_with):
            weak.update(*(module.defined - module.strong for module in self._reads.modules(source.object)))
        return frozenset(each for each in weak if {module.kind for module in self.definers(each)} == {Kind.SHARED})

    @lazy
    def only_in_rescued(self) -> frozenset[str]:
        """The weak symbols that the link has only from rescued sources, which were compiled with definitions."""
        rescued = {module for source, module in self.objects.items() if source.rescued_with}
        weak = frozenset[str]().union(*(module.defined - module.strong for module in rescued))
        return frozenset(each for each in weak if rescued.issuperset(self.definers(each)))

    def strong_symbols(self) -> Iterator[str]:
        """Those of the user's own objects and libraries."""
        for module in [*self.modules, *self._indirect]:
            if not self.is_system(module):
                yield from module.strong

    def _find_start_up_code(self, member: Module) -> bool:
        """Whether pulling it in would have the program run more than it does."""
        return member not in self._loaded and any(
            module.has_initializer for module in self.load([member]) if module not in self._loaded
        )

    @lazy
    def _loaded(self) -> Loaded:
        return self.load()

    def is_in_a_library(self, symbol: str, *, is_variable: bool) -> bool:
        """Whether a copy in a generated object would hide the definition that the user's link takes.

        The linker makes one variable of two copies, and the copy may be all that has it initialised.
        """
        for module in self.definers(symbol) if symbol not in self.shared_instances else ():
            if module.member or module.kind is Kind.SHARED:
                is_a_copy = is_variable or self.is_system(module)
                if symbol in module.strong or not (is_a_copy or (module.member and self.brings_start_up_code(module))):
                    return True
        return False

    @lazy
    def _roots(self) -> list[Module]:
        """The modules that are linked whether or not anything needs them."""
        archives = {path for module, path in self._paths.items() if module.member}
        whole = {p for p in archives if self._job.link.takes_whole(p, is_an_input=p in self._job.inputs)}
        roots = [module for module, path in self._paths.items() if not module.member or path in whole]
        roots = [module for module in roots if module.kind is Kind.OBJECT or not self.is_system(module)]
        required = [*self._job.link.required, *_REQUIRED_BY_A_SCRIPT.findall(self.linker_scripts)]
        required += [] if self._job.is_archive or self._job.link.is_shared else ["main"]
        for symbol in " ".join(required).replace(",", " ").split():
            definers = self._definers.get(symbol, [])
            roots += [] if any(module in roots for module in definers) else definers[:1]
        return roots

    @lazy
    def linker_scripts(self) -> str:
        """Their text."""
        return " ".join(decode(self._reads.read(self._reads.disk.logical(path))) for path in self._job.link.scripts)

    def _member_for(self, user: Module, symbol: str) -> list[Module]:
        """A linker searches from the user's own archive on. Only some go back to earlier ones."""
        definers = self._definers.get(symbol, [])
        if user.member and len(definers) > 1:
            place = self._places.get(self.path(user), 0)
            definers = [module for module in definers if self._places[self.path(module)] >= place] or definers
        return definers[:1]

    def _needs(self, module: Module) -> list[str]:
        renamed = {name: f"__wrap_{name}" for name in self._job.link.wrapped}
        renamed |= {f"__real_{name}": name for name in self._job.link.wrapped}
        return [renamed.get(symbol, symbol) for symbol in sorted(module.undefined)]

    def load(
        self,
        generated: Sequence[Module] = (),
        replaced: Mapping[Module, Module] | None = None,
        given: Collection[str] = (),
    ) -> Loaded:
        """Follow the linker's choice of archive members.

        A module that is `replaced` has its replacement's symbols. No member is taken for the symbols that are `given`.
        """
        actual = replaced or {}
        roots = [*self._roots, *generated]
        # A replacement leaves to the user's objects the plain functions that came with its definitions.
        left = {
            old: set(filter(self._is_in_an_object, new.strong - old.strong))
            for old, new in actual.items()
            if not new.is_lto
        }

        def defined_by(module: Module) -> frozenset[str]:
            return actual[module].defined.difference(left.get(module, ())) if module in actual else module.defined

        defined = set(given).union(*(defined_by(module) for module in roots if module.kind is Kind.OBJECT))

        def supplier(user: Module, symbol: str) -> list[Module]:
            members = [] if symbol in defined else self._member_for(user, symbol)
            for member in members:
                defined.update(defined_by(member))
            return members

        return pulled_in(
            roots, supplier, lambda module: [*self._needs(actual.get(module, module)), *sorted(left.get(module, ()))]
        )

    def labels(self, module: Module, loaded: Loaded) -> tuple[str, ...]:
        """The module, then those of the user's that drew it into the link."""
        chain = [module]
        while len(chain) < _MOST_LABELS and (step := loaded.get(chain[-1])) and step[0] in self._paths:
            chain.append(step[0])
        return tuple(each.label if each.member else self.path(each) for each in chain)

    def source(self, module: Module, symbol: str | None = None) -> Source | None:
        """What the module was compiled from; if from several, like a shared library, the one that needs `symbol`."""
        path = self.path(module)
        if not module.member and path in self._job.library_sources and (path, None) not in self._sources_by_place:
            sources = self._job.library_sources.get(path, [])
            return next((s for s in sources if any(symbol in m.undefined for m in self._reads.modules(s.object))), None)
        named = self._sources_by_place.get((path, module.member), [])
        if len(named) > 1:
            named = [s for s in named if any(m.names == module.names for m in self._reads.modules(s.object))]
        if len(named) > 1:
            # Only their order in the archive tells such members apart.
            alike = [m for m in self.read(path) if (m.member, m.names) == (module.member, module.names)]
            return dict(zip(alike, named, strict=False)).get(module, named[0])
        return named[0] if named else None

    @lazy
    def _sources_by_place(self) -> dict[tuple[str, str | None], list[Source]]:
        found: dict[tuple[str, str | None], list[Source]] = defaultdict(list)
        for source in self._job.sources:
            found[source.object, None].append(source)
        for library, sources in self._job.library_sources.items():
            for source in sources:
                found[library, os.path.basename(source.object)].append(source)
        return found

    @lazy
    def objects(self) -> dict[Source, Module]:
        """For each source whose object can be replaced, that object: an input, or a member of an archive."""
        found: dict[Source, Module] = {}
        for module in self.modules:
            is_own = module.kind is Kind.OBJECT and not (module.member and self._job.is_archive)
            source = self.source(module) if is_own else None
            # Several archives may have the same object.
            if source and (source not in found or (module in self._loaded and found[source] not in self._loaded)):
                found[source] = module
        return found

    def library_of(self, source: Source) -> str:
        return next((path for path, sources in self._job.library_sources.items() if source in sources), "")
