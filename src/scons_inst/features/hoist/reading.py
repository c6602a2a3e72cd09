"""What the preprocessor makes of a source, file by file."""

import hashlib
import os
import re
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from scons_inst.cache.include_graph import OF_THE_COMPILER, OF_THE_SYSTEM
from scons_inst.cxx.preprocessed import unescaped
from scons_inst.features.hoist.standin import StandIn
from scons_inst.render import decode, encode

_MARKER = re.compile(r'\n# \d+ "((?:[^"\\\n]|\\.)*)"([ \d]*)(?=\n)')
_ECHOED = re.compile(r"\n#(?:define (\w+)|undef (\w+)|include\w* *([<\"][^>\"\n]*[>\"])|include).*")


class Inclusion(NamedTuple):
    parent: str
    spelling: str
    """The name with its quotes or brackets."""
    child: str


def _is_standard(path: str, code: str) -> bool:
    of_system = OF_THE_SYSTEM.match(path)
    if of_system and of_system["flat"]:
        return "template" not in code or b"GNU C Library" in Path(path).read_bytes()
    return bool(of_system or (os.path.isabs(path) and OF_THE_COMPILER.search(path)))


class Reading:
    def __init__(self, output: str) -> None:
        """`output` is that of `-E -dD -dI`."""
        chunks: dict[str, list[str]] = {}
        self.macros: dict[str, set[str]] = defaultdict(set)
        """The names that each file defines or undefines."""
        self.inclusions: list[Inclusion] = []
        self.starts: dict[str, int] = {}
        self.ends: dict[str, int] = {}
        """The order in which the files' code starts and ends. A file without code is in neither."""
        path = spelling = ""
        parts = _MARKER.split("\n" + output)
        for place, (name, flags, chunk) in enumerate(zip(parts[1::3], parts[2::3], parts[3::3], strict=True)):
            parent, path = path, os.path.normpath(unescaped(name))
            if flags.startswith(" 1"):
                self.inclusions.append(Inclusion(parent, spelling, path))
                spelling = ""
            for defined, undefined, included in _ECHOED.findall(chunk):
                spelling = included or spelling
                self.macros[path].add(defined or undefined)
            chunk = _ECHOED.sub("", chunk)
            chunks.setdefault(path, []).append(chunk)
            if chunk.strip():
                self.starts.setdefault(path, place)
                self.ends[path] = place
        self.main = os.path.normpath(unescaped(parts[1])) if parts[1:] else ""
        self.texts = {p: "".join(each) for p, each in chunks.items() if not p.startswith("<") and not os.path.isdir(p)}

    @cached_property
    def standard(self) -> frozenset[str]:
        return frozenset(path for path in self.texts if _is_standard(path, self.texts[path]))

    @cached_property
    def digests(self) -> dict[str, str]:
        return {
            path: hashlib.sha1(encode(" ".join(text.split())), usedforsecurity=False).hexdigest()[:16]
            for path, text in self.texts.items()
        }

    @property
    def macro_names(self) -> frozenset[str]:
        return frozenset().union(*self.macros.values()) - {""}

    @property
    def size(self) -> int:
        return sum(map(len, self.texts.values()))


def preprocess(standin: StandIn) -> Reading | None:
    """None if the compiler reports an error."""
    output = Path(f"{standin.path}.ii")
    try:
        if standin.run(str(output), "-E", "-dD", "-dI", "-w").status:
            return None
        return Reading(standin.undisguised(decode(output.read_bytes())))
    finally:
        output.unlink(missing_ok=True)
