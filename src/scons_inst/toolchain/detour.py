"""How a generated file in one folder reads the files of a source in another, and names them as that source does.

A copy of `src/main.cpp` in `app.inst/` says `#include "../src/Stack.h"`. The compiler calls that file
`app.inst/../src/Stack.h`, and a prefix map takes the detour out of `__FILE__` and the debug information again. An
-iquote option would be simpler, but would also change what the headers find.
"""

import functools
import os
import re
from dataclasses import dataclass

from scons_inst.errors import InstError
from scons_inst.lazy import lazy
from scons_inst.toolchain import process
from scons_inst.toolchain.command import CompileCommand

_PREFIX_MAP = re.compile(r"-f(file|macro|debug)-prefix-map=(.*)")


def literal(path: str) -> str:
    """The path as a C string."""
    return '"' + path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


@functools.cache
def _keep_dots(command: CompileCommand) -> list[str]:
    """With any prefix map, Clang 15 and later drop `./` from __FILE__."""
    flag = "-fno-file-reproducible"
    if any(re.match(r"-f(file|macro)-prefix-map|-ffile-reproducible", argument) for argument in command.arguments):
        return []
    line = command.line(os.devnull, os.devnull, flag, "-###", "-c", "-x", "c++")
    status, output = process.run(line, command.environment)
    return [] if status or "error" in output.partition("\n")[0] else [flag]


@dataclass(frozen=True)
class Detour:
    folder: str
    """That of the generated file."""

    @lazy
    def _way_up(self) -> str:
        return os.path.relpath(os.getcwd(), os.path.realpath(self.folder))

    @property
    def prefix(self) -> str:
        return f"{self.folder}/{self._way_up}/"

    def name(self, path: str) -> str:
        """What goes between the quotes to include a file, given its path from the top folder."""
        if re.search(r'["\n\r]', path):
            raise InstError(f"inst: an #include cannot name {path!r}; take the quote or line break out of its name")
        return os.path.join(self._way_up, path)

    def name_beside(self, source: str, name: str, *, is_clang: bool) -> str:
        """For `#include "name"` in a source that has that file beside it."""
        folder = os.path.dirname(source) or ("." if is_clang else "")
        return self.name(os.path.join(folder, name))

    def flags(self, command: CompileCommand, *, is_clang: bool) -> list[str]:
        if "=" in self.folder:
            return []
        flags = [f"-ffile-prefix-map={self.prefix}="]
        if not is_clang and any(each.startswith("-fmacro-prefix-map=") for each in command.arguments):
            # GCC prefers a file map to a macro map, whatever their order.
            flags = [f"-f{kind}-prefix-map={self.prefix}=" for kind in ("macro", "debug")]
        # A compiler applies one map to a name, so each of the user's is joined with ours.
        for own in filter(None, map(_PREFIX_MAP.fullmatch, command.arguments)):
            flags.append(f"-f{own[1]}-prefix-map={self.prefix}{own[2]}")
        return flags + (_keep_dots(command.without_macros) if is_clang else [])
