"""How a committed file names the headers, so that it reads the same on every machine."""

import os
import re

from scons_inst.engine.prelude import Line
from scons_inst.engine.workshop import Workshop
from scons_inst.errors import InstError
from scons_inst.toolchain.command import CompileCommand

_NAME = re.compile(r'#include [<"](.*)[>"]')


class IncludeNames:
    def __init__(self, shop: Workshop, command: CompileCommand, folder: str) -> None:
        """`folder` holds the file that will include, and `command` compiles it."""
        self._includes = shop.compiler.includes(command)
        self._origin = shop.locator.origin
        self._folder = folder

    def _finds(self, name: str, path: str, *, is_quoted: bool) -> bool:
        found = self._includes.resolve(name, self._folder if is_quoted else None)
        return found is not None and self._origin(found) == self._origin(path)

    def on_path(self, line: Line) -> str | None:
        """The name that `#include <...>` finds."""
        written = _NAME.fullmatch(line.text)
        if not line.path or (
            written and not os.path.isabs(written[1]) and self._finds(written[1], line.path, is_quoted=False)
        ):
            return written[1] if written else None
        return self._includes.name_on_path(line.path) or self._includes.name_on_path(self._origin(line.path))

    def text(self, line: Line) -> str:
        if not line.path:
            return line.text
        name = self.on_path(line)
        is_system = os.path.isabs(line.path) and '"' not in line.text
        if name and (line.text.endswith(">") or is_system):
            return f"#include <{name}>"
        if not name or not self._finds(name, line.path, is_quoted=True):
            name = os.path.relpath(self._origin(line.path), self._folder)
        if re.search(r'["\n\r]', name):
            raise InstError(
                f"inst: an #include cannot name {line.path!r}; take the quote or line break out of its name"
            )
        return f'#include "{name}"'
