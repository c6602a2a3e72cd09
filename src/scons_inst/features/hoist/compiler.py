"""Compiles the listed sources of one run. Its methods are called from the build's jobs, several at a time."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from scons_inst.cache.reads import Reads, RunCache
from scons_inst.engine.job import BuildSystem
from scons_inst.features.hoist import preamble
from scons_inst.features.hoist.externs import HoistedCompile, Precompiled
from scons_inst.features.hoist.preamble import Preamble
from scons_inst.lazy import lazy

_MOST_REJECTIONS = 2


class HoistingCompiler:
    def __init__(self, list_path: str, sources: Callable[[], list[str]], system: Callable[[], BuildSystem]) -> None:
        """`system` gives a view of the files as they are at that moment."""
        self._list_path = list_path
        self._sources = sources
        self._system = system
        self._lock = threading.Lock()
        self._headers: dict[str, Precompiled | None] = {}
        self._rejections: Counter[str] = Counter()

    @lazy
    def _likenesses(self) -> Counter[tuple[str, ...]]:
        return preamble.likenesses(self._sources())

    def _header(self, job: HoistedCompile, start: Preamble, folder: str) -> Precompiled | None:
        with self._lock:
            if folder not in self._headers:
                peers = (
                    0 if os.path.isdir(folder) else self._likenesses[preamble.likeness(job.copy.source, job.text.text)]
                )
                if not os.path.isdir(folder) and peers < preamble.FEWEST_SOURCES:
                    return None
                system = self._system()
                self._headers[folder] = preamble.precompiled(job.copy, start, folder, system, Reads(system, RunCache()))
            header = self._headers[folder]
        return replace(header, lines=start.lines) if header else None

    def _without_stale_lines(self, job: HoistedCompile, declarations: Sequence[str]) -> list[str]:
        accepted = job.accepted(declarations)
        with self._lock:
            if not self._rejections:
                self._system().warn(
                    f"inst: {self._list_path} is stale: {len(declarations) - len(accepted)} of its lines do not"
                    f" compile in {job.copy.source}; run `scons inst`"
                )
            self._rejections.update(set(declarations) - set(accepted))
        return accepted

    def compile(self, job: HoistedCompile, declarations: Sequence[str], output: str, folder: str) -> str | None:
        """Gives the warnings. None leaves the work, and any error message, to the user's own command.

        `folder` takes the precompiled headers.
        """
        declarations = [each for each in declarations if self._rejections[each] < _MOST_REJECTIONS]
        if not declarations or not job.is_possible:
            return None
        start = Preamble.of(job.text) if preamble.suits_command(job.copy.command) and not job.dependency_flags else None
        folder = os.path.join(folder, start.key(job.copy)) if start else ""
        header = self._header(job, start, folder) if start else None
        outcome = job.run(declarations, output, header)
        if job.blames_the_lines(outcome):
            declarations = self._without_stale_lines(job, declarations)
            outcome = job.run(declarations, output, header) if declarations else outcome
        if header and outcome.output and not outcome.status:
            # Warnings differ with a precompiled header, and the user is owed the usual ones.
            self._headers[folder] = None
            outcome = job.run(declarations, output)
        return None if outcome.status else outcome.output
