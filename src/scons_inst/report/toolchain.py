"""Where a compiler finds its libraries."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass

from scons_inst.errors import InstError

_ADVICE = "name a GCC or Clang with --cxx or $CXX"


@dataclass(frozen=True)
class Toolchain:
    command: str
    folders: tuple[str, ...]
    sysroot: str
    standard_libraries: tuple[str, ...]
    """As the linker gets them: `-lstdc++`, or a path."""


def _output(command: str, *options: str) -> str:
    try:
        words = [*shlex.split(command), *options]
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, env={**os.environ, "LC_ALL": "C"})
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InstError(f"cannot run the compiler '{command}': {reason}; {_ADVICE}") from error
    text = os.fsdecode(done.stdout + done.stderr)
    # Clang exits with 0 after an error under -###.
    errors = re.findall(r"^\S+: (?:fatal )?error: .*", text, re.MULTILINE)
    if done.returncode or errors:
        raise InstError(f"'{command} {options[0]}' failed{': ' + errors[0] if errors else ''}; {_ADVICE}")
    return text


def ask(command: str) -> Toolchain:
    """Read the link command that the compiler would run. It runs nothing and writes nothing under -###."""
    steps = re.findall(r"^ (.*)", _output(command, "-###", "-x", "c++", os.devnull), re.MULTILINE)
    search = re.search(r"^libraries: =?(.*)", _output(command, "-print-search-dirs"), re.MULTILINE)
    if not steps or not search:
        raise InstError(f"'{command}' does not say how it links; {_ADVICE}")
    words = shlex.split(steps[-1])
    folders = [word[2:] for word in words if word.startswith("-L")] + search[1].split(os.pathsep)
    sysroot = next((word.partition("=")[2] for word in words if word.startswith("--sysroot=")), "")
    libraries = [word for word in words if re.fullmatch(r"-l\w*c\+\+\w*|/.*/lib\w*c\+\+\w*\.(a|so)", word)]
    # A C driver links no C++ library, but has it in the same folders.
    return Toolchain(command, tuple(dict.fromkeys(filter(None, folders))), sysroot, tuple(libraries or ["-lstdc++"]))
