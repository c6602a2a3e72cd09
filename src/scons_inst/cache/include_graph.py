"""Which files an #include leads to."""

import os
import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.toolchain.command import CompileCommand
from scons_inst.toolchain.identity import Toolchain

if TYPE_CHECKING:
    from scons_inst.cxx.outline import Include

OF_THE_COMPILER = re.compile(r"/include/([\w.-]+/)?c\+\+/|/lib(64)?/(gcc|gcc-cross|clang)/.*/include(-fixed)?/")
OF_THE_SYSTEM = re.compile(
    r"/usr/([\w.]+-[\w-]+/)?include/([\w.]+-linux-[\w-]+/)?"
    r"(?:(?:bits|sys|gnu|asm|asm-generic|linux|net|netinet|arpa|rpc)/.*|(?P<flat>[^/]+))$"
)


class IncludeGraph:
    """Under one search path. It errs towards too many files: the compiler tells which are really read."""

    def __init__(self, reads: Reads, command: CompileCommand, toolchain: Toolchain) -> None:
        self._reads = reads
        logical = reads.disk.logical
        given = [(flag, logical(folder)) for flag, folder in command.folder_flags]
        own = [folder for flag, folder in given if flag in ("-I", "-isystem")]
        self.folders = list(dict.fromkeys([*own, *map(logical, toolchain.folders)]))
        self.project_folders = [folder for folder in self.folders if not re.search(r"^/usr/.*include\b", folder)]
        self._quote_folders = [folder for flag, folder in given if flag == "-iquote"]
        self.resolve = cache(self._resolve)
        self.is_standard = cache(self._is_standard)
        self.targets = cache(self._targets)
        self.possible = cache(self._possible)
        self.forced = [path for name in command.forced_includes if (path := self.resolve(name, "."))]

    def _resolve(self, name: str, beside: str | None) -> str | None:
        """`beside` is the folder of the including file for a name in quotes, and None for one in brackets."""
        if beside is None:
            return self._first(name, self.folders)
        return self._first(name, [beside, *self._quote_folders]) or self.resolve(name, None)

    def _first(self, name: str, folders: Iterable[str]) -> str | None:
        paths = (self._reads.disk.logical(os.path.join(folder, name)) for folder in folders)
        return next(filter(self._reads.exists, paths), None)

    def target(self, include: "Include", including: str) -> str | None:
        beside = os.path.dirname(including) if include.is_quoted else None
        return self.resolve(include.name, beside) if include.name else None

    def _is_standard(self, path: str) -> bool:
        if not os.path.isabs(path):
            return False
        of_system = OF_THE_SYSTEM.search(path)
        if of_system and of_system["flat"]:
            text = self._reads.read(path)
            return not re.search(rb"\btemplate\s*<", text) or b"GNU C Library" in text
        return bool(of_system or OF_THE_COMPILER.search(path))

    def _targets(self, path: str) -> list[str]:
        """What the file's includes lead to, whatever their conditions."""
        folder = os.path.dirname(path)
        found = (
            self.resolve(name, folder if is_quoted else None) for name, is_quoted in self._reads.included_names(path)
        )
        return list(filter(None, found))

    def _possible(self, roots: tuple[str, ...]) -> list[str]:
        """The project's files that might be read. Asking for them has them generated or copied."""
        found = set()
        waiting = list(roots)
        while waiting:
            path = waiting.pop()
            if path not in found:
                found.add(path)
                if not path.startswith("/usr/") and not self.is_standard(path):
                    waiting += self.targets(path)
        return sorted(found)

    def hiding_places(self, path: str) -> list[str]:
        """Where a new file would be found instead of this one, under any name that may have led to it."""
        folders, found = [*self._quote_folders, *self.folders], []
        for number, folder in enumerate(folders):
            if filenames.is_under(path, folder):
                name = os.path.relpath(path, folder)
                found += [os.path.normpath(os.path.join(each, name)) for each in folders[:number]]
        return [each for each in found if not each.startswith("/usr/")]

    def name_on_path(self, path: str) -> str | None:
        """The shortest name under which the search path finds the file."""
        names = [os.path.relpath(path, f) for f in self.folders if os.path.isabs(f) == os.path.isabs(path)]
        inside = sorted((name for name in names if not name.startswith("..")), key=len)
        return next((name for name in inside if self.resolve(name, None) == path), None)
