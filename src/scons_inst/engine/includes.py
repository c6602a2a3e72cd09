"""Which files an #include leads to."""

import os
import re
from collections.abc import Collection, Iterable
from functools import cache

from scons_inst.cxx.outline import Include, Outline
from scons_inst.engine.facts import Facts
from scons_inst.toolchain.command import CompileCommand
from scons_inst.toolchain.identity import Toolchain

OF_THE_COMPILER = re.compile(r"/include/([\w.-]+/)?c\+\+/|/lib(64)?/(gcc|gcc-cross|clang)/.*/include(-fixed)?/")
OF_THE_SYSTEM = re.compile(
    r"/usr/([\w.]+-[\w-]+/)?include/([\w.]+-linux-[\w-]+/)?"
    r"(?:(?:bits|sys|gnu|asm|asm-generic|linux|net|netinet|arpa|rpc)/.*|(?P<flat>[^/]+))$"
)


def way_to_top(folder: str) -> str:
    return os.path.relpath(os.getcwd(), os.path.realpath(folder))


def detour_flags(folder: str) -> list[str]:
    """With these, __FILE__ and debug information name the user's files as the user's own compile does."""
    return [f"-ffile-prefix-map={folder}/{way_to_top(folder)}/="] if "=" not in folder else []


class Includes:
    """The include graph under one search path. Headers of the C and C++ standard libraries are leaves."""

    def __init__(self, facts: Facts, command: CompileCommand, toolchain: Toolchain) -> None:
        self._facts = facts
        logical = facts.disk.logical
        given = [(flag, logical(folder)) for flag, folder in command.folder_flags]
        own = [folder for flag, folder in given if flag in ("-I", "-isystem")]
        self.folders = list(dict.fromkeys([*own, *map(logical, toolchain.folders)]))
        self.project_folders = [folder for folder in self.folders if not re.search(r"^/usr/.*include\b", folder)]
        self._quote_folders = [folder for flag, folder in given if flag == "-iquote"]
        self.resolve = cache(self._resolve)
        self.edges = cache(self._edges)
        self.is_standard = cache(self._is_standard)
        self.expansions: dict[object, list[Outline]] = {}
        """Of macro calls, shared by the contexts that have this search path."""
        self.brought_by = cache(self._brought_by)
        self.own_reach = cache(lambda root: [path for path in self.reach([root]) if not self.is_standard(path)])
        """What one file surely brings, itself included, without the standard headers."""
        self._targets = cache(lambda path: [to for to, _ in self.edges(path) if to])
        self._sure_edges = cache(self._find_sure_edges)
        self.decided_edges = cache(self._decided_edges)
        self._defined = command.macros
        self._hides_macros = any(argument.startswith(("-U", "@", "-Wp,")) for argument in command.arguments)
        self.forced = [path for name in command.forced_includes if (path := self.resolve(name, "."))]

    def _resolve(self, name: str, beside: str | None) -> str | None:
        """`beside` is the folder of the including file for a name in quotes, and None for one in brackets."""
        if beside is None:
            return self._first(name, self.folders)
        return self._first(name, [beside, *self._quote_folders]) or self.resolve(name, None)

    def _first(self, name: str, folders: Iterable[str]) -> str | None:
        paths = (self._facts.disk.logical(os.path.join(folder, name)) for folder in folders)
        return next(filter(self._facts.exists, paths), None)

    def target(self, include: Include, including: str) -> str | None:
        beside = os.path.dirname(including) if include.is_quoted else None
        return self.resolve(include.name, beside) if include.name else None

    def _is_standard(self, path: str) -> bool:
        if not os.path.isabs(path):
            return False
        of_system = OF_THE_SYSTEM.search(path)
        if of_system and of_system["flat"]:
            return not re.search(rb"\btemplate\s*<", self._facts.read(path)) or b"GNU C Library" in self._facts.read(
                path
            )
        return bool(of_system or OF_THE_COMPILER.search(path))

    def _edges(self, path: str) -> list[tuple[str | None, bool]]:
        """What each include leads to (None if unknown), and whether it is conditional."""
        if self.is_standard(path):
            return []
        includes = self._facts.outline(path).includes
        return [(self.target(include, path), include.directive.depth > 0) for include in includes]

    def _find_sure_edges(self, path: str) -> list[str]:
        return [to for to, is_conditional in reversed(self.edges(path)) if to and not is_conditional]

    def reach(self, roots: Iterable[str]) -> list[str]:
        """The files surely read, in order."""
        found: dict[str, None] = {}
        waiting = list(roots)[::-1]
        while waiting:
            path = waiting.pop()
            if path not in found:
                found[path] = None
                waiting += self._sure_edges(path)
        return list(found)

    def possible(self, roots: Iterable[str]) -> set[str]:
        """The project's files that might be read. Asking for them has them generated or copied."""
        found = set()
        waiting = list(roots)
        while waiting:
            path = waiting.pop()
            if path not in found:
                found.add(path)
                if not path.startswith("/usr/"):
                    waiting += self._targets(path)
        return found

    def _brought_by(self, path: str) -> frozenset[str]:
        """The file and all that it might include."""
        found, new = {path}, {path}
        while new:
            new = set[str]().union(*map(self._targets, new)) - found
            found |= new
        return frozenset(found)

    def _decided_edges(self, path: str) -> tuple[list[str], frozenset[str]] | None:
        """What a file includes if only the command line defines the macros that it tests, and those macros."""
        if self.is_standard(path):
            return [], frozenset()
        outline = self._facts.outline(path)
        included, tested = [], set[str]()
        for include, (to, is_conditional) in zip(outline.includes, self.edges(path), strict=True):
            tests = outline.conditions[include.directive] if is_conditional else ()
            if is_conditional and include.name and (not to or self.is_standard(to)):
                continue
            if not to or not all(test and not test[0].startswith("_") for test in tests):
                return None
            tested.update(test[0] for test in tests if test)
            included += [to] * all((test[0] in self._defined) == test[1] for test in tests if test)
        return included, frozenset(tested)

    def surely_read(self, roots: Iterable[str], macros: Collection[str]) -> list[str] | None:
        """The files read, in order; None if only the compiler can tell. `macros` are set among the roots."""
        found: dict[str, None] = {}
        tested: set[str] = set()
        waiting = list(roots)[::-1]
        while waiting:
            path = waiting.pop()
            if path not in found:
                found[path] = None
                if not (decided := self.decided_edges(path)):
                    return None
                waiting += decided[0][::-1]
                tested |= decided[1]
        outlines = [self._facts.outline(path) for path in found if not self.is_standard(path)] if tested else []
        changed = [macros, *(outline.macros for outline in outlines), [outline.guard for outline in outlines]]
        return list(found) if all(map(tested.isdisjoint, changed)) and not (tested and self._hides_macros) else None

    def name_on_path(self, path: str) -> str | None:
        """The shortest name under which the search path finds the file."""
        names = [os.path.relpath(path, f) for f in self.folders if os.path.isabs(f) == os.path.isabs(path)]
        inside = sorted((name for name in names if not name.startswith("..")), key=len)
        return next((name for name in inside if self.resolve(name, None) == path), None)
