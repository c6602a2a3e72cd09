"""The includes with which several sources begin, precompiled.

With their instances gone, most of what such sources cost is reading the same headers.
"""

import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from scons_inst.cache.compiles import Compiler
from scons_inst.cache.digests import digest_of
from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cache.manifest import Manifest
from scons_inst.cache.reads import Reads, RunCache
from scons_inst.cxx.preprocessed import Preprocessed
from scons_inst.cxx.source_text import SourceText
from scons_inst.engine.job import BuildSystem
from scons_inst.features.hoist.externs import Precompiled, SourceCopy
from scons_inst.render import decode, encode, render, write_atomically
from scons_inst.toolchain.command import CompileCommand

FEWEST_SOURCES = 4
FEWEST_CHARACTERS = 300_000
_HEADER = "scons_inst_preamble.h"
_INCLUDE_LINE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"][^>"\n]*)', re.MULTILINE)
# A precompiled header may forget any other.
_PASSING_PRAGMA = re.compile(r"(GCC|clang) (diagnostic|system_header|unroll|ivdep|loop)|omp|unroll|once")
_CACHES = re.compile(r"ccache|distcc|icecc|buildcache")


def likeness(path: str, text: str) -> tuple[str, ...]:
    """Equal for two sources that are likely to have one preamble."""
    return (os.path.dirname(path), *_INCLUDE_LINE.findall(text))


def likenesses(paths: Iterable[str]) -> Counter[tuple[str, ...]]:
    return Counter(likeness(path, decode(Path(path).read_bytes())) for path in paths if os.path.isfile(path))


def suits_command(command: CompileCommand) -> bool:
    """Compiler caches refuse precompiled headers, and a compile can use only one."""
    program = shutil.which(command.arguments[0], path=command.environment.get("PATH")) or ""
    is_launched = not command.arguments[1].startswith("-") or _CACHES.search(os.path.realpath(program))
    return not is_launched and not any(argument.startswith(("-include", "-imacros")) for argument in command.arguments)


@dataclass(frozen=True)
class Preamble:
    directives: str
    lines: int
    """How many lines of the source they take."""

    @staticmethod
    def of(text: SourceText) -> "Preamble | None":
        """For a source that has no code before its last include."""
        last = text.includes[-1].directive if text.includes else None
        if not last or last.depth or text.code[: last.offset].strip():
            return None
        directives = text.directives[: text.directives.index(last) + 1]
        if any(each.keyword in ("pragma", "line") or each.keyword.isdigit() for each in directives):
            return None
        return Preamble("\n".join(each.text for each in directives), text.text.count("\n", 0, text.end_of(last)))

    def key(self, source: SourceCopy) -> str:
        return digest_of(os.path.dirname(source.source), source.command.words, self.directives)[:12]


def _can_be_precompiled(seen: Preprocessed, *, is_clang: bool) -> bool:
    own = [text for text in seen.texts if not text.is_standard]
    # Clang makes the paths in a precompiled header absolute.
    naming_places = {"source_location", "__builtin_FILE"} if is_clang else set()
    return (
        all(_PASSING_PRAGMA.match(pragma) for text in own for pragma in text.pragmas)
        and not any(_HEADER in text.code or not naming_places.isdisjoint(text.words) for text in own)
        and not any(os.path.exists(f"{text.path}.gch") for text in own)
    )


def _make(header: SourceCopy, preamble: Preamble, includes: IncludeGraph, reads: Reads) -> bool:
    """False if it cannot be used, or would not pay."""
    text, scan, made = SourceText(preamble.directives), Path(f"{header.path}.ii"), f"{header.path}.gch"
    includes.possible(tuple(filter(None, (includes.target(each, header.source) for each in text.includes))))
    write_atomically(header.path, encode(render("hoist_preamble.h.j2", text=header.redirected(text), is_spent=False)))
    if header.compile(str(scan), "-E", "-w", "-x", "c++").status:
        return False
    output = decode(scan.read_bytes()).replace(header.detour.prefix, "")
    scan.unlink()
    seen = Preprocessed(output, reads.disk.logical, includes.is_standard)
    reads.digests([*seen.includers, *(place for path in seen.headers for place in includes.hiding_places(path))])
    if len(output) < FEWEST_CHARACTERS or not _can_be_precompiled(seen, is_clang=header.is_clang):
        return False
    Path(made).unlink(missing_ok=True)
    status, printed = header.compile(made, "-x", "c++-header")
    if not header.is_clang:
        write_atomically(header.path, encode(render("hoist_preamble.h.j2", text="", is_spent=True)))
    reads.digests([made, header.path])
    return not status and not printed


def precompiled(
    source: SourceCopy, preamble: Preamble, folder: str, system: BuildSystem, reads: Reads
) -> Precompiled | None:
    """It is compiled into `folder`, unless that has been done and nothing that it read has changed."""
    header = replace(source, path=os.path.join(folder, _HEADER))
    manifest, settings = Manifest.load(folder, reads), repr(sorted(source.command.environment.items()))
    if not (manifest and manifest.holds(digest_of(settings), reads)):
        reads = Reads(reads.disk, RunCache())
        compiler = Compiler(header.path, folder, system, reads)
        reads.digests(map(reads.disk.logical, compiler.toolchain(source.command).programs))
        is_usable = _make(header, preamble, compiler.includes(source.command), reads)
        manifest = Manifest(folder, digest_of(settings), [header.path] if is_usable else [])
        manifest.save(reads)
    if not manifest.inputs:
        return None
    use = ["-include-pch", f"{header.path}.gch"] if header.is_clang else ["-include", header.path]
    return Precompiled([*use, f"-ffile-prefix-map={header.detour.prefix}="], preamble.lines)
