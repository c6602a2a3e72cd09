"""What a compiler says about itself."""

import os
import re
import shutil
from dataclasses import dataclass

from scons_inst.errors import InstError
from scons_inst.toolchain import process
from scons_inst.toolchain.command import CompileCommand

_SEARCH_LIST = re.compile(r"#include <\.\.\.> search starts here:\n(.*?)End of search list", re.DOTALL)
_PROPER = re.compile(r"^ .*?(?:cc1plus\"?| -cc1) (.*)", re.MULTILINE)


@dataclass(frozen=True)
class Toolchain:
    is_clang: bool
    version: int
    """The major one; zero if it is unknown."""
    folders: tuple[str, ...]
    """Searched for `#include <...>`."""
    programs: tuple[str, ...]
    """The compiler, any launcher before it, and files of options: all change what a command does."""
    options: tuple[str, ...]
    """The -O and -f options that reach the compiler proper, also from a wrapper or a file of options."""


def ask(command: CompileCommand) -> Toolchain:
    line = command.line(os.devnull, os.devnull, "-v", "-E", "-w", "-x", "c++")
    output = process.run(line, command.environment).output
    listed = _SEARCH_LIST.search(output)
    if not listed:
        raise InstError(
            f"inst: {command.arguments[0]} does not answer like GCC or Clang, the compilers that are supported\n"
            f"  it ran     {line}\n{output[-1000:]}"
        )
    leading = command.arguments[: next((n for n, a in enumerate(command.arguments) if a.startswith("-")), 1)]
    programs = [shutil.which(name, path=command.environment.get("PATH")) for name in leading]
    option_files = [argument[1:] for argument in command.arguments if argument.startswith("@")]
    folders = tuple(folder.strip() for folder in listed[1].splitlines())
    version = re.search(r"(?:clang|gcc) version (\d+)", output)
    files = (*filter(None, programs), *option_files)
    options = tuple(word for word in "".join(_PROPER.findall(output)[:1]).split() if word.startswith(("-O", "-f")))
    return Toolchain("clang version" in output, int(version[1]) if version else 0, folders, files, options)
