"""Instances that need ever larger instances."""

import itertools
import os
import re
from collections import defaultdict
from collections.abc import Sequence

from scons_inst.engine import diagnostics, process
from scons_inst.engine.command import CompileCommand
from scons_inst.errors import InstError

MOST_ROUNDS = 200
SECONDS_OF_PATIENCE = 20
_SECONDS_BEFORE_A_LOOK = 7
_LOOK_DEPTHS = (9, 14)
_FEWEST_STEPS = 4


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

    Its own depth limit would never be reached. So a long compile is repeated with a small limit, and the
    backtrace shows whether one of the user's templates keeps growing.
    """

    def __init__(self, command: CompileCommand, source: str) -> None:
        self._command = command
        self._source = source
        self._has_looked = False
        self.chain: list[str] = []

    def _look(self, depth: int) -> list[str]:
        flags = ["-fsyntax-only", "-w", "-Wfatal-errors", "-ftemplate-backtrace-limit=0", f"-ftemplate-depth={depth}"]
        line = self._command.line(self._source, os.devnull, *flags)
        output = process.run(line, self._command.environment, lambda spent: spent > _SECONDS_BEFORE_A_LOOK).output
        chain = diagnostics.instantiation_chain(output) if diagnostics.is_too_deep(output) else []
        return growing([name for name in chain if not re.match(r"[^<(]*\bstd::[^ ]*<[^ ]", name)])

    def __call__(self, seconds: float) -> bool:
        if seconds > _SECONDS_BEFORE_A_LOOK and not self._has_looked:
            self._has_looked = True
            self.chain = next(filter(None, map(self._look, _LOOK_DEPTHS)), [])
        doubles = bool(self.chain) and len(self.chain[-1]) > 8 * len(self.chain[0])
        return bool(self.chain) and (doubles or seconds > SECONDS_OF_PATIENCE)
