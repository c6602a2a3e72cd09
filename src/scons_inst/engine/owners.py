"""Who asks for an instance, and which of the askers makes it."""

import heapq
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from scons_inst.cache.compiles import Compiler
from scons_inst.cache.reads import Reads
from scons_inst.engine.job import Source
from scons_inst.engine.records import Owner

Key = TypeVar("Key", bound=Hashable)


class Owners:
    def __init__(self, reads: Reads, compiler: Compiler) -> None:
        self._reads = reads
        self._command = cache(lambda command: replace(command, reported=compiler.toolchain(command).options))
        self._of_source: dict[Source, Owner] = {}

    def of(self, source: Source) -> Owner:
        if source not in self._of_source:
            real = self._reads.disk.real(source.path) or source.path
            text = self._reads.source_text(source.path)
            command, state = self._command(source.command), list(source.dependencies)
            if source.command.substitutions or source.is_always_built:
                # Its flags, or the time that it records, may have changed whenever its object has.
                digest = self._reads.digest(source.object)
                state += [digest] if source.is_always_built else []
            command = replace(command, state=" ".join(state)) if state else command
            self._of_source[source] = Owner(source.path, real, text, command, source)
        return self._of_source[source]


def choose(askers: Mapping[Key, Sequence[Owner]]) -> dict[Key, Owner]:
    """Few owners: the one that asks for most, then the one that asks for most of the rest, and so on.

    Ties go by the order of the askers. Nothing is remembered, so a build after edits chooses as a clean one does.
    """
    asked: dict[Owner, list[Key]] = {}
    for key, owners in askers.items():
        for owner in owners:
            asked.setdefault(owner, []).append(key)
    owners = list(asked)
    queue = [(-len(asked[owner]), number) for number, owner in enumerate(owners)]
    heapq.heapify(queue)
    chosen: dict[Key, Owner] = {}
    while queue:
        count, number = heapq.heappop(queue)
        left = [key for key in asked[owners[number]] if key not in chosen]
        if len(left) == -count:
            chosen |= dict.fromkeys(left, owners[number])
        elif left:
            heapq.heappush(queue, (-len(left), number))
    return chosen
