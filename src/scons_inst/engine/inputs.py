"""The objects and libraries of a link: who defines what, and who needs it."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from scons_inst.binary.module import Kind, Module
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Source, Target
from scons_inst.lazy import lazy
from scons_inst.toolchain.command import values_of

_STANDARD = re.compile(
    r"lib(stdc\+\+|supc\+\+|c\+\+|c\+\+abi|unwind|c|c_nonshared|m|mvec|gcc|gcc_s|gcc_eh|pthread)[.-]|ld-|S?crt\w*\.o"
)


def _is_standard(path: str) -> bool:
    name = os.path.basename(path)
    return os.path.isabs(path) and bool(_STANDARD.match(name))


class Inputs:
    def __init__(self, target: Target, files: Sequence[str], facts: Facts) -> None:
        self._target = target
        self._facts = facts
        self.files = files
        # Archives last, since they cost most to read and are seldom needed.
        self._standard_files = sorted(filter(_is_standard, files), key=lambda path: path.endswith(".a"))
        facts.digests(self._standard_files)
        self._cxx_runtimes = [
            path for path in self._standard_files if re.search(r"\+\+|unwind", os.path.basename(path))
        ]
        self._defined_in = cache(self._names_in)
        self._path_of = {module: path for path in files if not _is_standard(path) for module in facts.modules(path)}
        self.modules = list(self._path_of)
        """All but those of the C and C++ runtimes."""
        self._by_object = {source.object: source for source in target.sources}
        self._libraries = [module for module in self.modules if module.kind is Kind.SHARED]
        self.indirect = self._loaded_in_turn(files)
        """The user's shared libraries that only other libraries name."""
        self._libraries += self.indirect
        self._definers: dict[str, list[Module]] = defaultdict(list)
        for module in self.modules:
            if module.kind is Kind.OBJECT:
                for symbol in module.defined:
                    self._definers[symbol].append(module)
        self._pulled_by: dict[Module, Module | None] = {}
        self._referrers: dict[str, list[Module]] = defaultdict(list)
        whole = any("whole-archive" in argument for argument in target.link.arguments)
        self._load([m for m in self.modules if not m.member or (whole and not self.is_system(m))])

    def _loaded_in_turn(self, files: Sequence[str]) -> list[Module]:
        known = {os.path.basename(path) for path in files} | {library.dynamic.soname for library in self._libraries}
        found = [library for library in self._libraries if not self.is_system(library)]
        count = len(found)
        for library in found:
            origin = os.path.dirname(library.path) or "."
            folders = [folder.replace("$ORIGIN", origin) for folder in library.dynamic.search_path]
            folders += [*values_of(self._target.link.arguments, "-L"), origin, "."]
            for name in set(library.dynamic.needed) - known:
                known.add(name)
                paths = (self._facts.disk.logical(os.path.join(folder, name)) for folder in folders)
                found += self._facts.modules(path) if (path := next(filter(self._facts.exists, paths), None)) else []
        return found[count:]

    def _names_in(self, path: str) -> frozenset[str]:
        tables = [module.defined for module in self._facts.modules(path)]
        return tables[0] if len(tables) == 1 else frozenset[str]().union(*tables)

    def is_defined(self, symbol: str) -> bool:
        """The runtimes are read only if it comes to them, and that of C has no mangled names but its vector maths."""
        is_cxx = symbol.startswith("_Z") and not symbol.startswith("_ZGV")
        runtimes = self._cxx_runtimes if is_cxx else self._standard_files
        return bool(self.definers(symbol)) or any(symbol in self._defined_in(path) for path in runtimes)

    def _load(self, modules: Sequence[Module]) -> None:
        """Follow the linker's choice of archive members, well enough to tell who asked for a symbol."""
        self._pulled_by.update(dict.fromkeys(modules))
        self.pull([(m, m.undefined) for m in modules if m.kind is Kind.OBJECT or not self.is_system(m)])

    def pull(self, needs: list[tuple[Module, frozenset[str]]]) -> bool:
        """Note what modules need, and load the members that define it. True if any of the user's was loaded."""
        has_loaded = False
        for module, symbols in needs:
            for symbol in sorted(symbols):
                self._referrers[symbol].append(module)
                definers = self._definers.get(symbol)
                if definers and not any(definer in self._pulled_by for definer in definers):
                    self._pulled_by[definers[0]] = module
                    needs.append((definers[0], definers[0].undefined))
                    has_loaded |= symbol.startswith("_Z") or not self.is_system(definers[0])
        return has_loaded

    @property
    def loaded(self) -> list[Module]:
        """The user's objects, and the archive members that they draw in."""
        return [m for m in self._pulled_by if m.kind is Kind.OBJECT and not self.is_system(m)]

    def pulled_by(self, modules: Sequence[Module]) -> list[Module]:
        """The archive members that are in the link only because of these modules."""
        found = list(modules)
        for module in found:
            found += [member for member, puller in self._pulled_by.items() if puller is module]
        return [module for module in found[len(modules) :] if not self.is_system(module)]

    def path(self, module: Module) -> str:
        return self._path_of.get(module, module.path)

    def is_system(self, module: Module) -> bool:
        return self.path(module).startswith(("/usr/lib", "/lib"))

    def definers(self, symbol: str) -> list[Module]:
        return self._definers.get(symbol, []) + [library for library in self._libraries if symbol in library.defined]

    def referrers(self, symbol: str) -> list[Module]:
        """Of the user's modules, in link order; those that the link surely takes if there are any."""
        loaded = [module for module in self._referrers.get(symbol, []) if module in self._path_of]
        return loaded or [module for module in self.modules if symbol in module.undefined]

    def labels(self, module: Module) -> list[str]:
        """The module, then those that drew it into the link."""
        puller = self._pulled_by.get(module)
        own = module.label if module.member else self.path(module)
        return [own, *self.labels(puller)[:3]] if puller and puller in self._path_of else [own]

    def source(self, module: Module, symbol: str | None = None) -> Source | None:
        """What the module was compiled from; for a shared library, the source in it that needs `symbol`."""
        path = self.path(module)
        sources = self._target.library_sources.get(path, [])
        if module.kind is Kind.SHARED:
            return next((s for s in sources if any(symbol in m.undefined for m in self._facts.modules(s.object))), None)
        if not module.member:
            return self._by_object.get(path)
        named = self._members[path, module.member]
        if len(named) > 1:
            named = [s for s in named if any(m.defined == module.defined for m in self._facts.modules(s.object))]
        return named[0] if named else None

    @lazy
    def _members(self) -> dict[tuple[str, str], list[Source]]:
        members = defaultdict(list)
        for library, sources in self._target.library_sources.items():
            for source in sources:
                members[library, os.path.basename(source.object)].append(source)
        return members
