"""Plain files and a jobserver, as the engine's build system. The working directory is the project's top folder."""

import contextlib
import os
import re
import select
import stat
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from scons_inst.cache.digests import is_own_file
from scons_inst.cache.reads import Reads, RunCache
from scons_inst.cxx import filenames
from scons_inst.lazy import lazy
from scons_inst.render import decode

_SECONDS_BETWEEN_LOOKS = 0.05


@cache
def _jobserver() -> int | None:
    """A descriptor for Make's tokens. Make 4.3 and older close theirs for a recipe that does not start with +."""
    named = re.findall(r"--jobserver-(?:auth|fds)=(?:fifo:(\S+)|(\d+),(\d+))", os.environ.get("MAKEFLAGS", ""))
    for path, reader, writer in named[-1:]:
        with contextlib.suppress(OSError):
            ends = [os.stat(path)] if path else [os.fstat(int(reader)), os.fstat(int(writer))]
            if stat.S_ISFIFO(ends[0].st_mode) and ends[0].st_ino == ends[-1].st_ino:
                # Opened anew, so that Make's own reads still block.
                return os.open(path or f"/proc/self/fd/{reader}", os.O_RDWR | os.O_NONBLOCK)
    return None


def _is_another_build(folder: str) -> bool:
    return os.path.exists(f"{folder}/CMakeCache.txt") and not os.path.exists(f"{folder}/CMakeLists.txt")


class PlainSystem:
    def __init__(self, folder: str) -> None:
        """`folder` is the one in which the build runs its command."""
        self._top, self._folder = os.getcwd(), folder
        self._tokens = _jobserver()
        self._run_cache = RunCache()
        self.logical = cache(self._logical)
        self.files_under = cache(self._files_under)

    def reads(self) -> Reads:
        return Reads(self, self._run_cache)

    def _logical(self, real: str) -> str:
        path = os.path.normpath(os.path.join(self._top, real))
        if (".." in real or not path.startswith(f"{self._top}/")) and not path.startswith(("/usr/", "/lib")):
            resolved = os.path.realpath(real)
            if ".." in real or resolved.startswith(f"{self._top}/"):
                path = resolved
        return os.path.relpath(path, self._top) if f"{path}/".startswith(f"{self._top}/") else path

    def real(self, path: str) -> str | None:
        if not os.path.isfile(path):
            return None
        # A build in another folder, as CMake's is, names its sources by absolute paths, and __FILE__ shows that.
        is_named_in_full = self._folder != self._top and filenames.is_cxx(os.path.basename(path))
        return os.path.abspath(path) if is_named_in_full and not is_own_file(path) else path

    def _files_under(self, folder: str) -> Sequence[str]:
        @cache
        def is_foreign(parent: str) -> bool:
            if parent in ("", "/", folder) or f"{self._folder}/".startswith(f"{os.path.abspath(parent)}/"):
                return False
            return _is_another_build(parent) or is_foreign(os.path.dirname(parent))

        return sorted(self.logical(path) for path in filenames.walk(folder) if not is_foreign(os.path.dirname(path)))

    def is_generated(self, path: str) -> bool:
        return False

    @lazy
    def _compiled_sources(self) -> frozenset[str]:
        """The CMake package lists them at the top of the build. A Makefile does not tell."""
        for folder in [Path(self._folder), *Path(self._folder).parents]:
            if (listing := folder / "CMakeFiles" / "scons-inst-sources.txt").exists():
                return frozenset(map(self.logical, decode(listing.read_bytes()).splitlines()))
        return frozenset()

    def installed_from(self, path: str) -> str:
        return path

    def compiled_sources(self) -> frozenset[str]:
        return self._compiled_sources

    def needs_a_program(self, path: str) -> bool:
        return False

    def variants(self) -> Sequence[tuple[str, str]]:
        return ()

    def copies(self) -> Sequence[tuple[str, str]]:
        return ()

    def run(self, jobs: Sequence[Callable[[], object]]) -> None:
        """The link has one of the build's slots, and each further job takes a token. Ninja sets no limit."""
        waiting, errors = deque(jobs), list[BaseException]()

        def run_one() -> None:
            try:
                waiting.popleft()()
            except IndexError:
                pass
            except Exception as error:
                errors.append(error)
                waiting.clear()

        def work(tokens: int | None) -> None:
            while waiting:
                if tokens is None:
                    run_one()
                elif select.select([tokens], [], [], _SECONDS_BETWEEN_LOOKS)[0]:
                    with contextlib.suppress(BlockingIOError):
                        token = os.read(tokens, 1)
                        run_one()
                        os.write(tokens, token)

        is_alone = self._tokens is None and "MAKELEVEL" in os.environ
        count = 0 if is_alone else min(len(jobs), len(os.sched_getaffinity(0))) - 1
        threads = [threading.Thread(target=work, args=[self._tokens]) for _ in range(count)]
        for thread in threads:
            thread.start()
        try:
            work(None)
        finally:
            waiting.clear()
            for thread in threads:
                thread.join()
        if errors:
            raise errors[0]

    def announce(self, target: str, step: str, commands: Sequence[str]) -> None:
        sys.stdout.write(f"inst {os.path.basename(target)}: {step}\n")
        sys.stdout.flush()

    def progress(self, target: str, owner: str, number: int, total: int) -> None:
        self.announce(target, f"[{number}/{total}] {owner}", ())

    def warn(self, text: str) -> None:
        sys.stderr.write(text.rstrip() + "\n")
