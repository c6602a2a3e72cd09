"""How a committed file names the headers, so that it reads the same on every machine."""

import os
import re

from scons_inst.cxx.outline import Include
from scons_inst.engine.main import Engine
from scons_inst.errors import InstError
from scons_inst.toolchain.command import CompileCommand


class IncludeNames:
    def __init__(self, engine: Engine, command: CompileCommand, folder: str) -> None:
        """`folder` holds the file that will include, and `command` compiles it."""
        self._includes = engine.compiler.includes(command)
        self._origin = engine.locator.companions.origin
        self._folder = folder

    def _finds(self, name: str, path: str, *, is_quoted: bool) -> bool:
        found = self._includes.resolve(name, self._folder if is_quoted else None)
        return found is not None and self._origin(found) == self._origin(path)

    def on_path(self, path: str, written: Include | None = None) -> str | None:
        """The name that `#include <...>` finds; the one that a source has `written`, if that will do."""
        if (
            written
            and written.name
            and not os.path.isabs(written.name)
            and self._finds(written.name, path, is_quoted=False)
        ):
            return written.name
        return self._includes.name_on_path(path) or self._includes.name_on_path(self._origin(path))

    def line(self, path: str, written: Include | None = None) -> str:
        name = self.on_path(path, written)
        if name and (not written.is_quoted if written else os.path.isabs(path)):
            return f"#include <{name}>"
        if not name or not self._finds(name, path, is_quoted=True):
            name = os.path.relpath(self._origin(path), self._folder)
        if re.search(r'["\n\r]', name):
            raise InstError(f"inst: an #include cannot name {path!r}; take the quote or line break out of its name")
        return f'#include "{name}"'
