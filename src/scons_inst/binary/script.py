"""Linker scripts that stand in for a library, such as `INPUT(libc++.so.1 -lc++abi)`."""

import os
import re
from collections.abc import Sequence

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_TOKEN = re.compile(r'"[^"]*"|[()]|[^\s(),;"]+')


def inputs(data: bytes) -> list[str]:
    """The files and `-l` options in its INPUT and GROUP commands; none if the data is no such script."""
    if b"\0" in data:
        return []
    names, previous, depth = [], "", 0
    for token in _TOKEN.findall(_COMMENT.sub(" ", os.fsdecode(data))):
        if token == "(" and (depth or previous in ("INPUT", "GROUP")):
            depth += 1
        elif token == ")" and depth:
            depth -= 1
        elif depth and token != "AS_NEEDED":
            names.append(token.strip('"'))
        previous = token
    return names


def locate(name: str, folders: Sequence[str], sysroot: str = "") -> str | None:
    """The file that a linker would take for a file name or a `-l` option."""
    if name.startswith("-l:"):
        files = [name[3:]]
    elif name.startswith("-l"):
        files = [f"lib{name[2:]}.so", f"lib{name[2:]}.a"]
    elif name.startswith(("/", "=")):
        files = [sysroot.rstrip("/") + name.removeprefix("="), name]
    else:
        files = [name]
    return next(
        (path for folder in folders for file in files if os.path.isfile(path := os.path.join(folder, file))), None
    )
