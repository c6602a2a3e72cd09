"""The includes with which several sources begin, precompiled.

With their instances gone, most of what such sources cost is reading the same headers.
"""

import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from scons_inst.cxx.outline import Outline
from scons_inst.features.hoist.reading import Reading
from scons_inst.features.hoist.stamps import remembered
from scons_inst.features.hoist.standin import StandIn
from scons_inst.render import decode, render
from scons_inst.toolchain.command import CompileCommand

FEWEST_SOURCES = 4
FEWEST_CHARACTERS = 300_000
_INCLUDE_LINE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"][^>"\n]*)', re.MULTILINE)
# A precompiled header forgets pragmas, and knows nothing of the source that uses it.
_LOST = re.compile(
    r"#pragma (?!(GCC|clang) (diagnostic|system_header|unroll|ivdep|loop)|omp|unroll)|scons_inst_reading"
)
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


def suits_headers(reading: Reading, *, is_clang: bool) -> bool:
    own = [path for path in reading.texts if path not in reading.standard]
    code = "".join(reading.texts[path] for path in own)
    return (
        reading.size >= FEWEST_CHARACTERS
        and not _LOST.search(code)
        # Clang makes the paths in a precompiled header absolute.
        and not (is_clang and re.search(r"source_location|__builtin_FILE", code))
        and not any(os.path.exists(f"{path}.gch") for path in own)
    )


@dataclass(frozen=True)
class Preamble:
    directives: Sequence[str]
    lines: int
    """How many lines of the source they take."""

    @staticmethod
    def of(outline: Outline) -> "Preamble | None":
        """For a source that has no code before its last include."""
        last = outline.includes[-1].directive if outline.includes else None
        directives = outline.directives[: outline.directives.index(last) + 1] if last else []
        if not last or last.depth or any(each.keyword in ("pragma", "line") for each in directives):
            return None
        return Preamble([each.text for each in directives], outline.code.count("\n", 0, last.offset))

    def rest_of(self, text: str) -> str:
        return "".join(re.split(r"\r\n?|\n", text, maxsplit=self.lines)[self.lines :])


@dataclass(frozen=True)
class Precompiled:
    standin: StandIn
    is_settled: bool
    """Nothing in the source can change what its headers instantiate, so Clang may do that once, as GCC does."""

    @staticmethod
    def in_folder(folder: str, source: StandIn, *, is_settled: bool) -> "Precompiled":
        return Precompiled(replace(source, path=os.path.join(folder, "preamble.h")), is_settled)

    @property
    def path(self) -> str:
        return f"{self.standin.path}.gch"

    @property
    def flags(self) -> list[str]:
        use = ["-include-pch", self.path] if self.standin.is_clang else ["-include", self.standin.path]
        return [*use, f"-ffile-prefix-map={self.standin.detour}="]

    def _make(self, preamble: Preamble, files: list[str]) -> dict[str, Any]:
        self.standin.write(render("hoist_preamble.h.j2", directives=preamble.directives, is_spent=False))
        early = ["-fpch-instantiate-templates"] * (self.standin.is_clang and self.is_settled)
        status, printed = self.standin.run(f"{self.path}.tmp", *early, "-x", "c++-header")
        if not status:
            # Another compile may have the old one mapped.
            os.replace(f"{self.path}.tmp", self.path)
        if not self.standin.is_clang:
            self.standin.write(render("hoist_preamble.h.j2", directives=preamble.directives, is_spent=True))
        return {"is_usable": not status and not printed, "files": files, "made": [self.path, self.standin.path]}

    def is_ready(self, preamble: Preamble, files: list[str]) -> bool:
        """Compile it unless that has been done. `files` are those that the preamble reads."""
        return bool(remembered(f"{self.path}.json", lambda: self._make(preamble, files))["is_usable"])
