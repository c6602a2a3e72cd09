"""Instances that need ever larger instances."""

import itertools
import os
import re
from collections import defaultdict
from collections.abc import Sequence

from scons_inst.errors import InstError
from scons_inst.toolchain import diagnostics, process
from scons_inst.toolchain.command import CompileCommand

MOST_ROUNDS = 200
SECONDS_OF_PATIENCE = 20
_SECONDS_BEFORE_A_LOOK = 9
_SECONDS_FOR_A_LOOK = 6
_LONG_SOURCE = 20_000
_LOOK_DEPTHS = (9, 14, 100)
_STANDARD = re.compile(r"[^<(]*\bstd::[^ ]*<[^ ]")
_FEWEST_STEPS = 3


class EndlessGrowth(InstError):
    def __init__(self, target: str, chain: Sequence[str], limit: str) -> None:
        names = [name if len(name) < 300 else name[:300] + " ..." for name in growing(chain) or chain]
        steps = "".join(f"\n  {'which needs' if number else 'first':11} {n}" for number, n in enumerate(names[:4]))
        super().__init__(
            f"inst: the instances for {target} grow without end{steps}\n  and so on, past {limit}\n"
            "  end the recursion at compile time, with a specialization or `if constexpr`"
        )


def growing(chain: Sequence[str]) -> list[str]:
    """The instances of a template whose name gets longer each time it comes up in the chain."""
    by_template = defaultdict(list)
    for name in dict.fromkeys(chain):
        by_template[re.sub(r"<.*>| \[with .*", "", name)].append(name)
    for names in by_template.values():
        if len(names) >= _FEWEST_STEPS and all(len(a) < len(b) for a, b in itertools.pairwise(names)):
            return names
    return []


class Watchdog:
    """Stops a compiler that is lost in a recursion whose names or count double at each step.

    Its own depth limit would never be reached. So a long compile is repeated, without code generation, under small
    limits that show whether a template keeps growing, and under a large one that shows whether it ever gets there.
    """

    def __init__(self, command: CompileCommand, source: str) -> None:
        self._command = command
        self._source = source
        self._has_looked = False
        self.chain: list[str] = []

    def _look(self, depth: int) -> list[str] | None:
        """The growing chain at that depth, which may be empty. None if the compiler does not answer in time."""
        flags = ["-fsyntax-only", "-w", "-Wfatal-errors", "-ftemplate-backtrace-limit=0", f"-ftemplate-depth={depth}"]
        line = self._command.line(self._source, os.devnull, *flags)
        status, output = process.run(line, self._command.environment, lambda spent: spent > _SECONDS_FOR_A_LOOK)
        chain = diagnostics.instantiation_chain(output) if diagnostics.is_too_deep(output) else []
        return None if status < 0 else growing([name for name in chain if not _STANDARD.match(name)])

    def __call__(self, seconds: float) -> bool:
        # A source with many instances takes long by right.
        is_late = seconds > _SECONDS_BEFORE_A_LOOK * (2 if os.path.getsize(self._source) > _LONG_SOURCE else 1)
        if is_late and not self._has_looked:
            self._has_looked = True
            small, middle, large = _LOOK_DEPTHS
            if (chain := self._look(small)) and self._look(middle) != [] and self._look(large) is None:
                self.chain = chain
        return bool(self.chain)
