"""A generated file that the compiler takes for one in a user's source folder."""

import os
import re
from dataclasses import dataclass

from scons_inst.render import encode, write_atomically
from scons_inst.toolchain import process
from scons_inst.toolchain.command import CompileCommand
from scons_inst.toolchain.detour import Detour

_READABLE = ("-Wno-fatal-errors", "-fdiagnostics-color=never", "-fmessage-length=0")
ALL_ERRORS = {False: (*_READABLE, "-fmax-errors=0"), True: (*_READABLE, "-ferror-limit=0")}
"""For GCC, and for Clang."""
_QUOTED_INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*")([^"\r\n]+)"', re.MULTILINE)


def quoted_names(text: str) -> list[str]:
    return [match[2] for match in _QUOTED_INCLUDE.finditer(text)]


@dataclass(frozen=True)
class StandIn:
    path: str
    home: str
    """The folder that it pretends to be in; empty for the top one."""
    command: CompileCommand
    is_clang: bool

    @property
    def _detour(self) -> Detour:
        return Detour(os.path.dirname(self.path))

    @property
    def detour(self) -> str:
        return self._detour.prefix

    @property
    def _way_home(self) -> str:
        return self._detour.name_beside(os.path.join(self.home, ""), "", is_clang=self.is_clang)

    def is_beside(self, name: str) -> bool:
        return not os.path.isabs(name) and os.path.isfile(os.path.join(self.home, name))

    def write(self, text: str) -> None:
        """Includes from the home folder are led there. An -iquote would also change what headers find."""

        def led(include: re.Match[str]) -> str:
            if not self.is_beside(include[2]):
                return include[0]
            return f'{include[1]}{self._way_home}{include[2]}"'

        write_atomically(self.path, encode(_QUOTED_INCLUDE.sub(led, text)))

    def undisguised(self, text: str) -> str:
        return text.replace(self.detour, "").replace(f'include "{self._way_home}', 'include "')

    def run(self, output: str, *flags: str) -> process.Outcome:
        line = self.command.line(self.path, output, *flags, *self._detour.flags(self.command, is_clang=self.is_clang))
        status, printed = process.run(line, self.command.environment)
        return process.Outcome(status, self.undisguised(printed))
